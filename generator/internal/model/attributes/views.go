package attributes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// fits reports whether a value of the shape of primary can be found in other.
func fits(primary, other *api.Schema) bool {
	switch {
	case other == nil || shape.FreeForm(primary) || other.Kind == api.Any:
		return other != nil
	case primary.Kind == api.Union || other.Kind == api.Union:
		return true
	case shape.Scalar(primary):
		return shape.Scalar(other)
	case primary.Kind == api.Array && other.Kind == api.Array:
		return primary.Items.Kind == api.Array || fits(primary.Items, other.Items) || referent("", primary.Items, other.Items) != nil
	}
	return primary.Kind == other.Kind
}

// expansion is a value that requests give as a scalar and answers as an object.
type expansion struct {
	written  *api.Schema
	property string
}

// referent finds the expansion, if the views have one. A request that takes
// either the scalar or the object is given the scalar.
func referent(name string, written, read *api.Schema) *expansion {
	if written == nil || !shape.Structured(read) {
		return nil
	}
	if written.Kind == api.Union && len(written.Variants) == 2 {
		if i := slices.IndexFunc(written.Variants, func(v api.Variant) bool { return shape.Scalar(v.Schema) }); i >= 0 {
			scalar := *written.Variants[i].Schema
			scalar.Nullable, scalar.Description = written.Nullable, cmp.Or(written.Description, scalar.Description)
			written = &scalar
		}
	}
	if written.Kind == api.Union || !shape.Scalar(written) {
		return nil
	}
	if property := guess.Referent(name, written, read); property != "" {
		return &expansion{written, property}
	}
	return nil
}

// variantIn finds the alternative of another view that matches one of the primary's.
func variantIn(other, primary *api.Schema, index int) *api.Schema {
	wanted := primary.Variants[index]
	if other == primary {
		return wanted.Schema
	}
	for _, same := range []func(api.Variant) bool{
		func(v api.Variant) bool { return wanted.Tag != "" && v.Tag == wanted.Tag },
		func(v api.Variant) bool { return v.Schema.Origin == wanted.Schema.Origin },
		func(v api.Variant) bool {
			return v.Schema.Name != "" && stem(v.Schema.Name) == stem(wanted.Schema.Name)
		},
	} {
		if i := slices.IndexFunc(other.Variants, same); i >= 0 {
			return other.Variants[i].Schema
		}
	}
	if len(other.Variants) == len(primary.Variants) && fits(wanted.Schema, other.Variants[index].Schema) {
		return other.Variants[index].Schema
	}
	if other.Kind == api.Union {
		for _, v := range other.Variants {
			if v.Schema.Kind == wanted.Schema.Kind {
				return v.Schema
			}
		}
		return nil
	}
	if fits(wanted.Schema, other) {
		return other
	}
	return nil
}

var roleWords = strings.Fields("request response create update patch patched input output writable new post put body dto")

// stem is a schema's name without its package, and without the words that say which message it is for.
func stem(name string) string {
	words := shape.Words(name[strings.LastIndex(name, ".")+1:])
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(roleWords, word) })
	if len(kept) == 0 {
		kept = words
	}
	return strings.Join(kept, "_")
}

// variantLabel names an alternative by its tag, its schema, its only required property or its type.
func variantLabel(v api.Variant) string {
	s := v.Schema
	var required []string
	for _, p := range s.Properties {
		if p.Required {
			required = append(required, p.Name)
		}
	}
	switch {
	case v.Tag != "":
		return v.Tag
	case s.Name != "":
		return stem(s.Name)
	case s.Title != "" && len(s.Title) < 40:
		return s.Title
	case len(required) == 1:
		return required[0]
	}
	return map[api.Kind]string{api.Any: "json", api.String: "string", api.Integer: "integer", api.Number: "number",
		api.Boolean: "bool", api.Array: "list", api.Object: "object", api.Union: "choice"}[s.Kind]
}
