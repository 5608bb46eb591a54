package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

type object = map[string]any

// excerpt copies what one message of one operation reaches into a document of its own, so that a
// defect elsewhere does not keep kin-openapi from loading it.
type excerpt struct {
	api.Written
	// unsent is the keyword of the properties that this message never has.
	unsent  string
	schemas object
	names   map[*source.Node]string
	// needs2020 says that a schema has a keyword which only JSON Schema 2020-12 knows.
	needs2020 bool
	// gap says what kin-openapi will pass over.
	gap string
	err error
}

var (
	// annotations say nothing of what is valid, and are where most defects are.
	annotations = strings.Fields(`description summary title example examples default deprecated externalDocs xml links
		$comment $schema $id $anchor $defs definitions`)
	schemaMaps   = strings.Fields("properties patternProperties dependentSchemas")
	subschemas   = strings.Fields("items additionalProperties allOf anyOf oneOf not if then else prefixItems contains propertyNames unevaluatedItems unevaluatedProperties")
	keywords2020 = strings.Fields("patternProperties dependentSchemas dependentRequired if prefixItems contains propertyNames unevaluatedItems unevaluatedProperties")
	// notInSwagger would be dropped in silence.
	notInSwagger = append(strings.Fields("oneOf anyOf"), keywords2020...)
)

func isAnnotation(key string) bool {
	return slices.Contains(annotations, key) || strings.HasPrefix(key, "x-") && key != "x-nullable"
}

func (e *excerpt) swagger() bool { return e.Root.Get("swagger") != nil }

func (e *excerpt) failf(at *source.Node, format string, arguments ...any) {
	e.err = cmp.Or(e.err, fmt.Errorf("%s: %s", at.Pos(), fmt.Sprintf(format, arguments...)))
}

func (e *excerpt) target(ref *source.Node) *source.Node {
	n := e.Target(ref)
	if n == nil {
		e.failf(ref, "$ref %q leads nowhere", ref.Text)
	}
	return n
}

// follow gives what a node refers to, or the node.
func (e *excerpt) follow(n *source.Node) *source.Node {
	for hops := 0; n.Get("$ref").Is(source.String); hops++ {
		if hops == source.MaxDepth {
			e.failf(n, "this reference never reaches a value")
			return nil
		}
		n = e.target(n.Get("$ref"))
	}
	return n
}

// deepestPart is more than a response, its content, an encoding and its headers come to.
const deepestPart = 16

// part copies anything but a schema, with each reference replaced by its target.
func (e *excerpt) part(n *source.Node, depth int) any {
	n = e.follow(n)
	switch {
	case n == nil || e.err != nil:
		return nil
	case depth > deepestPart:
		e.failf(n, "this contains itself")
		return nil
	case n.Kind != source.Map:
		return n.JSON()
	}
	copied := object{}
	for _, m := range n.Members {
		switch key := m.Key.Text; {
		case isAnnotation(key):
		case key == "schema" || key == "items":
			copied[key] = e.schema(m.Value)
		case key == "content" || key == "headers" || key == "encoding":
			copied[key] = named(e.follow(m.Value), func(inner *source.Node) any { return e.part(inner, depth+1) })
		default:
			copied[key] = m.Value.JSON()
		}
	}
	return copied
}

// named copies a map whose keys are names, and not keywords.
func named(n *source.Node, copyOf func(*source.Node) any) object {
	copied := object{}
	for _, m := range n.Entries() {
		copied[m.Key.Text] = copyOf(m.Value)
	}
	return copied
}

// schema copies a schema, or a list of them.
func (e *excerpt) schema(n *source.Node) any {
	if n.Kind == source.List {
		copied := []any{}
		for _, item := range n.Items {
			copied = append(copied, e.schema(item))
		}
		return copied
	}
	if n.Kind != source.Map {
		return n.JSON()
	}
	copied := object{}
	for _, m := range n.Members {
		e.keyword(n, m, copied)
	}
	// kin-openapi refuses null for a schema that says nothing, and ignores what stands beside a $ref.
	if len(copied) == 0 {
		copied["nullable"], copied["x-nullable"] = true, true
	}
	if ref := copied["$ref"]; ref != nil && len(copied) > 1 {
		others, _ := copied["allOf"].([]any)
		copied["allOf"] = append(others, object{"$ref": ref})
		delete(copied, "$ref")
	}
	return copied
}

