package contract

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Refusal gives a message the shape that the spec declares for a failure. mediaType is empty if it declares none in JSON.
func (c *Contract) Refusal(status int, message string) (mediaType string, body any) {
	route, err := c.refusals()
	if err != nil {
		return "", nil
	}
	declared := responseFor(route.Route, status)
	if declared == nil {
		return "", nil
	}
	for _, name := range slices.Sorted(maps.Keys(declared.Value.Content)) {
		if media := declared.Value.Content[name]; strings.HasSuffix(api.BaseType(name), "json") && media != nil && media.Schema != nil {
			return name, failure{status, message}.value(media.Schema.Value, 0)
		}
	}
	return "", nil
}

type failure struct {
	status  int
	message string
}

// tellers are the properties that lead to the text of a failure.
var tellers = strings.Fields("message detail error errors error_description")

// deepestFailure ends a schema that contains itself.
const deepestFailure = 6

// value is the least that a schema takes, with the message wherever that has a place.
func (f failure) value(s *openapi3.Schema, depth int) any {
	choices := slices.Concat(s.OneOf, s.AnyOf)
	switch {
	case depth > deepestFailure:
		return nil
	case len(s.Enum) > 0:
		return s.Enum[0]
	case len(choices) > 0:
		return f.value(choices[0].Value, depth+1)
	case len(s.AllOf) == 1 && len(s.Properties) == 0:
		return f.value(s.AllOf[0].Value, depth+1)
	case s.Type.Includes(openapi3.TypeArray) && s.Items != nil:
		return []any{f.value(s.Items.Value, depth+1)}
	}
	if scalar := f.scalar(s); scalar != nil {
		return scalar
	}
	return f.object(s, depth)
}

func (f failure) scalar(s *openapi3.Schema) any {
	switch {
	case s.Type.Includes(openapi3.TypeString) && s.Format == "date-time":
		return "2000-01-01T00:00:00Z"
	case s.Type.Includes(openapi3.TypeString):
		return f.message
	case s.Type.Includes(openapi3.TypeInteger), s.Type.Includes(openapi3.TypeNumber):
		return f.status
	case s.Type.Includes(openapi3.TypeBoolean):
		return false
	}
	return nil
}

func (f failure) object(s *openapi3.Schema, depth int) object {
	members := object{}
	if open := s.AdditionalProperties; depth <= 1 && open.Schema == nil && (open.Has == nil || *open.Has) {
		members["message"] = f.message
	}
	for _, layer := range s.AllOf {
		inherited, _ := f.value(layer.Value, depth+1).(object)
		maps.Copy(members, inherited)
	}
	for name, property := range s.Properties {
		tells := slices.Contains(tellers, name)
		if !tells && !slices.Contains(s.Required, name) {
			continue
		}
		if members[name] = f.value(property.Value, depth+1); !tells && members[name] == any(f.message) {
			members[name] = http.StatusText(f.status)
		}
	}
	return members
}
