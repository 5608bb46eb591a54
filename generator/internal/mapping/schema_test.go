package mapping

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"regexp"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/mapping.schema.json")

type jsonSchema = map[string]any

var leafSchemas = map[reflect.Type]jsonSchema{
	reflect.TypeFor[Text]():     {"type": []string{"string", "number", "boolean"}},
	reflect.TypeFor[Flag]():     {"type": "boolean"},
	reflect.TypeFor[Count]():    {"type": "integer", "minimum": 0},
	reflect.TypeFor[Number]():   {"type": "number"},
	reflect.TypeFor[Bound]():    {"anyOf": []jsonSchema{{"type": "number"}, {"const": "none"}}},
	reflect.TypeFor[Length]():   {"anyOf": []jsonSchema{{"type": "integer", "minimum": 0}, {"const": "none"}}},
	reflect.TypeFor[Duration](): {"type": "string"},
	reflect.TypeFor[JSON]():     {},
}

// schemaOf reads the same tags as the reader does, so the two cannot drift apart.
func schemaOf(t reflect.Type, definitions jsonSchema) jsonSchema {
	switch {
	case isLeaf(t):
		return maps.Clone(leafSchemas[t])
	case t.Kind() == reflect.Pointer:
		return schemaOf(t.Elem(), definitions)
	case isMap(t):
		return jsonSchema{"type": "object", "additionalProperties": schemaOf(t.Elem().Field(1).Type, definitions)}
	case isMany(t):
		one := schemaOf(t.Elem(), definitions)
		return jsonSchema{"anyOf": []jsonSchema{one, {"type": "array", "items": one}}}
	case t.Kind() == reflect.Slice:
		return jsonSchema{"type": "array", "items": schemaOf(t.Elem(), definitions)}
	}
	if _, started := definitions[t.Name()]; !started {
		definitions[t.Name()] = nil
		definitions[t.Name()] = structSchema(layoutOf(t), definitions)
	}
	return jsonSchema{"$ref": "#/$defs/" + t.Name()}
}

func structSchema(l layout, definitions jsonSchema) jsonSchema {
	properties, required := jsonSchema{}, []string{}
	for _, f := range l.keyed {
		property := schemaOf(f.Type, definitions)
		property["description"] = f.Tag.Get("doc")
		if f.enum != nil && f.Type == reflect.TypeFor[Text]() {
			property["enum"] = f.enum
		}
		properties[f.key] = property
		if f.required {
			required = append(required, f.key)
		}
	}
	var forms []jsonSchema
	if l.keyed != nil {
		forms = append(forms, jsonSchema{"type": "object", "properties": properties, "required": required, "additionalProperties": false})
	}
	for _, f := range l.short {
		forms = append(forms, schemaOf(f.Type, definitions))
	}
	if len(forms) == 1 {
		return forms[0]
	}
	return jsonSchema{"anyOf": forms}
}

func TestJSONSchemaIsCurrent(t *testing.T) {
	const name = "../../../docs/mapping.schema.json"
	definitions := jsonSchema{}
	root := schemaOf(reflect.TypeFor[File](), definitions)
	root["$schema"], root["title"], root["$defs"] = "https://json-schema.org/draft/2020-12/schema", "tfsmith mapping", definitions
	want, _ := json.MarshalIndent(root, "", " ")
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(name, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(name); string(got) != string(want) {
		t.Fatal("docs/mapping.schema.json is stale; run this test with -update")
	}
}

func TestEveryKeyIsInTheReference(t *testing.T) {
	reference, _ := os.ReadFile("../../../docs/mapping.md")
	definitions := jsonSchema{}
	schemaOf(reflect.TypeFor[File](), definitions)
	layouts.Range(func(_, l any) bool {
		for _, key := range l.(layout).keys() {
			if !regexp.MustCompile("[`.{ ]" + key + "[`.:,}]").Match(reference) {
				t.Errorf("docs/mapping.md does not mention %s", key)
			}
		}
		return true
	})
}
