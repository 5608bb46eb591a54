package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file sends the calls of an update whose body is drafted.

// send makes one request with a drafted body, and waits for its end. redraft makes that body again from the latest read.
func (u *updateRun) send(ctx context.Context, operation *decl.Operation, d tree.Draft, redraft func() tree.Draft) (refusal, err error) {
	if err := u.completeDraft(operation, d); err != nil {
		return nil, err
	}
	drafted := jsonv.Copy(d.Body)
	var task *rest.StartedTask
	call := stepCall{values: u.planned, body: d.Body, current: u.latest.Raw}
	for _, path := range u.Decl.Identity {
		call.values = call.values.With(path, u.addressed().At(path))
	}
	if operation == u.Decl.Update {
		call.step = u.steps.update
	}
	call.byOperation = func(ctx context.Context, body any) (_ any, err error) {
		task, err = u.sendDraft(ctx, operation, body, d.Fields, func() (any, error) {
			fresh := redraft()
			if err := u.completeDraft(operation, fresh); err != nil || call.step.custom == nil {
				return fresh.Body, err
			}
			if !jsonv.Same(fresh.Body, drafted) {
				return nil, errors.New("the object has changed meanwhile. Plan again")
			}
			return body, nil // with the overlay's edits
		})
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

// unmanagedSecrets names the write-only ones in the objects that a whole write repeats, and that state may not have since they are not configured.
func (u *updateRun) unmanagedSecrets() (names []string) {
	for _, n := range u.Root.Children {
		isRepeated := u.writesWhole() && !n.Computed && u.prior.Fields[n.Name].Null() && u.planned.Fields[n.Name].Null() && !tree.IsZero(n, u.before.Fields[n.Name])
		if isRepeated && n.Type == decl.Object && n.Has(func(below *tree.Node) bool { return below.WriteOnly && !below.Returned() }) {
			names = append(names, "the secret in "+n.Name)
		}
	}
	return names
}

// completeDraft refuses a body that would lose a secret, and passes any other through the overlay.
func (u *updateRun) completeDraft(operation *decl.Operation, d tree.Draft) error {
	// An overlay's step may send something else than the body.
	if err := u.refuseLoss(operation, slices.Concat(d.Dropped, u.unseenInParent(operation, d.Body), u.unmanagedSecrets())); err != nil && operation != nil {
		return err
	}
	return u.applyRequestHooks(decl.OnUpdate, d.Body, u.planned, u.prior)
}

func (u *updateRun) sendDraft(ctx context.Context, operation *decl.Operation, body any, fields []string, redraft func() (any, error)) (*rest.StartedTask, error) {
	if jsonv.Find(body, operation.Part) == nil && operation.Part != nil {
		u.noteUnsaid(operation) // the part is removed, which only another call can say
		return nil, nil
	}
	r := u.request(operation, u.addressed())
	// To say again what an object is to be does no harm. A further POST, one with a task, or a trigger may do more than that.
	r.NotIdempotent = tree.Triggers(u.Root, u.planned)
	r.Repeatable = (operation == u.Decl.Update && operation.Task == nil || operation.Method == http.MethodPatch) && !r.NotIdempotent
	r.Redraft = func(ctx context.Context, r *rest.Request) error {
		u.mayHaveActed = r.MayHaveActed
		if err := u.readAgain(ctx); err != nil {
			return err
		}
		fresh, err := redraft()
		if err != nil {
			return err
		}
		r.ETag = u.request(operation, r.Values).ETag
		return u.fillDraft(ctx, r, fresh, fields)
	}
	if err := u.fillDraft(ctx, r, body, fields); err != nil {
		return nil, err
	}
	a, err := u.write(ctx, r, r.Values)
	if err != nil {
		return nil, err
	}
	task := u.taskOf(operation, a)
	u.noteAnswer(operation, task, a)
	if transport.DeniesSuccess(a.Body) && a.Complaint() != nil {
		return nil, a.Complaint()
	}
	u.followNewID(ctx, fields)
	return task, nil
}

// followNewID is for a write that has changed the id itself.
func (u *updateRun) followNewID(ctx context.Context, fields []string) {
	if u.planned.At(u.idPath()).Changed && !u.moved && !u.firstUpdate && slices.Contains(fields, u.Root.Find(u.idPath()).Wire) {
		u.planned = u.withAnsweredID(ctx, u.planned, cmp.Or(u.answered.At(u.idPath()).Text, u.announcedID()))
	}
}

func (u *updateRun) noteUnsaid(operation *decl.Operation) {
	for at, r := range u.removals {
		if r.call == operation {
			u.unsaid = append(u.unsaid, at)
		}
	}
}

// fillDraft gives a request a drafted body, in the form that its operation takes.
func (u *updateRun) fillDraft(ctx context.Context, r *rest.Request, body any, fields []string) error {
	operation := r.Operation
	inRequest := func(object any) any {
		return jsonv.Put(nil, operation.RequestEnvelope, jsonv.Find(object, operation.Part))
	}
	r.Body = inRequest(body)
	switch {
	case operation.Match != nil:
		wasThere, err := u.intoArray(ctx, r, jsonv.Find(body, operation.Part))
		if err == nil && !wasThere {
			return errors.New("nothing was written, because the array no longer has it. Plan again")
		}
		return err
	case u.styleOf(operation) == decl.JSONPatch:
		r.Body = jsonv.AsJSONPatch(r.Body, inRequest(u.latest.Raw), inRequest(tree.Unseen(u.Root, u.prior)), "")
	case operation == u.Decl.Update:
		addUpdateMask(u.Decl.UpdateMask, r, fields)
	}
	return nil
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
