package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

type ActionType struct {
	*Block
	decl *overlay.Action
	// resource is what the action works on, or nil.
	resource *ResourceType
}

func (c *Provider) compileAction(a *overlay.Action) *ActionType {
	b := c.newBlock(description.ActionKind, BlockHeader{name: a.Name, Description: a.Description, rules: a.Rules}, tree.ArgumentsRoot(a.Attributes), overlay.HooksOf(a))
	t := &ActionType{b, a, c.resource(a.Resource)}
	if a.Resource != "" && t.resource == nil {
		b.fail("there is no resource %s", a.Resource)
	}
	if t.resource != nil && len(a.Until) > 0 && t.resource.Decl.Status == nil {
		b.fail("until names statuses, and %s has no status; add one in the mapping or the overlay", a.Resource)
	}
	tree.MarkSecretArguments(b.Root)
	b.check(a.Call)
	return t
}

func (t *ActionType) InvokeAction(ctx context.Context, s *Session, config tree.Value) error {
	return s.Run(ctx, "invoke", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		s.Conceal(t.Root, config)
		config, err := s.withFallbacks(t.Root, tree.WithoutRepeats(t.Root, config))
		if err != nil {
			return err
		}
		return t.call(ctx, s, tree.Planner{}.Plan(t.Root, config, tree.Value{}).Planned)
	})
}

func (t *ActionType) call(ctx context.Context, s *Session, values tree.Value) error {
	operation, body := t.decl.Call, tree.Encode(t.Root, values, decl.OnCreate)
	if err := t.applyRequestHooks(decl.OnCreate, body, values, tree.Value{}); err != nil {
		return err
	}
	r := &rest.Request{Operation: operation, Root: t.Root, Values: values, Body: jsonv.Put(nil, operation.RequestEnvelope, body)}
	r.NotIdempotent = operation.Method != http.MethodGet // an action is run for its effect
	a, err := s.api.Send(ctx, r)
	if err != nil && r.MayHaveActed {
		return fmt.Errorf("%w\n\nThe request was not repeated, because its outcome is unknown. Check whether it took effect before you run the action again", err)
	}
	if err == nil && transport.DeniesSuccess(a.Body) {
		err = a.Complaint()
	}
	task := s.api.TaskStartedBy(operation, t.Root, a)
	if t.resource == nil || len(t.decl.Until) == 0 {
		return cmp.Or(err, transport.Poll(ctx, func() (bool, error) { return task.Poll(ctx, values) }))
	}
	o := &Instance{ResourceType: t.resource, Session: s}
	reached := func(actual tree.Value) bool { return rest.Among(o.statusOf(actual), t.decl.Until) }
	if err == nil {
		_, err = o.await(ctx, values, task, goal{reached: reached})
	} else if !transport.CannotConnect(err) {
		if actual, readErr := o.fetch(ctx, values); readErr == nil && reached(actual) {
			return nil // refused because there is nothing left to do
		}
	}
	return err
}
