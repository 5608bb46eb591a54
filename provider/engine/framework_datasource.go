package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

type frameworkDataSource struct {
	*dataSourceType
	owner *frameworkProvider
}

func (d *frameworkDataSource) typeName() string { return d.owner.decl.Name + "_" + d.decl.Name }

func (d *frameworkDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.typeName()
}

func (d *frameworkDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: d.decl.Description, DeprecationMessage: d.decl.Deprecated,
		Attributes: frameworkAttributes[schema.Attribute](d.root), Blocks: frameworkBlocks[schema.Block](d.root),
	}
}

func (d *frameworkDataSource) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	d.owner.validate(ctx, d.root, d.decl.Rules, nil, req.Config.Raw, &resp.Diagnostics)
}

func (d *frameworkDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	defer recoverInto(&resp.Diagnostics)
	s, config := d.owner.session.Load(), fromTerraform(d.root, req.Config.Raw)
	addError(&resp.Diagnostics, "Cannot read "+d.typeName(), s.run(ctx, "read", Timeouts{}, config, func(ctx context.Context) error {
		s.secrets.addAll(d.root, config)
		planned := planner{}.plan(d.root, config, value{}).planned
		raw, err := d.fetch(ctx, s, planned)
		if err != nil {
			return err
		}
		actual := decode(d.root, raw)
		resp.State.Raw = toTerraform(d.root, withoutUnknowns(d.root, filled(d.root, planned, actual, value{})), req.Config.Raw.Type())
		return nil
	}))
}

func (t *dataSourceType) fetch(ctx context.Context, s *session, values value) (any, error) {
	if lookup := t.decl.Lookup; lookup != nil && values.at(lookup.Attribute).known() {
		return t.findByName(ctx, s, values)
	}
	operation := t.decl.Read
	r := request{operation: operation, root: t.root, values: values, body: operation.RequestEnvelope.put(nil, encode(t.root, values, OnCreate))}
	if operation.Listing == nil {
		a, err := s.get(ctx, &r)
		if err != nil {
			return nil, err
		}
		return a.objectIn(operation)
	}
	items, first, err := s.list(ctx, r)
	// An empty list is a list, so that length() and for expressions work on it.
	return operation.ResponseEnvelope.find(operation.Listing.Items.put(first, append([]any{}, items...))), err
}

func (t *dataSourceType) findByName(ctx context.Context, s *session, values value) (any, error) {
	lookup := t.decl.Lookup
	name := values.at(lookup.Attribute).text
	if lookup.Read != nil {
		a, err := s.get(ctx, &request{operation: lookup.Read, root: t.root, values: values})
		if err != nil {
			return nil, err
		}
		return a.objectIn(lookup.Read)
	}
	for _, param := range t.decl.List.Params {
		if param.Attribute != "" && !values.at(param.Attribute).known() {
			return nil, fmt.Errorf("to look an object up by %s, also set %s", lookup.Attribute, param.Attribute)
		}
	}
	items, _, err := s.list(ctx, request{operation: t.decl.List, root: t.root, values: values, query: lookup.query(name)})
	if err != nil {
		return nil, err
	}
	items = slices.DeleteFunc(items, func(item any) bool {
		return !lookup.matches(decode(t.root, item), name) || !sameScope(t.root, values, decode(t.root, item))
	})
	if len(items) == 0 {
		return nil, fmt.Errorf("no object has the %s %q", lookup.Attribute, name)
	}
	// A list may give less than a read does, so the match is read by its id.
	var ids []string
	for _, item := range items {
		for _, param := range t.decl.Read.Params {
			if part := decode(t.root, item).at(param.Attribute); param.In == InPath && part.known() {
				values = values.with(param.Attribute, part)
				ids = append(ids, part.text)
			}
		}
	}
	if len(items) > 1 {
		return nil, fmt.Errorf("%d objects have the %s %q; choose one by its id: %s", len(items), lookup.Attribute, name, strings.Join(ids, ", "))
	}
	a, err := s.get(ctx, &request{operation: t.decl.Read, root: t.root, values: values})
	if err != nil {
		return nil, err
	}
	return a.objectIn(t.decl.Read)
}
