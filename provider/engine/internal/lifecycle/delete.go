package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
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
	return o.inOrder(ctx, o.State, tree.Value{}, func(tree.Value) error { return o.destroy(ctx) })
}

func (o *Instance) destroy(ctx context.Context) (err error) {
	defer func() { o.keepStartedWork(err) }()
	if err := o.awaitEarlierWork(ctx); err != nil || o.State.Null() {
		return err
	}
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
	release, err := o.takeTurn(ctx, state, false, o.Decl.Lifecycle.Adopt)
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
		if err == nil {
			o.collection.edit(func() { o.collection.deletedAt = time.Now() })
		}
	}
	if errors.Is(err, transport.ErrGone) {
		return nil
	}
	return err
}

// awaitEarlierWork waits for the id of an unfinished create or update, and for a delete whose call must not be made twice.
func (o *Instance) awaitEarlierWork(ctx context.Context) error {
	pending := o.Private.Pending
	if pending == nil {
		return o.checkNothingPending(ctx)
	}
	made := func(first *decl.Operation, test func(*decl.Operation) bool) bool {
		return slices.ContainsFunc(callsOf(first), func(operation *decl.Operation) bool { return callName(operation) == pending.Call && test(operation) })
	}
	mayMove := made(o.Decl.Update, func(update *decl.Operation) bool {
		return update.Task != nil && update.Task.ObjectID != nil && pending.ObjectID != o.State.At(o.idPath()).Sent()
	})
	return o.followTask(ctx, mayMove || made(o.Decl.Delete, func(operation *decl.Operation) bool { return !transport.IsIdempotent(operation.Method) }))
}

// checkNothingPending is for a tainted object, whose private state the CLI withholds. Its task may be about to make it.
func (o *Instance) checkNothingPending(ctx context.Context) error {
	const remedy = "Plan again with a refresh, which asks the API's task"
	if !o.Addressed(o.State) {
		return fmt.Errorf("its create did not learn its %s. %s", o.idPath(), remedy)
	}
	if o.Private.Successor && o.Decl.Create != nil && o.Decl.Create.Task != nil && o.Decl.Run == nil {
		if _, err := o.read(ctx, o.State); errors.Is(err, transport.ErrGone) {
			return errors.New("it does not exist, but its create may still be at work. " + remedy)
		}
	}
	return nil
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
