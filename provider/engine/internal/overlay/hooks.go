package overlay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Hooks is what overlays have added to a block of any kind.
type Hooks struct {
	Derived    []DerivedAttribute
	Validators []func(Values) error
	OnRequest  []func(Write) error
	OnResponse []func(jsonv.Document) error
	Filters    []func(Values, jsonv.Document) bool
	Problems   []error
}

// DerivedAttribute is one that an overlay computes.
type DerivedAttribute struct {
	Attribute decl.Attribute
	Compute   func(Values) string
}

// Hooked is a block's declaration.
type Hooked interface{ added() *Hooks }

// HooksOf is for the engine, since overlays must not see the field.
func HooksOf(block Hooked) *Hooks { return block.added() }

func (h *Hooks) text(attributes []decl.Attribute, path string) Field[string] {
	findAttribute(&h.Problems, attributes, path, decl.String, decl.JSON, decl.Integer, decl.Number)
	return Field[string]{path, func(v tree.Value) string { return v.Text }}
}

func (h *Hooks) flag(attributes []decl.Attribute, path string) Field[bool] {
	findAttribute(&h.Problems, attributes, path, decl.Bool)
	return Field[bool]{path, tree.Value.IsTrue}
}

func (h *Hooks) addComputed(a decl.Attribute, compute func(Values) string) {
	a.Mode = decl.Computed
	h.Derived = append(h.Derived, DerivedAttribute{Attribute: a, Compute: compute})
}

func findAttribute(problems *[]error, attributes []decl.Attribute, path string, types ...decl.Type) *decl.Attribute {
	var found *decl.Attribute
	for name := range strings.SplitSeq(path, ".") {
		index := slices.IndexFunc(attributes, func(a decl.Attribute) bool { return a.Name == name })
		if index < 0 {
			*problems = append(*problems, fmt.Errorf("an overlay names the attribute %s, which does not exist; update the overlay", path))
			return &decl.Attribute{}
		}
		found, attributes = &attributes[index], attributes[index].Attributes
	}
	if types != nil && !slices.Contains(types, found.Type) {
		*problems = append(*problems, fmt.Errorf("an overlay takes the attribute %s for another type; update the overlay", path))
	}
	return found
}
