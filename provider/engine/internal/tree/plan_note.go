package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// ConfigOfPlan recovers the configuration that a plan was made from. The one that Terraform hands to an
// apply is as it was typed, without the effect of ignore_changes, and gives only the write-only values.
func ConfigOfPlan(root *Node, planned, typed Value, note PlanNote) Value {
	unset := make(map[Place]bool, len(note.Unset))
	for _, at := range note.Unset {
		unset[at] = true
	}
	return Rewrite(root, planned, "", func(n *Node, v Value, at Place) Value {
		switch {
		case n.WriteOnlyTwin:
			return typed.At(string(at))
		case v.Unknown() || unset[at] || n.standsForUnset(v):
			return Value{}
		}
		return v
	})
}

// WithoutIgnored unmarks the values that only ignore_changes has put into a configuration, so that they stay unmanaged.
func WithoutIgnored(n *Node, planned, typed, prior Value) Value {
	switch {
	case !planned.Known():
		return planned
	case n.Computed && !n.DefaultValue.Known() && typed.Null() && !prior.Configured && !planned.HasChange():
		return withoutConfigured(n, planned)
	case n.Type == decl.Set:
		return planned // its members have no positions
	}
	planned.Fields, planned.Items = maps.Clone(planned.Fields), slices.Clone(planned.Items)
	for name, field := range planned.Fields {
		planned.Fields[name] = WithoutIgnored(n.Member(name), field, typed.Fields[name], prior.Fields[name])
	}
	for i, item := range planned.Items {
		planned.Items[i] = WithoutIgnored(n.Elem, item, typed.item(i), prior.item(i))
	}
	return planned
}

// PlanNote is what an apply needs, beside the planned values, to arrive at the same plan.
type PlanNote struct {
	// Unset lists the values that the plan has although the configuration does not.
	Unset []Place `json:"unset,omitempty"`
	// Surplus lists the create-only values that stay as they are in state, with more members than are configured.
	Surplus []Place `json:"surplus,omitempty"`
	// Referents has the id behind each reference that changes only its spelling.
	Referents map[Place]string `json:"referents,omitempty"`
}
