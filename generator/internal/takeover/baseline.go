// Package takeover fits a mapping to a provider that users have already. That provider's
// schema becomes the baseline, the snapshot with which diff and generate compare.
package takeover

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Baseline reads what terraform providers schema -json printed. name is the provider's in the
// mapping, and address picks one of several. It takes over none of the descriptions.
func Baseline(text []byte, name, address string) (*snapshot.Snapshot, error) {
	var all tfjson.ProviderSchemas
	if err := json.Unmarshal(text, &all); err != nil {
		return nil, fmt.Errorf("this is not what terraform providers schema -json prints: %w", err)
	}
	address, err := choose(all.Schemas, name, address)
	if err != nil {
		return nil, err
	}
	r := reader{prefix: name + "_"}
	schema := cmp.Or(all.Schemas[address], &tfjson.ProviderSchema{})
	p := &description.Provider{Block: *r.block(r.prefix+name, schema.ConfigSchema), Address: address}
	s := &snapshot.Snapshot{Inherited: true, Provider: p, Upgrades: map[string][]snapshot.Upgrade{}, Functions: slices.Sorted(maps.Keys(schema.Functions))}
	for _, typeName := range slices.Sorted(maps.Keys(schema.ResourceSchemas)) {
		resource := r.resource(typeName, schema)
		p.Resources = append(p.Resources, resource)
		s.Reach(resource.Name, resource.Version)
	}
	p.DataSources, p.EphemeralResources = r.blocks(schema.DataSourceSchemas), r.blocks(schema.EphemeralResourceSchemas)
	for _, typeName := range slices.Sorted(maps.Keys(schema.ActionSchemas)) {
		p.Actions = append(p.Actions, r.block(typeName, &tfjson.Schema{Block: cmp.Or(schema.ActionSchemas[typeName], &tfjson.ActionSchema{}).Block}))
	}
	return s, r.problem
}

func choose(schemas map[string]*tfjson.ProviderSchema, name, wanted string) (string, error) {
	all := slices.Sorted(maps.Keys(schemas))
	matching := slices.DeleteFunc(slices.Clone(all), func(address string) bool {
		return !strings.HasSuffix("/"+address, "/"+cmp.Or(wanted, name))
	})
	switch {
	case len(matching) == 1:
		return matching[0], nil
	case len(all) == 1 && wanted == "":
		return all[0], nil
	case len(all) == 0:
		return "", fmt.Errorf("it has no provider; run terraform init in a folder that uses %s, and print the schema there", name)
	}
	return "", fmt.Errorf("choose one of its providers with --provider: %s", strings.Join(all, ", "))
}

// reader converts schemas, and keeps the first problem.
type reader struct {
	prefix  string
	problem error
}

func (r *reader) fail(format string, arguments ...any) {
	r.problem = cmp.Or(r.problem, fmt.Errorf(format, arguments...))
}

func (r *reader) resource(typeName string, all *tfjson.ProviderSchema) *description.Resource {
	const mostVersions = 1000
	schema, identity := cmp.Or(all.ResourceSchemas[typeName], &tfjson.Schema{}), cmp.Or(all.ResourceIdentitySchemas[typeName], &tfjson.IdentitySchema{})
	resource := &description.Resource{Block: *r.block(typeName, schema)}
	// Our identity has the version of the schema, and Terraform refuses one that is older than the stored one.
	if version := max(schema.Version, identity.Version); version > mostVersions {
		r.fail("%s has the version %d, and tfsmith takes at most %d", typeName, version, mostVersions)
	} else {
		resource.FirstVersion, resource.Version = int64(schema.Version), int64(version)
	}
	for _, name := range slices.Sorted(maps.Keys(identity.Attributes)) {
		resource.Identity = append(resource.Identity, description.Identity{Name: name})
	}
	if list := all.ListResourceSchemas[typeName]; list != nil {
		resource.List = r.block(typeName, list)
	}
	return resource
}

func (r *reader) blocks(schemas map[string]*tfjson.Schema) (blocks []*description.Block) {
	for _, typeName := range slices.Sorted(maps.Keys(schemas)) {
		blocks = append(blocks, r.block(typeName, schemas[typeName]))
	}
	return blocks
}

