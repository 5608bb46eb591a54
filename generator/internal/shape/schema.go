package shape

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Scalar reports whether s is a string, a number or a boolean, or a union of those.
func Scalar(s *api.Schema) bool {
	if s != nil && s.Kind == api.Union {
		return !slices.ContainsFunc(s.Variants, func(v api.Variant) bool { return !plain(v.Schema) })
	}
	return plain(s)
}

func plain(s *api.Schema) bool {
	return s != nil && (s.Kind == api.String || s.Kind == api.Integer || s.Kind == api.Number || s.Kind == api.Boolean)
}

// Structured reports whether s is an object with declared properties or variants.
func Structured(s *api.Schema) bool {
	return s != nil && s.Kind == api.Object && len(s.Properties)+len(s.Variants) > 0
}

// FreeForm reports whether s says nothing of what a value, or an object, holds.
func FreeForm(s *api.Schema) bool {
	if s == nil || s.Kind == api.Any {
		return s != nil
	}
	return s.Kind == api.Object && !Structured(s) && (s.Values == nil || s.Values.Kind == api.Any)
}

// Properties lists the properties of s and then those of its variants, each name
// once. One that comes from a variant is not required.
func Properties(s *api.Schema) []api.Property {
	if s == nil {
		return nil
	}
	if len(s.Variants) == 0 {
		return s.Properties
	}
	var all []api.Property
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
	return all
}

// Property finds one of Properties by its exact name. It returns nil if there is none.
func Property(s *api.Schema, name string) *api.Property {
	properties := Properties(s)
	if i := slices.IndexFunc(properties, func(p api.Property) bool { return p.Name == name }); i >= 0 {
		return &properties[i]
	}
	return nil
}

// Names lists those of the Properties that pass the test.
func Names(s *api.Schema, test func(*api.Schema) bool) (names []string) {
	for _, p := range Properties(s) {
		if test(p.Schema) {
			names = append(names, p.Name)
		}
	}
	return names
}

// Anything is the test that every schema passes.
func Anything(*api.Schema) bool { return true }

// Is gives the test for one kind.
func Is(kind api.Kind) func(*api.Schema) bool {
	return func(s *api.Schema) bool { return s.Kind == kind }
}

// FirstElement is the one name by which a path enters an array.
const FirstElement = "0"

// At follows property names from s, through variants too. It returns nil if one is missing.
func At(s *api.Schema, path []string) *api.Schema {
	for _, name := range path {
		if name == FirstElement && s != nil && s.Kind == api.Array {
			s = s.Items
			continue
		}
		p := Property(s, name)
		if p == nil {
			return nil
		}
		s = p.Schema
	}
	return s
}

// Find returns the property of s that has the first of the names, in any
// spelling, and whose schema passes the test. It returns nil if there is none.
func Find(s *api.Schema, test func(*api.Schema) bool, names ...string) *api.Property {
	properties := Properties(s)
	folded := make([]string, len(properties))
	for i, p := range properties {
		folded[i] = Fold(p.Name)
	}
	for _, name := range names {
		var found *api.Property
		want := Fold(name)
		for i := range properties {
			p := &properties[i]
			if folded[i] == want && (found == nil || p.Name == name) && test(p.Schema) {
				found = p
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// BodySchema returns the schema of a body, or nil if there is no body.
func BodySchema(body *api.Body) *api.Schema {
	if body == nil {
		return nil
	}
	return body.Schema
}
