package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
)

// frameworkList is the list resource behind terraform query.
type frameworkList struct{ frameworkResource }

func (l *frameworkList) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: l.listDescription(), Attributes: frameworkAttributes[schema.Attribute](l.listRoot)}
}

func (t *resourceType) listDescription() string {
	return "Lists the objects that `" + t.typeName() + "` can import."
}

func (l *frameworkList) ValidateListResourceConfig(ctx context.Context, req list.ValidateConfigRequest, resp *list.ValidateConfigResponse) {
	l.owner.validate(ctx, l.listRoot, nil, nil, req.Config.Raw, &resp.Diagnostics)
}

func (l *frameworkList) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	o := &instance{resourceType: l.resourceType, session: l.owner.session.Load()}
	var results []list.ListResult
	err := o.session.run(ctx, "read", Timeouts{}, value{}, func(ctx context.Context) error {
		objects, err := o.query(ctx, fromTerraform(l.listRoot, req.Config.Raw), req.Limit, req.IncludeResource)
		for _, state := range objects {
			result := req.NewListResult(ctx)
			result.DisplayName = l.displayName(state)
			l.storeIdentity(result.Identity, state)
			result.Resource.Raw = toTerraform(l.root, state, result.Resource.Raw.Type())
			results = append(results, result)
		}
		return err
	})
	stream.Results = slices.Values(results)
	if err != nil {
		var diagnostics diag.Diagnostics
		addError(&diagnostics, "Cannot list "+l.typeName(), err)
		stream.Results = list.ListResultsStreamDiagnostics(diagnostics)
	}
}

func (t *resourceType) displayName(state value) string {
	path := "name"
	if t.decl.Lookup != nil {
		path = t.decl.Lookup.Attribute
	}
	return cmp.Or(state.at(path).text, t.importID(state))
}

// query returns states as an import would make them. With whole, it reads each
// object, because a list may leave values out.
func (o *instance) query(ctx context.Context, arguments value, limit int64, whole bool) ([]value, error) {
	operation, scope := *o.decl.List, object(nil)
	operation.Params = slices.Clone(operation.Params)
	for i, param := range operation.Params {
		operation.Params[i].Attribute = identityName(param.Attribute)
		if param.Attribute != "" && o.needsToList(param) {
			scope = scope.with(param.Attribute, arguments.at(identityName(param.Attribute)))
		}
	}
	var items []any
	if err := o.session.eachPage(ctx, request{operation: &operation, root: o.listRoot, values: arguments}, func(_ any, page []any) bool {
		items = append(items, page...)
		return limit <= 0 || int64(len(items)) < limit
	}); err != nil {
		return nil, err
	}
	listed, err := o.decodeItems(items)
	if err != nil {
		return nil, err
	}
	var states []value
	for _, actual := range listed {
		stub := o.withDefaults(o.withIdentityOf(o.withIdentityOf(object(nil), actual), scope))
		if !o.addressed(stub) || limit > 0 && int64(len(states)) == limit {
			continue
		}
		if whole {
			if actual, err = o.fetch(ctx, stub); err != nil {
				return nil, err
			}
		}
		states = append(states, o.withDerived(imported(o.root, stub, actual), false))
	}
	return states, nil
}
