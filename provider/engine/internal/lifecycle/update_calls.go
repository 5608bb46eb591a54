package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// makeCalls makes each call of the update that is due, in order. The overlay's step stands in for the first.
func (u *updateRun) makeCalls(ctx context.Context) error {
	calls := callsOf(u.Decl.Update)
	if calls == nil {
		return u.deliver(ctx, nil, u.planned)
	}
	due := slices.DeleteFunc(slices.Clone(calls), func(operation *decl.Operation) bool { return !u.isDue(operation) })
	owed := u.owedBeside(due)
	calls = slices.DeleteFunc(calls, func(operation *decl.Operation) bool {
		return !slices.Contains(due, operation) && !slices.Contains(owed, operation)
	})
	for i, operation := range calls {
		err := u.makeCall(ctx, operation)
		// Someone may have done what is owed meanwhile, and then no apply would ever pass.
		givesUp := isRefusal(err) && slices.Contains(owed, operation)
		if givesUp && u.showsDone(operation) {
			givesUp, err = false, nil
		}
		if err != nil && !givesUp {
			u.noteUnfinished(calls[i:])
			return err
		}
		u.Private.Unfinished = slices.DeleteFunc(u.Private.Unfinished, func(name string) bool { return name == callName(operation) })
		if givesUp {
			u.noteUnfinished(calls[i+1:])
			return fmt.Errorf("%w\n\nAn earlier update had left this call, and it is not made again. Check that its work is done, and apply again", err)
		}
	}
	u.Private.Unfinished = nil
	return nil
}

// isDue goes by the object as it was before the first call, so that a later call can undo what an earlier one did.
func (u *updateRun) isDue(operation *decl.Operation) bool {
	changed := operation.Changed == nil || slices.ContainsFunc(operation.Changed, u.changes)
	// A stop before a resize is not for an object that only this update will start.
	heldAlready := slices.DeleteFunc(slices.Clone(operation.When), func(c decl.Condition) bool {
		return !u.sendsNoValue(operation) || slices.Contains(operation.Changed, c.Attribute) || !u.isReachedByCalls(c.Attribute)
	})
	return changed && tree.Meets(u.Root, tree.AsOf(u.Root, u.planned, u.before), operation.When) && tree.Meets(u.Root, u.before, heldAlready)
}

func (t *ResourceType) sendsNoValue(operation *decl.Operation) bool {
	return operation.Changed != nil && operation.Carries == nil && len(t.sentAttributes(operation)) == 0 && operation.EachAdded+operation.EachRemoved == ""
}

// changes also reports a value inside an object that is removed.
func (u *updateRun) changes(path string) bool {
	outer, _, _ := strings.Cut(path, ".")
	return u.planned.At(path).HasChange() || u.planned.At(outer).Changed && !u.planned.At(outer).Known()
}

// makeCall reads the object again after a 412, and goes on only if that undoes nobody's change.
func (u *updateRun) makeCall(ctx context.Context, operation *decl.Operation) (err error) {
	for range mostRereads {
		if isDrafted(operation) {
			err = u.deliver(ctx, operation, u.planned)
		} else {
			err = u.sendParts(ctx, operation)
		}
		if !u.needsFreshTag(operation, err) {
			return err
		}
		if failure := u.readAgain(ctx); failure != nil {
			return fmt.Errorf("%w\n\nIt was not sent again: %w", err, failure)
		}
	}
	return err
}

// isDrafted reports an update call whose body is the object, and not spelt out by the mapping.
func isDrafted(operation *decl.Operation) bool {
	return operation.Changed == nil || operation.Carries != nil
}

// readAgain is for a write that has waited, or was overtaken.
func (u *updateRun) readAgain(ctx context.Context) error {
	earlier := u.latest
	if err := u.readLatest(ctx); err != nil {
		return err
	}
	if places := tree.Overtaken(u.Root, tree.Versions{Written: u.planned, Before: earlier, Actual: u.latest}, ""); places != nil && !u.mayHaveActed {
		return fmt.Errorf("someone else has just changed %s, which this update would overwrite. Plan again", tree.ListPlaces(places))
	}
	return nil
}

// addressed has the planned changes, and the API's values for the rest. The object is at its old address until a call has moved it.
func (u *updateRun) addressed() tree.Value {
	values := tree.AsOf(u.Root, u.planned, u.latest)
	for _, path := range u.Decl.Identity {
		part := u.planned.At(path)
		if !u.moved || !part.Known() {
			part = u.prior.At(path)
		}
		values = values.With(path, part)
	}
	return values
}

