package verify

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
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
}

func (r *Result) settle() {
	r.OK = !slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Status == Failed || s.Status == Skipped })
}

// Report is that of a whole run.
type Report struct {
	Resources   []*Result `json:"resources"`
	DataSources []*Result `json:"data_sources"`

	EphemeralResources []*Result `json:"ephemeral_resources,omitempty"`
	// Left lists the objects that may still exist.
	Left []string `json:"left,omitempty"`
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
	row(append([]string{"resource"}, stepNames...)...)
	for _, result := range r.Resources {
		line := []string{result.Name}
		for _, step := range result.Steps {
			line = append(line, cells[step.Status])
		}
		row(line...)
	}
	_ = table.Flush()
	for _, result := range slices.Concat(r.Resources, r.DataSources, r.EphemeralResources) {
		var reasons []string
		for _, step := range result.Steps {
			if (step.Status == Failed || step.Status == Skipped) && !slices.Contains(reasons, step.Reason) {
				reasons = append(reasons, step.Reason)
				fmt.Fprintf(&text, "\n%s: %s %s: %s\n", result.Name, step.Name, step.Status, step.Reason)
			}
		}
		if result.OK && result.Unseen != nil {
			fmt.Fprintf(&text, "\n%s: no step made these writes, so they are not verified: %s\n", result.Name, strings.Join(result.Unseen, ", "))
		}
		for _, advice := range result.Advice {
			fmt.Fprintf(&text, "\n%s: %s Add to the mapping:\n\n    %s\n", result.Name, advice.Evidence, strings.ReplaceAll(strings.TrimSpace(advice.Mapping), "\n", "\n    "))
		}
	}
	if len(r.Left) > 0 {
		fmt.Fprintf(&text, "\nThese may still exist; remove them by hand:\n  %s\n", strings.Join(r.Left, "\n  "))
	}
	fmt.Fprintf(&text, "\n%d of %d resources and %d of %d data sources are ok.\n", passed(r.Resources), len(r.Resources), passed(r.DataSources), len(r.DataSources))
	if len(r.EphemeralResources) > 0 {
		fmt.Fprintf(&text, "%d of %d ephemeral resources are ok.\n", passed(r.EphemeralResources), len(r.EphemeralResources))
	}
	return text.String()
}
