package diff

import (
	"fmt"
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
		c.safe(CallsChanged, "", "no longer has the call "+callText(call))
	}
}

// furtherCalls lists those that others lacks. A step of one call is not listed, so the call that every step has is left out.
func furtherCalls(calls, others []description.Call) (further []description.Call) {
	for i, call := range calls {
		isMain := i == 0 || calls[i-1].Step != call.Step
		if call.Step == "delete" {
			isMain = i == len(calls)-1
		}
		if !slices.Contains(others, call) && (!isMain || call.When != "") {
			further = append(further, call)
		}
	}
	return further
}

func callText(call description.Call) string {
	return strings.TrimSuffix(fmt.Sprintf("%s on %s (%s)", call.Route, call.Step, call.When), " ()")
}
