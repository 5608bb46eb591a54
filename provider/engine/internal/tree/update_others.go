package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// withoutAttribute gives the properties of the API's object that no attribute stands for.
func (d *Drafter) withoutAttribute(n *Node, answer Value, planned *Node, where spot) jsonv.Document {
	rules, known := rulesForOthers(n, answer, planned), propertiesOf(n, answer)
	members := jsonv.Document{}
	answered, _ := jsonv.WithoutPaths(answer.Raw, rules.unsent).(jsonv.Document)
	for name, member := range answered {
		switch {
		case member == nil:
			continue
		case slices.Contains(rules.carried, name):
			d.Carried = append(d.Carried, name)
		case slices.ContainsFunc(known, func(other string) bool { return jsonv.SameLetters(name, other) }):
			continue
		case !rules.unknownAlternative && (!rules.open || !d.repeatsUndeclared(name)):
			continue
		}
		if member, shown := d.unmasked(name, member, n.Secret || jsonv.NamesSecret(name), where); shown {
			members[name] = member
		}
	}
	return members
}

// repeatsUndeclared decides for one property that the spec does not describe, and records it.
func (d *Drafter) repeatsUndeclared(name string) bool {
	if d.DeclaredOnly || slices.Contains(d.Refused, name) {
		return false
	}
	d.Undeclared = append(d.Undeclared, name)
	return true
}

// otherProperties says which properties without an attribute an update repeats.
type otherProperties struct {
	carried []string
	unsent  []decl.Path
	// open allows those that the spec does not describe. An unknownAlternative has nothing else.
	open, unknownAlternative bool
}

func rulesForOthers(n *Node, answer Value, planned *Node) otherProperties {
	rules := otherProperties{carried: n.Carried, unsent: n.Unsent, open: !n.Closed}
	current := variantOf(n, answer)
	if planned != nil && planned != current {
		rules.open = false // they belong to the old alternative
		return rules
	}
	rules.unknownAlternative = len(n.variants()) > 0 && planned == nil && !fitsWell(current, answer)
	if current != nil {
		rules.carried, rules.unsent = slices.Concat(n.Carried, current.Carried), slices.Concat(n.Unsent, current.Unsent)
		rules.open = rules.open && (planned == nil || !current.Closed)
	}
	return rules
}

// fitsWell reports whether an answer is the alternative by more than being an object.
func fitsWell(variant *Node, answer Value) bool {
	return variant != nil && (variant.Variant.Property != "" || !IsZero(variant, answer.Fields[variant.Name]))
}

// propertiesOf names the properties of an answer that the attributes of an object are read from.
func propertiesOf(n *Node, answer Value) (names []string) {
	for _, child := range n.onWire().Children {
		if child.Variant == nil {
			names = append(append(names, child.Wire), child.ReadAt[:min(1, len(child.ReadAt))]...)
		} else if field := answer.Fields[child.Name]; field.Known() && child.Type == decl.Object {
			names = append(append(names, child.Variant.Property), propertiesOf(child, field)...)
		} else if field.Known() {
			names = slices.AppendSeq(names, maps.Keys(jsonv.MembersOf(answer.Raw)))
		}
	}
	return names
}

// HasDeclaredProperty reports whether an answer has any property that the spec describes.
func HasDeclaredProperty(root *Node, answer Value) bool {
	_, isObject := answer.Raw.(jsonv.Document)
	return !isObject || IsFreeForm(root) || DeclaredIn(root, answer) != nil
}

// IsFreeForm reports a block of whose answers any property may be part.
func IsFreeForm(root *Node) bool {
	return slices.ContainsFunc(root.Children, func(child *Node) bool { return child.Whole })
}

// DeclaredIn names the properties of an answer that the spec describes.
func DeclaredIn(root *Node, answer Value) (names []string) {
	known := slices.Concat(propertiesOf(root, answer), root.Carried)
	for _, path := range root.Unsent {
		known = append(known, path[0])
	}
	members, _ := answer.Raw.(jsonv.Document)
	for name := range members {
		if slices.ContainsFunc(known, func(other string) bool { return jsonv.SameLetters(name, other) }) {
			names = append(names, name)
		}
	}
	return names
}

// IsExpected reports a value that a read of its object would have, even from an API that omits zeros.
func IsExpected(n *Node, v Value) bool {
	if n.Type == decl.Object && v.Known() && n.Returned() {
		return slices.ContainsFunc(n.Children, func(child *Node) bool { return IsExpected(child, v.Fields[child.Name]) })
	}
	return v.Known() && !v.cleared && !n.Local && !n.Secret && !IsZero(n, v) && !mayBeAbsent(n, v)
}
