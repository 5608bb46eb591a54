package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// calls takes a destroy that does more than it did for breaking.
func (c *comparison) calls(before, after []description.Call) {
	for _, call := range furtherCalls(after, before) {
		if call.Step == "delete" {
			c.breaking(DestroyChanged, "", "now calls "+callText(call), "Remove that call from the mapping")
		} else {
			c.safe(CallsChanged, "", "calls "+callText(call))
		}
	}
	for _, call := range furtherCalls(before, after) {
		// One that has only another condition is reported above.
		if !slices.ContainsFunc(after, func(other description.Call) bool { return other.Step == call.Step && other.Route == call.Route }) {
			c.safe(CallsChanged, "", "no longer has the call "+callText(call))
		}
	}
}

// changedArguments is the part of a condition that follows from the schema, whose changes are reported by themselves.
var changedArguments = regexp.MustCompile("`[^`]*`( or `[^`]*`)* changes")

func sameCall(a, b description.Call) bool {
	return a.Step == b.Step && a.Route == b.Route && changedArguments.ReplaceAllString(a.When, "") == changedArguments.ReplaceAllString(b.When, "")
}

// furtherCalls lists those that others lacks. A step of one call is not listed, so the main call of a step that others lacks is left out.
func furtherCalls(calls, others []description.Call) (further []description.Call) {
	for _, call := range calls {
		step := inStep(calls, call.Step)
		main := step[0]
		if call.Step == "delete" {
			main = step[len(step)-1]
		}
		isImplied := call == main && (call.When == "" || len(step) > 1 && len(inStep(others, call.Step)) == 0)
		if !isImplied && !slices.ContainsFunc(others, func(other description.Call) bool { return sameCall(call, other) }) {
			further = append(further, call)
		}
	}
	return further
}

func inStep(calls []description.Call, step string) []description.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(call description.Call) bool { return call.Step != step })
}

func callText(call description.Call) string {
	return strings.TrimSuffix(fmt.Sprintf("%s on %s (%s)", call.Route, call.Step, call.When), " ()")
}