func (r *reader) block(typeName string, schema *tfjson.Schema) *description.Block {
	name, isPrefixed := strings.CutPrefix(typeName, r.prefix)
	if !isPrefixed {
		r.fail("the type %s does not start with %s; set provider.name in the mapping to the prefix of the earlier provider's types", typeName, r.prefix)
	}
	body := cmp.Or(schema, &tfjson.Schema{}).Block
	block := &description.Block{Name: name, Attributes: membersOf(body)}
	// Terraform takes a list of objects as blocks only in a schema without the newer kinds of nesting.
	if !has(block.Attributes, func(a *description.Attribute) bool {
		return a.Innermost().Type == description.Object && !a.Block && !isPlainSequence(a)
	}) {
		has(block.Attributes, func(a *description.Attribute) bool {
			a.Block = a.Block || isPlainSequence(a) && a.Settable()
			return false
		})
	}
	return block
}

func isPlainSequence(a *description.Attribute) bool {
	return a.Plain && (a.Type == description.List || a.Type == description.Set) && a.Element.Type == description.Object
}

func has(attributes description.Attributes, test func(*description.Attribute) bool) bool {
	return slices.ContainsFunc(attributes, func(a *description.Attribute) bool { return test(a) || has(a.Innermost().Attributes, test) })
}

func membersOf(body *tfjson.SchemaBlock) description.Attributes {
	if body == nil {
		return nil
	}
	members := attributesOf(body.Attributes)
	for name, block := range body.NestedBlocks {
		if block == nil {
			continue
		}
		a := nested(block.NestingMode, membersOf(block.Block))
		a.Name, a.Block, a.Mode = name, true, description.Optional
		if block.MinItems > 0 {
			a.Mode = description.Required
		}
		members = append(members, a)
	}
	slices.SortFunc(members, description.ByName)
	return members
}

func attributesOf(all map[string]*tfjson.SchemaAttribute) (attributes description.Attributes) {
	for name, source := range all {
		if source == nil {
			continue
		}
		mode := description.Computed
		if source.Required {
			mode = description.Required
		} else if source.Optional {
			mode = description.Optional
		}
		a := typed(source.AttributeType, mode)
		if inner := source.AttributeNestedType; inner != nil {
			a = nested(inner.NestingMode, attributesOf(inner.Attributes))
		}
		a.Name, a.Mode, a.Filled, a.Sensitive, a.WriteOnly = name, mode, source.Optional && source.Computed, source.Sensitive, source.WriteOnly
		attributes = append(attributes, a)
	}
	slices.SortFunc(attributes, description.ByName)
	return attributes
}

func nested(mode tfjson.SchemaNestingMode, members description.Attributes) *description.Attribute {
	object := &description.Attribute{Type: description.Object, Attributes: members}
	if mode == tfjson.SchemaNestingModeList || mode == tfjson.SchemaNestingModeSet || mode == tfjson.SchemaNestingModeMap {
		return &description.Attribute{Type: description.Type(mode), Element: object}
	}
	return object
}

var scalarTypes = map[string]description.Type{"string": description.String, "number": description.Number, "bool": description.Bool}

// typed converts a type, which does not say who gives the members of an object their values.
func typed(t cty.Type, mode description.Mode) *description.Attribute {
	collection := func(kind description.Type) *description.Attribute {
		element := typed(t.ElementType(), mode)
		plain := element.Plain
		element.Plain = false
		return &description.Attribute{Type: kind, Element: element, Plain: plain}
	}
	switch {
	case t == cty.NilType:
		return &description.Attribute{Type: description.Object}
	case t.IsListType():
		return collection(description.List)
	case t.IsSetType():
		return collection(description.Set)
	case t.IsMapType():
		return collection(description.Map)
	case !t.IsObjectType():
		return &description.Attribute{Type: cmp.Or(scalarTypes[t.FriendlyName()], description.Type(t.FriendlyName()))}
	}
	object := &description.Attribute{Type: description.Object, Plain: true}
	for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
		member := typed(t.AttributeType(name), mode)
		member.Name, member.Mode = name, description.Optional
		if mode == description.Computed {
			member.Mode = mode
		}
		object.Attributes = append(object.Attributes, member)
	}
	return object
}
