package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type frameworkResource struct {
	*resourceType
	owner *frameworkProvider
}

// identifiedResource is a type of its own because the framework asks by interface.
type identifiedResource struct{ frameworkResource }

func (r *identifiedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Version = r.decl.Version
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{}
	for _, at := range r.decl.Identity {
		resp.IdentitySchema.Attributes[identityName(at)] = identityschema.StringAttribute{RequiredForImport: true, Description: asSentence(r.root.find(at).Description)}
	}
}

// UpgradeIdentity blanks an earlier identity. The next read takes it from the upgraded state.
func (r *identifiedResource) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	upgraders := map[int64]resource.IdentityUpgrader{}
	for from := range r.decl.Version {
		upgraders[from] = resource.IdentityUpgrader{
			IdentityUpgrader: func(_ context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
				resp.Identity.Raw = r.identityOf(value{})
			},
		}
	}
	return upgraders
}

func (r *frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName()
	resp.ResourceBehavior.MutableIdentity = slices.ContainsFunc(r.decl.Identity, func(at string) bool { return r.root.find(at).Mode != Computed })
}

func (r *frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Version: r.decl.Version, MarkdownDescription: r.decl.Description, DeprecationMessage: r.decl.Deprecated,
		Attributes: frameworkAttributes[schema.Attribute](r.root), Blocks: frameworkBlocks[schema.Block](r.root),
	}
}

func (r *frameworkResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return r.upgraders()
}

func (r *frameworkResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	r.provider.validate(ctx, r.root, r.decl.Rules, r.decl.additions.validators, req.Config.Raw, &resp.Diagnostics)
}

// load starts an operation on an object in state. It is nil if the private state cannot be read.
func (r *frameworkResource) load(ctx context.Context, state tftypes.Value, private privateState, diagnostics *diag.Diagnostics) *instance {
	o := &instance{resourceType: r.resourceType, session: r.owner.session.Load()}
	if state.IsNull() {
		return o
	}
	var err error
	if o.memory, err = loadPrivate[memory](ctx, private, memoryKey); err != nil {
		addError(diagnostics, "Cannot read the state", err)
		return nil
	}
	o.state = r.marked(fromTerraform(r.root, state), o.memory)
	if o.session != nil {
		o.session.secrets.addAll(r.root, o.state)
	}
	return o
}

// store hands Terraform the result of an operation, failed or not.
func (o *instance) store(ctx context.Context, state *tfsdk.State, identity *tfsdk.ResourceIdentity, private privateState, diagnostics *diag.Diagnostics) {
	state.Raw = toTerraform(o.root, o.state, state.Raw.Type())
	if o.state.known() {
		o.storeIdentity(identity, o.state)
		diagnostics.Append(o.remembering(o.state, o.memory).store(ctx, private)...)
	}
	o.reportWarnings(diagnostics)
}

func (o *instance) reportWarnings(diagnostics *diag.Diagnostics) {
	for _, w := range o.warnings {
		diagnostics.AddWarning(w.summary, w.detail)
	}
}

func (r *frameworkResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	if req.Config.Raw.IsNull() {
		addError(&resp.Diagnostics, "Cannot destroy "+r.typeName(), o.planDestroy())
		return
	}
	config := fromTerraform(r.root, req.Config.Raw)
	addError(&resp.Diagnostics, "Cannot make this change", r.provider.whilePlanning(ctx, o.session, func(ctx context.Context) error {
		plan, err := o.plan(ctx, config)
		if err != nil {
			return err
		}
		resp.Plan.Raw = toTerraform(r.root, plan.planned, req.Plan.Raw.Type())
		for _, name := range plan.replace {
			resp.RequiresReplace.Append(path.Root(name))
		}
		if o.state.known() {
			resp.Diagnostics.Append(resp.Private.SetKey(ctx, noteKey, []byte(jsonText(plan.note)))...)
		}
		return nil
	}))
	o.reportWarnings(&resp.Diagnostics)
}

func (r *frameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	o := &instance{resourceType: r.resourceType, session: r.owner.session.Load()}
	defer recoverInto(&resp.Diagnostics)
	config := configOfPlan(r.root, fromTerraform(r.root, req.Plan.Raw), fromTerraform(r.root, req.Config.Raw), value{}, planNote{})
	err := o.session.run(ctx, "create", r.decl.Timeouts, config, func(ctx context.Context) error { return o.create(ctx, config) })
	if err != nil && o.state.known() {
		err = fmt.Errorf("%w\n\nThe object exists as %s, and is in state as tainted: the next apply replaces it. To keep it, run terraform untaint",
			err, r.importID(o.state))
	}
	addError(&resp.Diagnostics, "Cannot create "+r.typeName(), err)
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	// The framework wants an identity even for an object that is gone, and OpenTofu stores none.
	r.storeIdentity(resp.Identity, o.state)
	id := r.importID(o.state)
	addError(&resp.Diagnostics, "Cannot read "+r.typeName()+" "+id, o.session.run(ctx, "read", Timeouts{}, value{}, o.refresh))
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *frameworkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	planned, id := fromTerraform(r.root, req.Plan.Raw), r.importID(o.state)
	err := o.session.run(ctx, "update", r.decl.Timeouts, planned, func(ctx context.Context) error {
		note, err := loadPrivate[planNote](ctx, req.Private, noteKey)
		if err != nil {
			return err
		}
		return o.update(ctx, configOfPlan(r.root, planned, fromTerraform(r.root, req.Config.Raw), o.state, note), note)
	})
	addError(&resp.Diagnostics, "Cannot update "+r.typeName()+" "+id, err)
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *frameworkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	err := o.session.run(ctx, "delete", r.decl.Timeouts, o.state, o.destroy)
	addError(&resp.Diagnostics, "Cannot destroy "+r.typeName()+" "+r.importID(o.state), err)
	o.reportWarnings(&resp.Diagnostics)
}

func (r *frameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := &instance{resourceType: r.resourceType, memory: memory{Imported: true, Unread: true, TracksSecrets: true}}
	var err error
	if req.ID == "" && req.Identity != nil {
		o.state, err = r.parseIdentity(req.Identity)
	} else {
		o.state, err = r.parseImportID(req.ID)
	}
	if err != nil {
		addError(&resp.Diagnostics, "Cannot import "+r.typeName(), err)
		return
	}
	o.state = r.withDefaults(o.state)
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}
