package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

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

func (r *frameworkResource) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	config := fromTerraform(r.root, req.Config.Raw)
	addProblems(&resp.Diagnostics, r.root, validate(r.root, r.decl.Rules, config))
	for _, check := range r.decl.additions.validators {
		addError(&resp.Diagnostics, "Invalid configuration", check(Values{config}))
	}
}

// load starts an operation on an object in state. It is nil if the private state cannot be read.
func (r *frameworkResource) load(ctx context.Context, state tftypes.Value, private privateState, diagnostics *diag.Diagnostics) *instance {
	o := &instance{resourceType: r.resourceType, session: r.owner.session.Load()}
	if state.IsNull() {
		return o
	}
	var err error
	if o.memory, err = loadMemory(ctx, private); err != nil {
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
	if req.Config.Raw.IsNull() {
		return
	}
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	config := fromTerraform(r.root, req.Config.Raw)
	plan := o.planner(ctx, config).plan(r.root, config, o.state)
	resp.Plan.Raw = toTerraform(r.root, plan.planned, req.Plan.Raw.Type())
	for _, name := range plan.replace {
		resp.RequiresReplace.Append(path.Root(name))
	}
	addError(&resp.Diagnostics, "Cannot make this change", o.review(ctx, config, plan))
	o.reportWarnings(&resp.Diagnostics)
}

// review says at plan what would go wrong at apply.
func (o *instance) review(ctx context.Context, config value, plan change) error {
	if len(plan.replace) > 0 {
		names := strings.Join(plan.replace, ", ")
		if reason := o.decl.Lifecycle.NeverReplace; reason != "" {
			return fmt.Errorf("%s cannot be changed after creation. %s", names, asSentence(reason))
		}
		if how, reason := o.disposalOf(o.state); how != deleteObject && o.collides(plan.planned) {
			o.warn("The replacement will meet the object that it leaves behind", fmt.Sprintf("Changing %s replaces this object, but the old "+
				"one is not deleted, because %s. The new one has the same name, so the API may refuse it, and it cannot adopt the old one. "+
				"Change the name too, or first apply the configuration with that argument switched off.", names, reason))
		}
		return nil
	}
	if len(plan.stuck) > 0 {
		o.warn("The API cannot clear some values", fmt.Sprintf("%s can be set only at creation, so the object keeps its value. "+
			"To be rid of it, replace the object with -replace.", listPlaces(plan.stuck)))
	}
	if len(plan.trusted) > 0 {
		o.warn("Some values are taken on trust", fmt.Sprintf("The import found no value for %s, which can be set only at creation. The "+
			"configured one goes into state, and is not sent. If the object was made without it, replace it with -replace.", listPlaces(plan.trusted)))
	}
	if o.decl.Steps.Check == nil || o.session == nil || o.session.unusable != nil || o.state.known() && !plan.writes {
		return nil
	}
	kind := OnCreate
	if o.state.known() {
		kind = OnUpdate
	}
	o.session.secrets.addAll(o.root, config)
	return o.session.run(ctx, "read", Timeouts{}, value{}, func(ctx context.Context) error { return o.check(ctx, plan.planned, kind) })
}

func (o *instance) collides(planned value) bool {
	if !o.deletes() {
		return false
	}
	if o.decl.Lookup != nil {
		return o.decl.Lookup.matches(o.state, planned.at(o.decl.Lookup.Attribute).text)
	}
	return o.idPath() != "" && o.root.find(o.idPath()).Mode != Computed && o.importID(o.state) == o.importID(planned)
}

func (r *frameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	o := &instance{resourceType: r.resourceType, session: r.owner.session.Load()}
	config := fromTerraform(r.root, req.Config.Raw)
	err := o.session.run(ctx, "create", r.decl.Timeouts, config, func(ctx context.Context) error { return o.create(ctx, config) })
	if err != nil && o.state.known() {
		err = fmt.Errorf("%w\n\nThe object exists as %s, and is in state as tainted: the next apply replaces it. To keep it, run terraform untaint",
			err, r.importID(o.state))
	}
	addError(&resp.Diagnostics, "Cannot create "+r.typeName(), err)
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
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
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	config, id := fromTerraform(r.root, req.Config.Raw), r.importID(o.state)
	err := o.session.run(ctx, "update", r.decl.Timeouts, fromTerraform(r.root, req.Plan.Raw), func(ctx context.Context) error { return o.update(ctx, config) })
	addError(&resp.Diagnostics, "Cannot update "+r.typeName()+" "+id, err)
	o.store(ctx, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *frameworkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	err := o.session.run(ctx, "delete", r.decl.Timeouts, o.state, o.destroy)
	addError(&resp.Diagnostics, "Cannot destroy "+r.typeName()+" "+r.importID(o.state), err)
	o.reportWarnings(&resp.Diagnostics)
}

func (r *frameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	o := &instance{resourceType: r.resourceType, memory: memory{Imported: true, Unread: true}}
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
