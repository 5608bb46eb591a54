package tree

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file gives the calls of a step their values.

const anyRequest = decl.OnWrite | decl.OnEveryUpdate | decl.OnCall

// EncodePart gives the JSON of a value that fills one place of a body.
func EncodePart(n *Node, v Value) any { return Encode(n, v, anyRequest) }

// AsOf is a plan with what the API has for all that the plan does not change.
func AsOf(n *Node, planned, current Value) Value {
	switch {
	case !planned.HasChange():
		return Refreshed(n, WithoutUnknowns(n, planned.previous()), current)
	case planned.cleared:
		return n.clearedTo()
	case n.Type != decl.Object || !planned.Known():
		return planned
	}
	return planned.withChildren(n, func(child *Node) Value { return AsOf(child, planned.Fields[child.Name], current.Fields[child.Name]) })
}

// Meets reports whether values meets every condition.
func Meets(root *Node, values Value, conditions []decl.Condition) bool {
	return !slices.ContainsFunc(conditions, func(c decl.Condition) bool {
		n, v := root.Find(c.Attribute), values.At(c.Attribute)
		if c.Values == nil {
			return !v.Known() || IsZero(n, v)
		}
		return !slices.ContainsFunc(c.Values, func(text string) bool { return isSpelt(n, v, text) })
	})
}

// isSpelt takes an absent boolean for false, since many APIs leave that out.
func isSpelt(n *Node, v Value, text string) bool {
	if text == "" || !v.Known() && n.Type == decl.Bool && strings.EqualFold(text, "false") {
		return !v.Known() || IsZero(n, v) && n.Type != decl.Bool
	}
	return v.Known() && strings.EqualFold(v.Text, text)
}

// MemberChanges lists the members that a plan adds to a collection and those that it removes, less
// what the API has done already. A member that changes is removed and added.
func MemberChanges(n *Node, v Versions) (added, removed []Value) {
	inPrior, inCurrent := pairEdited(n, v.Written.Items, v.Prior.Items), pair(n, v.Prior.Items, v.Before.Items)
	there := newMatcher(n, v.Written.Items, v.Before.Items, false).partners
	for i, item := range v.Written.Items {
		if item.HasChange() && there[i] < 0 {
			inPrior[i], added = -1, append(added, item)
		}
	}
	wantedAs := there.inverse(len(v.Before.Items))
	for _, i := range inPrior.unpaired(len(v.Prior.Items)) {
		switch current := inCurrent[i]; {
		case current >= 0 && wantedAs[current] < 0:
			removed = append(removed, v.Before.Items[current])
		case !n.Returned() || v.Prior.ReadBack == readAbsent:
			removed = append(removed, v.Prior.Items[i])
		}
	}
	return added, removed
}

// ForMember gives a schema in which the path of a collection stands for one of its members.
func ForMember(n *Node, path string) *Node {
	name, rest, deeper := strings.Cut(path, ".")
	shadow := *n
	shadow.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		switch {
		case child.Name != name:
		case deeper:
			shadow.Children[i] = ForMember(child, rest)
		case child.Elem != nil:
			member := *child.Elem
			member.Name = name
			shadow.Children[i] = &member
		}
	}
	return &shadow
}

// Overtaken lists the values that a plan changes, and that someone else has changed between two reads.
func Overtaken(n *Node, v Versions, at Place) (places []Place) {
	switch {
	case !v.Written.HasChange() || sameValue(n, v.Before, v.Actual):
		return nil
	case n.Type == decl.Object && v.Written.Known():
		for _, child := range n.Children {
			places = append(places, Overtaken(child, v.field(child.Name), at.Child(child.Name))...)
		}
		return places
	case stillHolds(n, v.Written, v.Actual):
		return nil
	}
	return []Place{at}
}
