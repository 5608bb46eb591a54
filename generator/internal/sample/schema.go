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
	a := &description.Attribute{Type: scalarTypes[s.Kind], Format: s.Format, APIDefault: string(s.Default),
		Limits: description.Limits{Min: s.Min, Max: s.Max, Above: s.Above, Below: s.Below, MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern}}
	for _, literal := range s.Enum {
		text, _ := literalText(literal)
		a.Limits.OneOf = append(a.Limits.OneOf, text)
	}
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

func least(s *api.Schema, name string, depth int) any {
	const deepest = 8
	switch {
	case s.Kind == api.Union && depth < deepest:
		return least(s.Variants[0].Schema, name, depth+1)
	case s.Kind == api.Array && s.MinLength != "" && s.MinLength != "0" && depth < deepest:
		return []any{least(s.Items, name, depth+1)}
	case s.Kind == api.Array:
		return []any{}
	case scalarTypes[s.Kind] != "":
		return Scalar(s, name, 0)
	}
	members := map[string]any{}
	if len(s.Variants) > 0 && depth < deepest {
		if members, _ = least(s.Variants[0].Schema, name, depth+1).(map[string]any); members == nil {
			return nil
		}
		if tag := s.Variants[0].Tag; tag != "" {
			defer func() { members[s.Discriminator] = tag }()
		}
	}
	for _, p := range s.Properties {
		if !p.Schema.ReadOnly && depth < deepest && (p.Required || p.Schema.Default != nil || depth == 0 && len(members) == 0 && shape.Scalar(p.Schema)) {
			members[p.Name] = least(p.Schema, p.Name, depth+1)
		}
	}
	return members
}
