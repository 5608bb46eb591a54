package guest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

// managed is a managed resource. The server reports each fault as a diagnostic, so its errors are all nil.
type managed struct {
	t      *lifecycle.ResourceType
	server *plugin.Server
}

func (m managed) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = m.t.TypeName()
	resp.ResourceBehavior.MutableIdentity = true // an update can rename an object, and its task give it another id
}

func (m managed) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	block := plugin.SchemaOf(m.t.Block).Block
	resp.Schema = schema.Schema{Version: m.t.Decl.Version, MarkdownDescription: block.Description, DeprecationMessage: block.DeprecationMessage,
		Attributes: attributes[schema.Attribute](block.Attributes), Blocks: blocks[schema.Block](block.BlockTypes)}
}

func (m managed) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	c := call{&resp.Diagnostics}
	c.report(plugin.Validate(ctx, m.t.Block, c.encode(req.Config.Raw)))
}

func (m managed) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	c := call{&resp.Diagnostics}
	plan, _ := m.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{TypeName: m.t.TypeName(),
		Config: c.encode(req.Config.Raw), PriorState: c.encode(req.State.Raw), PriorPrivate: encodePrivate(ctx, req.Private)})
	c.report(plan.Diagnostics)
	c.decode(plan.PlannedState, &resp.Plan.Raw)
	c.decodePrivate(ctx, plan.PlannedPrivate, resp.Private)
	for _, at := range plan.RequiresReplace {
		resp.RequiresReplace.Append(pathOf(at))
	}
}

// apply takes the prior state, the identity and the private data from where it leaves the new ones.
func (m managed) apply(ctx context.Context, c call, planned, config *tfprotov6.DynamicValue, state *tfsdk.State, identity *tfsdk.ResourceIdentity, private privateStore) {
	applied, _ := m.server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{TypeName: m.t.TypeName(),
		PriorState: c.encode(state.Raw), PlannedState: planned, Config: config, PlannedPrivate: encodePrivate(ctx, private)})
	c.report(applied.Diagnostics)
	c.decode(applied.NewState, &state.Raw)
	c.decodeIdentity(ctx, applied.NewIdentity, identity)
	c.decodePrivate(ctx, applied.Private, private)
}

func (m managed) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	c := call{&resp.Diagnostics}
	m.apply(ctx, c, c.encode(req.Plan.Raw), c.encode(req.Config.Raw), &resp.State, resp.Identity, resp.Private)
}

func (m managed) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	c := call{&resp.Diagnostics}
	m.apply(ctx, c, c.encode(req.Plan.Raw), c.encode(req.Config.Raw), &resp.State, resp.Identity, resp.Private)
}

func (m managed) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	m.apply(ctx, call{&resp.Diagnostics}, nil, nil, &resp.State, resp.Identity, resp.Private)
}

func (m managed) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	c := call{&resp.Diagnostics}
	read, _ := m.server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: m.t.TypeName(), CurrentState: c.encode(req.State.Raw), Private: encodePrivate(ctx, req.Private)})
	c.report(read.Diagnostics)
	c.decode(read.NewState, &resp.State.Raw)
	c.decodeIdentity(ctx, read.NewIdentity, resp.Identity)
	c.decodePrivate(ctx, read.Private, resp.Private)
}

func (m managed) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	c := call{&resp.Diagnostics}
	imported, _ := m.server.ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{TypeName: m.t.TypeName(), ID: req.ID, Identity: c.encodeIdentity(req.Identity)})
	c.report(imported.Diagnostics)
	for _, object := range imported.ImportedResources {
		c.decode(object.State, &resp.State.Raw)
		c.decodeIdentity(ctx, object.Identity, resp.Identity)
		c.decodePrivate(ctx, object.Private, resp.Private)
	}
}

// UpgradeState has an entry for every earlier version, since the framework does not chain them.
func (m managed) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgraders := map[int64]resource.StateUpgrader{}
	for from := range m.t.Decl.Version {
		upgraders[from] = resource.StateUpgrader{StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			upgraded, _ := m.server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{TypeName: m.t.TypeName(), Version: from, RawState: req.RawState})
			call{&resp.Diagnostics}.report(upgraded.Diagnostics)
			resp.DynamicValue = upgraded.UpgradedState
		}}
	}
	return upgraders
}

func (m managed) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		c := call{&resp.Diagnostics}
		moved, _ := m.server.MoveResourceState(ctx, &tfprotov6.MoveResourceStateRequest{TargetTypeName: m.t.TypeName(), SourceTypeName: req.SourceTypeName,
			SourceSchemaVersion: req.SourceSchemaVersion, SourceState: req.SourceRawState, SourcePrivate: encodePrivate(ctx, req.SourcePrivate)})
		c.report(moved.Diagnostics)
		c.decode(moved.TargetState, &resp.TargetState.Raw)
		c.decodeIdentity(ctx, moved.TargetIdentity, resp.TargetIdentity)
		c.decodePrivate(ctx, moved.TargetPrivate, resp.TargetPrivate)
	}}}
}
