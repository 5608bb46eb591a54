// Package jsonform converts between Terraform's values and plain JSON.
package jsonform

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Form says how to write what JSON leaves open.
type Form struct {
	// Unknown stands for a value that is known only after apply.
	Unknown any
	// Number gives a json.Number or a float64.
	Number func(*big.Float) any
}

// Value gives a loose configuration for the type t, and panics if v has another shape.
// An object in the place of a string is encoded as by jsonencode.
func (f Form) Value(t cty.Type, v any) cty.Value {
	switch v {
	case nil:
		return cty.NullVal(t)
	case f.Unknown:
		return cty.UnknownVal(t)
	}
	switch v := v.(type) {
	case map[string]any:
		return f.named(t, v)
	case []any:
		listed := make([]cty.Value, len(v))
		for i, element := range v {
			listed[i] = f.Value(t.ElementType(), element)
		}
		return cty.TupleVal(listed)
	case string:
		return cty.StringVal(v)
	case bool:
		return cty.BoolVal(v)
	}
	return cty.MustParseNumberVal(fmt.Sprint(v))
}

func (f Form) named(t cty.Type, members map[string]any) cty.Value {
	if t == cty.String {
		return cty.StringVal(text(members))
	}
	named := map[string]cty.Value{}
	for name, member := range members {
		if t.IsMapType() {
			named[name] = f.Value(t.ElementType(), member)
		} else {
			named[name] = f.Value(t.AttributeType(name), member)
		}
	}
	return cty.ObjectVal(named)
}

// JSON leaves out null attributes, and sorts sets.
func (f Form) JSON(v cty.Value) any {
	switch t := v.Type(); {
	case !v.IsKnown():
		return f.Unknown
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		return f.Number(v.AsBigFloat())
	case t.IsObjectType(), t.IsMapType():
		members := map[string]any{}
		for name, member := range v.AsValueMap() {
			if !member.IsNull() || t.IsMapType() {
				members[name] = f.JSON(member)
			}
		}
		return members
	}
	list := []any{}
	for _, element := range v.Elements() {
		list = append(list, f.JSON(element))
	}
	if v.Type().IsSetType() {
		slices.SortStableFunc(list, func(a, b any) int { return strings.Compare(text(a), text(b)) })
	}
	return list
}

func text(v any) string {
	encoded, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
