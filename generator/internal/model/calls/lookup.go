package calls

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// CheckListed warns of attributes that the items of a list lack. Plain names are taken as the name or the id.
func (s *Binder) CheckListed(list *model.Operation, mapped *mapping.Operation, purpose string, needed ...model.Ref) {
	item := list.ItemSchema()
	for _, part := range needed {
		if shape.Structured(item) && part.Attribute != nil && !Holds(item, part.ReadPath()) {
			s.Found.Warnf(mapped.Path.Pos, "the items of %s %s lack %s, which %s of %s needs, so no object would be found in them; "+
				"if they have it under another name, give that as its read_at, or else remove list", list.Method, list.Path, part.Source, purpose, s.Owner)
		}
	}
}

// BindLookup builds the search by name. Its own read takes parameters from the same attributes as siblings do.
func (s *Binder) BindLookup(given *mapping.Lookup, siblings ...*model.Operation) *model.Lookup {
	if given == nil {
		return nil
	}
	if given.Template.Given() && !strings.Contains(given.Template.Value, "{}") {
		s.Found.Errorf(given.Template.Pos, "the template has no place for the name; put {} in it")
	}
	for _, scope := range attributes.Refs(given.Within, s.ScalarRef) {
		if scope.Attribute != nil {
			scope.NameScope = true
		}
	}
	lookup := &model.Lookup{Lookup: decl.Lookup{Param: given.Param.Value, Template: given.Template.Value, IgnoreCase: given.IgnoreCase.Value, Unique: given.Unique.Value},
		Attribute: s.ScalarRef(given.Attribute), Read: s.Call(given.Read, asReadByName)}
	if lookup.Read != nil && lookup.Attribute.Attribute != nil {
		s.bindReadByName(lookup, given, siblings)
	}
	return lookup
}

func (s *Binder) bindReadByName(lookup *model.Lookup, given *mapping.Lookup, siblings []*model.Operation) {
	read, name := lookup.Read, lookup.Attribute.Attribute
	s.Unwrap(read, given.Read, shape.Noun(read.Path), s.Root.Schema)
	takesName := func(p api.Param) bool { return s.Namesake(p) == name }
	nameIsSpelt := slices.ContainsFunc(read.API.Params, takesName)
	s.BindParams(read, given.Read, func(p api.Param) *model.Attribute {
		if takesName(p) || !nameIsSpelt && IsOwnID(read.API, p) && !read.Fills(name) {
			return name
		}
		if a := s.Namesake(p); a != nil && a.NameScope {
			return a
		}
		if !p.Required {
			return nil
		}
		if a := ParamOf(read.Path, p, siblings...); a != nil {
			return a
		}
		a := s.Namesake(p)
		if a == nil {
			s.Found.Errorf(given.Read.Path.Pos, "nothing fills the parameter %s of %s; name its property under params", p.Name, read.Path)
		}
		return a
	})
	s.FillRequired(read, given.Read, nil)
	if !read.Fills(name) && !read.Sends(name) {
		s.Found.Errorf(given.Read.Path.Pos, "no parameter of %s takes the name; bind one to %s under params", read.Path, given.Attribute.Value)
	}
}

// CheckLookup runs once the attributes are final. Any of its arguments may be nil.
func (s *Binder) CheckLookup(lookup *model.Lookup, given *mapping.Lookup, list *model.Operation, mappedList *mapping.Operation) {
	if lookup == nil {
		return
	}
	s.RefuseUnless(s.Managed, keys.WhenTrue(given.Unique), "unique guards a create, and %s has none; remove it", s.Owner)
	s.RefuseUnless(given.Param.Given(), given.Template.Pos, "no parameter takes the template; add param, or remove template")
	searchesList := mappedList != nil && given.Read == nil
	s.RefuseUnless(searchesList, given.Param.Pos, "param narrows a list, and the lookup of %s searches none; remove it", s.Owner)
	// A resource has other uses for its list, and compares the names that it plans.
	s.RefuseUnless(s.Managed || searchesList, keys.OperationPos(mappedList), "the lookup of %s reads by name, and searches no list; remove list", s.Owner)
	s.RefuseUnless(s.Managed || searchesList, keys.WhenTrue(given.IgnoreCase), "the API matches the name that %s reads by; remove ignore_case", s.Owner)
	if list != nil && searchesList {
		s.CheckDeclared(list, "query", given.Param)
		s.CheckListed(list, mappedList, "the lookup", lookup.Attribute)
	}
}
