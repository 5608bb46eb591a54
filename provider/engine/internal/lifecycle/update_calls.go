package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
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
		switch {
		case isRefusal(err) && slices.Contains(owed, operation):
			// Someone may have done it meanwhile, and then no apply would ever pass.
			u.Warn("The API refused a call that an earlier update left", fmt.Sprintf("%v\n\nIt is not made again.", err))
		case err != nil:
			u.noteUnfinished(calls[i:])
			return err
		}
		u.Private.Unfinished = slices.DeleteFunc(u.Private.Unfinished, func(name string) bool { return name == callName(operation) })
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
		if operation.Changed == nil || operation.Carries != nil {
			err = u.deliver(ctx, operation, u.planned)
		} else {
			err = u.sendParts(ctx, operation)
		}
		if !isConditional(operation) || !transport.HasStatus(err, http.StatusPreconditionFailed) {
			return err
		}
		fresh, readErr := u.read(ctx, u.addressed())
		if readErr != nil {
			return errors.Join(err, readErr)
		}
		if places := tree.Overtaken(u.Root, tree.Versions{Written: u.planned, Before: u.latest, Actual: fresh}, ""); places != nil {
			return fmt.Errorf("%w\n\nSomeone else has just changed %s, which this update would overwrite. Plan again", err, tree.ListPlaces(places))
		}
		u.latest = fresh
	}
	return err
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
	} else if u.onlyRemoves(operation, values) {
		return nil // the value stays, with a warning
	}
	return u.callFor(ctx, operation, values, members, func(task *rest.StartedTask, a transport.Answer) error {
		u.noteAnswer(operation, task, a)
		return u.awaitCall(ctx, operation, task)
	})
}

// onlyRemoves reports a call for values that are all removed, which it has no way to say.
func (u *updateRun) onlyRemoves(operation *decl.Operation, values tree.Value) bool {
	changed := slices.DeleteFunc(u.sentAttributes(operation), func(path string) bool { return !u.changes(path) })
	return len(changed) > 0 && !slices.ContainsFunc(changed, func(path string) bool { return values.At(path).Known() })
}

func (u *updateRun) noteAnswer(operation *decl.Operation, task *rest.StartedTask, a transport.Answer) {
	switch {
	case task != nil:
	case a.Status == http.StatusAccepted:
		u.deferred, u.deferredAt = &a, time.Now()
	case !operation.Receipt:
		u.lastAnswer, _ = u.decodeAnswer(jsonv.Find(a.Body, operation.ResponseEnvelope)) // the read that follows reports a failing hook
		if u.answered.Null() {
			u.answered = u.lastAnswer
		}
	}
}

// awaitCall waits for a call's task, and for the object's status.
func (u *updateRun) awaitCall(ctx context.Context, operation *decl.Operation, task *rest.StartedTask) (err error) {
	u.accepted = true
	u.moved = u.moved || operation == nil || operation.Changed == nil || slices.ContainsFunc(u.Decl.Identity, func(path string) bool {
		outer, _, _ := strings.Cut(path, ".")
		return slices.Contains(operation.Changed, path) || slices.Contains(operation.Changed, outer)
	})
	target := u.goalAfter(operation, u.inPhase(ready, suspended, completed))
	target.fromFailure = u.phaseOf(u.before) == failed
	u.latest, err = u.await(ctx, u.addressed(), task, target)
	return err
}

func (t *ResourceType) styleOf(operation *decl.Operation) decl.UpdateStyle {
	if operation == t.Decl.Update {
		return t.Decl.UpdateStyle
	}
	return operation.Style
}

// send makes one request with a drafted body, and waits for its end.
func (u *updateRun) send(ctx context.Context, operation *decl.Operation, d tree.Draft) (refusal, err error) {
	if err := u.applyRequestHooks(decl.OnUpdate, d.Body, u.planned, u.prior); err != nil {
		return nil, err
	}
	var task *rest.StartedTask
	call := stepCall{values: u.planned, body: d.Body, current: u.latest.Raw}
	for _, path := range u.Decl.Identity {
		call.values = call.values.With(path, u.addressed().At(path))
	}
	if operation == u.Decl.Update {
		call.step = u.steps.update
	}
	call.byOperation = func(ctx context.Context, body any) (_ any, err error) {
		task, err = u.sendDraft(ctx, operation, body, d.Fields)
		return nil, err
	}
	call.await = func(ctx context.Context) error { return u.awaitCall(ctx, operation, task) }
	switch _, err := u.perform(ctx, call); {
	case isRefusal(err):
		return err, nil
	case err != nil:
		return nil, err
	}
	return nil, call.await(ctx)
}

func (u *updateRun) sendDraft(ctx context.Context, operation *decl.Operation, body any, fields []string) (*rest.StartedTask, error) {
	body, current := jsonv.Find(body, operation.Part), jsonv.Find(u.latest.Raw, operation.Part)
	if body == nil && operation.Part != nil {
		return nil, nil // the part is removed, which only another call can say
	}
	r := u.request(operation, u.addressed())
	r.Body = jsonv.Put(nil, operation.RequestEnvelope, body)
	switch {
	case operation.Match != nil:
		if _, err := u.intoArray(ctx, r, body); err != nil {
			return nil, err
		}
	case u.styleOf(operation) == decl.JSONPatch:
		r.Body = jsonv.AsJSONPatch(r.Body, jsonv.Put(nil, operation.RequestEnvelope, current), "")
	case operation == u.Decl.Update:
		addUpdateMask(u.Decl.UpdateMask, r, fields)
	}
	a, err := u.write(ctx, r, r.Values)
	if err != nil {
		return nil, err
	}
	task := u.Session.api.TaskStartedBy(operation, u.Root, a)
	u.noteAnswer(operation, task, a)
	if u.planned.At(u.idPath()).Changed && !u.moved && !u.firstUpdate && slices.Contains(fields, u.Root.Find(u.idPath()).Wire) {
		u.planned = u.withAnsweredID(ctx, u.planned, u.answered.At(u.idPath()).Text)
	}
	return task, nil
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func addUpdateMask(m *decl.UpdateMask, r *rest.Request, fields []string) {
	if m == nil {
		return
	}
	mask := strings.Join(fields, ",")
	if m.SnakeCase {
		mask = strings.ToLower(wordStart.ReplaceAllString(mask, "${1}_${2}"))
	}
	if m.Param != "" {
		r.Query = url.Values{m.Param: {mask}}
	} else {
		r.Body = jsonv.Put(r.Body, decl.Path{m.Property}, mask)
	}
}
