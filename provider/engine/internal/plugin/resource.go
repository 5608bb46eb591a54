package plugin

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

type resourceAdapter struct {
	*lifecycle.ResourceType
	owner *providerAdapter
}

func (r *resourceAdapter) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.TypeName()
	resp.ResourceBehavior.MutableIdentity = true // an update can rename an object, and its task give it another id
}

func (r *resourceAdapter) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Version: r.Decl.Version, MarkdownDescription: r.Description, DeprecationMessage: r.Deprecated,
		Attributes: tfschema.Attributes[schema.Attribute](r.Root), Blocks: tfschema.Blocks[schema.Block](r.Root),
	}
}

func (r *resourceAdapter) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	validateBlock(ctx, r.Block, req.Config.Raw, &resp.Diagnostics)
}

// load starts an operation on an object in state. It is nil if the state cannot be read.
func (r *resourceAdapter) load(ctx context.Context, state tftypes.Value, private privateStore, diagnostics *diag.Diagnostics) *lifecycle.Instance {
	o := &lifecycle.Instance{ResourceType: r.ResourceType, Session: r.owner.session.Load()}
	if state.IsNull() {
		return o
	}
	stored, err := loadPrivate(ctx, private, stateKey, lifecycle.AnonymousState())
	if err == nil {
		err = o.Load(tfschema.FromTerraform(r.Root, state), stored)
	}
	if err != nil {
		addError(diagnostics, "Cannot read the state", err)
		return nil
	}
	return o
}

// store hands Terraform the result of an operation, failed or not.
func (r *resourceAdapter) store(ctx context.Context, o *lifecycle.Instance, state *tfsdk.State, identity *tfsdk.ResourceIdentity, private privateStore, diagnostics *diag.Diagnostics) {
	state.Raw = tfschema.ToTerraform(o.Root, o.Split(o.WithBuiltID(o.State)), state.Raw.Type())
	if o.State.Known() {
		r.storeIdentity(identity, o.State)
		diagnostics.Append(storePrivate(ctx, o.PrivateStateOf(o.State, o.Private), private)...)
	}
	addWarnings(diagnostics, o.Warnings)
}

func (r *resourceAdapter) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	config := tfschema.FromTerraform(r.Root, req.Config.Raw)
	resp.Diagnostics.Append(ensurePrivate(ctx, o.PrivateStateOfPlan(config), resp.Private)...)
	if req.Config.Raw.IsNull() {
		addError(&resp.Diagnostics, "Cannot destroy "+r.TypeName(), o.PlanDestroy())
		addWarnings(&resp.Diagnostics, o.Warnings)
		return
	}
	addError(&resp.Diagnostics, "Cannot make this change", r.Provider.WhilePlanning(ctx, o.Session, func(ctx context.Context) error {
		plan, err := o.Plan(ctx, config)
		if err != nil {
			return err
		}
		resp.Plan.Raw = tfschema.ToTerraform(r.Root, plan.Planned, req.Plan.Raw.Type())
		for _, name := range plan.Replace {
			resp.RequiresReplace.Append(path.Root(name))
		}
		if o.State.Known() {
			resp.Diagnostics.Append(resp.Private.SetKey(ctx, noteKey, []byte(jsonv.Text(plan.Note)))...)
		}
		return nil
	}))
	addWarnings(&resp.Diagnostics, o.Warnings)
}

func (r *resourceAdapter) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	o := &lifecycle.Instance{ResourceType: r.ResourceType, Session: r.owner.session.Load()}
	defer recoverInto(&resp.Diagnostics)
	planned, typed := o.Joined(tfschema.FromTerraform(r.Root, req.Plan.Raw)), o.WithDefaultLabels(tfschema.FromTerraform(r.Root, req.Config.Raw))
	config := tree.ConfigOfPlan(r.Root, planned, typed, tree.NoteOfCreate(r.Root, typed))
	err := o.Session.Run(ctx, "create", r.Decl.Timeouts, config, func(ctx context.Context) error { return o.Create(ctx, config) })
	if err == nil {
		o.AgreeWith(planned)
	} else if o.State.Known() && !r.Addressed(o.State) {
		err = fmt.Errorf("%w\n\nThe task is in state, and the next run asks it for the object. That is then tainted: the next apply replaces it. "+
			"To keep it, run terraform untaint", err)
	} else if o.State.Known() {
		o.State = r.InAPISpelling(o.State) // its destroy gets no private state
		err = fmt.Errorf("%w\n\nThe object exists as %s, and is in state as tainted: the next apply replaces it. To keep it, run terraform untaint",
			err, r.ImportID(o.State))
	}
	addError(&resp.Diagnostics, "Cannot create "+r.TypeName(), err)
	r.store(ctx, o, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *resourceAdapter) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	// The framework wants an identity even for an object that is gone, and OpenTofu stores none.
	if resp.Identity != nil {
		resp.Identity.Raw = r.identityOf(r.WithBlankIdentity(o.State))
	}
	id := r.ImportID(o.State)
	addError(&resp.Diagnostics, "Cannot read "+r.TypeName()+" "+id, o.Read(ctx))
	r.store(ctx, o, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *resourceAdapter) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	planned, id := o.Joined(tfschema.FromTerraform(r.Root, req.Plan.Raw)), r.ImportID(o.State)
	err := o.Session.Run(ctx, "update", r.Decl.Timeouts, planned, func(ctx context.Context) error {
		note, err := loadPrivate(ctx, req.Private, noteKey, tree.PlanNote{})
		if err != nil {
			return err
		}
		return o.Update(ctx, planned, o.WithDefaultLabels(tfschema.FromTerraform(r.Root, req.Config.Raw)), note)
	})
	if err == nil {
		o.AgreeWith(planned)
	}
	addError(&resp.Diagnostics, "Cannot update "+r.TypeName()+" "+id, err)
	r.store(ctx, o, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}

func (r *resourceAdapter) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if o == nil {
		return
	}
	err := o.Session.Run(ctx, "delete", r.Decl.Timeouts, o.State, func(ctx context.Context) error {
		if err := o.ConfirmInherited(ctx); err != nil {
			return err
		}
		return o.Destroy(ctx)
	})
	addError(&resp.Diagnostics, "Cannot destroy "+r.TypeName()+" "+r.ImportID(o.State), err)
	if err != nil && o.State.Known() && (o.Private.Pending != nil || len(o.Private.Undeleted) > 0) {
		r.store(ctx, o, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
		return
	}
	if err != nil && o.Private.Successor {
		// After an error without a state the CLI keeps its entry whole. With one, it would store the successor's private state, and lose the task.
		resp.State.RemoveResource(ctx)
	}
	addWarnings(&resp.Diagnostics, o.Warnings)
}

func (r *resourceAdapter) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	defer recoverInto(&resp.Diagnostics)
	o := &lifecycle.Instance{ResourceType: r.ResourceType, Session: r.owner.session.Load(), Private: lifecycle.PrivateState{Imported: true, AwaitsFirstRead: true}}
	var err error
	if req.ID == "" && req.Identity != nil {
		err = r.parseIdentity(o, req.Identity)
	} else {
		o.State, err = r.Import(ctx, r.owner.session.Load(), req.ID)
	}
	if err != nil {
		addError(&resp.Diagnostics, "Cannot import "+r.TypeName(), r.WithoutSecretID(err, req.ID))
		return
	}
	o.State = r.WithDefaults(o.State)
	o.CompleteIdentity()
	r.store(ctx, o, &resp.State, resp.Identity, resp.Private, &resp.Diagnostics)
}
