package sample

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

var scalarTypes = map[api.Kind]description.Type{api.String: description.String, api.Integer: description.Integer, api.Number: description.Number, api.Boolean: description.Bool}

// Scalar invents the JSON of a string, number or boolean property. If none is within the limits, it gives a stand-in.
func Scalar(s *api.Schema, name string, seed int) json.RawMessage {
	a := &description.Attribute{Type: scalarTypes[s.Kind], Format: s.Format, Description: s.Description, APIDefault: string(s.Default),
		Limits: description.Limits{Min: s.Min, Max: s.Max, Above: s.Above, Below: s.Below, MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern}}
	a.Limits.OneOf = s.Choices()
	value, _ := scalar(a, shape.Snake(name), s.Example, seed)
	if value.Type() == cty.Number {
		return json.RawMessage(value.AsBigFloat().Text('f', -1))
	}
	encoded, _ := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON() // a known scalar always encodes
	return encoded
}

// Document invents the least JSON that a request's schema accepts. It is nil for a free-form one.
func Document(s *api.Schema) json.RawMessage {
	if shape.FreeForm(s) {
		return nil
	}
	encoded, _ := json.Marshal(least(s, "", 0))
	return encoded
}

// deepestLeast ends the search for a least value, since schemas may be recursive.
const deepestLeast = 8

func least(s *api.Schema, name string, depth int) any {
	switch {
	case s.Kind == api.Union && depth < deepestLeast:
		return least(s.Variants[0].Schema, name, depth+1)
	case s.Kind == api.Array && s.MinLength != "" && s.MinLength != "0" && depth < deepestLeast:
		return []any{least(s.Items, name, depth+1)}
	case s.Kind == api.Array:
		return []any{}
	case scalarTypes[s.Kind] != "":
		return Scalar(s, name, 0)
	case depth >= deepestLeast:
		return map[string]any{}
	}
	return leastObject(s, name, depth)
}

func leastObject(s *api.Schema, name string, depth int) any {
	members := map[string]any{}
	if len(s.Variants) > 0 {
		members, _ = least(s.Variants[0].Schema, name, depth+1).(map[string]any)
		if members == nil {
			return nil
		}
	}
	for _, p := range s.Properties {
		fillsEmptyBody := depth == 0 && len(members) == 0 && shape.Scalar(p.Schema)
		if !p.Schema.ReadOnly && (p.Required || p.Schema.Default != nil || fillsEmptyBody) {
			members[p.Name] = least(p.Schema, p.Name, depth+1)
		}
	}
	if len(s.Variants) > 0 && s.Variants[0].Tag != "" {
		members[s.Discriminator] = s.Variants[0].Tag
	}
	return members
}
