package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// createRun is one create, from the checks before the request to the read after it.
type createRun struct {
	*Instance
	// planned has the write-only values too.
	planned tree.Value
	// earlier has the namesakes from before the request.
	earlier []tree.Value
	// others has all the objects that the look for those has seen.
	others []tree.Value
	// canRecognise says that the look before the request succeeded, so that a new object can be told from those.
	canRecognise bool
	// hasLooked says that there has been such a look.
	hasLooked bool
	// chosenID says that the user gave the id.
	chosenID bool
	// operation is the one that was sent.
	operation *decl.Operation
	// recognised is the object as it was found, if no answer named it.
	recognised tree.Value
	// answered is the object in the create's own answer.
	answered tree.Value
	task     *rest.StartedTask
	// pollErr is why the task was given up before it had named the object.
	pollErr error
}

func (o *Instance) Create(ctx context.Context, config tree.Value) error {
	return o.inOrder(ctx, config, config, func(config tree.Value) error { return o.create(ctx, config) })
}

func (o *Instance) create(ctx context.Context, config tree.Value) (err error) {
	defer func() { o.keepStartedWork(err) }()
	o.creates = true
	o.Session.Conceal(o.Root, config)
	planned, err := o.resolved(ctx, tree.Planner{}.Plan(o.Root, config, tree.Value{}).Planned)
	if err != nil {
		return err
	}
	c := &createRun{Instance: o, planned: tree.AllChanged(o.Root, tree.WithWriteOnly(o.Root, planned, config, nil)), chosenID: planned.At(o.idPath()).Known()}
	release, err := o.takeTurn(ctx, c.planned, o.Decl.Singleton, c.guardsName())
	if err != nil {
		return err
	}
	defer release()
	if err := o.runCheck(ctx, c.planned, decl.OnCreate); err != nil {
		return err
	}
	o.rememberParent(ctx, planned)
	if err := c.findNamesakes(ctx); err != nil {
		return err
	}
	if len(c.earlier) > 0 && c.guardsName() {
		return c.meetNamesakes(ctx)
	}
	if err := c.refuseOtherSpelling(); err != nil {
		return err
	}
	if err := c.checkAddressIsFree(ctx); err != nil {
		return err
	}
	if err := c.makeObject(ctx); err != nil {
		return err
	}
	return c.complete(ctx)
}

// makeObject runs the Create step, which saves the id as soon as that is known to be ours.
func (c *createRun) makeObject(ctx context.Context) error {
	body := tree.Encode(c.Root, c.planned, decl.OnCreate)
	if err := c.applyRequestHooks(decl.OnCreate, body, c.planned, tree.Value{}); err != nil {
		return err
	}
	_, err := c.perform(ctx, stepCall{
		step: c.steps.create, values: c.planned, body: body, creating: c,
		byOperation: func(ctx context.Context, body any) (any, error) { return nil, c.post(ctx, c.Decl.Create, body, nil) },
		await:       func(ctx context.Context) error { _, err := c.awaitReady(ctx); return err },
	})
	if err == nil && !c.Addressed(c.planned) {
		return errors.New("the overlay's Create step did not call Created")
	}
	return err
}

// post sends the request that makes the object, and never makes it twice.
func (c *createRun) post(ctx context.Context, operation *decl.Operation, body any, madeBy overlay.Request) (err error) {
	for range mostRereads {
		err = c.postOnce(ctx, operation, body, madeBy)
		arrayHasChanged := operation.Match != nil && c.needsFreshTag(operation, err)
		if !arrayHasChanged {
			break
		}
	}
	return err
}

func (c *createRun) postOnce(ctx context.Context, operation *decl.Operation, body any, madeBy overlay.Request) error {
	c.operation = operation
	r := c.request(operation, c.planned)
	r.Body, r.NeverRepeat = jsonv.Put(nil, operation.RequestEnvelope, body), !c.Decl.Singleton
	draft := c.redraftOf(operation, body)
	r.Redraft = func(ctx context.Context, r *rest.Request) error {
		if err := c.checkStillFree(ctx, r); err != nil || draft == nil {
			return err
		}
		return draft(ctx, r)
	}
	if madeBy != nil {
		r.MadeBy, r.Redraft = madeBy, nil
	}
	if name := c.Decl.IdempotencyHeader; name != "" {
		r.Header, r.NeverRepeat = http.Header{http.CanonicalHeaderKey(name): {uuid.NewString()}}, false
	}
	for attempts := 1; ; attempts++ {
		attempt := *r
		if draft != nil {
			if err := draft(ctx, &attempt); err != nil {
				return err
			}
		}
		c.noteWrite(attempt.Body)
		a, err := c.sendAmongSiblings(ctx, &attempt)
		switch {
		case err == nil:
			return c.accept(ctx, a)
		case !attempt.MayHaveActed || c.Decl.Singleton:
			return err
		case attempt.Unavailable == nil || !c.maySendAgain(ctx, attempt.Unavailable, attempts):
			return c.recoverLost(ctx, err)
		}
	}
}

