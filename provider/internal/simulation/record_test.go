package simulation

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// record is the history of one case, and the first rule that it broke.
type record struct {
	lines  []string
	broken string
	// subject is the first word of the finding, without digits: mostly the kind of field.
	subject string
	// errors and warnings are those of the phase that is running.
	errors, warnings []string
	// flush tells of the requests since the last line.
	flush func()
}

var leadingWord = regexp.MustCompile(`^[a-zA-Z]*`)

// GoString keeps rapid from printing the whole record as a drawn value.
func (r *record) GoString() string { return "a history" }

func (r *record) history() string { return strings.Join(r.lines, "\n") }

func (r *record) tell(format string, arguments ...any) {
	r.flush()
	r.lines = append(r.lines, fmt.Sprintf(format, arguments...))
}

func (r *record) violate(rule, format string, arguments ...any) {
	if r.broken == "" {
		finding := fmt.Sprintf(format, arguments...)
		r.broken, r.subject = rule, leadingWord.FindString(finding)
		r.tell("  BROKEN %s: %s", rule, finding)
	}
}

// diagnosed takes in the diagnostics of a call, and reports whether none is an error.
func (r *record) diagnosed(diagnostics []*tfprotov6.Diagnostic) bool {
	before := len(r.errors)
	for _, d := range diagnostics {
		message := strings.Join(strings.Fields(d.Summary+": "+d.Detail), " ")
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			r.errors = append(r.errors, message)
			r.tell("    error: %s", message)
		} else {
			r.warnings = append(r.warnings, message)
			r.tell("    warning: %s", message)
		}
		r.judgeText("a diagnostic", message)
	}
	return len(r.errors) == before
}

// tally counts what all cases exercised.
var tally = struct {
	sync.Mutex
	counts map[string]int
}{counts: map[string]int{}}

func count(event string) {
	tally.Lock()
	defer tally.Unlock()
	tally.counts[event]++
}
