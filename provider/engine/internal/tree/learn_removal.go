package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file decides whether the API has carried out a removal.

// learnRemoval keeps an argument that stays as it was in state, so that the next plan shows its removal again.
func (l *Learner) learnRemoval(n *Node, v Versions, at Place) Value {
	before, actual := withoutComputed(n, v.Before), withoutComputed(n, v.Actual)
	onlyAdditions := len(v.Prior.Added) > 0 && IsZero(n, Refreshed(n, v.Prior, v.Actual))
	isShown := !IsZero(n, actual) && !onlyAdditions && sameValue(n, before, actual) && !stillHolds(n, n.clearedTo(), v.Actual)
	isMasked := func(part Value) bool { return part.masked || n.Type == decl.JSON && hasMaskedMember(part) }
	isShown = isShown || before.any(isMasked) && actual.any(isMasked) || isHalfRemoved(n, v)
	// To clear with no property is to accept whatever the API then has.
	if n.Clear != "{}" && (n.Returned() && isShown || isPartlyHidden(n, v.Prior) && slices.Contains(l.Unsaid, at)) {
		l.Stayed = append(l.Stayed, at)
		return Refreshed(n, v.Prior, v.Actual)
	}
	return Unchanged(n, v.Written)
}

// isHalfRemoved holds an object that the mapping clears by some of its members to those alone.
func isHalfRemoved(n *Node, v Versions) bool {
	prior, wanted := v.Prior, n.clearedTo()
	if n.Clear != "" && n.Type == decl.Object && !IsZero(n, wanted) {
		prior.Fields = maps.Clone(prior.Fields)
		maps.DeleteFunc(prior.Fields, func(name string, _ Value) bool { return wanted.Fields[name].Null() })
	}
	return !stillHolds(n, wanted, v.Actual) && survives(n, prior, v.Actual, wanted)
}

// survives reports a configured value, or a member of one, that a read still has after its removal, and that is not the known default.
func survives(n *Node, prior, actual, byDefault Value) bool {
	if !prior.Known() || !prior.Configured && n.Mode != decl.Required || !actual.Known() || n.Mode == decl.Computed || sameValue(n, byDefault, actual) {
		return false
	}
	if n.IsScalar() {
		return (!IsZero(n, actual) || byDefault.Known()) && (respelled(n, prior, actual) || readsBackAs(n, prior, actual))
	}
	for name, field := range prior.Fields {
		member, usual := n.Member(name), byDefault.Fields[name]
		if usual.Null() {
			usual = member.clearedTo()
		}
		if survives(member, field, actual.Fields[apiKeyOf(name, field)], usual) {
			return true
		}
	}
	return len(prior.Items) > 0 && hasSurvivingItem(n, prior, actual, byDefault)
}

func hasSurvivingItem(n *Node, prior, actual, byDefault Value) bool {
	inDefault := pair(n, prior.Items, byDefault.Items)
	for i, partner := range pair(n, prior.Items, actual.Items) {
		if partner >= 0 && inDefault[i] < 0 {
			return true
		}
	}
	return false
}

func isPartlyHidden(n *Node, v Value) bool {
	return n.Has(func(below *Node) bool { return below.Unread }) || !n.Returned() ||
		v.any(func(part Value) bool { return part.ReadBack == readAbsent || part.ReadBack == readRemoving })
}

func hasMaskedMember(v Value) bool {
	document, _ := jsonv.Parse([]byte(v.Text)) // none has no member
	unmasked, _ := jsonv.Unmasked(document, nil, false)
	return !jsonv.Same(unmasked, document)
}
