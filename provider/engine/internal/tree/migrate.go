package tree

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// This file gives today's marks to state whose private part has no format.

// WithSecretMarks takes each write-only value for sent, unless state tracks that, and its plain form for never compared.
func WithSecretMarks(root *Node, state Value, tracked bool) Value {
	return Rewrite(root, state, "", func(n *Node, v Value, _ Place) Value {
		switch {
		case !n.WriteOnly || v.ReadBack != "":
		case v.Known():
			v.ReadBack = readUncompared
		case !tracked:
			v.ReadBack = readSent
		}
		return v
	})
}

// WithMemberMarks gives each list that was remembered as a whole a mark for each member, where it can.
func WithMemberMarks(n *Node, state, actual Value) Value {
	switch {
	case !state.Known() || n.IsScalar():
		return state
	case n.Type == decl.Object || n.Type == decl.Map:
		for name, field := range state.Fields {
			state = state.With(name, WithMemberMarks(n.member(name), field, actual.Fields[apiKeyOf(name, field)]))
		}
		return state
	case !readsBackAs(n, state, actual):
		return state
	}
	l := Learner{Creating: true}
	if marked := l.learnItems(n, Versions{Written: AllChanged(n, state), Actual: actual}, ""); l.Untaken == nil {
		return marked
	}
	return state
}
