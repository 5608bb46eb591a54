package plugin

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (resp *tfprotov6.ApplyResourceChangeResponse, _ error) {
	t := s.compiled.Resources.Find(req.TypeName)
	if t == nil {
		return s.protocol.ApplyResourceChange(ctx, req)
	}
	resp = &tfprotov6.ApplyResourceChangeResponse{NewState: req.PriorState, NewIdentity: req.PlannedIdentity, Private: req.PlannedPrivate}
	report, private := reportTo(&resp.Diagnostics), ParsePrivate(req.PlannedPrivate)
	defer report.recover()
	o := s.load(t, req.PriorState, private, report)
	planned, hasPlan := report.decode(t.Root, req.PlannedState)
	config, hasConfig := report.decode(t.Root, req.Config)
	if o == nil || !hasPlan || !hasConfig {
		return resp, nil
	}
	result := entry{req.PriorState, req.PlannedIdentity, req.PlannedPrivate}
	switch {
	case o.State.Null():
		report.failed("Cannot create "+t.TypeName(), create(ctx, o, o.Joined(planned), o.WithDefaultLabels(config)))
		result.private = nil
		result.store(o)
	case planned.Null():
		err := destroy(ctx, o, &result)
		report.failed("Cannot destroy "+t.TypeName()+" "+t.ImportID(o.State), err)
	default:
		id := t.ImportID(o.State)
		report.failed("Cannot update "+t.TypeName()+" "+id, update(ctx, o, o.Joined(planned), o.WithDefaultLabels(config), private))
		result.store(o)
	}
	report.warn(o.Warnings)
	resp.NewState, resp.NewIdentity, resp.Private = result.state, result.identity, result.private
	return resp, nil
}

func create(ctx context.Context, o *lifecycle.Instance, planned, typed tree.Value) error {
	config := tree.ConfigOfPlan(o.Root, planned, typed, tree.NoteOfCreate(o.Root, typed))
	err := o.Session.Run(ctx, "create", o.Decl.Timeouts, config, func(ctx context.Context) error { return o.Create(ctx, config) })
	switch {
	case err == nil:
		o.AgreeWith(planned)
		return nil
	case !o.State.Known():
		return err
	case !o.Addressed(o.State):
		return fmt.Errorf("%w\n\nThe task is in state, and the next run asks it for the object. That is then tainted: the next apply replaces it. "+
			"To keep it, run terraform untaint", err)
	}
	o.State = o.InAPISpelling(o.State) // its destroy gets no private state
	return fmt.Errorf("%w\n\nThe object exists as %s, and is in state as tainted: the next apply replaces it. To keep it, run terraform untaint",
		err, o.ImportID(o.State))
}

func update(ctx context.Context, o *lifecycle.Instance, planned, config tree.Value, private Private) error {
	err := o.Session.Run(ctx, "update", o.Decl.Timeouts, planned, func(ctx context.Context) error {
		note, err := unpacked(private.Note, tree.PlanNote{})
		if err != nil {
			return err
		}
		return o.Update(ctx, planned, config, note)
	})
	if err == nil {
		o.AgreeWith(planned)
	}
	return err
}

func destroy(ctx context.Context, o *lifecycle.Instance, result *entry) error {
	err := o.Session.Run(ctx, "delete", o.Decl.Timeouts, o.State, func(ctx context.Context) error {
		if err := o.ConfirmInherited(ctx); err != nil {
			return err
		}
		return o.Destroy(ctx)
	})
	switch {
	case err == nil:
		*result = entry{state: tfschema.Encode(o.Root, tree.Value{})}
	case o.State.Known() && (o.Private.Pending != nil || len(o.Private.Undeleted) > 0):
		result.store(o)
	case o.Private.Successor:
		// After an error without a state the CLI keeps its entry whole. With one, it would store the successor's private state, and lose the task.
		result.state = tfschema.Encode(o.Root, tree.Value{})
	}
	return err
}
