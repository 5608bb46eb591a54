package emulator

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/tfsmith/tfsmith/provider/internal/contract"
)

// renderObject spells a stored object as protobuf's JSON mapping does. The result shares
// nothing with the store, so it can be encoded after the lock is released.
func (s *Server) renderObject(object map[string]any, schema *openapi3.Schema) Object {
	rendered := make(Object, len(object))
	if schema != nil && isMap(schema) {
		for key, value := range object {
			rendered[key] = s.render(value, contract.Unwrap(schema.AdditionalProperties.Schema))
		}
		return rendered
	}

	var properties openapi3.Schemas
	if schema != nil {
		properties = schema.Properties
	}
	for name, value := range object {
		if property := contract.Unwrap(properties[name]); !isZero(value, property) {
			rendered[s.spell(name)] = s.render(value, property)
		}
	}
	if s.options.SendZeroValues {
		for name, ref := range properties {
			if _, set := rendered[s.spell(name)]; !set {
				rendered[s.spell(name)] = s.render(zeroValue(contract.Unwrap(ref)), contract.Unwrap(ref))
			}
		}
	}
	return rendered
}

func (s *Server) render(value any, schema *openapi3.Schema) any {
	switch value := value.(type) {
	case Object:
		return s.renderObject(value, schema)
	case map[string]any:
		return s.renderObject(value, schema)
	case []any:
		var itemSchema *openapi3.Schema
		if schema != nil {
			itemSchema = contract.Unwrap(schema.Items)
		}
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = s.render(item, itemSchema)
		}
		return items
	case int, json.Number:
		if schema != nil && schema.Format == "int64" && !s.options.Int64AsNumber {
			return fmt.Sprint(value)
		}
	}
	return value
}

func (s *Server) spell(name string) string {
	if s.options.SnakeCase {
		return snakeCase(name)
	}
	return name
}

// isZero reports whether protobuf would treat a property as unset. An empty message is not.
func isZero(value any, schema *openapi3.Schema) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0 && schema != nil && isMap(schema)
	}
	switch value {
	case nil, "", false, 0, json.Number("0"):
		return true
	}
	return false
}

func zeroValue(schema *openapi3.Schema) any {
	switch {
	case len(schema.Enum) > 0:
		member := fmt.Sprint(schema.Enum[0])
		return member[:strings.LastIndex(member, "_")+1] + "UNSPECIFIED"
	case schema.Type.Is(openapi3.TypeString) && schema.Format != "date-time":
		return ""
	case schema.Type.Is(openapi3.TypeInteger), schema.Type.Is(openapi3.TypeNumber):
		return 0
	case schema.Type.Is(openapi3.TypeBoolean):
		return false
	case schema.Type.Is(openapi3.TypeArray):
		return []any{}
	case schema.Type.Is(openapi3.TypeObject) && isMap(schema):
		return Object{}
	}
	return nil
}

func snakeCase(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
