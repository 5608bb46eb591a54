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

// BodySchema returns the schema of a body, or nil if there is no body.
func BodySchema(body *api.Body) *api.Schema {
	if body == nil {
		return nil
	}
	return body.Schema
}
