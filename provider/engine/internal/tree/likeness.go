package tree

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// Likeness counts the inputs of ours that theirs shares, and those it does not.
// What ours leaves open counts as neither.
func Likeness(n *Node, ours, theirs Value) (same, different int) {
	add := func(n *Node, a, b Value) {
		s, d := Likeness(n, a, b)
		same, different = same+s, different+d
	}
	switch {
	case saysNothing(n, ours, theirs):
	case n.Type == decl.Object:
		theirs = alignVariant(n, ours, theirs)
		for _, child := range n.Children {
			add(child, ours.Fields[child.Name], theirs.Fields[child.Name])
		}
	case n.Type == decl.Map:
		for key, field := range ours.Fields {
			add(n.Elem, field, theirs.Fields[apiKeyOf(key, field)])
		}
	case readsBackAs(n, ours, theirs) || n.IsScalar() && alike(n, ours, theirs):
		same++
	case n.IsScalar():
		different++
	default:
		for i, partner := range pair(n, ours.Items, theirs.Items) {
			add(n.Elem, ours.Items[i], theirs.item(partner))
		}
		different += max(0, len(theirs.Items)-len(ours.Items)-len(ours.Added))
	}
	return same, different
}

func saysNothing(n *Node, ours, theirs Value) bool {
	if !ours.Known() || theirs.Unknown() || theirs.masked || n.Mode == decl.Computed || n.Local || ours.cleared || ours.ReadBack == readOpaque {
		return true
	}
	return theirs.Null() && (n.Unread || n.Secret || ours.ReadBack == readAbsent || IsZero(n, ours))
}

func alike(n *Node, ours, theirs Value) bool {
	if n.Type == decl.JSON && theirs.Raw != nil {
		theirs = comparableJSON(n, ours, theirs)
	}
	return respelled(n, ours, theirs)
}

// Differences lists the configured values, of the nodes that count, which actual does not share.
func Differences(n *Node, planned, actual Value, at Place, counts func(*Node) bool) []Place {
	if n.Type != decl.Object || !planned.Known() {
		_, different := Likeness(n, planned, actual)
		if different > 0 && n.Returned() && counts(n) && !n.Normalized && !planned.writeOnly {
			return []Place{at}
		}
		return nil
	}
	var places []Place
	actual = alignVariant(n, planned, actual)
	for _, child := range n.Children {
		if field := actual.Fields[child.Name]; field.Known() || !child.InIdentity {
			places = append(places, Differences(child, planned.Fields[child.Name], field, at.Child(child.Name), counts)...)
		}
	}
	return places
}

// SameScope reports whether an object may live where values does. What a list does not show is no difference.
func SameScope(root *Node, values, item Value) (same bool) {
	same = true
	visit(root, values, func(n *Node, v Value, at Place) {
		if other := item.At(string(at)); n.NameScope && v.Known() && other.Known() {
			same = same && respelled(n, v, other)
		}
	})
	return same
}
