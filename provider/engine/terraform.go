package engine

import (
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// fromTerraform converts a value that has the type of n.
func fromTerraform(n *node, source tftypes.Value) value {
	switch {
	case source.Type() == nil || source.IsNull():
		return value{}
	case !source.IsKnown():
		return unknown
	}
	// As fails only for a target of another type, and the schema rules that out.
	switch n.Type {
	case Object, Map:
		var members map[string]tftypes.Value
		_ = source.As(&members)
		fields := make(map[string]value, len(members))
		for _, child := range n.children {
			fields[child.Name] = fromTerraform(child, members[child.Name])
		}
		if n.Type == Map {
			for key, member := range members {
				fields[key] = fromTerraform(n.element, member)
			}
		}
		return object(fields)
	case List, Set:
		var members []tftypes.Value
		_ = source.As(&members)
		items := make([]value, len(members))
		for i, member := range members {
			items[i] = fromTerraform(n.element, member)
		}
		return sequence(items)
	case Integer, Number:
		number := new(big.Float)
		_ = source.As(&number)
		return scalar(formatNumber(number))
	case Bool:
		var flag bool
		_ = source.As(&flag)
		return scalar(strconv.FormatBool(flag))
	}
	var text string
	_ = source.As(&text)
	return scalar(text)
}

func toTerraform(n *node, v value, target tftypes.Type) tftypes.Value {
	switch {
	case v.null():
		return tftypes.NewValue(target, nil)
	case v.unknown():
		return tftypes.NewValue(target, tftypes.UnknownValue)
	}
	switch typed := target.(type) {
	case tftypes.Object:
		members := make(map[string]tftypes.Value, len(n.children))
		for _, child := range n.children {
			members[child.Name] = toTerraform(child, v.fields[child.Name], typed.AttributeTypes[child.Name])
		}
		return tftypes.NewValue(target, members)
	case tftypes.Map:
		members := make(map[string]tftypes.Value, len(v.fields))
		for key, field := range v.fields {
			members[key] = toTerraform(n.element, field, typed.ElementType)
		}
		return tftypes.NewValue(target, members)
	case tftypes.List:
		return tftypes.NewValue(target, itemsToTerraform(n, v, typed.ElementType))
	case tftypes.Set:
		return tftypes.NewValue(target, itemsToTerraform(n, v, typed.ElementType))
	}
	switch n.Type {
	case Integer, Number:
		if number, ok := parseNumber(v.text); ok {
			return tftypes.NewValue(target, number)
		}
		return tftypes.NewValue(target, nil)
	case Bool:
		return tftypes.NewValue(target, v.isTrue())
	}
	return tftypes.NewValue(target, v.text)
}

func itemsToTerraform(n *node, v value, element tftypes.Type) []tftypes.Value {
	members := make([]tftypes.Value, len(v.items))
	for i, item := range v.items {
		members[i] = toTerraform(n.element, item, element)
	}
	return members
}
