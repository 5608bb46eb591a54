package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// updateRun brings one object in line with a plan.
type updateRun struct {
	*Instance
	// planned has the write-only values too.
	prior, planned tree.Value
	// before is the object as it was read just before the write, and latest as it was last read.
	before, latest tree.Value
	// answered is the object in the first answer to a write, and lastAnswer that in the latest.
	answered, lastAnswer tree.Value
	// firstUpdate is the learner's.
	firstUpdate bool
	// accepted says that the API has taken a write, and moved that this was the one with any new identity.
	accepted, moved bool
	// deferred is the answer to a write that the API only promised to carry out.
	deferred *transport.Answer
	// deferredAt is when that came, and progress how long the write took to show at all.
	deferredAt time.Time
	progress   time.Duration

	// attempts says which way each removal has come to, and removals has each as it was last sent.
	attempts map[tree.Place]int
	removals map[tree.Place]sentRemoval
	// postponed lists the removals that wait for a request of their own.
	postponed    []tree.Place
	wasPostponed map[tree.Place]bool
	// dropped names the undeclared properties that the API refused to have repeated.
	dropped []string
}

type sentRemoval struct {
	tree.Removal
	call *decl.Operation
}

func (o *Instance) newUpdate(prior, planned, before tree.Value) *updateRun {
	return &updateRun{Instance: o, prior: prior, planned: planned, before: before, latest: before, attempts: map[tree.Place]int{},
		removals: map[tree.Place]sentRemoval{}, wasPostponed: map[tree.Place]bool{}}
}

