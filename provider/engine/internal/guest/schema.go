package guest

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// attributes serves resources and data sources. The framework has a package for each, but their interfaces are the same.
func attributes[A any](all []*tfprotov6.SchemaAttribute) map[string]A {
	converted := make(map[string]A, len(all))
	for _, a := range all {
		converted[a.Name] = any(attribute(a)).(A)
	}
	return converted
}

func blocks[B any](all []*tfprotov6.SchemaNestedBlock) map[string]B {
	converted := make(map[string]B, len(all))
	for _, b := range all {
		converted[b.TypeName] = any(block(b.Block, b.Nesting)).(B)
	}
	return converted
}

func block(b *tfprotov6.SchemaBlock, nesting tfprotov6.SchemaNestedBlockNestingMode) schema.Block {
	nested := schema.NestedBlockObject{Attributes: attributes[schema.Attribute](b.Attributes), Blocks: blocks[schema.Block](b.BlockTypes)}
	switch nesting {
	case tfprotov6.SchemaNestedBlockNestingModeList:
		return schema.ListNestedBlock{MarkdownDescription: b.Description, DeprecationMessage: b.DeprecationMessage, NestedObject: nested}
	case tfprotov6.SchemaNestedBlockNestingModeSet:
		return schema.SetNestedBlock{MarkdownDescription: b.Description, DeprecationMessage: b.DeprecationMessage, NestedObject: nested}
	}
	return schema.SingleNestedBlock{MarkdownDescription: b.Description, DeprecationMessage: b.DeprecationMessage, Attributes: nested.Attributes, Blocks: nested.Blocks}
}

func attribute(a *tfprotov6.SchemaAttribute) schema.Attribute {
	if a.NestedType != nil {
		return nestedAttribute(a)
	}
	switch typed := typeOf(a.Type).(type) {
	case basetypes.NumberType:
		return schema.NumberAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage}
	case basetypes.BoolType:
		return schema.BoolAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage}
	case types.ListType:
		return schema.ListAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, ElementType: typed.ElemType}
	case types.SetType:
		return schema.SetAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, ElementType: typed.ElemType}
	case types.MapType:
		return schema.MapAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, ElementType: typed.ElemType}
	}
	return schema.StringAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
		WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage}
}

// nestedAttribute gives each object its type. Left to itself, the framework rebuilds that for every value inside, which takes seconds on a large schema.
func nestedAttribute(a *tfprotov6.SchemaAttribute) schema.Attribute {
	members := attributes[schema.Attribute](a.NestedType.Attributes)
	object := types.ObjectType{AttrTypes: make(map[string]attr.Type, len(members))}
	for name, member := range members {
		object.AttrTypes[name] = member.GetType()
	}
	nested := schema.NestedAttributeObject{Attributes: members, CustomType: object}
	switch a.NestedType.Nesting {
	case tfprotov6.SchemaObjectNestingModeList:
		return schema.ListNestedAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, NestedObject: nested}
	case tfprotov6.SchemaObjectNestingModeSet:
		return schema.SetNestedAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, NestedObject: nested}
	case tfprotov6.SchemaObjectNestingModeMap:
		return schema.MapNestedAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
			WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, NestedObject: nested}
	}
	return schema.SingleNestedAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive,
		WriteOnly: a.WriteOnly, MarkdownDescription: a.Description, DeprecationMessage: a.DeprecationMessage, Attributes: members, CustomType: object}
}

func typeOf(t tftypes.Type) attr.Type {
	switch typed := t.(type) {
	case tftypes.List:
		return types.ListType{ElemType: typeOf(typed.ElementType)}
	case tftypes.Set:
		return types.SetType{ElemType: typeOf(typed.ElementType)}
	case tftypes.Map:
		return types.MapType{ElemType: typeOf(typed.ElementType)}
	case tftypes.Object:
		members := make(map[string]attr.Type, len(typed.AttributeTypes))
		for name, member := range typed.AttributeTypes {
			members[name] = typeOf(member)
		}
		return types.ObjectType{AttrTypes: members}
	}
	switch {
	case t.Is(tftypes.Number):
		return types.NumberType
	case t.Is(tftypes.Bool):
		return types.BoolType
	}
	return types.StringType
}
