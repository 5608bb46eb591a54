package load

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// tidy removes what does not apply to a schema's kind, and fits its literals to it.
func (d *draft) tidy() {
	if d.Kind == api.Any && len(d.choices) == 0 {
		d.Kind = d.impliedScalar()
	}
	if d.Kind != api.Object {
		d.Properties, d.Values, d.Closed = nil, nil, false
	}
	if d.Kind != api.Array {
		d.Items, d.Unique = nil, false
	} else if d.Items == nil {
		d.Items = leaf(d.at(), api.Any)
	}
	if d.Kind != api.String {
		d.Pattern = ""
	}
	if !numeric(d.Kind) {
		d.Min, d.Max, d.Above, d.Below, d.MultipleOf = "", "", "", "", ""
	}
	if d.Kind != api.String && d.Kind != api.Array && d.Kind != api.Object {
		d.MinLength, d.MaxLength = "", ""
	}
	d.fitEnum()
	d.fitDefault()
	if example := d.fit(d.example); example != nil && refOf(d.example) == nil {
		d.Example = example
	}
}

// impliedScalar returns the kind of a schema that has no type, if its enum or pattern shows one.
func (d *draft) impliedScalar() api.Kind {
	all := func(kind source.Kind) bool {
		return len(d.enum) > 0 && every(d.enum, func(n *source.Node) bool { return n.Kind == kind })
	}
	switch {
	case all(source.String), len(d.enum) == 0 && d.Pattern != "":
		return api.String
	case all(source.Bool):
		return api.Boolean
	case all(source.Number) && every(d.enum, func(n *source.Node) bool { return whole(n) != nil }):
		return api.Integer
	case all(source.Number):
		return api.Number
	}
	return api.Any
}

func (d *draft) fitEnum() {
	if !scalar(d.Kind) || len(d.enum) == 0 {
		return
	}
	seen := make(map[string]bool, len(d.enum))
	d.Enum = make([]json.RawMessage, 0, len(d.enum))
	for _, n := range d.enum {
		value := d.fit(n)
		if value == nil {
			d.defects().warnf(n, "this value is not of the schema's type, so the enum is ignored; correct it with a spec patch")
			d.Enum = nil
			return
		}
		if !seen[string(value)] {
			seen[string(value)], d.Enum = true, append(d.Enum, value)
		}
	}
}

func (d *draft) fitDefault() {
	if d.defaultValue == nil || d.defaultValue.Kind == source.Null {
		return
	}
	value := d.fit(d.defaultValue)
	if value == nil {
		d.defects().warnf(d.defaultValue, "this default is not of the schema's type, and is ignored; correct it with a spec patch")
	} else if len(d.Enum) == 0 || slices.ContainsFunc(d.Enum, func(allowed json.RawMessage) bool { return string(allowed) == string(value) }) {
		d.Default = value
	}
}

// fit returns a literal as a value of the schema's kind, or nil if it is none.
// Quotes that are missing or too many do not hide the meaning.
func (d *draft) fit(n *source.Node) json.RawMessage {
	if n == nil || n.Kind == source.Null {
		return nil
	}
	switch d.Kind {
	case api.String:
		if n.Kind != source.List && n.Kind != source.Map {
			return source.Quote(n.Text)
		}
	case api.Integer:
		return whole(n)
	case api.Number:
		if literal, ok := n.Number(); ok {
			return json.RawMessage(literal)
		}
	case api.Boolean:
		if value, ok := n.Bool(); ok {
			return strconv.AppendBool(nil, value)
		}
	default:
		if (d.Kind != api.Array || n.Kind == source.List) && (d.Kind != api.Object || n.Kind == source.Map) {
			return n.JSON()
		}
	}
	return nil
}

func whole(n *source.Node) json.RawMessage {
	literal, ok := n.Number()
	if strings.ContainsAny(literal, ".eE") {
		literal = decimal(n)
	}
	if !ok || literal == "" || strings.Contains(literal, ".") {
		return nil
	}
	return json.RawMessage(literal)
}
