package load

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// keywords reads the node of d into own, and returns the schemas that it includes.
func (b *schemas) keywords(d, own *draft) (members []*draft) {
	n, problems := d.node, d.defects()
	if n.Kind != source.Map {
		b.shorthand(n, own, problems)
		return nil
	}
	if inner := wrappedSchema(n); inner != nil {
		problems.warnf(n, "this is used as a schema but only holds one, which was read in its place; refer to that one with a spec patch")
		return []*draft{b.draft(inner)}
	}
	if ref := cmp.Or(refOf(n), n.Get("$dynamicRef"), n.Get("$recursiveRef")); ref.Is(source.String) {
		if t := b.resolve(ref, problems); t.node != nil {
			members = append(members, b.draftAt(t.node, t.name))
		}
	}
	for _, m := range n.Members {
		switch m.Key.Text {
		case "allOf":
			for _, member := range oneOrMany(m.Value) {
				members = append(members, b.draft(member))
			}
		case "oneOf", "anyOf":
			members = append(members, b.alternatives(d, own, m.Value)...)
		default:
			b.structure(own, m, problems)
			b.annotation(own, n, m)
			b.conditions(own, m)
			limit(own, n, m)
		}
	}
	b.positions(own, n, problems)
	own.Constraints = constraintsOf(n)
	b.inheritance(d, own)
	own.implyKind()
	return members
}

// shorthand reads a schema that is not an object: true, null, or a type's name.
func (b *schemas) shorthand(n *source.Node, own *draft, problems *defects) {
	if n.Kind == source.String {
		b.types(own, n, problems)
	} else if n.Kind != source.Bool && n.Kind != source.Null {
		problems.warnf(n, "this is not a schema, and was taken to allow any value; correct it with a spec patch")
	}
}

// wrappedSchema returns the schema inside a response, a request body or a parameter.
func wrappedSchema(n *source.Node) *source.Node {
	if n.Get("type") != nil || n.Get("properties") != nil || n.Get("$ref") != nil {
		return nil
	}
	if content := n.Get("content").Entries(); len(content) > 0 {
		return bestContent(content).Value.Get("schema")
	}
	return n.Get("schema")
}

func (b *schemas) structure(own *draft, m source.Member, problems *defects) {
	switch m.Key.Text {
	case "type":
		b.types(own, m.Value, problems)
	case "properties":
		b.properties(own, b.follow(m.Value, problems), problems)
	case "required":
		for _, name := range b.follow(m.Value, problems).Elements() {
			own.required = append(own.required, name.Text)
		}
	case "items", "prefixItems":
		b.items(own, m.Value)
	case "additionalProperties", "unevaluatedProperties":
		if allowed, ok := m.Value.Bool(); ok && !allowed {
			own.Closed = true
		} else if m.Value.Kind != source.Null {
			own.Values = b.of(m.Value)
		}
	case "patternProperties":
		if patterns := m.Value.Entries(); len(patterns) == 1 && own.Values == nil {
			own.Values = b.of(patterns[0].Value)
		}
	default:
		b.values(own, m, problems)
	}
}

// values reads the keywords that list what a value may be.
func (b *schemas) values(own *draft, m source.Member, problems *defects) {
	switch m.Key.Text {
	case "enum":
		for _, value := range b.follow(m.Value, problems).Elements() {
			own.allow(value)
		}
	case "const":
		own.enum = nil
		own.allow(m.Value)
	case "x-kubernetes-int-or-string":
		if isTrue(m.Value) {
			own.kinds = []api.Kind{api.Integer, api.String}
		}
	}
}

func (d *draft) allow(value *source.Node) {
	if value.Kind == source.Null {
		d.Nullable = true
	} else {
		d.enum = append(d.enum, value)
	}
}

// typeNames has the standard names, and those that people write for them.
var typeNames = map[string]api.Kind{
	"string": api.String, "file": api.String, "text": api.String, "uuid": api.String, "date": api.String, "datetime": api.String, "date-time": api.String,
	"integer": api.Integer, "int": api.Integer, "int32": api.Integer, "int64": api.Integer, "long": api.Integer,
	"number": api.Number, "float": api.Number, "double": api.Number, "decimal": api.Number,
	"boolean": api.Boolean, "bool": api.Boolean,
	"array": api.Array, "list": api.Array,
	"object": api.Object, "map": api.Object, "dict": api.Object,
	"any": api.Any, "": api.Any,
}

