package attributes

// settleFallbacks links each argument of a block to the provider's fallback of the same name.
func (s *Scope) settleFallbacks() {
	for _, a := range s.Root.Attributes {
		given, isFallback := s.Fallback(a.Name)
		argument := s.Provider.Argument(a.Name)
		if isFallback && argument != nil && a.Input() && a.Default == "" && !a.OnlyFilters && !a.WriteOnly {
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
}
