package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file keeps masks out of an update's body, and notes the secrets that it therefore lacks.

// isHiddenIn reports a read that has something else in place of a value: a mask, a hash or a sealed form.
func isHiddenIn(n *Node, read Value) bool {
	isSealed := n.Secret && n.Unread && n.innermost().IsScalar() && !jsonv.IsEmpty(read.Raw)
	return read.masked || isSealed || jsonv.HoldsMask(read.Raw, n.Secret)
}

// leavesOut reports a configured value that the plan does not change, and that is not known to be the API's.
// v has the planned value as Prior, and as Written what a refresh would make of it.
func (d *Drafter) leavesOut(n *Node, v Versions, where spot) bool {
	isIgnored := slices.Contains(d.Ignored, where.at)
	isCopy := v.Written.Known() && v.Written.Text == v.Before.Raw
	isUnseen := !isCopy && isUnseenSecret(n, v)
	switch {
	case !n.IsScalar() || n.Type == decl.JSON:
		return false
	case isCopy && jsonv.HoldsMask(v.Before.Raw, n.Secret):
		// Only a text that an apply has written, and read back, is what it looks like.
		return isIgnored || d.Imported && !n.Secret || where.drifted || v.Written.Text != v.Prior.Text
	case isIgnored:
		return isUnseen || isHiddenIn(n, v.Before)
	}
	return isUnseen && d.isKeptByAPI(n, where)
}

// isKeptByAPI reports a secret that survives a write without it. An array is replaced whole.
func (d *Drafter) isKeptByAPI(n *Node, where spot) bool {
	return d.KeepsSecrets && !where.inArray && n.Send&decl.OnEveryUpdate == 0
}

func isUnseenSecret(n *Node, v Versions) bool {
	return n.Secret && v.Written.Known() && (isHiddenIn(n, v.Before) || !n.Returned() || v.Written.ReadBack == readAbsent || v.Written.ReadBack == readOpaque)
}

// shownOnce takes from state a secret that reads hide, if an earlier answer had it in clear.
func (d *Drafter) shownOnce(n *Node, stored Value, where spot) (document any, sent bool) {
	if stored.Known() && !isHiddenIn(n, Value{Raw: stored.Text}) && !d.KeepsSecrets {
		return Encode(n, stored, anyUpdate), true
	}
	return d.drop(n, where)
}

// loses reports whether the API may lose a secret that is left out at a place, or inside the value there.
func (d *Drafter) loses(where spot, inside bool) bool {
	return !where.merged || !d.Deep && (inside || strings.ContainsAny(string(where.at), ".["))
}

// drop leaves a secret out.
func (d *Drafter) drop(n *Node, where spot) (document any, sent bool) {
	if d.loses(where, false) {
		d.Dropped = append(d.Dropped, cmp.Or(where.at.Attribute(), n.Wire))
	}
	return nil, false
}

// unmasked is a part of a read without its masks.
func (d *Drafter) unmasked(name string, read any, secret bool, where spot) (document any, sent bool) {
	u := jsonv.Unmasker{ForWrite: true}
	document, sent = u.Unmasked(name, read, nil, secret)
	if d.loses(where, sent) {
		d.Dropped = append(d.Dropped, u.Dropped...)
	}
	return document, sent
}

// IgnoredIn lists the scalars of a plan that differ from the configuration as it was typed.
func IgnoredIn(n *Node, planned, typed Value, at Place) (places []Place) {
	if !planned.Known() || n.Type == decl.Set {
		return nil
	}
	if n.IsScalar() && planned.Configured && !planned.Changed && !planned.writeOnly && !n.DefaultValue.Known() && !sameScalar(n, planned, typed) {
		return []Place{at}
	}
	for _, name := range planned.sortedKeys() {
		inner := at.Child(name)
		if n.Type == decl.Map {
			inner = at.key(name)
		}
		places = append(places, IgnoredIn(n.Member(name), planned.Fields[name], typed.Fields[name], inner)...)
	}
	for i, item := range planned.Items {
		places = append(places, IgnoredIn(n.Elem, item, typed.item(i), at.index(i))...)
	}
	return places
}

// UnseenSecrets lists the properties of an object's secrets that reads are declared, or have been seen, to leave out.
func UnseenSecrets(n *Node, state Value) (paths []decl.Path) {
	wire := n.onWire()
	state = n.toWire(wire, state)
	for _, child := range wire.Children {
		field := state.Fields[child.Name]
		if child.Secret && child.Send&decl.OnWrite != 0 && child.Wire != "" && child.innermost().IsScalar() && (child.Unread || field.ReadBack == readAbsent || field.ReadBack == readOpaque) {
			paths = append(paths, decl.Path{child.Wire})
		} else if child.Wire != "" && child.Type != decl.Map {
			for _, inner := range UnseenSecrets(child.innermost(), field) {
				paths = append(paths, append(decl.Path{child.Wire}, inner...))
			}
		}
	}
	return paths
}
