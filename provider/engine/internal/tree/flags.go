package tree

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// This file sets and removes the flags and marks of whole values.

// Unchanged takes the plan's flags off a value and all inside it.
func Unchanged(n *Node, v Value) Value {
	return Rewrite(n, v, "", func(_ *Node, v Value, _ Place) Value {
		v.Changed, v.cleared = false, false
		return v
	})
}

func withoutReadBack(n *Node, v Value) Value {
	return Rewrite(n, v, "", func(_ *Node, v Value, _ Place) Value {
		v.Changed, v.cleared, v.ReadBack, v.Added = false, false, readAsWritten, nil
		return v
	})
}

// WithUnsent marks the changes that were never sent and that no read would show.
func WithUnsent(root *Node, written Value) Value {
	return Rewrite(root, written, "", func(n *Node, v Value, _ Place) Value {
		hidden := n.Type != decl.Object && (!n.Returned() || n.Secret)
		passesForAbsent := n.Send&decl.OnCreate == 0 && IsZero(n, v)
		if v.Changed && v.Known() && (hidden || passesForAbsent) {
			v.ReadBack = readUnsent
		}
		return v
	})
}

// WithHiddenChangesUnsent is for a failed update that may have acted. Where no read tells the old value from the new, either has to be sent again.
func WithHiddenChangesUnsent(n *Node, state, planned Value) Value {
	for _, child := range n.Children {
		old, field := state.Fields[child.Name], planned.Fields[child.Name]
		switch {
		case !old.Known() || !old.Configured && child.Mode != decl.Required || !field.HasChange() || child.Local || child.Trigger:
		case child.Type == decl.Object:
			state = state.With(child.Name, WithHiddenChangesUnsent(child, old, field))
		case field.cleared && child.IsScalar(): // it has to stay in state, or no plan would show its removal
			if child.Unread || old.ReadBack == readAbsent {
				state = state.With(child.Name, withMark(old, readRemoving))
			}
		case hidesChange(child, old, field):
			state = state.With(child.Name, withMark(old, readUnsent))
		}
	}
	return state
}

func hidesChange(n *Node, old, planned Value) bool {
	return n.Unread || old.ReadBack == readAbsent || old.ReadBack == readRemoving || n.Secret && old.ReadBack != readPresent && !sameValue(n, old, planned)
}

// WithVarying marks the values that the plan took to stay and that the update changed, so that later plans leave them open.
func WithVarying(n *Node, v Versions) Value {
	written := v.Written
	if n.Type == decl.Object && written.Known() {
		written = written.withChildren(n, func(child *Node) Value { return WithVarying(child, v.field(child.Name)) })
	} else if n.Computed && !written.Configured && !written.Unknown() && !n.InIdentity && v.Actual.Known() && !sameValue(n, v.Before, v.Actual) {
		written.Varies = !written.cleared && !v.Prior.Configured && (n.Unset == "" || !n.isAsUnset(v.Actual))
	}
	return written
}

// AsChangesTo leaves only those values of a create flagged as changed that actual does not have.
func AsChangesTo(n *Node, planned, actual Value) Value {
	if !planned.Known() {
		return planned
	}
	if n.Type != decl.Object {
		if n.Trigger || n.Returned() && !planned.writeOnly && !actual.masked && stillHolds(n, withMark(planned, readPresent), actual) {
			return Unchanged(n, planned)
		}
		return planned
	}
	actual, planned.Changed = alignVariant(n, planned, actual), false
	return planned.withChildren(n, func(child *Node) Value {
		return AsChangesTo(child, planned.Fields[child.Name], actual.Fields[child.Name])
	})
}

func HasUpdatableChange(root *Node, v Value) (found bool) {
	visit(root, v, func(n *Node, v Value, _ Place) { found = found || v.Changed && n.Updatable() })
	return found
}

func AllChanged(n *Node, v Value) Value {
	return Rewrite(n, v, "", func(_ *Node, v Value, _ Place) Value {
		v.Changed = v.Changed || v.Known()
		return v
	})
}

// WithUnsentShown makes the next plan differ wherever a value never reached the API.
func WithUnsentShown(root *Node, state Value) Value {
	return Rewrite(root, state, "", func(n *Node, v Value, _ Place) Value {
		if v.Known() && v.ReadBack == readUnsent {
			return Value{}.WithMarks(Marks{Configured: true})
		}
		for _, child := range n.Children {
			// State has nothing of a write-only value but its version.
			if stored := v.Fields[child.Name]; child.WriteOnly && stored.Null() && stored.ReadBack == readUnsent {
				v = v.With(child.Name+writeOnlySuffix+versionSuffix, ScalarOf(unsentVersion))
			}
		}
		return v
	})
}

const unsentVersion = "-1"

// WithoutTaken takes the flags off the changes that a read shows to be made already.
func WithoutTaken(root *Node, planned, actual Value) Value {
	for _, n := range root.Children {
		field := planned.Fields[n.Name]
		if n.Returned() && !n.Secret && !actual.Fields[n.Name].masked && !field.any(func(v Value) bool { return v.cleared }) && stillHolds(n, field, actual.Fields[n.Name]) {
			planned = planned.With(n.Name, Unchanged(n, field))
		}
	}
	return planned
}

// Triggers reports a change that runs an update for its effect, and not for a value.
func Triggers(root *Node, planned Value) (found bool) {
	visit(root, planned, func(n *Node, v Value, _ Place) { found = found || v.Changed && n.Trigger && !n.sendsSecret })
	return found
}
