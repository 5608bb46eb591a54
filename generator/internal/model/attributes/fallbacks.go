package attributes

import (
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
	s.Root.Each(s.settleDefaults)
}

func (s *Scope) settleDefaults(a *model.Attribute) {
	given, isFallback := s.Fallback(model.DefaultsPrefix + a.Name)
	argument := s.Provider.Argument(given.Value)
	if isFallback && s.Managed && argument != nil && a.TakesDefaults() && argument.Element != nil && (argument.Type == decl.Map) == a.HasKeys() {
		a.Fallback = given.Value
		s.InEffect(given.Pos)
	}
}
