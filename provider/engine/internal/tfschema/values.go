package tfschema

import (
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// FromTerraform converts a value that has the type of n.
func FromTerraform(n *tree.Node, source tftypes.Value) tree.Value {
	switch {
	case source.Type() == nil || source.IsNull():
		return tree.Value{}
	case !source.IsKnown():
		return tree.Unknown
	}
	if n.Wrapped() || n.IsBlock && n.Elem != nil {
		return fromBlocks(n, source)
	}
	return fromKnown(n, source)
}

// fromBlocks takes no blocks for null, since users have no other way to leave them out.
func fromBlocks(n *tree.Node, source tftypes.Value) tree.Value {
	var members []tftypes.Value
	_ = source.As(&members) // blocks are a list or a set
	switch {
	case len(members) == 0:
		return tree.NoBlocks
	case !n.Wrapped():
		return fromKnown(n, source)
	case !members[0].IsKnown():
		return tree.Unknown
	}
	object := fromKnown(n, members[0])
	if len(members) > 1 {
		object.Items = make([]tree.Value, len(members))
	}
	return object
}

func fromKnown(n *tree.Node, source tftypes.Value) tree.Value {
	// As fails only for a target of another type, and the schema rules that out.
	switch n.Type {
	case decl.Object, decl.Map:
		var members map[string]tftypes.Value
		_ = source.As(&members)
		fields := make(map[string]tree.Value, len(members))
		for _, child := range n.Children {
			fields[child.Name] = FromTerraform(child, members[child.Name])
		}
		if n.Type == decl.Map {
			for key, member := range members {
				fields[key] = FromTerraform(n.Elem, member)
			}
		}
		return tree.ObjectOf(fields)
	case decl.List, decl.Set:
		var members []tftypes.Value
		_ = source.As(&members)
		items := make([]tree.Value, len(members))
		for i, member := range members {
			items[i] = FromTerraform(n.Elem, member)
		}
		return tree.ListOf(items)
	case decl.Integer, decl.Number:
		number := new(big.Float)
		_ = source.As(&number)
		return tree.ScalarOf(jsonv.FormatNumber(number))
	case decl.Bool:
		var flag bool
		_ = source.As(&flag)
		return tree.ScalarOf(strconv.FormatBool(flag))
	}
	var text string
	_ = source.As(&text)
	return tree.ScalarOf(text)
}

func ToTerraform(n *tree.Node, v tree.Value, target tftypes.Type) tftypes.Value {
	switch {
	case v.IsNoBlocks() || v.Null() && n.IsBlock && n.Block != decl.SingleBlock:
		return tftypes.NewValue(target, []tftypes.Value{})
	case v.Null():
		return tftypes.NewValue(target, nil)
	case v.Unknown():
		return tftypes.NewValue(target, tftypes.UnknownValue)
	case n.Wrapped():
		return tftypes.NewValue(target, []tftypes.Value{toKnown(n, v, elementType(target))})
	}
	return toKnown(n, v, target)
}

func elementType(collection tftypes.Type) tftypes.Type {
	if set, isSet := collection.(tftypes.Set); isSet {
		return set.ElementType
	}
	return collection.(tftypes.List).ElementType
}

func toKnown(n *tree.Node, v tree.Value, target tftypes.Type) tftypes.Value {
	switch typed := target.(type) {
	case tftypes.Object:
		members := make(map[string]tftypes.Value, len(n.Children))
		for _, child := range n.Children {
			members[child.Name] = ToTerraform(child, v.Fields[child.Name], typed.AttributeTypes[child.Name])
		}
		return tftypes.NewValue(target, members)
	case tftypes.Map:
		members := make(map[string]tftypes.Value, len(v.Fields))
		for key, field := range v.Fields {
			members[key] = ToTerraform(n.Elem, field, typed.ElementType)
		}
		return tftypes.NewValue(target, members)
	case tftypes.List:
		return tftypes.NewValue(target, itemsToTerraform(n, v, typed.ElementType))
	case tftypes.Set:
		return tftypes.NewValue(target, itemsToTerraform(n, v, typed.ElementType))
	}
	switch n.Type {
	case decl.Integer, decl.Number:
		if number, ok := jsonv.ParseNumber(v.Text); ok {
			return tftypes.NewValue(target, number)
		}
		return tftypes.NewValue(target, nil)
	case decl.Bool:
		return tftypes.NewValue(target, v.IsTrue())
	}
	return tftypes.NewValue(target, v.Text)
}

func itemsToTerraform(n *tree.Node, v tree.Value, element tftypes.Type) []tftypes.Value {
	members := make([]tftypes.Value, len(v.Items))
	for i, item := range v.Items {
		members[i] = ToTerraform(n.Elem, item, element)
	}
	return members
}
