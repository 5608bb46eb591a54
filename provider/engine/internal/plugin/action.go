package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

type actionAdapter struct {
	*lifecycle.ActionType
	owner *providerAdapter
}

func (a *actionAdapter) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = a.TypeName()
}

func (a *actionAdapter) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: a.Description, Attributes: tfschema.Attributes[schema.Attribute](a.Root)}
}

func (a *actionAdapter) ValidateConfig(ctx context.Context, req action.ValidateConfigRequest, resp *action.ValidateConfigResponse) {
	validateBlock(ctx, a.Block, req.Config.Raw, &resp.Diagnostics)
}

func (a *actionAdapter) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	defer recoverInto(&resp.Diagnostics)
	addError(&resp.Diagnostics, "Cannot run "+a.TypeName(), a.InvokeAction(ctx, a.owner.session.Load(), tfschema.FromTerraform(a.Root, req.Config.Raw)))
}

func (p *providerAdapter) Actions(context.Context) []func() action.Action {
	var all []func() action.Action
	for _, t := range p.Provider.Actions {
		all = append(all, func() action.Action { return &actionAdapter{t, p} })
	}
	return all
}

func (s server) ValidateActionConfig(ctx context.Context, req *tfprotov6.ValidateActionConfigRequest) (*tfprotov6.ValidateActionConfigResponse, error) {
	resp, err := s.frameworkServer.ValidateActionConfig(ctx, req)
	if err == nil {
		resp.Diagnostics = slices.DeleteFunc(resp.Diagnostics, refusesWriteOnly)
		resp.Diagnostics = s.mended(ctx, description.ActionKind, req.ActionType, req.Config, resp.Diagnostics)
	}
	return resp, err
}

// refusesWriteOnly knows the framework's complaint that the CLI is too old for write-only values.
// It makes that of every action, though each CLI that has actions takes them.
func refusesWriteOnly(d *tfprotov6.Diagnostic) bool {
	return d.Summary == "WriteOnly Attribute Not Allowed"
}
