package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// DefaultsPrefix starts the name of a provider's argument whose members are merged under those of an attribute.
const DefaultsPrefix = "default_"

// TakesDefaults reports an optional collection of strings or of pairs that updates change, that reads return, and that every configuration
// has room for. Its name has to be the only such one, since another attribute is named after it.
func (a *Attribute) TakesDefaults() bool {
	holders := a.Ancestors((*Attribute).Holder)
	if len(holders) == 0 || !a.holdsLabels() || a.Mode != decl.Optional || a.Replace || a.Send&(decl.OnUpdate|decl.OnCall) == 0 || a.Unread {
		return false
	}
	root := holders[len(holders)-1]
	return root.ChildNamed(a.Name+"_all") == nil && (len(holders) == 1 || root.ChildNamed(a.Name) == nil) && !slices.ContainsFunc(holders[:len(holders)-1], barsDefaults)
}

func barsDefaults(holder *Attribute) bool {
	return holder.Type != decl.Object || holder.Mode != decl.Required || holder.Replace || holder.Unread || !slices.Contains([]string{"metadata", "spec", "attributes"}, holder.Name)
}

func (a *Attribute) holdsLabels() bool {
	return a.Element != nil && (a.Element.Type == decl.String && a.Element.Reference == nil || a.holdsPairs()) && a.Default == "" && !a.ZeroIsUnset
}

// HasKeys reports labels whose defaults are a map.
func (a *Attribute) HasKeys() bool { return a.Type == decl.Map || a.holdsPairs() }

// holdsPairs reports a list of objects with only a key or a name, and a value.
func (a *Attribute) holdsPairs() bool {
	var names []string
	for _, child := range a.Element.Attributes {
		if child.Type != decl.String || !child.Input() || child.Limits.OneOf != nil {
			return false
		}
		names = append(names, child.Name)
	}
	slices.Sort(names)
	return a.Type != decl.Map && a.Block == decl.NoBlock && len(names) == 2 && (names[0] == "key" || names[0] == "name") && names[1] == "value"
}
