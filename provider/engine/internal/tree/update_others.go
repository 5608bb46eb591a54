package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
)

// withoutAttribute gives the properties of the API's object that no attribute stands for.
func (d *Drafter) withoutAttribute(n *Node, answer Value, planned *Node) jsonv.Document {
	rules, known := rulesForOthers(n, answer, planned), propertiesOf(n, answer)
	members := jsonv.Document{}
	answered, _ := jsonv.WithoutPaths(answer.Raw, rules.unsent).(jsonv.Document)
	for name, member := range answered {
		member, shown := jsonv.Unmasked(member, nil, n.Secret || jsonv.NamesSecret(name))
		switch {
		case !shown || member == nil:
		case slices.Contains(rules.carried, name):
			members[name], d.Carried = member, append(d.Carried, name)
		case slices.ContainsFunc(known, func(other string) bool { return jsonv.SameLetters(name, other) }):
		case rules.unknownAlternative || rules.open && d.repeatsUndeclared(name):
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
	members, isObject := answer.Raw.(jsonv.Document)
	if !isObject || slices.ContainsFunc(root.Children, func(child *Node) bool { return child.Whole }) {
		return true
	}
	known := slices.Concat(propertiesOf(root, answer), root.Carried)
	for name := range members {
		if slices.ContainsFunc(known, func(other string) bool { return jsonv.SameLetters(name, other) }) {
			return true
		}
	}
	return false
}
