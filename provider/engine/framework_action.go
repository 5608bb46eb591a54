package engine

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
)

type frameworkAction struct {
	*actionType
	owner *frameworkProvider
}

func (a *frameworkAction) typeName() string { return a.owner.decl.Name + "_" + a.decl.Name }

func (a *frameworkAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = a.typeName()
}

func (a *frameworkAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: a.decl.Description, Attributes: frameworkAttributes[schema.Attribute](a.root)}
}

func (a *frameworkAction) ValidateConfig(ctx context.Context, req action.ValidateConfigRequest, resp *action.ValidateConfigResponse) {
	a.owner.validate(ctx, a.root, a.decl.Rules, nil, req.Config.Raw, &resp.Diagnostics)
}

func (a *frameworkAction) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	defer recoverInto(&resp.Diagnostics)
	s, config := a.owner.session.Load(), fromTerraform(a.root, req.Config.Raw)
	addError(&resp.Diagnostics, "Cannot run "+a.typeName(), s.run(ctx, "invoke", Timeouts{}, value{}, func(ctx context.Context) error {
		s.secrets.addAll(a.root, config)
		return a.invoke(ctx, s, planner{}.plan(a.root, config, value{}).planned)
	}))
}

func (t *actionType) invoke(ctx context.Context, s *session, values value) error {
	operation := t.decl.Call
	var o *instance
	reached := func(actual value) bool { return len(t.decl.Until) == 0 || among(o.statusOf(actual), t.decl.Until) }
	if t.resource != nil {
		o = &instance{resourceType: t.resource, session: s}
	}
	r := &request{operation: operation, root: t.root, values: values, body: operation.RequestEnvelope.put(nil, encode(t.root, values, OnCreate))}
	a, err := s.send(ctx, r)
	if err != nil {
		if o != nil && len(t.decl.Until) > 0 && !r.mayHaveActed && !cannotConnect(err) {
			if actual, readErr := o.fetch(ctx, values); readErr == nil && reached(actual) {
				return nil // refused because there is nothing left to do
			}
		}
		return err
	}
	work := s.startedBy(operation, t.root, a)
	if o == nil || len(t.decl.Until) == 0 {
		return poll(ctx, func() (bool, error) { return work.check(ctx, values) })
	}
	_, err = o.await(ctx, values, work, goal{reached: reached})
	return err
}
