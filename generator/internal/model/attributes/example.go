package attributes

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// This file gives a mapping's examples Terraform's shape. They may be written as the API takes the value, or as Terraform does.

// exampleReader reads one example. Its results are nested maps and slices, with raw JSON at the leaves.
type exampleReader struct {
	// properties has the attributes that each object has on the wire, wherever they have moved.
	properties map[*model.Attribute][]*model.Attribute
	// misfits say what cannot be read, and doubts what lies outside the limits.
	misfits, doubts []string
	// lacking counts the required attributes that the example leaves to be invented.
	lacking int
}

func (s *Scope) settleExamples() {
	var properties map[*model.Attribute][]*model.Attribute
	// An example of an object may be shared out among its members, whose own examples come later and win.
	given := slices.DeleteFunc(slices.Clone(s.Applied), func(given applied) bool { return !given.Example.Given() })
	slices.SortStableFunc(given, func(a, b applied) int { return len(a.Attribute.PropertyPath()) - len(b.Attribute.PropertyPath()) })
	for _, one := range given {
		if properties == nil {
			properties = s.wireProperties()
		}
		a, reader := one.Attribute, &exampleReader{properties: properties}
		reader.settle(a, one.Example.Value)
		faults := append(reader.misfits, reader.doubts...)
		// An example changes no provider, so it stops none from being generated.
		s.WarnUnless(faults == nil, one.Example.Pos, "this example does not fit: %s", append(faults, "")[0])
	}
}

func (s *Scope) wireProperties() map[*model.Attribute][]*model.Attribute {
	properties := map[*model.Attribute][]*model.Attribute{}
	s.Root.Each(func(a *model.Attribute) {
		for ; a.Parent != nil && !slices.Contains(properties[a.Parent], a); a = a.Parent {
			properties[a.Parent] = append(properties[a.Parent], a)
		}
	})
	return properties
}

// settle shares out the example of an object whose attributes have moved, since no one value holds them all.
func (e *exampleReader) settle(a *model.Attribute, example json.RawMessage) {
	a.Example = nil
	if a.Loose {
		for member, value := range e.members(a, example) {
			e.settle(member, value)
		}
		return
	}
	if value := e.read(a, example); value != nil && e.misfits == nil {
		a.Example, _ = json.Marshal(value) // it is made of valid JSON
	}
}

func (e *exampleReader) misfit(a *model.Attribute, fault string) {
	place := mapping.JoinPath(a.PropertyPath())
	if a.Parent != nil && a.Parent.Element == a {
		place = "an element of " + place
	}
	e.misfits = append(e.misfits, place+" "+fault+"; write it as "+outline(a, 2))
}

// read gives nil for a null.
func (e *exampleReader) read(a *model.Attribute, example json.RawMessage) any {
	switch {
	case string(example) == "null":
		return nil
	case a.Type == decl.JSON || a.Type == decl.String && shape.Structured(a.Schema) && example[0] == '{':
		return example
	case a.Type == decl.Object:
		object := map[string]any{}
		e.fill(object, a, a, example)
		return object
	case a.Type == decl.Map:
		return e.entries(a, example)
	case a.Element != nil:
		return e.elements(a, example)
	}
	return e.scalar(a, example)
}

func (e *exampleReader) scalar(a *model.Attribute, example json.RawMessage) any {
	text := string(example)
	_ = json.Unmarshal(example, &text) // other values than strings stay as they are written
	unlimited := &description.Attribute{Type: description.Type(strings.ToLower(a.Type.String()))}
	if _, fits := sample.Fitting(unlimited, text); !fits || example[0] == '{' || example[0] == '[' {
		e.misfit(a, "cannot be "+string(example))
		return nil
	}
	limited := &description.Attribute{Type: unlimited.Type, Format: a.Format, Limits: description.Limits(a.Limits)}
	if _, fits := sample.Fitting(limited, text); !fits {
		e.doubts = append(e.doubts, string(example)+" is outside the limits or the format of "+mapping.JoinPath(a.PropertyPath())+"; write a value that the API takes")
	}
	return example
}

func (e *exampleReader) elements(a *model.Attribute, example json.RawMessage) any {
	var given []json.RawMessage
	if json.Unmarshal(example, &given) != nil {
		e.misfit(a, "is a list")
	}
	elements := []any{}
	for _, element := range given {
		if value := e.read(a.Element, element); value != nil {
			elements = append(elements, value)
		}
	}
	return elements
}

func (e *exampleReader) entries(a *model.Attribute, example json.RawMessage) any {
	var given map[string]json.RawMessage
	if json.Unmarshal(example, &given) != nil {
		e.misfit(a, "is a map")
	}
	entries := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if value := e.read(a.Element, given[key]); value != nil {
			entries[key] = value
		}
	}
	return entries
}

// fill puts the members of an object into the value of base, which is the object itself unless that is loose.
func (e *exampleReader) fill(into map[string]any, base, object *model.Attribute, example json.RawMessage) {
	for member, given := range e.members(object, example) {
		if member.Loose {
			e.fill(into, base, member, given)
		} else if value := e.read(member, given); value != nil {
			objectAt(into, base, member.Holder())[member.Name] = value
		}
	}
	for _, member := range object.Attributes {
		if member.Mode == decl.Required && into[member.Name] == nil && object == base {
			e.lacking++
		}
	}
}

