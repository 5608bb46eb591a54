package model

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// lookup builds the search by name. Its own read takes parameters from the same attributes as siblings do.
func (s *scope) lookup(given *mapping.Lookup, siblings ...*Operation) *Lookup {
	if given == nil {
		return nil
	}
	if given.Template.Given() && !strings.Contains(given.Template.Value, "{}") {
		s.found.Errorf(given.Template.Pos, "the template has no place for the name; put {} in it")
	}
	for _, scope := range refs(given.Within, s.scalarRef) {
		if scope.Attribute != nil {
			scope.NameScope = true
		}
	}
	lookup := &Lookup{Lookup: decl.Lookup{Param: given.Param.Value, Template: given.Template.Value, IgnoreCase: given.IgnoreCase.Value, Unique: given.Unique.Value},
		Attribute: s.scalarRef(given.Attribute), Read: s.call(given.Read, asReadByName)}
	if lookup.Read != nil && lookup.Attribute.Attribute != nil {
		s.bindReadByName(lookup, given, siblings)
	}
	return lookup
}

func (s *scope) bindReadByName(lookup *Lookup, given *mapping.Lookup, siblings []*Operation) {
	read, name := lookup.Read, lookup.Attribute.Attribute
	s.unwrap(read, given.Read, shape.Noun(read.Path), s.root.Schema)
	takesName := func(p api.Param) bool { return s.namesake(p) == name }
	nameIsSpelt := slices.ContainsFunc(read.API.Params, takesName)
	s.bindParams(read, given.Read, func(p api.Param) *Attribute {
		if takesName(p) || !nameIsSpelt && isOwnID(read.API, p) && !read.fills(name) {
			return name
		}
		if a := s.namesake(p); a != nil && a.NameScope {
			return a
		}
		if !p.Required {
			return nil
		}
		if a := paramOf(read.Path, p, siblings...); a != nil {
			return a
		}
		a := s.namesake(p)
		if a == nil {
			s.found.Errorf(given.Read.Path.Pos, "nothing fills the parameter %s of %s; name its property under params", p.Name, read.Path)
		}
		return a
	})
	s.fillRequired(read, given.Read, nil)
	if !read.fills(name) && !read.sends(name) {
		s.found.Errorf(given.Read.Path.Pos, "no parameter of %s takes the name; bind one to %s under params", read.Path, given.Attribute.Value)
	}
}

// checkLookup runs once the attributes are final. Any of its arguments may be nil.
func (s *scope) checkLookup(lookup *Lookup, given *mapping.Lookup, list *Operation, mappedList *mapping.Operation) {
	if lookup == nil {
		return
	}
	s.refuseUnless(s.managed, whenTrue(given.Unique), "unique guards a create, and %s has none; remove it", s.owner)
	s.refuseUnless(given.Param.Given(), given.Template.Pos, "no parameter takes the template; add param, or remove template")
	searchesList := mappedList != nil && given.Read == nil
	s.refuseUnless(searchesList, given.Param.Pos, "param narrows a list, and the lookup of %s searches none; remove it", s.owner)
	// A resource has other uses for its list, and compares the names that it plans.
	s.refuseUnless(s.managed || searchesList, operationPos(mappedList), "the lookup of %s reads by name, and searches no list; remove list", s.owner)
	s.refuseUnless(s.managed || searchesList, whenTrue(given.IgnoreCase), "the API matches the name that %s reads by; remove ignore_case", s.owner)
	if list != nil && searchesList {
		s.checkDeclared(list, "query", given.Param)
		s.checkListed(list, mappedList, "the lookup", lookup.Attribute)
	}
}
