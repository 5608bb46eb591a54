package sample

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Substitute gives an expression to write in place of the value at an attribute
// path, such as a reference to another resource, or else nil.
type Substitute func(path string, a *description.Attribute) hclwrite.Tokens

// Write puts a configuration from Arguments into the body of an HCL block: plain
// values first, then nested ones, each in the schema's order. substitute may be nil.
func Write(body *hclwrite.Body, attributes description.Attributes, config cty.Value, substitute Substitute) {
	if substitute == nil {
		substitute = func(string, *description.Attribute) hclwrite.Tokens { return nil }
	}
	writeBody(body, attributes, "", config, substitute)
}

func writeBody(body *hclwrite.Body, attributes description.Attributes, path string, config cty.Value, substitute Substitute) {
	for i, m := range members(attributes, path, config, substitute) {
		if i > 0 && m.nested() {
			body.AppendNewline()
		}
		if m.Block {
			for _, object := range blocksIn(m.Attribute, config.GetAttr(m.Name)) {
				writeBody(body.AppendNewBlock(m.Name, nil).Body(), m.Innermost().Attributes, join(path, m.Name), object, substitute)
			}
		} else {
			body.SetAttributeRaw(m.Name, m.tokens)
		}
	}
}

// blocksIn has an object for each block that a value is written as.
func blocksIn(a *description.Attribute, value cty.Value) []cty.Value {
	switch {
	case value.IsNull():
		return nil
	case a.Element != nil:
		return value.AsValueSlice()
	}
	return []cty.Value{value}
}

type member struct {
	*description.Attribute
	tokens hclwrite.Tokens
}

func (m member) nested() bool { return hasLines(m.tokens) }

func hasLines(tokens hclwrite.Tokens) bool {
	return slices.ContainsFunc(tokens, func(t *hclwrite.Token) bool { return t.Type == hclsyntax.TokenNewline })
}

func members(attributes description.Attributes, path string, object cty.Value, substitute Substitute) []member {
	var plain, nested []member
	for _, a := range attributes {
		if !object.Type().HasAttribute(a.Name) {
			continue
		}
		if m := (member{a, expression(a, join(path, a.Name), object.GetAttr(a.Name), substitute)}); m.nested() {
			nested = append(nested, m)
		} else {
			plain = append(plain, m)
		}
	}
	return append(plain, nested...)
}

func expression(a *description.Attribute, path string, value cty.Value, substitute Substitute) hclwrite.Tokens {
	// Elements share their collection's path, and have no name.
	if a.Name != "" {
		if tokens := substitute(path, a); tokens != nil {
			return tokens
		}
	}
	switch {
	case value.IsNull():
		return literal(value)
	case a.Type == description.Object:
		var pairs []hclwrite.ObjectAttrTokens
		for _, m := range members(a.Attributes, path, value, substitute) {
			pairs = append(pairs, hclwrite.ObjectAttrTokens{Name: key(m.Name), Value: m.tokens})
		}
		return hclwrite.TokensForObject(pairs)
	case a.Type == description.JSON:
		var decoded ctyjson.SimpleJSONValue
		if decoded.UnmarshalJSON([]byte(value.AsString())) == nil {
			return hclwrite.TokensForFunctionCall("jsonencode", literal(decoded.Value))
		}
	case a.Element != nil:
		if a.Element.Element != nil {
			value = withNulls(a, value)
		}
		return collection(value, func(element cty.Value) hclwrite.Tokens { return expression(a.Element, path, element, substitute) })
	}
	return literal(value)
}

func literal(value cty.Value) hclwrite.Tokens {
	if value.IsNull() || !value.CanIterateElements() {
		return hclwrite.TokensForValue(value)
	}
	return collection(value, literal)
}

func collection(value cty.Value, element func(cty.Value) hclwrite.Tokens) hclwrite.Tokens {
	if value.Type().IsObjectType() || value.Type().IsMapType() {
		entries := value.AsValueMap()
		var pairs []hclwrite.ObjectAttrTokens
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			pairs = append(pairs, hclwrite.ObjectAttrTokens{Name: key(name), Value: element(entries[name])})
		}
		return hclwrite.TokensForObject(pairs)
	}
	var elements []hclwrite.Tokens
	for _, v := range value.AsValueSlice() {
		elements = append(elements, element(v))
	}
	if len(elements) < 2 || !hasLines(elements[0]) {
		return hclwrite.TokensForTuple(elements)
	}
	// Several objects each start a line, since the formatter indents "}, {" oddly.
	token := func(kind hclsyntax.TokenType, text string) *hclwrite.Token {
		return &hclwrite.Token{Type: kind, Bytes: []byte(text)}
	}
	tokens := hclwrite.Tokens{token(hclsyntax.TokenOBrack, "["), token(hclsyntax.TokenNewline, "\n")}
	for _, one := range elements {
		tokens = append(append(tokens, one...), token(hclsyntax.TokenComma, ","), token(hclsyntax.TokenNewline, "\n"))
	}
	return append(tokens, token(hclsyntax.TokenCBrack, "]"))
}

// key quotes what HCL would not take for the name of an object's member. A
// leading "for" would start a for expression.
func key(name string) hclwrite.Tokens {
	if hclsyntax.ValidIdentifier(name) && !slices.Contains([]string{"for", "null", "true", "false"}, name) {
		return hclwrite.TokensForIdentifier(name)
	}
	return hclwrite.TokensForValue(cty.StringVal(name))
}

// withNulls completes the objects in a collection of collections, where Terraform wants every attribute.
func withNulls(a *description.Attribute, value cty.Value) cty.Value {
	switch {
	case value.IsNull() || a.Element == nil && a.Type != description.Object:
		return value
	case value.Type().IsTupleType():
		items := value.AsValueSlice()
		for i, item := range items {
			items[i] = withNulls(a.Element, item)
		}
		return cty.TupleVal(items)
	}
	members := map[string]cty.Value{}
	for name, member := range value.AsValueMap() {
		members[name] = withNulls(cmp.Or(a.Element, a.Attributes.Find(name)), member)
	}
	for _, child := range a.Attributes {
		if _, given := members[child.Name]; !given {
			members[child.Name] = cty.NullVal(cty.String)
		}
	}
	return cty.ObjectVal(members)
}