func (b *schemas) types(own *draft, value *source.Node, problems *defects) {
	var kinds []api.Kind
	for _, name := range oneOrMany(b.follow(value, problems)) {
		kind, known := typeNames[strings.ToLower(name.Text)]
		switch {
		case name.Kind == source.Null || name.Text == "null":
			own.Nullable = true
		case !known:
			problems.warnf(name, "%q is not a type, and is ignored; correct it with a spec patch", name.Text)
		case !slices.Contains(kinds, kind):
			kinds = append(kinds, kind)
		}
		if name.Text == "file" {
			own.Format = "binary"
		}
	}
	if slices.Contains(kinds, api.Number) {
		kinds = slices.DeleteFunc(kinds, func(kind api.Kind) bool { return kind == api.Integer })
	}
	if len(kinds) == 1 {
		own.Kind = kinds[0]
	} else if len(kinds) > 1 && !slices.Contains(kinds, api.Any) {
		own.kinds = kinds
	}
}

func (b *schemas) properties(own *draft, properties *source.Node, problems *defects) {
	own.Properties = make([]api.Property, 0, len(properties.Entries()))
	for _, m := range properties.Entries() {
		if m.Repeated {
			problems.warnf(m.Key, "the property %s is listed twice, and only this entry is read; remove one", m.Key.Text)
		}
		if m.Value.Kind == source.Bool && !isTrue(m.Value) {
			continue // "false" forbids the property
		}
		// Early JSON Schema put "required: true" on the property.
		own.Properties = append(own.Properties, api.Property{Name: m.Key.Text, Required: isTrue(m.Value.Get("required")), Schema: b.of(m.Value)})
	}
}

// items reads the members of an array. A tuple of unlike members holds any values.
func (b *schemas) items(own *draft, value *source.Node) {
	if value.Kind != source.List {
		if value.Kind != source.Bool || own.Items == nil {
			own.Items = b.of(value)
		}
		return
	}
	unlike := func(n *source.Node) bool { return string(n.JSON()) != string(value.Items[0].JSON()) }
	if len(value.Items) > 0 && !slices.ContainsFunc(value.Items, unlike) {
		own.Items = b.of(value.Items[0])
	}
}

func (b *schemas) annotation(own *draft, n *source.Node, m source.Member) {
	switch m.Key.Text {
	case "title":
		own.Title = b.text(n, "title")
	case "description":
		own.Description = b.text(n, "description")
	case "format":
		own.Format = m.Value.Scalar()
	case "x-ms-secret", "x-secret", "x-sensitive", "x-terraform-sensitive":
		if isTrue(m.Value) {
			own.Format = cmp.Or(own.Format, "password")
		}
	case "pattern":
		own.Pattern = m.Value.Scalar()
	case "default":
		own.defaultValue = m.Value
	case "example", "x-example":
		own.example = m.Value
	case "examples":
		if examples := m.Value.Elements(); len(examples) > 0 && own.example == nil {
			own.example = examples[0]
		}
	}
}

func limit(own *draft, n *source.Node, m source.Member) {
	switch m.Key.Text {
	case "minimum":
		if isTrue(n.Get("exclusiveMinimum")) {
			own.Above = decimal(m.Value)
		} else {
			own.Min = decimal(m.Value)
		}
	case "maximum":
		if isTrue(n.Get("exclusiveMaximum")) {
			own.Below = decimal(m.Value)
		} else {
			own.Max = decimal(m.Value)
		}
	case "exclusiveMinimum":
		own.Above = cmp.Or(decimal(m.Value), own.Above)
	case "exclusiveMaximum":
		own.Below = cmp.Or(decimal(m.Value), own.Below)
	case "multipleOf":
		own.MultipleOf = decimal(m.Value)
	case "minLength", "minItems", "minProperties":
		own.MinLength = cmp.Or(length(n, m), own.MinLength)
	case "maxLength", "maxItems", "maxProperties":
		own.MaxLength = cmp.Or(length(n, m), own.MaxLength)
	}
}

// decimal returns a bound without an exponent, or "" if it bounds nothing in practice.
func decimal(n *source.Node) string {
	const unbounded = 1e30
	literal, _ := n.Number()
	value, err := strconv.ParseFloat(literal, 64)
	switch {
	case err != nil || math.Abs(value) > unbounded:
		return ""
	case strings.ContainsAny(literal, "eE") || (strings.Contains(literal, ".") && value == math.Trunc(value)):
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return literal
}

// length returns a length limit, unless it is one for another type than the schema's.
func length(n *source.Node, m source.Member) string {
	counts := map[string]string{"Length": "string", "Items": "array", "Properties": "object"}[m.Key.Text[len("min"):]]
	if stated := n.Get("type").Scalar(); stated != "" && stated != counts {
		return ""
	}
	count := decimal(m.Value)
	if _, err := strconv.ParseUint(count, 10, 31); err != nil {
		return ""
	}
	return count
}

// implyKind gives a kind to a schema that has structure and no type.
func (d *draft) implyKind() {
	switch {
	case len(d.kinds) > 0:
	case d.Items != nil && (d.Kind == api.Any || (d.Kind == api.Object && len(d.Properties) == 0 && d.Values == nil)):
		d.Kind = api.Array
	case d.Kind == api.Any && (len(d.Properties) > 0 || d.Values != nil):
		d.Kind = api.Object
	}
}
