package shape

import (
	"slices"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Properties lists the properties of s and then those of its variants, each name
// once. One that comes from a variant is not required. The list is shared.
func Properties(s *api.Schema) []api.Property {
	if s == nil {
		return nil
	}
	if len(s.Variants) == 0 {
		return s.Properties
	}
	return indexOf(s).all
}

// Property finds one of Properties by its exact name. It returns nil if there is none.
func Property(s *api.Schema, name string) *api.Property {
	if s == nil {
		return nil
	}
	if isNarrow(s) {
		return s.Property(name)
	}
	return indexOf(s).byName[name]
}

// Find returns the property of s that has the first of the names, in any
// spelling, and whose schema passes the test. It returns nil if there is none.
func Find(s *api.Schema, test func(*api.Schema) bool, names ...string) *api.Property {
	if s == nil || len(s.Properties)+len(s.Variants) == 0 {
		return nil
	}
	index := indexOf(s)
	for _, name := range names {
		var found *api.Property
		for _, p := range index.byFold[Fold(name)] {
			if (found == nil || p.Name == name) && test(p.Schema) {
				found = p
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// isNarrow holds for a schema that is searched faster than its index is found.
func isNarrow(s *api.Schema) bool { return len(s.Variants) == 0 && len(s.Properties) <= 32 }

// propertyIndex spares each property of a schema a search through all the others.
type propertyIndex struct {
	all    []api.Property
	byName map[string]*api.Property
	byFold map[string][]*api.Property
}

// parts tells schemas apart by the lists that they have. A copy of a schema shares its index, until it gets other lists.
type parts struct {
	properties             *api.Property
	variants               *api.Variant
	nProperties, nVariants int
}

var indexes sync.Map

func indexOf(s *api.Schema) *propertyIndex {
	key := parts{first(s.Properties), first(s.Variants), len(s.Properties), len(s.Variants)}
	index, isKnown := indexes.Load(key)
	if !isKnown {
		index, _ = indexes.LoadOrStore(key, newIndex(s))
	}
	return index.(*propertyIndex)
}

func first[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

func newIndex(s *api.Schema) *propertyIndex {
	all := s.Properties
	if len(s.Variants) > 0 {
		all = withVariants(s)
	}
	index := &propertyIndex{all, make(map[string]*api.Property, len(all)), make(map[string][]*api.Property, len(all))}
	for i := range all {
		p := &all[i]
		if index.byName[p.Name] == nil {
			index.byName[p.Name] = p
		}
		folded := Fold(p.Name)
		index.byFold[folded] = append(index.byFold[folded], p)
	}
	return index
}

func withVariants(s *api.Schema) (all []api.Property) {
	names, seen := map[string]bool{}, map[*api.Schema]bool{}
	var visit func(*api.Schema)
	visit = func(member *api.Schema) {
		if seen[member] {
			return
		}
		seen[member] = true
		for _, p := range member.Properties {
			if !names[p.Name] {
				names[p.Name] = true
				p.Required = p.Required && member == s
				all = append(all, p)
			}
		}
		for _, v := range member.Variants {
			visit(v.Schema)
		}
	}
	visit(s)
	return slices.Clip(all)
}
