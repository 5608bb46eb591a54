package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// disposal is what destroy does with an object.
type disposal uint8

const (
	deleteObject disposal = iota
	suspendObject
	forgetObject
)

// disposalOf also gives the reason for anything but a deletion.
func (t *ResourceType) disposalOf(state tree.Value) (disposal, string) {
	lifecycle := t.Decl.Lifecycle
	set := func(flag string) bool {
		return t.Root.Child(flag) != nil && t.Root.Child(flag).Local && state.Fields[flag].IsTrue()
	}
	switch {
	case set(keepFlag):
		return forgetObject, keepFlag + " is true"
	case set(deleteFlag):
	case set(suspendFlag):
		return suspendObject, suspendFlag + " is true"
	case lifecycle.SuspendByDefault:
		return forgetObject, "neither " + suspendFlag + " nor " + deleteFlag + " is true"
	}
	if !t.deletes() {
		return forgetObject, "the API has no way to delete it"
	}
	return deleteObject, ""
}

func (o *Instance) Destroy(ctx context.Context) error {
	state := o.WithDefaults(o.State)
	how, reason := o.disposalOf(state)
	if how == forgetObject {
		o.leaveBehind(state, "only removed from state", reason)
		return nil
	}
	// After a rename without a moved block, Terraform starts the destroy and the create together.
	if o.Decl.Lifecycle.Adopt && state.Fields[adoptFlag].IsTrue() {
		transport.RepeatFor(ctx, transport.Pace.Adoption, func() bool { return o.isInUse(state) })
	}
	// An adoption that starts now would take an object that is on its way out.
	release, err := o.takeTurn(ctx, state, o.Decl.Lifecycle.Adopt)
	if err != nil {
		return err
	}
	defer release()
	switch {
	case o.isInUse(state):
		o.warnStillExists("neither deleted nor suspended", "a newer entry of the state stands for the same object. Only the old entry was removed")
	case how == suspendObject:
		err = o.suspend(ctx, state)
		if err == nil {
			o.leaveBehind(state, "suspended and removed from state", reason)
		}
	default:
		err = o.delete(ctx, state)
		o.Session.ledger.edit(o.address(state), func(r *record) { r.deleted = err == nil })
	}
	if errors.Is(err, transport.ErrGone) {
		return nil
	}
	return err
}

func (o *Instance) leaveBehind(state tree.Value, how, reason string) {
	o.Session.ledger.leaveBehind(o.address(state), state)
	if o.Decl.Run == nil {
		o.warnStillExists(how, reason)
	}
}

func (o *Instance) warnStillExists(how, reason string) {
	o.Warn("The object still exists", fmt.Sprintf("%s %s was %s, because %s.", o.TypeName(), o.ImportID(o.State), how, reason))
}

// isInUse reports whether a newer entry stands for the object, as after create_before_destroy at one address.
func (o *Instance) isInUse(state tree.Value) bool {
	return o.Private.Superseded || o.Session.ledger.claimed(o.address(state))
}

func (o *Instance) suspend(ctx context.Context, state tree.Value) error {
	var actual tree.Value
	if err := transport.Poll(ctx, func() (done bool, err error) {
		actual, err = o.read(ctx, state)
		return err != nil || o.phaseOf(actual) != changing, err
	}); err != nil || o.phaseOf(actual) == suspended {
		return err
	}
	_, err := o.transition(ctx, stepCall{step: o.steps.suspend, values: state}, suspended)
	if _, refused := errors.AsType[*transport.APIError](err); refused {
		if latest, readErr := o.fetch(ctx, state); readErr == nil && o.phaseOf(latest) == suspended {
			return nil // an earlier attempt of the request did it
		}
	}
	return err
}

// isOver reports whether there is nothing left to destroy: the object is gone, or its run has ended.
func (o *Instance) isOver(ctx context.Context, state tree.Value) (actual tree.Value, over bool, err error) {
	actual, err = o.read(ctx, state)
	if errors.Is(err, transport.ErrGone) {
		return actual, true, nil
	}
	current := o.phaseOf(actual)
	return actual, err == nil && o.Decl.Run != nil && (current == completed || current == failed), err
}

