package tree

import (
	"iter"
	"slices"
)

// A Value takes some twenty times the memory of its JSON. So the items of a data source, of
// which there may be very many, are decoded one at a time, on their way to Terraform.

// Members gives those of a computed list as state has them. list is what Decode has made of an answer.
func Members(n *Node, list Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		members, _ := list.Raw.([]any)
		for item := range decodeEach(n, members) {
			if !yield(Refreshed(n.Elem, Value{}, item)) {
				return
			}
		}
	}
}

// StreamOf is a list whose members only Stream gives.
func StreamOf(members iter.Seq[Value]) Value { return Value{kind: knownKind, Raw: members} }

// Stream gives the members of any list.
func (v Value) Stream() iter.Seq[Value] {
	if members, isStream := v.Raw.(iter.Seq[Value]); isStream {
		return members
	}
	return slices.Values(v.Items)
}
