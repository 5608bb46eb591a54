package tree

import "strings"

// ConfigOfPlan recovers the configuration that a plan was made from. The one that Terraform hands to an
// apply is as it was typed, without the effect of ignore_changes, and gives only the write-only values.
func ConfigOfPlan(root *Node, planned, typed, prior Value, note PlanNote) Value {
	unset := make(map[Place]bool, len(note.Unset))
	for _, at := range note.Unset {
		unset[at] = true
	}
	return Rewrite(root, planned, "", func(n *Node, v Value, at Place) Value {
		inObjects := at != "" && !strings.Contains(string(at), "[")
		switch {
		case n.WriteOnlyTwin:
			return typed.At(string(at))
		case v.Unknown() || unset[at]:
			return Value{}
		case inObjects && onlyIgnored(n, typed.At(string(at)), prior.At(string(at))):
			return Value{}
		}
		return v
	})
}

// onlyIgnored reports a value that ignore_changes copied from the state, and that nobody configured.
func onlyIgnored(n *Node, typed, prior Value) bool {
	return n.Computed && !n.DefaultValue.Known() && typed.Null() && prior.Known() && !prior.Configured
}

// PlanNote is what an apply needs, beside the planned values, to arrive at the same plan.
type PlanNote struct {
	// Unset lists the values that the plan has although the configuration does not.
	Unset []Place `json:"unset,omitempty"`
	// Referents has the id behind each reference that changes only its spelling.
	Referents map[Place]string `json:"referents,omitempty"`
}