// objectAt finds or adds the value of an object that lies within base.
func objectAt(into map[string]any, base, object *model.Attribute) map[string]any {
	if object == base || object == nil {
		return into
	}
	outer := objectAt(into, base, object.Holder())
	inner, exists := outer[object.Name].(map[string]any)
	if !exists {
		inner = map[string]any{}
		outer[object.Name] = inner
	}
	return inner
}

// members yields each attribute of which an object's example speaks, with its part of the example.
func (e *exampleReader) members(object *model.Attribute, example json.RawMessage) func(func(*model.Attribute, json.RawMessage) bool) {
	return func(yield func(*model.Attribute, json.RawMessage) bool) {
		var given map[string]json.RawMessage
		isObject := json.Unmarshal(example, &given) == nil
		for _, key := range slices.Sorted(maps.Keys(given)) {
			if member := e.member(object, key); member != nil {
				if !yield(member, given[key]) {
					return
				}
				delete(given, key)
			}
		}
		if isObject {
			example, _ = json.Marshal(given)
		}
		switch {
		case len(variantsOf(object)) > 0:
			if variant, value := e.variant(object, example); variant != nil {
				yield(variant, value)
			}
		case !isObject:
			e.misfit(object, "is an object")
		case len(given) > 0:
			e.misfit(object, "has no argument "+slices.Min(slices.Collect(maps.Keys(given))))
		}
	}
}

func (e *exampleReader) member(object *model.Attribute, key string) *model.Attribute {
	usable := func(a *model.Attribute) bool { return a.Variant == nil && (a.Input() || !object.Settable()) }
	for _, a := range e.properties[object] {
		if a.Wire == key && usable(a) {
			return a
		}
	}
	for _, a := range object.Attributes {
		if a.Name == key && usable(a) {
			return a
		}
	}
	return nil
}

func variantsOf(object *model.Attribute) []*model.Attribute {
	return slices.DeleteFunc(slices.Clone(object.Attributes), func(a *model.Attribute) bool { return a.Variant == nil })
}

// variant finds the alternative that an example names by its tag or its name, or else the one that it fits best.
func (e *exampleReader) variant(object *model.Attribute, example json.RawMessage) (*model.Attribute, json.RawMessage) {
	var given map[string]json.RawMessage
	_ = json.Unmarshal(example, &given) // an alternative need not be an object
	variants := variantsOf(object)
	for _, v := range variants {
		if tag := given[v.Variant.Property]; tag != nil && strings.Trim(string(tag), `"`) == v.Variant.Value {
			delete(given, v.Variant.Property)
			rest, _ := json.Marshal(given)
			return v, rest
		}
	}
	best, least := e.bestFit(variants, example)
	for _, v := range variants {
		if len(given) == 1 && given[v.Name] != nil && (best == nil || least > 0) {
			return v, given[v.Name]
		}
	}
	if best == nil {
		e.misfit(object, "has no alternative that takes "+string(example))
	}
	return best, example
}

// bestFit also says how badly the best fits: by what it lacks or oversteps, or by taking any JSON.
func (e *exampleReader) bestFit(variants []*model.Attribute, example json.RawMessage) (best *model.Attribute, least int) {
	for _, v := range variants {
		trial := &exampleReader{properties: e.properties}
		trial.read(v, example)
		faults := 2 * (trial.lacking + len(trial.doubts))
		if v.Type == decl.JSON || v.Type.Scalar() && (v.Type == decl.String) != (example[0] == '"') {
			faults++
		}
		if trial.misfits == nil && (best == nil || faults < least) {
			best, least = v, faults
		}
	}
	return best, least
}

var outlines = map[decl.Type]string{decl.String: "TEXT", decl.Integer: "INTEGER", decl.Number: "NUMBER", decl.Bool: "true or false", decl.JSON: "JSON"}

// outline shows how to write an attribute's example, to some depth.
func outline(a *model.Attribute, depth int) string {
	switch {
	case a.Type == decl.Map:
		return "{KEY: " + outline(a.Element, depth) + "}"
	case a.Element != nil:
		return "[" + outline(a.Element, depth) + "]"
	case a.Type != decl.Object:
		return outlines[a.Type]
	case depth == 0:
		return "{...}"
	}
	var shared, alternatives []string
	for _, member := range a.Attributes {
		if member.Variant != nil {
			alternatives = append(alternatives, member.Name+": "+outline(member, depth-1))
		} else if member.Input() || !a.Settable() {
			shared = append(shared, member.Name+": "+outline(member, depth-1))
		}
	}
	if alternatives == nil {
		return "{" + strings.Join(shared, ", ") + "}"
	}
	for i, alternative := range alternatives {
		alternatives[i] = "{" + strings.Join(append(slices.Clone(shared), alternative), ", ") + "}"
	}
	return strings.Join(alternatives, " or ")
}
