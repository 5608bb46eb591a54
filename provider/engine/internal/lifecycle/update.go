package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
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
	// unsaid lists the removals that no call could express, and ignored the values that ignore_changes has put into the plan.
	unsaid, ignored []tree.Place
	// mayHaveActed says that an attempt at the present write had no answer.
	mayHaveActed bool
	// concluded says that the state is made, whether or not the update fails.
	concluded bool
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
	return o.inOrder(ctx, shown, typed, func(shown tree.Value) error { return o.update(ctx, shown, typed, note) })
}

func (o *Instance) update(ctx context.Context, shown, typed tree.Value, note tree.PlanNote) (err error) {
	defer func() { o.keepStartedWork(err) }()
	config := tree.ConfigOfPlan(o.Root, shown, typed, note)
	o.Session.Conceal(o.Root, config)
	p := o.planner()
	p.SameReferent = func(_ *tree.Node, _, _ tree.Value, at tree.Place) (string, bool) {
		id, same := note.Referents[at]
		return id, same
	}
	p.KeptSurplus = note.Surplus
	plan := p.Plan(o.Root, config, o.State)
	planned := tree.WithWriteOnly(o.Root, tree.WithoutIgnored(o.Root, plan.Planned, typed, o.State), config, plan.Unsent)
	if !plan.Writes && !planned.HasUnknown() && !o.Private.Imported {
		o.finish(planned, tree.Value{}, tree.Value{})
		return nil
	}
	if planned, err = o.resolved(ctx, planned); err != nil {
		return err
	}
	done, err := o.takeTurn(ctx, o.State, true, false)
	if err != nil {
		return err
	}
	defer done()
	u := o.newUpdate(o.State, planned, tree.Value{})
	u.firstUpdate, u.ignored = o.Private.Imported, tree.IgnoredIn(o.Root, planned, typed, "")
	return u.run(ctx, plan.Writes && o.updates())
}

func (u *updateRun) run(ctx context.Context, writes bool) error {
	switch err := u.start(ctx); {
	case errors.Is(err, transport.ErrGone) && u.Decl.Run != nil:
		u.finish(u.planned, tree.Value{}, tree.Value{})
		return nil
	case err != nil:
		return fmt.Errorf("reading it before the update: %w", err)
	case !writes:
		u.finishUnsent(u.before)
		return nil
	}
	if err := u.runCheck(ctx, u.planned, decl.OnUpdate); err != nil {
		return err
	}
	u.noteName(u.planned)
	defer u.keepAssignedID()
	err := u.apply(ctx)
	if err == nil || u.concluded {
		return err
	}
	gone := u.recordFailure(ctx)
	if u.mayHaveWritten {
		u.State = tree.WithHiddenChangesUnsent(u.Root, u.State, u.planned)
	}
	if gone && u.assignedID() != "" {
		return fmt.Errorf("%w\n\n%s", err, u.followID(ctx))
	}
	return err
}

// start reads the object, once the work of an earlier update has ended. What that has done is not done again.
func (u *updateRun) start(ctx context.Context) error {
	wasPending := u.Private.Pending != nil
	if err := u.followTask(ctx, true); err != nil {
		return err
	}
	if u.State.Null() || u.address(u.State) != u.address(u.prior) {
		return errors.New("the work of an earlier apply has just ended, and the object is no longer at its id. The state is up to date, so apply again")
	}
	if err := u.readLatest(ctx); err != nil {
		return err
	}
	u.prior, u.before = u.finishMigration(u.prior, u.latest), u.latest
	if wasPending {
		u.planned = tree.WithoutTaken(u.Root, u.planned, u.before)
	}
	return nil
}