func (o *Instance) delete(ctx context.Context, state tree.Value) error {
	if o.Decl.Run != nil {
		if _, over, err := o.isOver(ctx, state); over || err != nil {
			return err
		}
	}
	var a transport.Answer
	var last *decl.Operation
	call := stepCall{step: o.steps.delete, values: state, await: func(ctx context.Context) error { return o.afterDelete(ctx, state, last, a) }}
	call.byOperation = func(ctx context.Context, _ any) (_ any, err error) {
		calls := callsOf(o.Decl.Delete)
		last = calls[len(calls)-1]
		for _, operation := range calls {
			a, err = o.deleteCall(ctx, operation, state, operation == last)
			if err != nil {
				break
			}
		}
		return nil, err
	}
	_, err := o.perform(ctx, call)
	if err == nil {
		return call.await(ctx)
	}
	// A 404 from the delete itself is no proof: the mapping may have the wrong path.
	if _, over, _ := o.isOver(ctx, state); over {
		return nil
	}
	return err
}

// deleteCall makes one call of a destroy, from a fresh read if it depends on one. It awaits all but the last.
func (o *Instance) deleteCall(ctx context.Context, operation *decl.Operation, state tree.Value, isLast bool) (a transport.Answer, err error) {
	for range mostRereads {
		values := state
		if len(o.Decl.Delete.Then) > 0 || operation.When != nil || operation.EachRemoved != "" || isConditional(operation) {
			actual, err := o.read(ctx, state)
			if err != nil {
				return a, err
			}
			values = tree.AsOf(o.Root, state, actual)
		}
		if !tree.Meets(o.Root, values, operation.When) {
			return a, nil
		}
		a, err = o.sendDelete(ctx, operation, values, isLast)
		if !isConditional(operation) || !transport.HasStatus(err, http.StatusPreconditionFailed) {
			break
		}
	}
	return a, err
}

func (o *Instance) sendDelete(ctx context.Context, operation *decl.Operation, values tree.Value, isLast bool) (a transport.Answer, err error) {
	if !isLast || operation.EachRemoved != "" {
		return a, o.callFor(ctx, operation, values, values.At(operation.EachRemoved).Items, func(task *rest.StartedTask, _ transport.Answer) error {
			settled := goal{reached: func(actual tree.Value) bool { return o.phaseOf(actual) != changing }}
			_, err := o.await(ctx, values, task, o.goalAfter(operation, settled))
			return err
		})
	}
	r := o.request(operation, values)
	if operation.Match != nil {
		if _, err := o.intoArray(ctx, r, nil); err != nil {
			return a, err
		}
	}
	if o.Decl.Run != nil {
		return o.Session.api.Send(ctx, r) // a run is always changing, so a refusal is final
	}
	return o.write(ctx, r, values)
}

func (o *Instance) afterDelete(ctx context.Context, state tree.Value, last *decl.Operation, a transport.Answer) error {
	task := o.Session.api.TaskStartedBy(last, o.Root, a)
	sent := a.Status != 0
	// The next write of the array would bring back an element that reads still show.
	mayLinger := task != nil || a.Status == http.StatusAccepted || sent && last.Match != nil
	switch {
	case o.Decl.Singleton:
		return transport.Poll(ctx, func() (bool, error) { return task.Poll(ctx, state) })
	case mayLinger || o.Decl.Status != nil:
		return o.awaitDeletion(ctx, state, task)
	case !sent && last != nil && last.When != nil && last.EachRemoved == "":
		o.warnStillExists("only removed from state", "it does not meet the `when` of "+rest.RouteOf(last))
	}
	return nil
}

// awaitDeletion ends when the object is gone, whatever its task says.
func (o *Instance) awaitDeletion(ctx context.Context, state tree.Value, task *rest.StartedTask) error {
	wasFailed, began := true, time.Now()
	return transport.Poll(ctx, func() (bool, error) {
		ended, taskErr := task.Poll(ctx, state)
		actual, over, err := o.isOver(ctx, state)
		current := o.phaseOf(actual)
		failureIsNew := !wasFailed || o.leftStoredStatus(state, actual, began)
		switch {
		case over || errors.Is(err, errUnconfirmed): // the API has taken the delete
			return true, nil
		case ended && taskErr != nil:
			return true, taskErr
		case ended && task != nil && o.Decl.Status == nil:
			return true, nil
		case err == nil && current == failed && failureIsNew && ended:
			return true, errors.New(o.describeStatus(actual))
		}
		wasFailed = wasFailed && (err != nil || current == failed)
		return false, err
	})
}

// leftStoredStatus tells a delete that failed before the first poll from an older failure. State may be stale, hence the patience.
func (t *ResourceType) leftStoredStatus(state, actual tree.Value, since time.Time) bool {
	return t.statusOf(actual) != t.statusOf(state) && time.Since(since) > transport.Pace.NotFound
}
