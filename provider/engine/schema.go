package engine

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// frameworkAttributes builds the attributes of any kind of schema. The framework
// has one package for each, but their interfaces are the same.
func frameworkAttributes[A any](root *node) map[string]A {
	attributes := make(map[string]A, len(root.children))
	for _, child := range root.children {
		if !child.block {
			attributes[child.Name] = any(frameworkAttribute(child)).(A)
		}
	}
	return attributes
}

func frameworkBlocks[B any](root *node) map[string]B {
	blocks := map[string]B{}
	for _, child := range root.children {
		if child.block {
			blocks[child.Name] = any(schema.SingleNestedBlock{
				MarkdownDescription: child.docs(),
				Attributes:          frameworkAttributes[schema.Attribute](child),
			}).(B)
		}
	}
	return blocks
}

func frameworkAttribute(n *node) schema.Attribute {
	required, optional, docs := n.Mode == Required, n.Mode == Optional, n.docs()
	if n.element != nil && n.element.Type == Object {
		return nestedAttribute(n, required, optional, docs)
	}
	sensitive := n.hidden()
	switch n.Type {
	case Integer, Number:
		return schema.NumberAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			WriteOnly: n.writeOnly, MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
	case Bool:
		return schema.BoolAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			WriteOnly: n.writeOnly, MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
	case Object:
		return schema.SingleNestedAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, Attributes: frameworkAttributes[schema.Attribute](n),
			CustomType: n.frameworkType().(types.ObjectType)}
	case List:
		return schema.ListAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			WriteOnly: n.writeOnly, MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: n.element.frameworkType()}
	case Set:
		return schema.SetAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: n.element.frameworkType()}
	case Map:
		return schema.MapAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
			WriteOnly: n.writeOnly, MarkdownDescription: docs, DeprecationMessage: n.Deprecated, ElementType: n.element.frameworkType()}
	}
	return schema.StringAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: sensitive,
		WriteOnly: n.writeOnly, MarkdownDescription: docs, DeprecationMessage: n.Deprecated}
}

// hidden is Sensitive, widened to collections whose members have no attributes to carry the flag.
func (n *node) hidden() bool {
	return n.Sensitive || n.element != nil && n.element.Type != Object && n.has(func(c *node) bool { return c.Sensitive })
}

func nestedAttribute(n *node, required, optional bool, docs string) schema.Attribute {
	nested := schema.NestedAttributeObject{Attributes: frameworkAttributes[schema.Attribute](n.element),
		CustomType: n.element.frameworkType().(types.ObjectType)}
	switch n.Type {
	case Set:
		return schema.SetNestedAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: n.Sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
	case Map:
		return schema.MapNestedAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: n.Sensitive,
			MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
	}
	return schema.ListNestedAttribute{Required: required, Optional: optional, Computed: n.computed, Sensitive: n.Sensitive,
		MarkdownDescription: docs, DeprecationMessage: n.Deprecated, NestedObject: nested}
}

// frameworkType is built once. Left to itself, the framework rebuilds an object's
// type for every value inside it, which takes seconds on a large schema.
func (n *node) frameworkType() attr.Type {
	n.typeOnce.Do(func() { n.builtType = buildType(n) })
	return n.builtType
}

func buildType(n *node) attr.Type {
	switch n.Type {
	case Integer, Number:
		return types.NumberType
	case Bool:
		return types.BoolType
	case List:
		return types.ListType{ElemType: n.element.frameworkType()}
	case Set:
		return types.SetType{ElemType: n.element.frameworkType()}
	case Map:
		return types.MapType{ElemType: n.element.frameworkType()}
	case Object:
		members := make(map[string]attr.Type, len(n.children))
		for _, child := range n.children {
			members[child.Name] = child.frameworkType()
		}
		return types.ObjectType{AttrTypes: members}
	}
	return types.StringType
}
