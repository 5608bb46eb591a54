package verify

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// Status is how a step went.
type Status string

// The statuses. Only a step that the API has no operation for does not apply.
const (
	Passed        Status = "passed"
	Failed        Status = "failed"
	Skipped       Status = "skipped"
	NotApplicable Status = "not_applicable"
)

// Step is one column of the table.
type Step struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
}

// Result is that of one block.
type Result struct {
	Name   string   `json:"name"`
	OK     bool     `json:"ok"`
	Steps  []Step   `json:"steps"`
	Advice []Advice `json:"advice,omitempty"`
	// Writes has the routes of the mapped writes that the mock carried out, and Unseen those of the rest.
	Writes []string `json:"writes,omitempty"`
	Unseen []string `json:"unseen_writes,omitempty"`
	// Unchecked has the operations whose messages the mock could not check against the spec.
	Unchecked []mock.Unchecked `json:"unchecked_operations,omitempty"`
	// Untested has the arguments about which a pass says nothing.
	Untested []Untested `json:"untested,omitempty"`

	// Verified counts the Arguments whose values the server was seen to hold.
	Arguments int      `json:"arguments,omitempty"`
	Verified  int      `json:"verified,omitempty"`
	Impasse   *Impasse `json:"impasse,omitempty"`
	// Resource is the name in the mapping of the resource, or of the one that a block was read beside.
	Resource string `json:"-"`
	// WasOK is the verdict before any search.
	WasOK bool `json:"-"`
}

// Untested is an argument that was not tried, or not judged.
type Untested struct {
	Argument string `json:"argument"`
	Reason   string `json:"reason"`
}

const neverReturned = "sent, but no read shows what became of it"

// Passes counts the steps that went well.
func (r *Result) Passes() int {
	return len(slices.DeleteFunc(slices.Clone(r.Steps), func(s Step) bool { return s.Status == Failed || s.Status == Skipped }))
}

// replaced puts a result among others that are sorted by name, in place of an earlier one.
func replaced(results []*Result, result *Result) []*Result {
	at, found := slices.BinarySearchFunc(results, result, func(a, b *Result) int { return strings.Compare(a.Name, b.Name) })
	if found {
		results[at] = result
		return results
	}
	return slices.Insert(results, at, result)
}

func (r *Result) settle() {
	r.OK = r.Passes() == len(r.Steps)
}

// Report is that of a whole run.
type Report struct {
	Resources   []*Result `json:"resources"`
	DataSources []*Result `json:"data_sources"`

	EphemeralResources []*Result `json:"ephemeral_resources,omitempty"`
	// Left lists the objects that may still exist.
	Left []string `json:"left,omitempty"`
	// Changed lists what is no longer as it was in objects that verify has not made.
	Changed []string `json:"changed,omitempty"`
}

// All lists the results of every kind of block.
func (r *Report) All() []*Result {
	return slices.Concat(r.Resources, r.DataSources, r.EphemeralResources)
}

// OK is false if a resource is not ok, or a block of another kind has failed.
func (r *Report) OK() bool {
	return passed(r.Resources) == len(r.Resources) && !slices.ContainsFunc(slices.Concat(r.DataSources, r.EphemeralResources), func(d *Result) bool { return d.Steps[0].Status == Failed })
}

func passed(results []*Result) int {
	return len(slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !r.OK }))
}

var cells = map[Status]string{Passed: "ok", Failed: "FAILED", Skipped: "skipped", NotApplicable: "-"}

func (r *Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(cells ...string) { _, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) } // a Builder takes all
	row(slices.Concat([]string{"resource"}, stepNames, []string{"verified"})...)
	for _, result := range r.Resources {
		line := []string{result.Name}
		for _, step := range result.Steps {
			line = append(line, cells[step.Status])
		}
		row(append(line, fmt.Sprintf("%d of %d", result.Verified, result.Arguments))...)
	}
	_ = table.Flush()
	for _, result := range r.All() {
		result.explain(&text)
	}
	r.explainUnchecked(&text)
	if len(r.Left) > 0 {
		fmt.Fprintf(&text, "\nThese may still exist; remove them by hand:\n  %s\n", strings.Join(r.Left, "\n  "))
	}
	if len(r.Changed) > 0 {
		fmt.Fprintf(&text, "\nThese were there before, and have changed during the run. If nobody else was at work, verify's objects are the cause:\n  %s\n", strings.Join(r.Changed, "\n  "))
	}
	fmt.Fprintf(&text, "\n%d of %d resources and %d of %d data sources are ok.\n", passed(r.Resources), len(r.Resources), passed(r.DataSources), len(r.DataSources))
	if len(r.EphemeralResources) > 0 {
		fmt.Fprintf(&text, "%d of %d ephemeral resources are ok.\n", passed(r.EphemeralResources), len(r.EphemeralResources))
	}
	return text.String()
}

func (r *Result) explain(text io.Writer) {
	say := func(format string, arguments ...any) {
		_, _ = fmt.Fprintf(text, "\n%s: %s\n", r.Name, fmt.Sprintf(format, arguments...)) // a Builder takes all
	}
	var unread []string
	r.explainFailures(say)
	if r.OK && 2*r.Verified < r.Arguments {
		say("it is a thin pass: only %d of its %d arguments are verified", r.Verified, r.Arguments)
	}
	if r.OK && r.Unseen != nil {
		say("no step made these writes, so they are not verified: %s", strings.Join(r.Unseen, ", "))
	}
	for _, u := range r.Untested {
		if u.Reason == neverReturned {
			unread = append(unread, u.Argument)
		} else if r.Passes() > 1 {
			say("%s is not verified; %s", u.Argument, u.Reason)
		}
	}
	if r.OK && unread != nil {
		say("no read shows what became of these, so they are not verified: %s", strings.Join(unread, ", "))
	}
	for _, advice := range r.Advice {
		say("%s. Add to the mapping:\n\n    %s", strings.TrimSuffix(advice.Evidence, "."), strings.ReplaceAll(strings.TrimSpace(advice.Mapping), "\n", "\n    "))
	}
}

func (r *Result) explainFailures(say func(format string, arguments ...any)) {
	var reasons []string
	for _, step := range r.Steps {
		if (step.Status == Failed || step.Status == Skipped) && !slices.Contains(reasons, step.Reason) {
			reasons = append(reasons, step.Reason, step.Name+" failed")
			say("%s %s: %s", step.Name, step.Status, step.Reason)
		}
	}
	if r.Impasse != nil && r.Impasse.Request != "" {
		say("the request was %s\n  and the answer %s", r.Impasse.Request, r.Impasse.Answer)
	}
	if r.Impasse != nil {
		say("to go on, it needs %s", r.Impasse.Supply)
	}
}

// Passed counts the resources that are ok.
func (r *Report) Passed() int { return passed(r.Resources) }

func (r *Report) explainUnchecked(text *strings.Builder) {
	var lines []string
	for _, result := range r.Resources {
		for _, u := range result.Unchecked {
			lines = append(lines, u.Route+": "+u.Reason)
		}
	}
	if lines != nil {
		slices.Sort(lines)
		fmt.Fprintf(text, "\nThe mock could not check these against the spec in full:\n  %s\n", strings.Join(slices.Compact(lines), "\n  "))
	}
}
