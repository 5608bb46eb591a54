package tfschema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Block is the schema of an object's attributes and blocks.
func Block(object *tree.Node, docs, deprecated string) *tfprotov6.SchemaBlock {
	block := &tfprotov6.SchemaBlock{Attributes: attributes(object), Description: docs, DescriptionKind: kindOf(docs), Deprecated: deprecated != "", DeprecationMessage: deprecated}
	for _, n := range object.Children {
		if n.IsBlock {
			nested := &tfprotov6.SchemaNestedBlock{TypeName: n.Name, Block: Block(cmp.Or(n.Elem, n), n.Docs(), n.Deprecated), Nesting: tfprotov6.SchemaNestedBlockNestingModeSingle}
			if IsSet(n) {
				nested.Nesting = tfprotov6.SchemaNestedBlockNestingModeSet
			} else if repeats(n) {
				nested.Nesting = tfprotov6.SchemaNestedBlockNestingModeList
			}
			block.BlockTypes = append(block.BlockTypes, nested)
		}
	}
	return block
}

func kindOf(docs string) tfprotov6.StringKind {
	if docs == "" {
		return tfprotov6.StringKindPlain
	}
	return tfprotov6.StringKindMarkdown
}

var nestings = map[decl.Type]tfprotov6.SchemaObjectNestingMode{
	decl.Object: tfprotov6.SchemaObjectNestingModeSingle, decl.List: tfprotov6.SchemaObjectNestingModeList,
	decl.Set: tfprotov6.SchemaObjectNestingModeSet, decl.Map: tfprotov6.SchemaObjectNestingModeMap,
}

func attributes(object *tree.Node) []*tfprotov6.SchemaAttribute {
	all := make([]*tfprotov6.SchemaAttribute, 0, len(object.Children))
	for _, n := range object.Children {
		if n.IsBlock {
			continue
		}
		docs := n.Docs()
		a := &tfprotov6.SchemaAttribute{
			Name: n.Name, Required: n.Mode == decl.Required, Optional: n.ShownMode() == decl.Optional, Computed: n.ShownComputed(),
			Sensitive: n.Hidden(), WriteOnly: IsWriteOnly(n),
			Description: docs, DescriptionKind: kindOf(docs), Deprecated: n.Deprecated != "", DeprecationMessage: n.Deprecated,
		}
		if HasAttributes(n) {
			a.NestedType = &tfprotov6.SchemaObject{Nesting: nestings[n.Type], Attributes: attributes(cmp.Or(n.Elem, n))}
		} else {
			a.Type = typeOf(n)
		}
		all = append(all, a)
	}
	return all
}

// HasAttributes reports a value whose members have a schema. To Terraform, those of any other have only a type.
func HasAttributes(n *tree.Node) bool {
	return n.IsBlock || n.Type == decl.Object && !n.Wrapped() || n.Elem != nil && n.Elem.Type == decl.Object && !n.Plain
}

// IsWriteOnly leaves out what Terraform does not allow to be so.
func IsWriteOnly(n *tree.Node) bool { return n.IsWriteOnly() && !n.IsBlock && !IsSet(n) }

func IsSet(n *tree.Node) bool { return n.Type == decl.Set || n.Wrapped() && n.Block == decl.SetBlock }

// repeats reports a list or a set of blocks, which is empty where another value would be null.
func repeats(n *tree.Node) bool { return n.IsBlock && n.Block != decl.SingleBlock }

// elementOf is the member of what Terraform has as a list or a set.
func elementOf(n *tree.Node) *tree.Node {
	if n.Wrapped() {
		return &tree.Node{Attribute: decl.Attribute{Type: decl.Object}, Children: n.Children}
	}
	return n.Elem
}

// These are converted to the interface once, and not for each attribute.
var numberType, boolType, stringType tftypes.Type = tftypes.Number, tftypes.Bool, tftypes.String

func typeOf(n *tree.Node) tftypes.Type {
	switch n.Type {
	case decl.Integer, decl.Number:
		return numberType
	case decl.Bool:
		return boolType
	case decl.List:
		return tftypes.List{ElementType: typeOf(n.Elem)}
	case decl.Set:
		return tftypes.Set{ElementType: typeOf(n.Elem)}
	case decl.Map:
		return tftypes.Map{ElementType: typeOf(n.Elem)}
	case decl.Object:
		return objectType(n)
	}
	return stringType
}

func objectType(n *tree.Node) tftypes.Type {
	object := tftypes.Object{AttributeTypes: make(map[string]tftypes.Type, len(n.Children))}
	for _, child := range n.Children {
		object.AttributeTypes[child.Name] = typeOf(child)
	}
	switch {
	case IsSet(n):
		return tftypes.Set{ElementType: object}
	case n.Wrapped():
		return tftypes.List{ElementType: object}
	}
	return object
}

// Path leads as far toward a place as names and list indexes go. The key of a map, or the element of a set, may be a secret.
func Path(n *tree.Node, at tree.Place) *tftypes.AttributePath {
	var result *tftypes.AttributePath
	for part := range strings.SplitSeq(string(at), ".") {
		name, index, indexed := strings.Cut(part, "[")
		n = n.Child(name)
		if n == nil {
			break
		}
		result = result.WithAttributeName(name)
		if IsSet(n) {
			break
		}
		if n.Wrapped() {
			result = result.WithElementKeyInt(0)
		}
		if indexed {
			position, err := strconv.Atoi(strings.TrimSuffix(index, "]"))
			if err != nil || n.Type != decl.List {
				break
			}
			result, n = result.WithElementKeyInt(position), n.Elem
		}
	}
	return result
}

// EachAttribute replaces each attribute and block of an object with what change gives, from the top down.
func EachAttribute(root *tree.Node, object tree.Value, change func(*tree.Node, tree.Value, tree.Place) tree.Value) tree.Value {
	isAttribute := map[*tree.Node]bool{}
	var note func(*tree.Node)
	note = func(object *tree.Node) {
		for _, n := range object.Children {
			if isAttribute[n] = true; HasAttributes(n) {
				note(cmp.Or(n.Elem, n))
			}
		}
	}
	note(root)
	return tree.Rewrite(root, object, "", func(n *tree.Node, v tree.Value, at tree.Place) tree.Value {
		if isAttribute[n] {
			return change(n, v, at)
		}
		return v
	})
}
