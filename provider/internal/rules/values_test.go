package rules

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type object = map[string]any

// unknown stands for a value that is known only after apply.
const unknown = "?"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// parse gives nil for an empty text.
func parse(text string) (v any) {
	if text == "" {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&v)
	return must(v, err)
}

func show(v any) string { return string(must(json.Marshal(v))) }

func members(v any) object {
	m, _ := v.(object)
	return m
}

func elements(v any) []any {
	list, _ := v.([]any)
	return list
}

// mergePatch follows RFC 7386, in place.
func mergePatch(target, patch object) object {
	if target == nil {
		target = object{}
	}
	for key, change := range patch {
		switch change := change.(type) {
		case nil:
			delete(target, key)
		case object:
			target[key] = mergePatch(members(target[key]), change)
		default:
			target[key] = change
		}
	}
	return target
}

// keepsKnown is Terraform's demand on the result of an apply.
func keepsKnown(planned, actual any) bool {
	switch planned := planned.(type) {
	case object:
		for key := range mergePatch(mergePatch(nil, planned), members(actual)) {
			if !keepsKnown(planned[key], members(actual)[key]) {
				return false
			}
		}
		return actual != nil
	case []any:
		return slices.EqualFunc(planned, elements(actual), keepsKnown)
	}
	return planned == unknown || show(planned) == show(actual)
}

func encode(schema *tfprotov6.Schema, v any) *tfprotov6.DynamicValue {
	return new(must(tfprotov6.NewDynamicValue(schema.ValueType(), toTerraform(schema.ValueType(), v))))
}

func toTerraform(t tftypes.Type, v any) tftypes.Value {
	switch v {
	case nil:
		return tftypes.NewValue(t, nil)
	case unknown:
		return tftypes.NewValue(t, tftypes.UnknownValue)
	}
	named := map[string]tftypes.Value{}
	switch t := t.(type) {
	case tftypes.Object:
		for name := range members(v) {
			if t.AttributeTypes[name] == nil {
				panic("the schema has no attribute " + name)
			}
		}
		for name, memberType := range t.AttributeTypes {
			named[name] = toTerraform(memberType, members(v)[name])
		}
		return tftypes.NewValue(t, named)
	case tftypes.Map:
		for key, member := range members(v) {
			named[key] = toTerraform(t.ElementType, member)
		}
		return tftypes.NewValue(t, named)
	case tftypes.List:
		return listToTerraform(t, t.ElementType, v)
	case tftypes.Set:
		return listToTerraform(t, t.ElementType, v)
	}
	return scalarToTerraform(t, v)
}

func listToTerraform(t, elementType tftypes.Type, v any) tftypes.Value {
	list := []tftypes.Value{}
	for _, element := range elements(v) {
		list = append(list, toTerraform(elementType, element))
	}
	return tftypes.NewValue(t, list)
}

func scalarToTerraform(t tftypes.Type, v any) tftypes.Value {
	switch v := v.(type) {
	case json.Number:
		number, _, err := big.ParseFloat(string(v), 10, 512, big.ToNearestEven)
		return tftypes.NewValue(t, must(number, err))
	case object:
		return tftypes.NewValue(t, show(v)) // as jsonencode() would
	}
	return tftypes.NewValue(t, v)
}

func as[T any](v tftypes.Value) (result T) {
	err := v.As(&result)
	return must(result, err)
}

// fromTerraform leaves out null attributes.
func fromTerraform(v tftypes.Value) any {
	switch t := v.Type(); {
	case !v.IsKnown():
		return unknown
	case v.IsNull():
		return nil
	case t.Is(tftypes.String):
		return as[string](v)
	case t.Is(tftypes.Bool):
		return as[bool](v)
	case t.Is(tftypes.Number):
		return json.Number(new(as[big.Float](v)).Text('f', -1))
	case t.Is(tftypes.Object{}), t.Is(tftypes.Map{}):
		result := object{}
		for name, member := range as[map[string]tftypes.Value](v) {
			if !member.IsNull() {
				result[name] = fromTerraform(member)
			}
		}
		return result
	}
	list := []any{}
	for _, element := range as[[]tftypes.Value](v) {
		list = append(list, fromTerraform(element))
	}
	return list
}