// Update carries out a plan. typed is the configuration, which gives only what the plan cannot show.
func (o *Instance) Update(ctx context.Context, shown, typed tree.Value, note tree.PlanNote) error {
	config := tree.ConfigOfPlan(o.Root, shown, typed, note)
	o.Session.Conceal(o.Root, config)
	p := o.planner()
	p.SameReferent = func(_ *tree.Node, _, _ tree.Value, at tree.Place) (string, bool) {
		id, same := note.Referents[at]
		return id, same
	}
	plan := p.PlanRoot(o.Root, config, o.State)
	planned := tree.WithWriteOnly(o.Root, tree.WithoutIgnored(o.Root, plan.Planned, typed, o.State), config, plan.Unsent)
	if !plan.Writes && !planned.HasUnknown() && !o.Private.Imported {
		o.finish(planned, tree.Value{}, tree.Value{})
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
	before, err := o.read(ctx, o.State)
	if errors.Is(err, transport.ErrGone) && o.Decl.Run != nil {
		o.finish(planned, tree.Value{}, tree.Value{})
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading it before the update: %w", err)
	}
	u := o.newUpdate(o.finishMigration(o.State, before), planned, before)
	u.firstUpdate = o.Private.Imported
	if !plan.Writes || !o.updates() {
		u.finishUnsent(before)
		return nil
	}
	if err := o.runCheck(ctx, planned, decl.OnUpdate); err != nil {
		return err
	}
	if err = u.apply(ctx); err == nil {
		return nil
	}
	if gone := u.recordFailure(ctx); gone && u.assignedID() != "" {
		return fmt.Errorf("%w\n\n%s", err, u.followID(ctx))
	}
	return err
}

// finishUnsent makes the state when there is nothing to send.
func (u *updateRun) finishUnsent(actual tree.Value) {
	l := tree.Learner{FirstUpdate: true}
	u.finish(l.Learn(u.Root, tree.Versions{Written: u.planned, Actual: actual}, ""), actual, tree.Value{})
}

// recordFailure stores what the API has now, which may be a part of the update. It reports an object that is nowhere to be found.
func (u *updateRun) recordFailure(ctx context.Context) (gone bool) {
	ctx, cancel := transport.Detach(ctx)
	defer cancel()
	renamed := u.prior
	for _, path := range u.Decl.Identity {
		if part := u.planned.At(path); part.Known() {
			renamed = renamed.With(path, part)
		}
	}
	u.State = u.prior
	if u.moved {
		u.State = renamed
	}
	// The old address first: if it still answers, an object at the new one is not ours.
	for _, address := range []tree.Value{u.prior, renamed} {
		actual, err := u.read(ctx, address)
		if err == nil {
			u.State = u.withDerived(tree.Refreshed(u.Root, address, actual), false)
		}
		if !errors.Is(err, transport.ErrGone) {
			return false
		}
	}
	return true
}

// apply sends the update. Further requests concern one removal each, which was refused or stayed.
func (u *updateRun) apply(ctx context.Context) error {
	if err := u.makeCalls(ctx); err != nil {
		return err
	}
	for {
		written, outcome := u.awaitReads(ctx)
		if ctx.Err() != nil && u.deferred != nil && len(outcome.Untaken) > 0 {
			return fmt.Errorf("the API accepted the update, but does not show %s yet: %w", tree.ListPlaces(outcome.Untaken), ctx.Err())
		}
		again := u.secondTries(outcome)
		if len(again) == 0 {
			u.conclude(written, outcome)
			return nil
		}
		for _, at := range again {
			err := u.deliver(ctx, u.removals[at].call, tree.OnlyRemoving(u.Root, u.planned, at))
			if err != nil && !isRefusal(err) {
				return err
			}
		}
	}
}

// secondTries moves each removal that stayed on to its next way. A full update has said all that it can.
func (u *updateRun) secondTries(outcome tree.Learner) []tree.Place {
	again := u.postponed
	u.postponed = nil
	for _, at := range again {
		u.attempts[at] = 0
	}
	for _, at := range slices.Compact(slices.Concat(outcome.Stayed, outcome.Survived)) {
		r, sent := u.removals[at]
		if !sent || u.styleOf(r.call) == decl.FullUpdate || slices.Contains(again, at) || r.Way() == tree.ClearToDefault {
			continue
		}
		if next, found := r.Next(); found && next != tree.LeaveAsItIs {
			u.attempts[at]++
			again = append(again, at)
		}
	}
	return again
}

func (u *updateRun) conclude(written tree.Value, outcome tree.Learner) {
	if !u.firstUpdate {
		written = tree.WithVarying(u.Root, tree.Versions{Prior: u.prior, Written: written, Before: u.before, Actual: u.latest})
	}
	u.finish(written, u.latest, u.answered)
	u.warnUntaken(outcome)
	u.warnOfStrangeAnswer(u.latest)
	lost := slices.DeleteFunc(u.dropped, func(name string) bool {
		return jsonv.Member(u.before.Raw, name) == nil || jsonv.Member(u.latest.Raw, name) != nil
	})
	if len(lost) > 0 {
		u.Warn("The update removed properties that the spec does not describe", fmt.Sprintf("The API refused an update of %s %s that repeated %s, "+
			"and no longer returns them. A spec patch can describe them.", u.TypeName(), u.ImportID(u.State), strings.Join(lost, ", ")))
	}
	stayed := outcome.Stayed
	for at, r := range u.removals {
		if r.Way() == tree.LeaveAsItIs && !slices.Contains(stayed, at) && !r.Node.Returned() {
			stayed = append(stayed, at)
		}
	}
	if len(stayed) > 0 {
		slices.Sort(stayed)
		u.Warn("The API did not clear some values", fmt.Sprintf("%s %s keeps its value for %s: either the API cannot clear it, or that value is "+
			"the default. If the API has a way, the provider's mapping can give it under the attribute's overrides, as in "+
			"`clear: {PROPERTY: VALUE}`.", u.TypeName(), u.ImportID(u.State), tree.ListPlaces(stayed)))
	}
}

func (o *Instance) warnUntaken(outcome tree.Learner) {
	if len(outcome.Vanished) > 0 {
		o.Warn("The API returns none of a map's entries", fmt.Sprintf("Reads of %s %s lack %s, so plans cannot show whether the API took it. If "+
			"reads never have it, the provider's mapping can say so with the override `returned: false`.", o.TypeName(), o.ImportID(o.State), tree.ListPlaces(outcome.Vanished)))
	}
	places := outcome.Untaken
	if len(places) == 0 {
		return
	}
	o.Warn("The API did not take some values", fmt.Sprintf("After the write, %s %s has another value for %s, so the next plan shows a "+
		"difference. Correct the configuration, or add the attribute to ignore_changes. If that is only the API's form of the value, the "+
		"provider's mapping can say so under schema.attributes.overrides: `%s: {equivalent: [[OURS, THEIRS]]}`, `{normalized: true}` or, "+
		"if reads never have it, `{returned: false}`.", o.TypeName(), o.ImportID(o.State), tree.ListPlaces(places), places[0].Attribute()))
}
