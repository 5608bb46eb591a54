package mock

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

type object = jsonv.Document

func remove(holder any, path []string) {
	members, _ := jsonv.At(holder, path[:len(path)-1]).(object)
	delete(members, path[len(path)-1])
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// merged applies a merge patch. That of the JSON Patch library would drop the nulls inside arrays, which RFC 7386 keeps.
func merged(target, patch any) any {
	changes, isObject := patch.(object)
	members, ok := target.(object)
	if !isObject {
		return patch
	}
	if !ok {
		members = object{}
	}
	for name, change := range changes {
		members[name] = merged(members[name], change)
		if change == nil {
			delete(members, name)
		}
	}
	return members
}

const inventedDepth = 3

// invent makes a value for a schema. Other seeds give other scalars.
func invent(s *api.Schema, name string, seed, depth int) any {
	switch {
	case s == nil:
		return nil
	case s.Kind == api.Union:
		return invent(s.Variants[0].Schema, name, seed, depth)
	case s.Kind == api.Array:
		return inventItems(s, name, seed, depth)
	case s.Kind != api.Object && s.Kind != api.Any:
		return inventScalar(s, name, seed)
	}
	members := object{}
	properties := s.Properties
	if len(s.Variants) > 0 {
		properties = slices.Concat(properties, s.Variants[0].Schema.Properties)
	}
	for _, p := range properties {
		if !p.Schema.WriteOnly && (depth < inventedDepth || shape.Scalar(p.Schema)) {
			members[p.Name] = invent(p.Schema, p.Name, seed, depth+1)
		}
	}
	if len(s.Variants) > 0 && s.Variants[0].Tag != "" {
		members[s.Discriminator] = s.Variants[0].Tag
	}
	return members
}

// mostInvented bounds what a mistaken minimum can cost.
const mostInvented = 16

func inventItems(s *api.Schema, name string, seed, depth int) []any {
	count, _ := strconv.Atoi(s.MinLength)
	switch {
	case depth < inventedDepth && s.MaxLength != "0":
		count = max(count, 1)
	case depth > 2*inventedDepth:
		count = 0
	}
	items := []any{}
	for i := range min(count, mostInvented) {
		items = append(items, invent(s.Items, name, seed+i, depth+1))
	}
	return items
}

func inventScalar(s *api.Schema, name string, seed int) any {
	// An overlay may wait for a status that the mapping says nothing of.
	for _, literal := range s.Enum {
		if value := jsonv.Of(literal); shape.ReadyStatus(jsonv.PlainText(value)) {
			return value
		}
	}
	return jsonv.Of(sample.Scalar(s, name, seed))
}

// complete gives a stored value its defaults, and all that only the server sets.
// written are the schemas of the requests that can set it.
func complete(read *api.Schema, written []*api.Schema, stored any, depth int) {
	if items, isList := stored.([]any); isList && read != nil && read.Kind == api.Array {
		for _, item := range items {
			complete(read.Items, inside(written, func(s *api.Schema) *api.Schema { return s.Items }), item, depth+1)
		}
	}
	members, isObject := stored.(object)
	if !isObject || !shape.Structured(read) {
		return
	}
	properties := read.Properties
	if variant := closestVariant(read, stored); variant != nil {
		properties = slices.Concat(properties, variant.Properties)
	}
	for _, p := range properties {
		inputs := inside(written, func(s *api.Schema) *api.Schema { return shape.At(s, []string{p.Name}) })
		switch {
		case members[p.Name] != nil:
			complete(p.Schema, inputs, members[p.Name], depth+1)
		case len(inputs) == 0 || shape.ChangeStamp(p.Name):
			members[p.Name] = invent(p.Schema, p.Name, 0, depth+1)
		case inputs[0].Default != nil && !outsideEnum(p.Schema, jsonv.Of(inputs[0].Default)): // answers may lack an "unspecified"
			members[p.Name] = jsonv.Of(inputs[0].Default)
		}
	}
}

func outsideEnum(s *api.Schema, value any) bool {
	return len(s.Enum) > 0 && shape.Scalar(s) && !slices.ContainsFunc(s.Enum, func(allowed json.RawMessage) bool {
		return jsonv.PlainText(jsonv.Of(allowed)) == jsonv.PlainText(value)
	})
}

func inside(schemas []*api.Schema, step func(*api.Schema) *api.Schema) []*api.Schema {
	var inner []*api.Schema
	for _, s := range schemas {
		if s != nil && shape.FreeForm(s) {
			inner = append(inner, s)
		} else if s != nil && step(s) != nil && !step(s).ReadOnly {
			inner = append(inner, step(s))
		}
	}
	return inner
}

// closestVariant finds the alternative of an answer's schema that a stored value is, by its tag or its properties.
func closestVariant(s *api.Schema, stored any) *api.Schema {
	members, isObject := stored.(object)
	var best *api.Schema
	most := -1
	for _, v := range s.Variants {
		if tag := members[s.Discriminator]; v.Tag != "" && tag == v.Tag {
			return v.Schema
		}
		shared := 0
		for _, p := range shape.Properties(v.Schema) {
			if members[p.Name] != nil {
				shared++
			}
		}
		if shared > most && (v.Schema.Kind == api.Any || v.Schema.Kind == api.Union || hasKind(v.Schema, stored) || isObject && v.Schema.Kind == api.Object) {
			best, most = v.Schema, shared
		}
	}
	return best
}

// render gives a stored value the shape of an answer. It is nil for one that has no place there.
func render(s *api.Schema, name string, stored any) any {
	members, isObject := stored.(object)
	items, isList := stored.([]any)
	switch {
	case s == nil || stored == nil || shape.FreeForm(s):
		return stored
	case s.Kind == api.Union:
		return render(closestVariant(s, stored), name, stored)
	case isList && s.Kind == api.Array:
		rendered := make([]any, len(items))
		for i, item := range items {
			rendered[i] = render(s.Items, "", item)
		}
		return rendered
	case isObject && s.Kind == api.Object:
		return renderObject(s, members)
	case isObject || isList:
		return nil
	case shape.Structured(s):
		return expanded(s, name, stored)
	case shape.Scalar(s):
		return fromText(s, jsonv.PlainText(stored))
	}
	return nil
}

func renderObject(s *api.Schema, members object) object {
	rendered := object{}
	for key, member := range members {
		inner := cmp.Or(shape.At(closestVariant(s, members), []string{key}), shape.At(s, []string{key}))
		if inner == nil && key != s.Discriminator {
			if s.Values == nil {
				continue
			}
			inner = s.Values
		}
		if value := render(inner, key, member); value != nil && (inner == nil || !inner.WriteOnly) {
			rendered[key] = value
		}
	}
	return rendered
}

// expanded is the object that an answer has where a request had only its id or its value.
func expanded(s *api.Schema, name string, stored any) any {
	if stored == "" {
		return nil // a cleared reference
	}
	for _, kind := range []api.Kind{api.String, api.Integer, api.Number, api.Boolean} {
		written := &api.Schema{Kind: kind}
		if property := guess.Referent(name, written, s); property != "" && hasKind(written, stored) {
			return jsonv.Put(invent(s, name, 0, inventedDepth), []string{property}, stored)
		}
	}
	return nil
}
