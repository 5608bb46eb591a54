package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file makes the creates whose bodies repeat a read.

// redraftOf is nil unless the create's body repeats a read: of the array that it goes into, or of the singleton that it overwrites.
func (c *createRun) redraftOf(operation *decl.Operation, body any) func(context.Context, *rest.Request) error {
	switch update := c.Decl.Update; {
	case operation.Match != nil:
		return func(ctx context.Context, r *rest.Request) error {
			replaces, err := c.intoArray(ctx, r, body)
			if err == nil && replaces && !c.Decl.Singleton && !r.MayHaveActed {
				return ofKind(description.Exists, fmt.Errorf("it exists already: someone else has just added it. To manage it, import it:\n\n  %s", c.importCommand(c.planned)))
			}
			return err
		}
	case c.Decl.Singleton && update != nil && rest.RouteOf(update) == rest.RouteOf(operation) && c.Decl.UpdateStyle == decl.FullUpdate:
		return func(ctx context.Context, r *rest.Request) error { return c.overSingleton(ctx, r, body) }
	}
	return nil
}

// overSingleton completes a create's body with all that the object has and the configuration leaves alone.
func (c *createRun) overSingleton(ctx context.Context, r *rest.Request, body any) error {
	members, isObject := jsonv.Copy(body).(jsonv.Document)
	drafter := tree.Drafter{Only: []string{}, DeclaredOnly: true, KeepsSecrets: c.Decl.KeepsSecrets}
	leavesSome := c.Root.Carried != nil
	for _, n := range c.Root.Children {
		if !c.planned.Fields[n.Name].Known() {
			drafter.Only, leavesSome = append(drafter.Only, n.Name), leavesSome || n.Updatable()
		}
	}
	actual, err := c.readSingleton(ctx, leavesSome)
	if !isObject || errors.Is(err, transport.ErrGone) {
		return nil
	}
	if err != nil {
		return err
	}
	d := drafter.Build(c.Root, tree.Versions{Written: c.planned, Before: actual})
	for name, member := range jsonv.MembersOf(d.Body) {
		if _, isSet := members[name]; !isSet {
			members[name] = member
		}
	}
	r.Body, r.ETag = jsonv.Put(nil, r.Operation.RequestEnvelope, members), c.etag
	return c.refuseLoss(r.Operation, append(d.Dropped, c.unseenInParent(c.Decl.Update, members)...))
}

// readSingleton takes an empty answer for the object only if the write leaves nothing alone.
func (c *createRun) readSingleton(ctx context.Context, leavesSome bool) (actual tree.Value, err error) {
	var isEmpty bool
	err = c.readBase(ctx, c.planned, func() (incomplete string, err error) {
		actual, err = c.read(ctx, c.withIdentityOf(tree.ObjectOf(nil), c.planned))
		if isEmpty = err == nil && leavesSome && len(jsonv.MembersOf(actual.Raw)) == 0; isEmpty {
			incomplete = "the API's answer is empty"
		}
		return incomplete, err
	})
	switch {
	case isEmpty:
		return actual, fmt.Errorf("%w\n\nIf the API answers so while nothing is set, the provider's mapping can say `absence: {empty: true}`", err)
	case err != nil:
		return actual, fmt.Errorf("nothing was written, because what it has now cannot be read: %w%s", err, absenceRemedy(err))
	}
	return actual, nil
}