func (c *createRun) awaitReady(ctx context.Context) (tree.Value, error) {
	actual, err := c.awaitUnderAnySpelling(ctx, &c.planned, func() tree.Value { return c.planned }, c.task, c.goal())
	if err != nil {
		return actual, c.keepAfterFailure(ctx, actual, err)
	}
	return actual, nil
}

// complete waits until the object is ready, and makes the state.
func (c *createRun) complete(ctx context.Context) error {
	actual, err := c.awaitReady(ctx)
	if err != nil {
		return err
	}
	actual, err = c.furtherCalls(ctx, actual)
	if err != nil {
		return c.keepAfterFailure(ctx, actual, errors.New(err.Error())) // the object is ours, whatever task has failed
	}
	var first tree.Learner
	var written tree.Value
	resendable := func() bool { return c.updates() && tree.HasUpdatableChange(c.Root, written) }
	_ = c.reread(ctx, c.planned, &actual, nil, func() time.Duration {
		first = tree.Learner{Creating: true}
		written = first.Learn(c.Root, tree.Versions{Written: c.planned, Actual: actual}, "")
		if len(first.Untaken) > 0 && !resendable() || first.Unseen {
			return transport.Pace.Settle
		}
		return 0
	})
	c.finish(tree.WithUnsent(c.Root, written), actual, c.answered)
	if !resendable() {
		c.warnUntaken(first)
		return nil
	}
	// The object exists and is in state. Failing now would taint it, so a refusal is only a warning.
	u := c.newUpdate(tree.Refreshed(c.Root, tree.WithoutUnknowns(c.Root, c.withIdentityOf(written, actual)), actual), c.withIdentityOf(written, actual), actual)
	u.answered, u.firstUpdate = c.answered, true
	if err = u.apply(ctx); err != nil {
		c.keepUpWith(ctx, u)
	}
	if err != nil && ctx.Err() == nil {
		c.warnOfFailedWrite("Some values could not be set", fmt.Sprintf("The create did not set %s, and the update that followed failed: %v\n\n"+
			"The next plan shows them as a change.", cmp.Or(tree.ListPlaces(first.Untaken), "everything"), err))
		return nil
	}
	return err
}

// furtherCalls makes the calls that follow the one which made the object.
func (c *createRun) furtherCalls(ctx context.Context, actual tree.Value) (tree.Value, error) {
	if c.Decl.Create == nil {
		return actual, nil
	}
	for _, operation := range callsOf(c.Decl.Create)[1:] {
		values := tree.Filled(c.Root, c.planned, actual, c.answered)
		if !tree.Meets(c.Root, values, operation.When) || c.hasNothingToSend(operation, c.planned) {
			continue
		}
		members := c.planned.At(operation.EachAdded).Items
		err := c.callFor(ctx, operation, values, members, func(task *rest.StartedTask, _ transport.Answer) (err error) {
			actual, err = c.await(ctx, c.planned, task, c.goalAfter(operation, c.goal()))
			return err
		})
		if err != nil {
			return actual, err
		}
	}
	return actual, nil
}

func (c *createRun) goal() goal {
	if c.Decl.Run == nil {
		target := c.inPhase(ready, suspended)
		target.promised = c.started.promised
		return target
	}
	target := c.inPhase(ready, completed, failed)
	if c.planned.Fields[completionFlag].IsTrue() {
		target = c.inPhase(completed)
	}
	target.beforeTaskEnds = true // a run's task may last as long as the run
	return target
}

// keepAfterFailure decides what state keeps of an object that did not become ready.
func (c *createRun) keepAfterFailure(ctx context.Context, actual tree.Value, err error) error {
	if _, taskFailed := errors.AsType[*rest.TaskError](err); !c.chosenID || !taskFailed {
		c.save(tree.Filled(c.Root, c.planned, actual, c.answered))
		return err
	}
	// The id may be another object's, which the next apply would destroy as tainted.
	c.State = tree.Value{}
	if _, readErr := c.read(ctx, c.planned); errors.Is(readErr, transport.ErrGone) {
		return err
	}
	return fmt.Errorf("%w\n\nAn object with this id exists, and was left alone. To manage it, import it:\n\n  %s", err, c.importCommand(c.planned))
}
