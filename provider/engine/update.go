package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// updating brings one object in line with a plan.
type updating struct {
	*instance
	config, prior, planned value
	// before is the object as it was read just before the write.
	before   value
	answered value
	// firstContact is the learner's.
	firstContact bool
	// accepted says that the API has taken a write, and so any new identity.
	accepted bool
}

func (o *instance) update(ctx context.Context, config value) error {
	o.session.secrets.addAll(o.root, config)
	prior := o.state
	plan := o.planner(ctx, config).plan(o.root, config, prior)
	u := &updating{instance: o, config: config, prior: prior, planned: plan.planned, firstContact: o.memory.Imported}
	if !plan.writes && !plan.planned.hasUnknown() && !o.memory.Imported {
		o.finish(plan.planned, value{}, value{})
		return nil
	}
	var err error
	if u.planned, err = o.resolved(ctx, u.planned); err != nil {
		return err
	}
	done, err := o.serialize(ctx, u.planned)
	if err != nil {
		return err
	}
	defer done()
	if u.before, err = o.read(ctx, prior); errors.Is(err, ErrGone) && o.decl.Run != nil {
		o.finish(u.planned, value{}, value{})
		return nil
	} else if err != nil {
		return fmt.Errorf("reading it before the update: %w", err)
	}
	if !plan.writes || !o.updates() {
		u.settle(u.before)
		return nil
	}
	if err := o.check(ctx, withWriteOnly(o.root, u.planned, config), OnUpdate); err != nil {
		return err
	}
	if err = u.apply(ctx); err != nil {
		u.recordFailure(ctx)
	}
	return err
}

// settle makes the state when there is nothing to send.
func (u *updating) settle(actual value) {
	l := learner{firstContact: true}
	u.finish(l.learn(u.root, u.planned, value{}, actual, ""), actual, value{})
}

// recordFailure stores what the API has now, which may be a part of the update.
func (u *updating) recordFailure(ctx context.Context) {
	ctx, cancel := detach(ctx)
	defer cancel()
	renamed := u.prior
	for _, path := range u.decl.Identity {
		if part := u.planned.at(path); part.known() {
			renamed = renamed.with(path, part)
		}
	}
	u.state = u.prior
	if u.accepted {
		u.state = renamed
	}
	// The old address first: if it still answers, an object at the new one is not ours.
	for _, address := range []value{u.prior, renamed} {
		actual, err := u.read(ctx, address)
		if err == nil {
			u.state = u.withDerived(refreshed(u.root, address, actual), false)
		}
		if !errors.Is(err, ErrGone) {
			return
		}
	}
}

// apply sends the update, and then other ways to clear a value for as long as one stays.
func (u *updating) apply(ctx context.Context) error {
	var actual value
	var stuck []place
	var lastBody string
	for _, style := range u.clearingStyles() {
		body, fields, err := u.body(style)
		if err != nil {
			return err
		}
		if text := jsonText(body); text == lastBody {
			continue
		} else if lastBody = text; u.accepted && style == clearNothing {
			break
		}
		latest, err := u.send(ctx, body, fields)
		if refused := hasStatus(err, http.StatusBadRequest, http.StatusUnprocessableEntity); refused && (u.accepted || u.canSendLess(style)) {
			continue
		} else if err != nil {
			return err
		}
		actual = latest
		if stuck = uncleared(u.root, u.planned, u.before, actual, ""); len(stuck) == 0 {
			break
		}
	}
	if !u.accepted {
		return errors.New("the API refused the update")
	}
	u.conclude(ctx, actual, stuck)
	return nil
}

// canSendLess reports whether a refusal may be down to the way that a value was cleared.
func (u *updating) canSendLess(style clearing) bool {
	body, _, _ := u.body(style)
	plain, _, _ := u.body(clearNothing)
	return jsonText(body) != jsonText(plain)
}

func (u *updating) send(ctx context.Context, body any, fields []string) (value, error) {
	// The object is still at its old address, and moves to the planned one.
	addressed := withWriteOnly(u.root, u.planned, u.config)
	for _, path := range u.decl.Identity {
		if !u.accepted || !addressed.at(path).known() {
			addressed = addressed.with(path, u.prior.at(path))
		}
	}
	var work *work
	if update := u.decl.Steps.Update; update != nil {
		step := u.step(addressed)
		step.Body, _ = body.(Document)
		step.Current, _ = u.before.raw.(Document)
		if err := update(ctx, step); err != nil {
			return value{}, err
		}
	} else {
		operation := u.decl.Update
		r := u.request(operation, addressed)
		r.body = operation.RequestEnvelope.put(nil, body)
		u.decl.UpdateMask.addTo(r, fields)
		a, err := u.write(ctx, r)
		if err != nil {
			return value{}, err
		}
		if work = u.session.startedBy(operation, u.root, a); work == nil && !operation.Receipt && u.answered.null() {
			u.answered, _ = u.decodeAnswer(operation.ResponseEnvelope.find(a.body)) // the read that follows reports a failing hook
		}
	}
	u.accepted = true
	target := u.inPhase(ready, suspended, completed)
	target.fromFailure = u.phaseOf(u.before) == failed
	return u.await(ctx, u.withIdentityOf(u.planned, u.prior), work, target)
}

// conclude compares what was written with what is read, allowing reads a moment to catch up.
func (u *updating) conclude(ctx context.Context, actual value, stuck []place) {
	var l learner
	var written value
	first := true
	briefly(ctx, pace.settle, func() bool {
		if !first {
			if latest, err := u.fetch(ctx, u.withIdentityOf(u.planned, u.prior)); err == nil {
				actual = latest
			}
		}
		first, l = false, learner{firstContact: u.firstContact}
		written = l.learn(u.root, u.planned, u.before, actual, "")
		return len(l.ignored) == 0
	})
	u.finish(written, actual, u.answered)
	if len(l.ignored) > 0 {
		u.warnIgnored(l.ignored)
	}
	if len(stuck) > 0 {
		u.warn("The API did not clear some values", fmt.Sprintf("%s %s keeps its value for %s: either the API cannot clear it, or that value is "+
			"the default. Terraform no longer manages it.", u.typeName(), u.importID(u.state), listPlaces(stuck)))
	}
}
