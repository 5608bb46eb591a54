package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// deleteRun makes every call of a delete, and ends when a read says that the object is gone.
type deleteRun struct {
	*Instance
	// values are the object's, as they were last read.
	values tree.Value
	// gone says that reads no longer find the object, as after a call that archives it. Further calls may still be needed.
	gone bool
	// missed says that no call found the object.
	missed bool
	// last is the last call, and answer that to it if it was made.
	last   *decl.Operation
	answer transport.Answer
	task   *rest.StartedTask
}

func (o *Instance) delete(ctx context.Context, state tree.Value) error {
	if o.Decl.Run != nil {
		if _, over, err := o.isOver(ctx, state); over || err != nil {
			return err
		}
	}
	d := &deleteRun{Instance: o, values: state}
	call := stepCall{step: o.steps.delete, values: state, await: d.await}
	call.byOperation = func(ctx context.Context, _ any) (any, error) { return nil, d.makeCalls(ctx) }
	_, err := o.perform(ctx, call)
	if d.missed && o.picks() && o.hasLookalike(state, o.lastRead.Body) {
		return errors.New("the API has no element of that name, but one that may be this object in another spelling. Nothing was deleted. Plan again with a refresh")
	}
	if err == nil {
		return d.await(ctx)
	}
	if o.steps.delete.custom != nil && len(o.Private.Undeleted) == 0 && d.isOver(ctx) {
		return nil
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

func (d *deleteRun) isOver(ctx context.Context) bool {
	_, d.gone, _ = d.Instance.isOver(ctx, d.values)
	return d.gone
}

func (d *deleteRun) makeCalls(ctx context.Context) error {
	calls := callsOf(d.Decl.Delete)
	d.last = calls[len(calls)-1]
	if owed := d.Private.Undeleted; len(owed) > 0 && d.isOver(ctx) {
		calls = slices.DeleteFunc(calls, func(operation *decl.Operation) bool { return !slices.Contains(owed, callName(operation)) })
	}
	for i, operation := range calls {
		// A 404 from the delete itself is no proof: the mapping may have the wrong path.
		err := d.makeCall(ctx, operation)
		if err != nil && !d.gone && d.isOver(ctx) {
			d.missed, err = i == 0 && d.looksGone(err), nil
		}
		if err != nil {
			return err
		}
		d.Private.Undeleted = compileEach(calls[i+1:], callName)
	}
	return nil
}

// makeCall makes one call, from a fresh read if it depends on one. It awaits all but the last.
func (d *deleteRun) makeCall(ctx context.Context, operation *decl.Operation) (err error) {
	for range mostRereads {
		if err := d.readFor(ctx, operation); err != nil {
			return err
		}
		if !tree.Meets(d.Root, d.values, operation.When) || d.gone && (operation.EachRemoved != "" || operation.Match != nil) {
			return nil
		}
		err = d.send(ctx, operation)
		if d.gone && d.looksGone(err) {
			return nil
		}
		if !d.needsFreshTag(operation, err) {
			break
		}
	}
	return err
}

// readFor gives ErrGone for an object that was gone before any call.
func (d *deleteRun) readFor(ctx context.Context, operation *decl.Operation) error {
	if d.gone || len(d.Decl.Delete.Then) == 0 && operation.When == nil && operation.EachRemoved == "" && !d.isConditional(operation) {
		return nil
	}
	actual, err := d.read(ctx, d.values)
	if d.gone = errors.Is(err, transport.ErrGone); d.gone && len(d.Private.Undeleted) > 0 {
		return nil
	}
	if err == nil {
		d.values = tree.AsOf(d.Root, d.values, actual)
	}
	return err
}

func (d *deleteRun) send(ctx context.Context, operation *decl.Operation) (err error) {
	if operation != d.last || operation.EachRemoved != "" {
		return d.callFor(ctx, operation, d.values, d.values.At(operation.EachRemoved).Items, func(task *rest.StartedTask, _ transport.Answer) error {
			return d.awaitCall(ctx, operation, task)
		})
	}
	r := d.request(operation, d.values)
	if operation.Match != nil {
		r.Redraft = func(ctx context.Context, r *rest.Request) error {
			wasThere, err := d.intoArray(ctx, r, nil)
			d.missed = err == nil && !wasThere && !r.MayHaveActed
			return err
		}
		if err := r.Redraft(ctx, r); err != nil {
			return err
		}
	}
	if d.Decl.Run != nil {
		d.answer, err = d.Session.api.Send(ctx, r) // a run is always changing, so a refusal is final
	} else {
		d.answer, err = d.write(ctx, r, d.values)
	}
	if err != nil {
		return err
	}
	d.task = d.taskOf(operation, d.answer)
	if d.gone || d.Decl.Singleton {
		return cmp.Or(d.complaint(), transport.Poll(ctx, func() (bool, error) { return d.task.Poll(ctx, d.values) })) // no read can say more
	}
	return nil
}

// complaint is the error in the answer to the last call, if that has one and no task.
func (d *deleteRun) complaint() error {
	if d.task != nil || d.answer.Status == 0 {
		return nil
	}
	return d.answer.Complaint()
}

// awaitCall waits for a call that others follow. It may have hidden the object already.
func (d *deleteRun) awaitCall(ctx context.Context, operation *decl.Operation, task *rest.StartedTask) error {
	d.Private.Undeleted = compileEach(callsOf(d.Decl.Delete)[slices.Index(callsOf(d.Decl.Delete), operation)+1:], callName)
	target := d.goalAfter(operation, goal{reached: func(actual tree.Value) bool { return d.phaseOf(actual) != changing }})
	target.elsewhere = func() bool { return d.isOver(ctx) }
	if _, err := d.Instance.await(ctx, d.values, task, target); !d.gone {
		return err
	}
	return nil
}

// await ends when the object is gone, whatever its task says.
func (d *deleteRun) await(ctx context.Context) error {
	if d.gone || d.Decl.Singleton {
		return nil
	}
	watch := deletionWatch{deleteRun: d, began: time.Now(), wasFailed: true}
	err := transport.Poll(ctx, func() (bool, error) { return watch.look(ctx) })
	if _, refused := errors.AsType[*transport.APIError](err); refused {
		return ofKind(description.ReadRefused, fmt.Errorf("the delete was accepted, but no read shows that the object is gone: %w\n\nIt stays in state. If it is gone, "+
			"remove it with terraform state rm.%s", err, absenceRemedy(err)))
	}
	return err
}

// deletionWatch weighs the reads after a delete.
type deletionWatch struct {
	*deleteRun
	// began is the first look, and idleSince the first at which nothing was known to be at work.
	began, idleSince time.Time
	wasFailed        bool
}

func (w *deletionWatch) look(ctx context.Context) (done bool, err error) {
	ended, taskErr := w.task.Poll(ctx, w.values)
	actual, over, err := w.Instance.isOver(ctx, w.values)
	switch {
	case over || ended && w.isHidden(ctx, err) || err == nil && w.hasNoMembers(actual):
		w.gone = true
		return true, nil
	case ended && taskErr != nil:
		return true, taskErr
	case err != nil:
		return false, err
	}
	isFailed := w.phaseOf(actual) == failed
	if isFailed && ended && (!w.wasFailed || w.leftStoredStatus(actual)) {
		return true, errors.New(w.describeStatus(actual))
	}
	w.wasFailed = w.wasFailed && isFailed
	err = w.checkPatience(ended || taskErr != nil, actual)
	return err != nil, err
}

// isHidden reports a refusal that, just after an accepted delete, needs less proof than it otherwise would.
func (w *deletionWatch) isHidden(ctx context.Context, err error) bool {
	if errors.Is(err, errUnconfirmed) {
		return w.complaint() == nil && !w.picks()
	}
	return mayMeanAbsent(err) && w.confirmAbsence(ctx, w.values) == nil
}

// hasNoMembers is for an object that is nothing but the members which its delete removes.
func (w *deletionWatch) hasNoMembers(actual tree.Value) bool {
	return w.last != nil && w.last.EachRemoved != "" && len(actual.At(w.last.EachRemoved).Items) == 0
}

// leftStoredStatus tells a delete that failed before the first poll from an older failure. State may be stale, hence the patience.
func (w *deletionWatch) leftStoredStatus(actual tree.Value) bool {
	return w.statusOf(actual) != w.statusOf(w.State) && time.Since(w.began) > transport.Pace.NotFound
}

// checkPatience fails once an object has stayed for longer than reads can lag, and nothing says that its delete is under way.
func (w *deletionWatch) checkPatience(taskEnded bool, actual tree.Value) error {
	patience, reason, kind := transport.Pace.NotFound, "the API accepted the delete", description.StillRead
	advice := "\n\nIf reads show deleted objects too, the provider's mapping can say how to tell them: `absence: {marker: PROPERTY}` or `status: {gone: [VALUE]}`. " +
		"If a delete only resets the object, it can say `singleton: true`"
	skipped := w.last != nil && w.answer.Status == 0 && w.last.EachRemoved == ""
	switch {
	case w.complaint() != nil:
		patience, reason, kind = transport.Pace.Settle, w.complaint().Error(), ""
	case skipped && w.phaseOf(actual) != changing:
		patience, reason, kind, advice = transport.Pace.Settle, "it does not meet the `when` of "+rest.RouteOf(w.last), "", ""
	case !taskEnded || w.task == nil && w.answer.Status == http.StatusAccepted || w.Decl.Status != nil:
		w.idleSince = time.Time{}
		return nil
	}
	if w.idleSince.IsZero() {
		w.idleSince = time.Now()
	}
	if time.Since(w.idleSince) < patience {
		return nil
	}
	return ofKind(kind, fmt.Errorf("the object still exists: %s. It stays in state, so destroy it again later, or remove it with terraform state rm.%s", reason, advice))
}