// sendParts makes a call whose body the mapping spells out.
func (u *updateRun) sendParts(ctx context.Context, operation *decl.Operation) error {
	values := u.addressed()
	var members []tree.Value
	if path := cmp.Or(operation.EachAdded, operation.EachRemoved); path != "" {
		n, prior := u.Root.Find(path), u.prior.At(path)
		if u.firstUpdate && !n.Returned() {
			prior = tree.Value{} // after a create, state has the members that are still to be added
		}
		added, removed := tree.MemberChanges(n, tree.Versions{Prior: prior, Written: values.At(path), Before: u.latest.At(path)})
		members = added
		if operation.EachRemoved != "" {
			members = removed
		}
	} else if removed := u.removedBy(operation); removed != nil && !u.canSayRemoval(operation, values) {
		u.unsaid = append(u.unsaid, removed...)
		return nil
	}
	left, isUnread := len(members), false
	err := u.callFor(ctx, operation, values, members, func(task *rest.StartedTask, a transport.Answer) error {
		u.noteAnswer(operation, task, a)
		// A read after each member would fetch them all each time.
		left--
		if isUnread = left > 0 && task == nil && a.Status != http.StatusAccepted && u.Decl.Status == nil && !u.isConditional(operation); isUnread {
			u.accepted = true
			return nil
		}
		return u.awaitCall(ctx, operation, task)
	})
	if isUnread {
		_ = u.awaitCall(ctx, operation, nil) // state is to have the members before the one that failed
	}
	return err
}

// removedBy lists the arguments of a call that the plan removes.
func (u *updateRun) removedBy(operation *decl.Operation) (places []tree.Place) {
	for _, path := range u.sentAttributes(operation) {
		places = append(places, tree.Removed(u.Root, u.planned, path)...)
	}
	return places
}

// canSayRemoval is false for a call that cannot be made without the value: its path has it, or its whole body is it.
func (u *updateRun) canSayRemoval(operation *decl.Operation, values tree.Value) bool {
	return canAddress(operation, values) && !slices.ContainsFunc(operation.Body, func(part decl.BodyPart) bool {
		return len(part.At) == 0 && part.Attribute != "" && !values.At(part.Attribute).Known()
	})
}

func (u *updateRun) noteAnswer(operation *decl.Operation, task *rest.StartedTask, a transport.Answer) {
	switch {
	case task != nil:
	case a.Status == http.StatusAccepted:
		u.deferred, u.deferredAt = &a, time.Now()
		u.started.objectID = u.idInPromise(operation, a)
	case a.Complaint() != nil:
	case !operation.Receipt:
		u.lastAnswer, _ = u.decodeAnswer(jsonv.Put(nil, operation.Issues, jsonv.Find(a.Body, operation.ResponseEnvelope))) // the read that follows reports a failing hook
		u.answered = tree.WithLaterSecrets(u.Root, u.answered, u.lastAnswer)
	}
	if task == nil && a.Status != http.StatusAccepted && u.lastAnswer.At(u.idPath()).Null() && operation == u.Decl.Update {
		u.started.objectID = u.locatedID(a, u.planned)
	}
}

// awaitCall waits for a call's task, and for the object's status.
func (u *updateRun) awaitCall(ctx context.Context, operation *decl.Operation, task *rest.StartedTask) error {
	u.accepted = true
	u.moved = u.moved || operation == nil || operation.Changed == nil || slices.ContainsFunc(u.Decl.Identity, func(path string) bool {
		outer, _, _ := strings.Cut(path, ".")
		return slices.Contains(operation.Changed, path) || slices.Contains(operation.Changed, outer)
	})
	target := u.goalAfter(operation, u.inPhase(ready, suspended, completed))
	target.fromFailure = u.phaseOf(u.before) == failed
	target.elsewhere = func() bool { return u.hasMoved(ctx) }
	actual, err := u.awaitUnderAnySpelling(ctx, &u.planned, u.addressed, task, target)
	if err == nil || actual.Known() {
		u.latest = actual
	}
	return err
}

func (t *ResourceType) styleOf(operation *decl.Operation) decl.UpdateStyle {
	if operation == t.Decl.Update {
		return t.Decl.UpdateStyle
	}
	return operation.Style
}
