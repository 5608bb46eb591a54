package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// listAdapter is the list resource behind terraform query.
type listAdapter struct{ resourceAdapter }

func (l *listAdapter) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: l.ListBlock.Description, Attributes: tfschema.Attributes[schema.Attribute](l.ListBlock.Root)}
}

func (l *listAdapter) ValidateListResourceConfig(ctx context.Context, req list.ValidateConfigRequest, resp *list.ValidateConfigResponse) {
	validateBlock(ctx, l.ListBlock, req.Config.Raw, &resp.Diagnostics)
}

func (l *listAdapter) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	o := &lifecycle.Instance{ResourceType: l.ResourceType, Session: l.owner.session.Load()}
	var results []list.ListResult
	err := o.Session.Run(ctx, "read", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		objects, err := o.Query(ctx, tfschema.FromTerraform(l.ListBlock.Root, req.Config.Raw), req.Limit, req.IncludeResource)
		for _, state := range objects {
			result := req.NewListResult(ctx)
			result.DisplayName = l.DisplayName(state)
			l.storeIdentity(result.Identity, state)
			result.Resource.Raw = tfschema.ToTerraform(l.Root, state, result.Resource.Raw.Type())
			results = append(results, result)
		}
		return err
	})
	stream.Results = slices.Values(results)
	if err != nil {
		var diagnostics diag.Diagnostics
		addError(&diagnostics, "Cannot list "+l.TypeName(), err)
		stream.Results = list.ListResultsStreamDiagnostics(diagnostics)
	}
}