func (e *excerpt) keyword(schema *source.Node, m source.Member, into object) {
	key := m.Key.Text
	e.needs2020 = e.needs2020 || slices.Contains(keywords2020, key)
	switch {
	case isAnnotation(key):
	case key == "$ref":
		into[key] = e.reference(e.target(m.Value))
	case key == "nullable" || key == "x-nullable":
		into["nullable"], into["x-nullable"] = m.Value.JSON(), m.Value.JSON()
	case e.swagger() && slices.Contains(notInSwagger, key):
		e.failf(m.Key, "Swagger 2.0 has no %s", key)
	case key == "const":
		into["enum"] = []any{m.Value.JSON()}
	case key == "required" && m.Value.Is(source.List):
		into[key] = e.required(schema, m.Value)
	case key == "discriminator":
		e.discriminator(schema, m.Value, into)
	case slices.Contains(schemaMaps, key):
		into[key] = named(e.follow(m.Value), e.schema)
	case slices.Contains(subschemas, key):
		into[key] = e.schema(m.Value)
	default:
		into[key] = m.Value.JSON()
	}
}

func (e *excerpt) discriminator(schema, n *source.Node, into object) {
	switch {
	case cmp.Or(schema.Get("oneOf"), schema.Get("anyOf")) != nil:
		into["discriminator"] = object{"propertyName": n.Get("propertyName").Scalar(), "mapping": named(n.Get("mapping"), e.alternative)}
	case n.Get("mapping") != nil:
		e.gap = cmp.Or(e.gap, fmt.Sprintf("%s: kin-openapi does not follow a discriminator without oneOf or anyOf", n.Pos()))
	}
}

// alternative copies a value of a discriminator's mapping, which is a name or a reference.
func (e *excerpt) alternative(n *source.Node) any {
	if byName := e.Root.Get("components").Get("schemas").Get(n.Text); byName != nil {
		return e.reference(byName)
	}
	return e.reference(e.target(n))
}

// reference copies a schema once, from whichever file, and says where the copy is.
func (e *excerpt) reference(n *source.Node) string {
	name, known := e.names[n]
	if !known && n != nil {
		name = "schema" + strconv.Itoa(len(e.names))
		e.names[n] = name
		e.schemas[name] = e.schema(n)
	}
	if e.swagger() {
		return "#/definitions/" + name
	}
	return "#/components/schemas/" + name
}

// required leaves out what this message never has. kin-openapi does so only where the mark is on the property itself.
func (e *excerpt) required(schema, names *source.Node) []string {
	kept := []string{}
	for _, name := range names.Items {
		isUnsent := e.anyLayer(schema, map[*source.Node]bool{}, func(layer *source.Node) bool {
			return e.anyLayer(layer.Get("properties").Get(name.Text), map[*source.Node]bool{}, func(property *source.Node) bool {
				marked, _ := property.Get(e.unsent).Bool()
				return marked
			})
		})
		if !isUnsent && !slices.Contains(kept, name.Text) {
			kept = append(kept, name.Text)
		}
	}
	return kept
}

// anyLayer tests a schema, and those that it takes in through $ref and allOf.
func (e *excerpt) anyLayer(n *source.Node, seen map[*source.Node]bool, test func(*source.Node) bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	layers := slices.Clone(n.Get("allOf").Elements())
	if ref := n.Get("$ref"); ref.Is(source.String) {
		layers = append(layers, e.Target(ref))
	}
	return test(n) || slices.ContainsFunc(layers, func(layer *source.Node) bool { return e.anyLayer(layer, seen, test) })
}
