package registry

import (
	"cmp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// terraformSchema is what terraform providers schema -json would print, under the short name by
// which tfplugindocs looks for the provider. It leaves out the blocks whose pages are done.
func terraformSchema(p *description.Provider, done map[*description.Block]bool) *tfjson.ProviderSchemas {
	schema := &tfjson.ProviderSchema{ConfigSchema: &tfjson.Schema{Block: schemaBlock(&p.Block)}}
	for k, b := range blocksOf(p) {
		if !done[b] {
			k.add(schema, p.TypeName(b), schemaBlock(b))
		}
	}
	return &tfjson.ProviderSchemas{FormatVersion: "1.0", Schemas: map[string]*tfjson.ProviderSchema{p.Name: schema}}
}

func schemaBlock(b *description.Block) *tfjson.SchemaBlock {
	block := &tfjson.SchemaBlock{Description: markdown(b.Description), DescriptionKind: tfjson.SchemaDescriptionKindMarkdown,
		Deprecated: b.Deprecated != "", Attributes: schemaAttributes(b.Attributes), NestedBlocks: map[string]*tfjson.SchemaBlockType{}}
	// tfplugindocs lists an id without a description as read-only, whatever its mode.
	if id := block.Attributes["id"]; id != nil && id.Description == "" {
		id.Description = "The id of the object."
	}
	for _, a := range b.Attributes {
		// An attribute that takes block syntax is shown as a block too, since its type would have no descriptions.
		if a.Block {
			delete(block.Attributes, a.Name)
			block.NestedBlocks[a.Name] = nestedBlock(a)
		}
	}
	return block
}

func nestedBlock(a *description.Attribute) *tfjson.SchemaBlockType {
	nested := &tfjson.SchemaBlockType{NestingMode: nestingOf(a),
		Block: schemaBlock(&description.Block{Description: a.Description + " " + emptyNote(a), Deprecated: a.Deprecated, Attributes: a.Innermost().Attributes})}
	if a.Wrapper != "" {
		nested.MaxItems = 1
	}
	if a.Mode == description.Required {
		nested.MinItems = 1
	}
	return nested
}

func nestingOf(a *description.Attribute) tfjson.SchemaNestingMode {
	if a.Element != nil {
		return tfjson.SchemaNestingMode(a.Type)
	}
	return cmp.Or(tfjson.SchemaNestingMode(a.Wrapper), tfjson.SchemaNestingModeSingle)
}

func schemaAttributes(attributes description.Attributes) map[string]*tfjson.SchemaAttribute {
	all := make(map[string]*tfjson.SchemaAttribute, len(attributes))
	for _, a := range attributes {
		attribute := &tfjson.SchemaAttribute{
			Description: listItem(strings.TrimSpace(a.Description+" "+emptyNote(a)) + " " + a.Deprecated), DescriptionKind: tfjson.SchemaDescriptionKindMarkdown, Deprecated: a.Deprecated != "",
			Required: a.Mode == description.Required, Optional: a.Mode == description.Optional, Computed: a.Mode == description.Computed || a.Filled,
			Sensitive: a.Sensitive, WriteOnly: a.WriteOnly,
		}
		switch {
		case a.Type == description.Object:
			attribute.AttributeNestedType = &tfjson.SchemaNestedAttributeType{NestingMode: nestingOf(a), Attributes: schemaAttributes(a.Attributes)}
		case a.Element != nil && a.Element.Type == description.Object:
			attribute.AttributeNestedType = &tfjson.SchemaNestedAttributeType{NestingMode: tfjson.SchemaNestingMode(a.Type), Attributes: schemaAttributes(a.Element.Attributes)}
		default:
			attribute.AttributeType = valueType(a)
		}
		all[a.Name] = attribute
	}
	return all
}

// emptyNote stands in for the section of an object without members.
func emptyNote(a *description.Attribute) string {
	switch inner := a.Innermost(); {
	case inner.Type != description.Object || len(inner.Attributes) > 0:
		return ""
	case !a.Settable():
		return "It has no attributes."
	case a.Element != nil:
		return "Its elements have no arguments; write each as `{}`."
	}
	return "It has no arguments; write `{}`."
}

func valueType(a *description.Attribute) cty.Type {
	switch a.Type {
	case description.Integer, description.Number:
		return cty.Number
	case description.Bool:
		return cty.Bool
	case description.List:
		return cty.List(valueType(a.Element))
	case description.Set:
		return cty.Set(valueType(a.Element))
	case description.Map:
		return cty.Map(valueType(a.Element))
	case description.Object:
		members := map[string]cty.Type{}
		for _, member := range a.Attributes {
			members[member.Name] = valueType(member)
		}
		return cty.Object(members)
	}
	return cty.String
}
