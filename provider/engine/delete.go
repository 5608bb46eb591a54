package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// disposal is what destroy does with an object.
type disposal uint8

const (
	deleteObject disposal = iota
	suspendObject
	forgetObject
)

// disposalOf also gives the reason for anything but a deletion.
func (t *resourceType) disposalOf(state value) (disposal, string) {
	lifecycle := t.decl.Lifecycle
	set := func(flag string) bool {
		return t.root.child(flag) != nil && t.root.child(flag).local && state.fields[flag].isTrue()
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

func (o *instance) destroy(ctx context.Context) error {
	state := o.withDefaults(o.state)
	stillExists := func(how, reason string) {
		o.warn("The object still exists", fmt.Sprintf("%s %s was %s, because %s.", o.typeName(), o.importID(state), how, reason))
	}
	how, reason := o.disposalOf(state)
	if how == forgetObject {
		o.session.ledger.leaveBehind(o.address(state), state)
		if o.decl.Run == nil {
			stillExists("only removed from state", reason)
		}
		return nil
	}
	// After a rename without a moved block, Terraform starts the destroy and the create together.
	if o.decl.Lifecycle.Adopt && state.fields[adoptFlag].isTrue() {
		repeatFor(ctx, pace.adoption, func() bool { return o.isInUse(state) })
	}
	done, err := o.serialize(ctx, state)
	if err != nil {
		return err
	}
	defer done()
	// An adoption that starts now would take an object that is on its way out.
	if o.decl.Lifecycle.Adopt {
		release, err := o.lockName(ctx, state)
		if err != nil {
			return err
		}
		defer release()
	}
	if o.isInUse(state) {
		stillExists("neither deleted nor suspended", "a newer entry of the state stands for the same object. Only the old entry was removed")
		return nil
	}
	if how == suspendObject {
		if err = o.suspend(ctx, state); err == nil {
			o.session.ledger.leaveBehind(o.address(state), state)
			stillExists("suspended and removed from state", reason)
		}
	} else {
		err = o.delete(ctx, state)
	}
	if errors.Is(err, ErrGone) {
		err = nil
	}
	return err
}

// isInUse reports whether a newer entry stands for the object, as after create_before_destroy at one address.
func (o *instance) isInUse(state value) bool {
	return o.memory.Superseded || o.session.ledger.claimed(o.address(state))
}

// lockName keeps an adoption and a destroy of the same name from overlapping.
func (o *instance) lockName(ctx context.Context, values value) (release func(), err error) {
	return o.session.lock(ctx, o.decl.Name+" named "+spelling(values.at(o.decl.Lookup.Attribute).text))
}

func (o *instance) suspend(ctx context.Context, state value) error {
	var actual value
	if err := poll(ctx, func() (done bool, err error) {
		actual, err = o.read(ctx, state)
		return err != nil || o.phaseOf(actual) != changing, err
	}); err != nil || o.phaseOf(actual) == suspended {
		return err
	}
	var work *work
	if suspend := o.decl.Steps.Suspend; suspend != nil {
		if err := suspend(ctx, o.step(state)); err != nil {
			return err
		}
	} else {
		operation := o.decl.Lifecycle.Suspend
		a, err := o.write(ctx, o.request(operation, state))
		if err != nil {
			if latest, readErr := o.fetch(ctx, state); readErr == nil && o.phaseOf(latest) == suspended {
				return nil // an earlier attempt of the request did it
			}
			return err
		}
		work = o.session.startedBy(operation, o.root, a)
	}
	_, err := o.await(ctx, state, work, o.inPhase(suspended))
	return err
}

// over reports whether there is nothing left to destroy: the object is gone, or its run has ended.
func (o *instance) over(ctx context.Context, state value) (actual value, over bool, err error) {
	actual, err = o.read(ctx, state)
	if errors.Is(err, ErrGone) {
		return actual, true, nil
	}
	current := o.phaseOf(actual)
	return actual, err == nil && o.decl.Run != nil && (current == completed || current == failed), err
}

func (o *instance) delete(ctx context.Context, state value) error {
	if o.decl.Run != nil {
		if _, over, err := o.over(ctx, state); over || err != nil {
			return err
		}
	}
	var a answer
	var err error
	if remove := o.decl.Steps.Delete; remove != nil {
		err = remove(ctx, o.step(state))
	} else if o.decl.Run != nil {
		a, err = o.session.send(ctx, o.request(o.decl.Delete, state))
	} else {
		a, err = o.write(ctx, o.deleteRequest(state))
	}
	if err != nil {
		// A 404 from the delete itself is no proof: the mapping may have the wrong path.
		if _, over, _ := o.over(ctx, state); over {
			return nil
		}
		return err
	}
	work := o.session.startedBy(o.decl.Delete, o.root, a)
	if o.decl.Singleton {
		return poll(ctx, func() (bool, error) { return work.check(ctx, state) })
	}
	if work == nil && o.decl.Status == nil && a.status != http.StatusAccepted {
		return nil
	}
	return o.awaitDeletion(ctx, state, work)
}

func (o *instance) deleteRequest(state value) *request {
	r := o.request(o.decl.Delete, state)
	r.body = o.decl.Delete.RequestEnvelope.put(nil, Document{})
	return r
}

// awaitDeletion ends when the object is gone, whatever its task says.
func (o *instance) awaitDeletion(ctx context.Context, state value, work *work) error {
	wasFailed := true
	return poll(ctx, func() (bool, error) {
		ended, taskErr := work.check(ctx, state)
		actual, over, err := o.over(ctx, state)
		current := o.phaseOf(actual)
		switch {
		case over || errors.Is(err, errUnconfirmed): // the API has taken the delete
			return true, nil
		case ended && taskErr != nil:
			return true, taskErr
		case ended && work != nil && o.decl.Status == nil:
			return true, nil
		case err == nil && current == failed && !wasFailed && ended:
			return true, errors.New(o.describeStatus(actual))
		}
		wasFailed = wasFailed && (err != nil || current == failed)
		return false, err
	})
}
