package simulation

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// record is the history of one case, and the first rule that it broke. Instances that run at the same time share it.
type record struct {
	// defaultLabels is that argument of the provider block.
	defaultLabels any
	mutex         sync.Mutex
	lines         []*line
	// recent has the requests since the last write or event. A repeat of one is counted, and not told again.
	recent map[string]*line
	broken string
	// subject is the first word of the finding, without digits: mostly the kind of field.
	subject string
	// lastFault is the latest that struck in this run, and cause what that was when the rule broke.
	lastFault, cause mishap
	// errors and warnings are those of the phase that is running.
	errors, warnings []diagnostic
}

type line struct {
	text  string
	times int
}

// diagnostic is a message about the instance who, which is empty where there is only one.
type diagnostic struct{ who, message string }

var leadingWord = regexp.MustCompile(`^[a-zA-Z]*`)

// GoString keeps rapid from printing the whole record as a drawn value.
func (r *record) GoString() string { return "a history" }

func (r *record) history() string {
	var text strings.Builder
	for _, l := range r.lines {
		text.WriteString(l.text)
		if l.times > 1 {
			fmt.Fprintf(&text, " (%d times)", l.times)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (r *record) tell(format string, arguments ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.broken == "" {
		r.lines, r.recent = append(r.lines, &line{text: fmt.Sprintf(format, arguments...)}), nil
	}
}

// tellRequest takes the mishap that struck the request, if any did.
func (r *record) tellRequest(q request, status int, struck mishap) {
	text := fmt.Sprintf("    %s%s -> %d", prefix(q.who), q, status)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if struck != "" {
		text, r.lastFault = text+" ["+string(struck)+"]", struck
	}
	if r.broken != "" {
		return
	}
	if r.recent[text] == nil {
		if r.recent == nil || q.method != http.MethodGet {
			r.recent = map[string]*line{}
		}
		r.recent[text] = &line{text: text}
		r.lines = append(r.lines, r.recent[text])
	}
	r.recent[text].times++
}

func prefix(who string) string {
	if who == "" {
		return ""
	}
	return who + ": "
}

// violate ends the history.
func (r *record) violate(rule, format string, arguments ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.broken == "" {
		finding := fmt.Sprintf(format, arguments...)
		r.broken, r.subject, r.cause = rule, leadingWord.FindString(finding), r.lastFault
		r.lines = append(r.lines, &line{text: fmt.Sprintf("  BROKEN %s: %s", rule, finding)})
	}
}

// finding names a kind of failure.
func (r *record) finding() string {
	return fmt.Sprintf("%s (%s; fault: %s)", r.broken, r.subject, cmp.Or(r.cause, "none"))
}

// takeDiagnostics reports whether none is an error.
func (r *record) takeDiagnostics(who string, diagnostics drive.Diagnostics) (ok bool) {
	ok = true
	for _, d := range diagnostics {
		message := strings.Join(strings.Fields(d.String()), " ")
		severity, list := "warning", &r.warnings
		if !d.Warning {
			severity, list, ok = "error", &r.errors, false
		}
		r.mutex.Lock()
		*list = append(*list, diagnostic{who, message})
		r.mutex.Unlock()
		r.tell("    %s%s: %.400s", prefix(who), severity, message)
		r.judgeText("a diagnostic", message)
		if d.Broken != "" {
			r.violate("core: "+string(d.Broken), "%s", d.Detail)
		}
	}
	return ok
}

// hinted reports whether an error has told the user to import an object.
func (r *record) hinted(who string) bool {
	return slices.ContainsFunc(r.errors, func(d diagnostic) bool { return d.who == who && strings.Contains(d.message, "terraform import") })
}

// tally counts what the cases of one test exercised.
var tally = struct {
	sync.Mutex
	counts map[string]int
}{counts: map[string]int{}}

func count(event string) {
	tally.Lock()
	defer tally.Unlock()
	tally.counts[event]++
}

func countIf(events map[string]bool) {
	for event, happened := range events {
		if happened {
			count(event)
		}
	}
}
