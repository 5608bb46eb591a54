package tree

import (
	"maps"
	"slices"
)

// This file gives today's marks to state whose private part has no format.

// WithSecretMarks takes each write-only value for sent, unless state tracks that, and its plain form for never compared.
func WithSecretMarks(root *Node, state Value, tracked bool) Value {
	return Rewrite(root, state, "", func(n *Node, v Value, _ Place) Value {
		switch {
		case !n.WriteOnly || v.ReadBack != readAsWritten:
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
	if n.Elem != nil && readsBackAs(n, state, actual) {
		l := Learner{Creating: true}
		if marked := l.learnItems(n, Versions{Written: AllChanged(n, state), Actual: actual}, ""); l.Untaken == nil {
			return marked
		}
		return state
	}
	state.Fields, state.Items = maps.Clone(state.Fields), slices.Clone(state.Items)
	for name, field := range state.Fields {
		state.Fields[name] = WithMemberMarks(n.Member(name), field, actual.Fields[apiKeyOf(name, field)])
	}
	if len(state.Items) > 0 && n.Elem != nil && !n.Elem.IsScalar() {
		for i, partner := range pair(n, state.Items, actual.Items) {
			state.Items[i] = WithMemberMarks(n.Elem, state.Items[i], actual.item(partner))
		}
	}
	return state
}
