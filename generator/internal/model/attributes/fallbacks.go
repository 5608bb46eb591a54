package attributes

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// settleFallbacks links each argument of a block to the provider's fallback of the same name.
func (s *Scope) settleFallbacks() {
	for _, a := range s.Root.Attributes {
		given, isFallback := s.Fallback(a.Name)
		argument := s.Provider.Argument(a.Name)
		if isFallback && argument != nil && argument.Element == nil && a.Input() && a.Default == "" && !a.OnlyFilters && !a.WriteOnly {
			if a.Type == argument.Type {
				a.Fallback = a.Name
			} else {
				s.Found.Warnf(given.Pos, "%s of %s has another type than the provider's argument, and does not fall back to it; give both one type", a.Name, s.Owner)
			}
		}
		if used, found := s.Fallback(a.Fallback); found {
			s.InEffect(used.Pos)
		}
	}
	s.Root.Each(func(a *model.Attribute) {
		given, isFallback := s.Fallback(DefaultsPrefix + a.Name)
		argument := s.Provider.Argument(given.Value)
		if isFallback && s.Managed && argument != nil && TakesDefaults(a) && argument.Element != nil && (argument.Type == decl.Map) == HasKeys(a) {
			a.Fallback = given.Value
			s.InEffect(given.Pos)
		}
	})
}

// DefaultsPrefix starts the name of a provider's argument whose members are merged under those of an attribute.
const DefaultsPrefix = "default_"

// TakesDefaults reports an optional collection of strings or of pairs that updates change, that reads return, and that every configuration has room for.
// Its name has to be the only such one, since another attribute is named after it.
func TakesDefaults(a *model.Attribute) bool {
	holders := a.Ancestors((*model.Attribute).Holder)
	isPlain := a.Element != nil && (a.Element.Type == decl.String && a.Element.Reference == nil || holdsPairs(a)) && a.Default == "" && !a.ZeroIsUnset
	if !isPlain || a.Mode != decl.Optional || a.Replace || a.Send&(decl.OnUpdate|decl.OnCall) == 0 || IsUnread(a) || len(holders) == 0 {
		return false
	}
	root := holders[len(holders)-1]
	return ChildNamed(root, a.Name+"_all") == nil && (len(holders) == 1 || ChildNamed(root, a.Name) == nil) &&
		!slices.ContainsFunc(holders[:len(holders)-1], func(up *model.Attribute) bool {
			return up.Type != decl.Object || up.Mode != decl.Required || up.Replace || up.Name != "metadata" && up.Name != "spec" && up.Name != "attributes"
		})
}

// HasKeys reports labels whose defaults are a map.
func HasKeys(a *model.Attribute) bool { return a.Type == decl.Map || holdsPairs(a) }

// holdsPairs reports a list of objects with only a key or a name, and a value.
func holdsPairs(a *model.Attribute) bool {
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
