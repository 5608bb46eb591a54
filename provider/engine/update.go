package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

// updating brings one object in line with a plan.
type updating struct {
	*instance
	// planned has the write-only values too.
	prior, planned value
	// before is the object as it was read just before the write, and latest as it was last read.
	before, latest value
	// answered is the object in the answer to a write.
	answered value
	// firstUpdate is the learner's.
	firstUpdate bool
	// accepted says that the API has taken a write, and so any new identity.
	accepted bool
	// deferred is the answer to a write that the API only promised to carry out.
	deferred *answer

	// attempts says which way each removal has come to, and removals has each as it was last sent.
	attempts map[place]int
	removals map[place]removal
	// postponed lists the removals that wait for a request of their own.
	postponed []place
}

func (o *instance) newUpdate(prior, planned, before value) *updating {
	return &updating{instance: o, prior: prior, planned: planned, before: before, latest: before, attempts: map[place]int{}, removals: map[place]removal{}}
}

func (o *instance) update(ctx context.Context, config value, note planNote) error {
	o.session.secrets.addAll(o.root, config)
	p := o.planner()
	p.sameReferent = func(_ *node, _, _ value, at place) (string, bool) {
		id, same := note.Referents[at]
		return id, same
	}
	plan := p.planRoot(o.root, config, o.state)
	planned := withWriteOnly(o.root, plan.planned, config, plan.unsent)
	if !plan.writes && !planned.hasUnknown() && !o.memory.Imported {
		o.finish(planned, value{}, value{})
		return nil
	}
	planned, err := o.resolved(ctx, planned)
	if err != nil {
		return err
	}
	done, err := o.serialize(ctx, planned)
	if err != nil {
		return err
	}
	defer done()
	before, err := o.read(ctx, o.state)
	if errors.Is(err, ErrGone) && o.decl.Run != nil {
		o.finish(planned, value{}, value{})
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading it before the update: %w", err)
	}
	u := o.newUpdate(o.state, planned, before)
	u.firstUpdate = o.memory.Imported
	if !plan.writes || !o.updates() {
		u.finishUnsent(before)
		return nil
	}
	if err := o.check(ctx, planned, OnUpdate); err != nil {
		return err
	}
	if err = u.apply(ctx); err != nil {
		u.recordFailure(ctx)
	}
	return err
}

