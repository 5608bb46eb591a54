package tfschema

import (
	"cmp"
	"context"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"weak"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Attributes builds the attributes of any kind of schema. The framework
// has one package for each, but their interfaces are the same.
func Attributes[A any](root *tree.Node) map[string]A {
	attributes := make(map[string]A, len(root.Children))
	for _, child := range root.Children {
		if !child.IsBlock {
			attributes[child.Name] = any(attribute(child)).(A)
		}
	}
	return attributes
}

func Blocks[B any](root *tree.Node) map[string]B {
	blocks := map[string]B{}
	for _, child := range root.Children {
		if child.IsBlock {
			blocks[child.Name] = any(block(child)).(B)
		}
	}
	return blocks
}

func block(n *tree.Node) schema.Block {
	object := cmp.Or(n.Elem, n)
	nested := schema.NestedBlockObject{Attributes: Attributes[schema.Attribute](object), Blocks: Blocks[schema.Block](object)}
	switch typeOf(n).(type) {
	case types.ListType:
		return schema.ListNestedBlock{MarkdownDescription: n.Docs(), DeprecationMessage: n.Deprecated, NestedObject: nested}
	case types.SetType:
		return schema.SetNestedBlock{MarkdownDescription: n.Docs(), DeprecationMessage: n.Deprecated, NestedObject: nested}
	}
	return schema.SingleNestedBlock{MarkdownDescription: n.Docs(), DeprecationMessage: n.Deprecated, Attributes: nested.Attributes, Blocks: nested.Blocks}
}

func attribute(n *tree.Node) schema.Attribute {
	required, optional, docs := n.Mode == decl.Required, n.ShownMode() == decl.Optional, n.Docs()
	if n.Elem != nil && n.Elem.Type == decl.Object && !n.Plain {
		return nestedAttribute(n, required, optional, docs)
	}
	sensitive := n.Hidden()
	switch typed := typeOf(n).(type) {
	case basetypes.NumberType:
		return schema.NumberAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
	case basetypes.BoolType:
		return schema.BoolAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
	case types.ObjectType:
		return schema.SingleNestedAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated, Attributes: Attributes[schema.Attribute](n),
			CustomType: typed}
	case types.ListType:
		return schema.ListAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: typed.ElemType}
	case types.SetType:
		return schema.SetAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: typed.ElemType}
	case types.MapType:
		return schema.MapAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: typed.ElemType}
	}
	return schema.StringAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: sensitive,
		WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
}

func nestedAttribute(n *tree.Node, required, optional bool, docs string) schema.Attribute {
	nested := schema.NestedAttributeObject{Attributes: Attributes[schema.Attribute](n.Elem),
		CustomType: typeOf(n.Elem).(types.ObjectType)}
	switch n.Type {
	case decl.Set:
		return schema.SetNestedAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: n.Sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
	case decl.Map:
		return schema.MapNestedAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: n.Sensitive,
			WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
	}
	return schema.ListNestedAttribute{Required: required, Optional: optional, Computed: n.ShownComputed(), Sensitive: n.Sensitive,
		WriteOnly: n.IsWriteOnly(), MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
}

var builtTypes sync.Map

// typeOf is built once. Left to itself, the framework rebuilds an object's
// type for every value inside it, which takes seconds on a large schema.
func typeOf(n *tree.Node) attr.Type {
	key := weak.Make(n)
	if built, found := builtTypes.Load(key); found {
		return built.(attr.Type)
	}
	built := buildType(n)
	builtTypes.Store(key, built)
	runtime.AddCleanup(n, func(key weak.Pointer[tree.Node]) { builtTypes.Delete(key) }, key)
	return built
}

func buildType(n *tree.Node) attr.Type {
	switch n.Type {
	case decl.Integer, decl.Number:
		return types.NumberType
	case decl.Bool:
		return types.BoolType
	case decl.List:
		return types.ListType{ElemType: typeOf(n.Elem)}
	case decl.Set:
		return types.SetType{ElemType: typeOf(n.Elem)}
	case decl.Map:
		return types.MapType{ElemType: typeOf(n.Elem)}
	case decl.Object:
		members := make(map[string]attr.Type, len(n.Children))
		for _, child := range n.Children {
			members[child.Name] = typeOf(child)
		}
		return wrapped(n, types.ObjectType{AttrTypes: members})
	}
	return types.StringType
}

func wrapped(n *tree.Node, object attr.Type) attr.Type {
	switch {
	case !n.Wrapped():
		return object
	case n.Block == decl.SetBlock:
		return types.SetType{ElemType: object}
	}
	return types.ListType{ElemType: object}
}

// Path leads as far toward a place as names and list indexes go.
func Path(n *tree.Node, at tree.Place) path.Path {
	result := path.Empty()
	for part := range strings.SplitSeq(string(at), ".") {
		name, index, indexed := strings.Cut(part, "[")
		n = n.Child(name)
		if n == nil {
			break
		}
		result = result.AtName(name)
		if n.Wrapped() && n.Block == decl.SetBlock {
			break
		}
		if n.Wrapped() {
			result = result.AtListIndex(0)
		}
		if indexed {
			position, err := strconv.Atoi(strings.TrimSuffix(index, "]"))
			if err != nil || n.Type != decl.List {
				break
			}
			result, n = result.AtListIndex(position), n.Elem
		}
	}
	return result
}

// Type is the Terraform type of a node's values.
func Type(ctx context.Context, n *tree.Node) tftypes.Type { return typeOf(n).TerraformType(ctx) }
