package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file is about the arguments of which the mapping says what the API has while they are left out. The
// planner leaves such a value open, so that no request carries it. Only what Terraform sees has it.

func (n *Node) unsetValue() Value {
	literal, _ := jsonv.Parse([]byte(n.Unset)) // made by the generator
	return Decode(n, literal)
}

// isAsUnset takes an empty text or collection for none. A zero or a false may be a setting of its own.
func (n *Node) isAsUnset(v Value) bool {
	unset := n.unsetValue()
	if IsZero(n, v) && IsZero(n, unset) {
		return unset.Known() || v.Null() || n.Type == decl.String || !n.Type.Scalar()
	}
	return v.Null() || sameValue(n, unset, v)
}

// isToBeRemoved reports a value that was configured, or that is not the one which the API is known to have without the argument.
func (n *Node) isToBeRemoved(prior Value) bool {
	if n.Unset == "" || prior.Varies {
		return prior.Configured
	}
	return !n.isAsUnset(prior) && (prior.Configured || n.Updatable() && !n.Unclearable)
}

// WithUnsetShown puts the known value in place of each such argument that a plan leaves open or removes.
func WithUnsetShown(root *Node, plan Proposal, config Value) Proposal {
	plan.Planned = Rewrite(root, plan.Planned, "", func(n *Node, v Value, at Place) Value {
		if n.Unset == "" || !n.Computed || !config.At(string(at)).Null() || !v.cleared && (!v.Unknown() || v.was != nil) {
			return v
		}
		plan.Note.Unset = append(plan.Note.Unset, at)
		shown := n.unsetValue()
		shown.Changed = v.Changed
		return shown
	})
	return plan
}

// NoteOfCreate stands in for the note of a plan from nothing, which Terraform does not hand to its apply.
func NoteOfCreate(root *Node, typed Value) (note PlanNote) {
	visit(root, typed, func(n *Node, v Value, at Place) {
		if n.Unset != "" && v.Null() {
			note.Unset = append(note.Unset, at)
		}
	})
	return note
}

// WithUnsetAsShown makes the result of an apply agree with its plan. Where the API has made something else
// of this object, later plans leave the value to it.
func WithUnsetAsShown(root *Node, state, shown Value) Value {
	return Rewrite(root, state, "", func(n *Node, v Value, at Place) Value {
		if n.Unset == "" || v.Configured {
			return v
		}
		planned := shown.At(string(at))
		if planned.HasUnknown() || Identical(n, v, planned) {
			return v
		}
		return planned.WithMarks(Marks{Varies: !n.isAsUnset(v)})
	})
}

// Unforeseen lists the values that a plan showed as known on the word of the mapping, and of which the API has made something else.
func Unforeseen(root *Node, state, shown Value) (places []Place) {
	visit(root, state, func(n *Node, v Value, at Place) {
		planned := shown.At(string(at))
		if v.Varies && (n.Unset != "" && !planned.Unknown() || holdsLasting(n) && planned.Known()) {
			places = append(places, at)
		}
	})
	return places
}

// withRuledOutConfigured has a change of type remove the options of the old one, whoever has set them.
func withRuledOutConfigured(root *Node, rules []decl.Rule, config, prior Value) Value {
	isUndecided := func(c decl.Condition) bool { return c.Values == nil || !config.At(c.Attribute).Known() }
	for _, rule := range rules {
		if rule.Kind != decl.Needs || len(rule.When) != 1 || rule.When[0].Values != nil || slices.ContainsFunc(rule.Needs, isUndecided) {
			continue
		}
		path := rule.When[0].Attribute
		if root.Find(path).Updatable() && Meets(root, prior, slices.Concat(rule.When, rule.Needs)) && !Meets(root, config, rule.Needs) {
			option := prior.At(path)
			option.Configured = true
			prior = prior.With(path, option)
		}
	}
	return prior
}