// readLatest reads what the next write is made from.
func (u *updateRun) readLatest(ctx context.Context) error {
	address := u.State
	if u.accepted || u.latest.Known() {
		address = u.addressed()
	}
	return u.readBase(ctx, address, func() (incomplete string, err error) {
		actual, err := u.read(ctx, address)
		if err != nil {
			return "", err
		}
		u.latest = actual
		var lacking []string
		if u.writesWhole() && !u.firstUpdate {
			lacking = u.lackingRequired(u.planned, actual)
		}
		if !u.accepted {
			lacking = append(lacking, u.lackingParts(u.prior, u.planned, actual)...)
		}
		if lacking != nil {
			return "the API's answer lacks " + strings.Join(lacking, ", "), nil
		}
		return "", nil
	})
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
		written, outcome, err := u.awaitReads(ctx)
		if err != nil {
			return err
		}
		if ctx.Err() != nil && u.deferred != nil && len(outcome.Untaken) > 0 {
			return fmt.Errorf("the API accepted the update, but does not show %s yet: %w", tree.ListPlaces(outcome.Untaken), ctx.Err())
		}
		again := u.secondTries(outcome)
		if len(again) == 0 {
			return u.conclude(written, outcome)
		}
		for _, at := range again {
			err := u.deliver(ctx, u.removals[at].call, tree.OnlyRemoving(u.Root, u.planned, at, again))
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

func (u *updateRun) conclude(written tree.Value, outcome tree.Learner) error {
	if lost := tree.Unrotated(u.Root, u.planned, u.latest, u.answered); len(lost) > 0 && !u.creates {
		return fmt.Errorf("the API was asked for a new %s, and neither its answer nor a read has one, so the one in state may no longer work. If the "+
			"answer has it under another name, the call in the provider's mapping needs `response_envelope` and `into`", tree.ListPlaces(lost))
	}
	if !u.firstUpdate {
		written = tree.WithVarying(u.Root, tree.Versions{Prior: u.prior, Written: written, Before: u.before, Actual: u.latest})
	}
	u.finish(written, u.latest, u.answered)
	u.concluded = true
	outcome.Untaken = slices.DeleteFunc(outcome.Untaken, func(at tree.Place) bool { return slices.Contains(outcome.Kept, at) })
	u.warnUntaken(outcome)
	lost := slices.DeleteFunc(u.dropped, func(name string) bool {
		return jsonv.Member(u.before.Raw, name) == nil || jsonv.Member(u.latest.Raw, name) != nil
	})
	if len(lost) > 0 {
		u.Warn("The update removed properties that the spec does not describe", fmt.Sprintf("The API refused an update of %s %s that repeated %s, "+
			"and no longer returns them. A spec patch can describe them.", u.TypeName(), u.ImportID(u.State), strings.Join(lost, ", ")))
	}
	if len(outcome.Kept) > 0 && !u.creates {
		u.State = tree.Refreshed(u.Root, u.State, u.latest) // for a plan without a refresh
	}
	return explainUnremoved(outcome)
}

func explainUnremoved(outcome tree.Learner) error {
	var failures []error
	if stayed := outcome.Stayed; len(stayed) > 0 {
		failures = append(failures, ofKind(description.NotCleared, fmt.Errorf("the API did not clear %s: either it cannot, or that value is its default. The rest of the update was made, and "+
			"plans go on showing the removal. To keep the value, configure it again or add it to ignore_changes.\n\nThe provider's mapping can say how the API "+
			"clears it, or to what, under schema.attributes.overrides: `%s: {clear: {PROPERTY: VALUE}}`. `{clear: never}` refuses the removal at plan, and `{clear: {}}` accepts whatever the API then has", tree.ListPlaces(stayed), stayed[0].Attribute()), stayed...))
	}
	if kept := outcome.Kept; len(kept) > 0 {
		failures = append(failures, fmt.Errorf("the API did not remove what the plan took out of %s. The rest of the update was made, and plans go on showing "+
			"the removal. To keep it, configure it again.\n\nIf the API itself puts it there, the provider's mapping can say so under "+
			"schema.attributes.overrides: `%s: {normalized: true}`", tree.ListPlaces(kept), kept[0].Attribute()))
	}
	return errors.Join(failures...)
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
