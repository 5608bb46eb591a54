package sample

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// HoldsChosen reports whether the mapping has an example of an attribute, or of anything that can be set inside it.
func HoldsChosen(a *description.Attribute) bool {
	return a.Settable() && (a.Chosen || slices.ContainsFunc(a.Innermost().Attributes, HoldsChosen))
}

// chosen follows a mapping's example, which has Terraform's names. It invents only what is required beside it.
func (g *inventor) chosen(a *description.Attribute, path string, example json.RawMessage, seed int) cty.Value {
	if value, ok := g.fixed[path]; ok {
		return value
	}
	switch a.Type {
	case description.Object:
		return g.chosenObject(a, path, decode[map[string]json.RawMessage](example), seed)
	case description.Map:
		entries := map[string]cty.Value{}
		for key, entry := range decode[map[string]json.RawMessage](example) {
			entries[key] = g.chosen(a.Element, path, entry, seed)
		}
		return g.counted(a, path, cty.ObjectVal(entries))
	case description.List, description.Set:
		var elements []cty.Value
		for _, element := range decode[[]json.RawMessage](example) {
			elements = append(elements, g.chosen(a.Element, path, element, seed))
		}
		return g.counted(a, path, cty.TupleVal(elements))
	}
	if empty, fits := Fitting(a, ""); fits && a.Type == description.String && string(example) == `""` {
		return empty
	}
	return g.scalar(a, path, example, true, seed)
}

// counted notes a collection of a size that its limits forbid.
func (g *inventor) counted(a *description.Attribute, path string, value cty.Value) cty.Value {
	if size(a.Limits, value.LengthInt()) != value.LengthInt() {
		g.failed = append(g.failed, path)
	}
	return value
}

func (g *inventor) chosenObject(object *description.Attribute, path string, examples map[string]json.RawMessage, seed int) cty.Value {
	values := map[string]cty.Value{}
	for _, a := range object.Attributes {
		at := join(path, a.Name)
		set, decided := g.decided[at]
		switch {
		case decided && !set:
		case examples[a.Name] != nil:
			values[a.Name] = g.chosen(a, at, examples[a.Name], seed)
		case !a.Variant && (set || a.Mode == description.Required || a.Needed || HoldsChosen(a)):
			values[a.Name] = g.value(a, at, nil, seed)
		}
	}
	return cty.ObjectVal(values)
}

// inExample reports whether a mapping's example sets an attribute: its own, one inside it, or that of an object around it.
func inExample(b *description.Block, path string) bool {
	for at := range enclosing(path) {
		if outer := b.Attributes.Find(at); at != path && outer.Chosen {
			return hasPath(outer.Example, path[len(at)+1:])
		}
	}
	return HoldsChosen(b.Attributes.Find(path))
}

func hasPath(example json.RawMessage, path string) bool {
	for name := range strings.SplitSeq(path, ".") {
		example = decode[map[string]json.RawMessage](example)[name]
	}
	return example != nil
}
