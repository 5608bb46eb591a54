package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file compares JSON values with the marks that private state has for them.

func documentOf(v Value) any {
	document, _ := jsonv.Parse([]byte(v.Text)) // checked by validation, or made from an answer
	return document
}

// significant is a document without the items that the mapping calls implied.
func significant(n *Node, document any) any {
	items, isArray := document.([]any)
	if !isArray || n.Implied == "" {
		return document
	}
	implied, _ := documentOf(ScalarOf(n.Implied)).([]any)
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool {
		return slices.ContainsFunc(implied, func(other any) bool { return jsonv.Same(item, other) })
	})
}

func pathFingerprint(n *Node, at decl.Path) string { return fingerprint(n, jsonv.Text(at)) }

// comparableJSON is their JSON value with ours in place of the members that are masked, or that the API decides.
func comparableJSON(n *Node, ours, theirs Value) Value {
	wanted := documentOf(ours)
	document, shown := jsonv.Unmasked(theirs.Raw, wanted, n.Secret)
	if !shown || !ours.Known() {
		return theirs
	}
	return ScalarOf(jsonv.Text(withOurMembers(n, document, wanted, nil, hiddenMembers(n, ours))))
}

func withOurMembers(n *Node, theirs, ours any, at decl.Path, decided []string) any {
	if slices.Contains(decided, pathFingerprint(n, at)) {
		return ours
	}
	ourMembers, ourObject := ours.(jsonv.Document)
	theirMembers, theirObject := theirs.(jsonv.Document)
	if len(decided) == 0 || !ourObject || !theirObject {
		return theirs
	}
	members := jsonv.Document{}
	for key, member := range theirMembers {
		below := append(slices.Clip(at), key)
		if _, isOurs := ourMembers[key]; isOurs || !slices.Contains(decided, pathFingerprint(n, below)) {
			members[key] = withOurMembers(n, member, ourMembers[key], below, decided)
		}
	}
	for key, member := range ourMembers {
		if slices.Contains(decided, pathFingerprint(n, append(slices.Clip(at), key))) {
			members[key] = member
		}
	}
	return members
}

func holdsJSON(n *Node, whole, part Value) bool {
	return jsonv.Comparison{Ordered: n.Ordered}.Holds(documentOf(whole), documentOf(part))
}
