package client

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

const (
	modelPrefix = "#/components/schemas/"
	// maxNesting cuts lists and maps that hold themselves.
	maxNesting = 8
	// maxHint keeps the names of deeply nested objects from growing without end.
	maxHint = 100
)

func modelName(ref *openapi3.SchemaRef) string { return strings.TrimPrefix(ref.Ref, modelPrefix) }

// named returns a reference to a Go type for s, whatever its kind.
func (d *document) named(s *api.Schema, hint string) *openapi3.SchemaRef {
	ref := d.schema(s, hint, 0)
	if ref.Ref == "" {
		return d.declare(hint, ref.Value)
	}
	return ref
}

func (d *document) declare(name string, value *openapi3.Schema) *openapi3.SchemaRef {
	name = d.globals.claim(notBody(exported(name), "Model"))
	d.Components.Schemas[name] = value.NewRef()
	return openapi3.NewSchemaRef(modelPrefix+name, value)
}

// schema translates s. Each structured object becomes a model, called hint if
// it has no name. Strings stay strings whatever their format or enum, so that
// no answer fails to decode.
func (d *document) schema(s *api.Schema, hint string, nesting int) *openapi3.SchemaRef {
	switch {
	case s == nil || nesting > maxNesting:
	case shape.Structured(s):
		s = cmp.Or(s.Origin, s)
		if d.models[s] == nil {
			d.models[s] = d.declare(cmp.Or(s.Name, hint[:min(len(hint), maxHint)]), openapi3.NewObjectSchema())
			d.unfilled = append(d.unfilled, s)
		}
		return d.models[s]
	case s.Kind == api.Object:
		values := openapi3.AdditionalProperties{Schema: d.schema(s.Values, hint+"Value", nesting+1)}
		return (&openapi3.Schema{Type: &openapi3.Types{openapi3.TypeObject}, AdditionalProperties: values}).NewRef()
	case s.Kind == api.Array:
		return (&openapi3.Schema{Type: &openapi3.Types{openapi3.TypeArray}, Items: d.schema(s.Items, hint+"Item", nesting+1)}).NewRef()
	case scalars[s.Kind] != nil:
		return (&openapi3.Schema{Type: scalars[s.Kind]}).NewRef()
	}
	return openapi3.NewSchema().NewRef()
}

var scalars = map[api.Kind]*openapi3.Types{
	api.String: {openapi3.TypeString}, api.Integer: {openapi3.TypeInteger},
	api.Number: {openapi3.TypeNumber}, api.Boolean: {openapi3.TypeBoolean},
}

// fill writes the fields of a model. Those of its variants are optional fields.
func (d *document) fill(s *api.Schema) {
	model, fields := d.models[s], newScope()
	for _, p := range shape.Properties(s) {
		if !fitsTag(p.Name) {
			continue
		}
		name, schema := fields.claim(exported(p.Name)), p.Schema
		if s.Property(p.Name) == nil && disputed(s, p) {
			schema = nil
		}
		field := *d.schema(schema, modelName(model)+name, 0)
		// The only extension in the document, and never with the spec's value.
		if extensions := map[string]any{"x-go-name": name}; field.Ref == "" {
			field.Value.Extensions = extensions
		} else {
			field.Extensions = extensions
		}
		model.Value.Properties[p.Name] = &field
		// Models are always held by pointer, so that they can be recursive.
		if p.Required && field.Ref == "" && !p.Schema.Nullable && !p.Schema.ReadOnly && !p.Schema.WriteOnly {
			model.Value.Required = append(model.Value.Required, p.Name)
		}
	}
}

// disputed says whether the variants of s give a property different types.
func disputed(s *api.Schema, p api.Property) bool {
	return slices.ContainsFunc(s.Variants, func(v api.Variant) bool {
		other := shape.At(v.Schema, []string{p.Name})
		return other != nil && (other.Kind != p.Schema.Kind || (!shape.Scalar(other) && other.Origin != p.Schema.Origin))
	})
}

// fitsTag says whether encoding/json accepts a name in a struct tag.
func fitsTag(name string) bool {
	return name != "" && name != "-" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~", r)
	})
}
