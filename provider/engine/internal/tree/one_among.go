package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file is about a scalar that answers hold in a list, beside others of its kind: one name among an object's names.

// decodeAmong gives the list's only member. Of several, none stands for the value until oneAmong finds ours.
func decodeAmong(n *Node, raw any) (v Value, isAmong bool) {
	members, isList := raw.([]any)
	if !isList || n.ReadAt == nil || !n.IsScalar() || n.Type == decl.JSON || slices.ContainsFunc(members, jsonv.IsContainer) {
		return Value{}, false
	}
	if len(members) == 1 {
		return Decode(n, members[0]), true
	}
	return Value{among: members}, true
}

// oneAmong picks the member that is ours, if actual has several.
func oneAmong(n *Node, ours, actual Value) Value {
	for _, raw := range actual.among {
		if member := Decode(n, raw); respelled(n, ours, member) {
			return member
		}
	}
	return actual
}