// finishUnsent makes the state when there is nothing to send.
func (u *updating) finishUnsent(actual value) {
	l := learner{firstUpdate: true}
	u.finish(l.learn(u.root, versions{written: u.planned, actual: actual}, ""), actual, value{})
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

// apply sends the update. Further requests concern one removal each, which was refused or stayed.
func (u *updating) apply(ctx context.Context) error {
	if err := u.deliver(ctx, u.planned); err != nil {
		return err
	}
	for {
		written, outcome := u.awaitReads(ctx)
		if ctx.Err() != nil && u.deferred != nil && len(outcome.untaken) > 0 {
			return fmt.Errorf("the API accepted the update, but does not show %s yet: %w", listPlaces(outcome.untaken), ctx.Err())
		}
		again := u.secondTries(outcome)
		if len(again) == 0 {
			u.conclude(written, outcome)
			return nil
		}
		for _, at := range again {
			err := u.deliver(ctx, onlyRemoving(u.root, u.planned, at))
			if err != nil && !isRefusal(err) {
				return err
			}
		}
	}
}

// secondTries moves each removal that stayed on to its next way. A full update has said all that it can.
func (u *updating) secondTries(outcome learner) []place {
	again := u.postponed
	u.postponed = nil
	for _, at := range again {
		u.attempts[at] = 0
	}
	if u.decl.UpdateStyle != MergePatch {
		return again
	}
	for _, at := range slices.Compact(slices.Concat(outcome.stayed, outcome.survived)) {
		r, sent := u.removals[at]
		if !sent || slices.Contains(again, at) || r.way() == clearToDefault {
			continue
		}
		if next, found := r.next(); found && next != leaveAsItIs {
			u.attempts[at]++
			again = append(again, at)
		}
	}
	return again
}

// awaitReads compares what was written with what is read, allowing reads time to catch up.
func (u *updating) awaitReads(ctx context.Context) (written value, outcome learner) {
	u.reread(ctx, u.withIdentityOf(u.planned, u.prior), &u.latest, func() time.Duration {
		outcome = learner{firstUpdate: u.firstUpdate}
		written = outcome.learn(u.root, versions{u.prior, u.planned, u.before, u.latest}, "")
		return u.patience(outcome)
	})
	return written, outcome
}

// patience is how long reads may take to show the update, going by what they show so far.
func (u *updating) patience(outcome learner) time.Duration {
	untouched := sameJSON(u.before.raw, u.latest.raw)
	missing := len(outcome.untaken)+len(outcome.stayed)+len(outcome.survived) > 0
	switch {
	case !u.accepted:
		return 0
	case u.deferred != nil && (missing || untouched):
		return u.patienceForPromise(outcome)
	case untouched && u.answerShowsMore(outcome):
		return pace.lag
	case missing || outcome.unseen || untouched && u.planned.hasUnknown():
		return pace.settle
	}
	return 0
}

func (u *updating) patienceForPromise(outcome learner) time.Duration {
	asked, _ := retryAfter(&http.Response{Header: u.deferred.header})
	atFirst := learner{firstUpdate: u.firstUpdate}
	atFirst.learn(u.root, versions{u.prior, u.planned, u.before, u.before}, "")
	switch {
	case len(outcome.untaken) > 0 && len(outcome.untaken) >= len(atFirst.untaken):
		return max(asked, pace.accepted)
	case len(outcome.untaken)+len(outcome.stayed) > 0:
		return max(asked, pace.notFound) // the work has begun, or a removed value may be the default
	}
	return asked + pace.settle // no read will ever show the change
}

// answerShowsMore reports whether the write's own answer has values that reads still lack.
func (u *updating) answerShowsMore(outcome learner) bool {
	inAnswer := learner{firstUpdate: u.firstUpdate}
	inAnswer.learn(u.root, versions{u.prior, u.planned, u.before, u.answered}, "")
	return u.answered.known() && !u.firstUpdate && len(inAnswer.untaken) < len(outcome.untaken)
}

// reread reads the object again for as long as patience, which looks at the latest read, allows.
func (o *instance) reread(ctx context.Context, values value, latest *value, patience func() time.Duration) {
	for started := time.Now(); time.Since(started) < patience(); {
		if sleep(ctx, pace.pollInterval(time.Since(started))) != nil {
			return
		}
		if actual, err := o.fetch(ctx, values); err == nil {
			*latest = actual
		}
	}
}

func (u *updating) conclude(written value, outcome learner) {
	if !u.firstUpdate {
		written = withVarying(u.root, versions{u.prior, written, u.before, u.latest})
	}
	u.finish(written, u.latest, u.answered)
	u.warnUntaken(outcome.untaken)
	u.warnOfStrangeAnswer(u.latest)
	stayed := outcome.stayed
	for at, r := range u.removals {
		if r.way() == leaveAsItIs && !slices.Contains(stayed, at) && !r.node.returned() {
			stayed = append(stayed, at)
		}
	}
	if len(stayed) > 0 {
		slices.Sort(stayed)
		u.warn("The API did not clear some values", fmt.Sprintf("%s %s keeps its value for %s: either the API cannot clear it, or that value is "+
			"the default. If the API has a way, the provider's mapping can give it under the attribute's overrides, as in "+
			"`clear: {PROPERTY: VALUE}`.", u.typeName(), u.importID(u.state), listPlaces(stayed)))
	}
}

func (o *instance) warnUntaken(places []place) {
	if len(places) == 0 {
		return
	}
	o.warn("The API did not take some values", fmt.Sprintf("After the write, %s %s has another value for %s, so the next plan shows a "+
		"difference. Correct the configuration, or add the attribute to ignore_changes. If that is only the API's form of the value, the "+
		"provider's mapping can say so under schema.attributes.overrides: `%s: {equivalent: [[OURS, THEIRS]]}`, `{normalized: true}` or, "+
		"if reads never have it, `{returned: false}`.", o.typeName(), o.importID(o.state), listPlaces(places), places[0].attribute()))
}

// send makes one request, and waits for its task and for the object's status.
func (u *updating) send(ctx context.Context, d draft) (refusal, err error) {
	// The object is still at its old address, and moves to the planned one.
	addressed := u.planned
	for _, path := range u.decl.Identity {
		if !u.accepted || !addressed.at(path).known() {
			addressed = addressed.with(path, u.prior.at(path))
		}
	}
	body, err := u.hooked(OnUpdate, d.body)
	if err != nil {
		return nil, err
	}
	var started *work
	if update := u.decl.Steps.Update; update != nil {
		step := u.step(addressed)
		step.Body, _ = body.(Document)
		step.Current, _ = u.latest.raw.(Document)
		err = update(ctx, step)
	} else {
		started, err = u.call(ctx, addressed, body, d.fields)
	}
	if isRefusal(err) {
		return err, nil
	}
	if err != nil {
		return nil, err
	}
	u.accepted = true
	target := u.inPhase(ready, suspended, completed)
	target.fromFailure = u.phaseOf(u.before) == failed
	u.latest, err = u.await(ctx, u.withIdentityOf(u.planned, u.prior), started, target)
	return nil, err
}

func (u *updating) call(ctx context.Context, addressed value, body any, fields []string) (*work, error) {
	operation := u.decl.Update
	r := u.request(operation, addressed)
	r.body = operation.RequestEnvelope.put(nil, body)
	u.decl.UpdateMask.addTo(r, fields)
	a, err := u.write(ctx, r)
	if err != nil {
		return nil, err
	}
	started := u.session.startedBy(operation, u.root, a)
	if started != nil {
		return started, nil
	}
	if a.status == http.StatusAccepted {
		u.deferred = &a
	} else if !operation.Receipt && u.answered.null() {
		u.answered, _ = u.decodeAnswer(operation.ResponseEnvelope.find(a.body)) // the read that follows reports a failing hook
	}
	if id := u.planned.at(u.idPath()); id.changed && !u.accepted {
		u.planned = u.withAnsweredID(ctx, u.planned, u.answered.at(u.idPath()).text)
	}
	return nil, nil
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func (m *UpdateMask) addTo(r *request, fields []string) {
	if m == nil {
		return
	}
	mask := strings.Join(fields, ",")
	if m.SnakeCase {
		mask = strings.ToLower(wordStart.ReplaceAllString(mask, "${1}_${2}"))
	}
	if m.Param != "" {
		r.query = url.Values{m.Param: {mask}}
	} else {
		r.body = Path{m.Property}.put(r.body, mask)
	}
}
