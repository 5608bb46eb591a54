package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var stepNames = []string{"create", "empty_plan", "update", "change_outside", "ignore_changes", "remove_optional",
	"create_full", "import", "namesake", "delete_outside", "recreate", "each_type", "list", "siblings", "destroy"}

// trial is one resource going through the steps. Those before create_full use a minimal
// object, and the others a full one.
type trial struct {
	*session
	readings []*reading
	result   *Result
	// fresh is the minimal object as it was created, and now the object that the state has.
	fresh, now snapshot
	// outside is what another state has made of the object, while this one does not know.
	outside    snapshot
	fullExists bool
	// hasty ends the trial at its first failure, since a search follows. hints is advice that no search would find.
	hasty bool
	// lacksAdvice marks a trial without lines that were found for it.
	lacksAdvice bool
	hints       []remedy
	// gaps has what single steps could not try.
	gaps []Untested
	// failedOn has the exchanges of the first step that failed.
	failedOn []tap.Exchange
}

// notApplicable is a step that the API has no operation for.
type notApplicable string

func (n notApplicable) Error() string { return string(n) }

// step runs the next step unless there is a reason to skip it, and returns a reason to skip those that depend on it.
func (t *trial) step(ctx context.Context, skip string, work func(context.Context) error) string {
	step := Step{Name: stepNames[len(t.result.Steps)], Status: Passed}
	var err error
	if t.hasty && t.hasFailed() && step.Name != "destroy" {
		skip = cmp.Or(skip, "an earlier step failed")
	}
	if skip == "" && ctx.Err() == nil {
		err = work(ctx)
	}
	_, inapplicable := errors.AsType[notApplicable](err)
	switch {
	case ctx.Err() != nil || skip != "":
		step.Status, step.Reason = Skipped, cmp.Or(skip, "the run was interrupted")
		skip = step.Reason
	case inapplicable:
		step.Status, step.Reason = NotApplicable, err.Error()
	case err != nil:
		step.Status, step.Reason, skip = Failed, err.Error(), step.Name+" failed"
		if t.failedOn == nil {
			t.failedOn = append([]tap.Exchange{}, t.exchanges...)
		}
	}
	t.result.Steps = append(t.result.Steps, step)
	return skip
}

// hasFailed leaves out each_type, whose faults only a resource that works otherwise can show.
func (t *trial) hasFailed() bool {
	return slices.ContainsFunc(t.result.Steps, func(s Step) bool { return s.Status == Failed && s.Name != "each_type" })
}

func (t *trial) run(ctx context.Context) {
	skip := t.Skip
	if skip == "" {
		if err := t.start(ctx, t.CLI, t.readings); err != nil {
			skip = err.Error()
		} else {
			defer t.w.close()
		}
	}
	created := t.step(ctx, skip, t.create)
	t.step(ctx, created, t.expectSettled)
	updated := t.step(ctx, created, t.update)
	t.step(ctx, t.step(ctx, updated, t.changeOutside), t.ignoreChanges)
	t.step(ctx, updated, t.removeOptional)
	full := t.step(ctx, created, t.createFull)
	if t.fullExists {
		full = ""
	} else {
		t.skipReadings(t.readings, full)
	}
	t.step(ctx, full, t.importAgain)
	t.step(ctx, full, t.namesake)
	deleted := t.step(ctx, full, t.deleteOutside)
	t.step(ctx, deleted, t.recreate)
	t.step(ctx, deleted, t.eachType)
	t.step(ctx, deleted, t.refreshFromList)
	t.step(ctx, deleted, t.siblings)
	// Cleaning up goes on after an interrupt.
	t.step(context.WithoutCancel(ctx), skip, t.destroy)
	if skip == "" && t.w.mock != nil {
		t.result.Writes, t.result.Unseen = t.w.mock.Writes(t.mapped)
		t.result.Unchecked = t.w.mock.Unchecked()
	}
	if t.result.settle(); ctx.Err() != nil {
		t.hints = nil // a failure that the interrupt caused proves nothing
	}
	t.hints = append(t.hints, t.readingHints(t.readings)...)
}

func (t *trial) create(ctx context.Context) (err error) {
	t.fresh, err = t.write(ctx, t.w.terraform, t.Minimal)
	t.now = t.fresh
	t.note(snapshot{}, t.now)
	if t.stuckOn != "" {
		return fmt.Errorf("it needs a %s, which could not be created: %w", t.stuckOn, err)
	}
	if t.Real && len(t.Identity) > 0 && failureOf(err).Kind == description.Exists {
		return fmt.Errorf("an object with that %s exists, and is not verify's to change; give it an `example` which no object has", t.Identity[len(t.Identity)-1])
	}
	return err
}

// driverOf has Terraform make the first of a step's updates.
func (t *trial) driverOf(update int) driver {
	if update == 0 {
		return t.w.terraform
	}
	return t.w.direct
}

// converge applies a configuration, and expects the server to hold it and the plan to be empty.
func (t *trial) converge(ctx context.Context, by driver, config Config) (err error) {
	before := t.now
	if t.now, err = t.write(ctx, by, config); err != nil && !isUnremoved(err) {
		return err
	}
	found := t.judge.write(before, t.now)
	t.note(before, t.now)
	if found != nil || err != nil {
		return cmp.Or(asError(found), err)
	}
	return t.expectEmpty(ctx, t.w.direct)
}

// expectEmpty lets the same plan try the blocks that read the object.
func (t *trial) expectEmpty(ctx context.Context, by driver, readings ...*reading) error {
	plan, err := t.read(ctx, t.w, by, t.now.config.text, readings)
	found, err := t.differencesIn(ctx, plan, t.now.config.text, err)
	if found != nil {
		return fmt.Errorf("the plan is not empty: %s", listed(found))
	}
	return err
}

var inTransition = regexp.MustCompile(`(?i)pending|creating|provisioning|starting|initiali[sz]ing|queued|progress|building|deploying`)

// expectSettled also looks whether a real API was still at work when it answered.
func (t *trial) expectSettled(ctx context.Context) error {
	err := cmp.Or(asError(t.judge.write(snapshot{}, t.fresh)), t.expectEmpty(ctx, t.w.terraform))
	status := t.statusAttribute()
	if !t.Real || status == nil || t.mapped == nil || err != nil {
		return err
	}
	first, patience := t.state()[status.Name], time.Second
	if inTransition.MatchString(fmt.Sprint(first)) && t.mapped.Status == nil && !t.hasWaited {
		patience, t.hasWaited = 20*time.Second, true
	}
	for began := time.Now(); ctx.Err() == nil && time.Since(began) < patience; {
		time.Sleep(time.Second)
		_, _ = t.w.run(ctx, t.w.direct, drive.Command{Mode: drive.RefreshOnly, Config: t.Minimal.text}) // a failure changes no state
		if !inTransition.MatchString(fmt.Sprint(t.state()[status.Name])) {
			break
		}
	}
	if t.state()[status.Name] != first {
		if later := printed(t.state()[status.Name]); t.mapped.Status == nil {
			t.hints = append(t.hints, t.advise(fmt.Sprintf("The API finishes later than it answers: %s went from %s to %s after the create.", status.Name, printed(first), later), "",
				t.line(amend.Quote(t.property(status.Name)), "status", "attribute"), t.line("["+later+"]", "status", "ready")))
		}
		return fmt.Errorf("the create ended while %s was still %s", status.Name, printed(first))
	}
	return err
}

// update needs one that the server was seen to take. Of secrets, and of values that a read of the object lacks, its acceptance is all that can be seen.
func (t *trial) update(ctx context.Context) error {
	changeable := slices.DeleteFunc(slices.Clone(t.judge.arguments), func(a *argument) bool { return !t.varies(a.path, a.Attribute) })
	configs := slices.DeleteFunc(append([]Config{t.Updated, t.Touched}, t.Rounds...), Config.IsZero)
	switch {
	case !t.resource.Updates:
		return notApplicable("the API has no update")
	case len(configs) == 0 && (!t.Real || len(changeable) == 0):
		return notApplicable("the update has nothing to set")
	}
	isSeen := !t.Real || len(changeable) == 0
	isHidden := t.showsNone(changeable)
	for i, config := range configs {
		before := t.now
		if err := t.converge(ctx, t.driverOf(i), config); err != nil {
			return err
		}
		isSeen = isSeen || !t.now.known || slices.ContainsFunc(changeable, func(a *argument) bool { return t.now.sets(a) && !same(before.held(a), t.now.held(a)) }) ||
			isHidden && len(t.observer.calls(t.mapped.Update, t.exchanges)) > 0
	}
	if !isSeen {
		return t.updateFreely(ctx, changeable)
	}
	return t.removeMember(ctx)
}

// removeMember gives each collection a second member, and takes that away again. Many servers only add.
func (t *trial) removeMember(ctx context.Context) error {
	last, v := t.now.config, t.now.config.variation
	v.members = []int{0, 1}
	two := t.writer.config(v, last)
	if !t.Real || two.IsZero() || slices.ContainsFunc(t.judge.arguments, func(a *argument) bool { return a.Element != nil && t.now.sets(a) && !updatable(a.Attribute) }) {
		return nil
	}
	if err := t.converge(ctx, t.w.direct, two); err != nil {
		t.gaps = append(t.gaps, Untested{"a second member of a collection", err.Error()})
	}
	if err := t.converge(ctx, t.w.direct, last); err != nil {
		return fmt.Errorf("going from two members to one: %w", err)
	}
	return nil
}

// updateFreely is for conditions of calls that have held each value where a new object has it.
func (t *trial) updateFreely(ctx context.Context, changeable []*argument) error {
	before, v := t.now, t.now.config.variation
	v.fixed = nil
	if config := t.writer.config(v, before.config); !config.IsZero() {
		if err := t.converge(ctx, t.w.direct, config); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(changeable, func(a *argument) bool { return t.now.sets(a) && !same(before.held(a), t.now.held(a)) }) {
		return errors.New("the server was not seen to take any update")
	}
	return nil
}

func (t *trial) showsNone(changeable []*argument) bool {
	isShown := func(a *argument) bool { return a.returned && !a.Sensitive }
	return !slices.ContainsFunc(changeable, func(a *argument) bool { return !a.Sensitive }) || !slices.ContainsFunc(changeable, isShown) && slices.ContainsFunc(t.judge.arguments, isShown)
}

// note counts the values that a write has brought the server to hold.
func (t *trial) note(before, after snapshot) {
	for _, a := range t.judge.arguments {
		isShown := a.returned && after.sets(a) && (after.holds(a) || !a.Sensitive && !same(before.held(a), after.held(a))) && (!isZero(after.held(a)) || !isZero(before.held(a)))
		if isShown || after.sets(a) && (a.addresses || !after.known && !a.Unread) {
			t.proved[a.path] = true
		}
	}
}

func (t *trial) createFull(ctx context.Context) (err error) {
	t.noteUndeletable()
	if err := t.delete(ctx, t.w.direct); err != nil {
		return fmt.Errorf("destroying the first object: %w", err)
	}
	if t.now, err = t.write(ctx, t.w.terraform, t.Full); err != nil {
		return err
	}
	t.fullExists = true
	t.note(snapshot{}, t.now)
	return cmp.Or(asError(t.judge.write(snapshot{}, t.now)), t.expectEmpty(ctx, t.w.terraform, t.readings...), t.expectKept(ctx))
}

// expectKept changes one argument of the full object and changes it back, which must cost none of those that only its create has set.
func (t *trial) expectKept(ctx context.Context) error {
	v := t.Full.variation
	v.seed = func(path string, a *description.Attribute) int {
		if path == t.touched {
			return 1
		}
		return t.Full.variation.seed(path, a)
	}
	touched := t.writer.config(v, t.Full)
	if !t.Real || touched.IsZero() {
		return nil
	}
	return cmp.Or(t.converge(ctx, t.w.direct, touched), t.converge(ctx, t.w.direct, t.Full))
}

// holdsWriteOnly reports a path in an optional object with a write-only argument. No provider may fill such an object in.
func (t *trial) holdsWriteOnly(path string) (holds bool) {
	for _, outer := range append(holders(path), path) {
		if a := t.resource.Attributes.Find(outer); a != nil && a.Mode == description.Optional {
			walk(a.Attributes, "", func(_ string, inner *description.Attribute) { holds = holds || inner.WriteOnly })
		}
	}
	return holds
}

func (t *trial) importAgain(ctx context.Context) error {
	defer t.w.keepState()()
	id := t.importID(t.state(), t.Identity)
	if form := t.resource.ImportTemplate; form != "" {
		state := unwrappedMembers(t.resource.Attributes, t.state())
		id = sample.FillTemplate(form, func(path string) string { return fmt.Sprint(valueAt(state, path)) })
	}
	delete(t.w.stored, t.Address)
	found, err := t.pending(ctx, t.w.terraform, fmt.Sprintf("%simport {\n  to = %s\n  id = %s\n}\n", t.Full.text, t.Address, hclwrite.TokensForValue(cty.StringVal(id)).Bytes()))
	// No import can know what reads do not return, nor how the user spelt what the API respells.
	found = slices.DeleteFunc(found, func(d difference) bool {
		isHidden := d.attribute.Sensitive && slices.ContainsFunc(t.judge.arguments, func(a *argument) bool { return hasPath([]difference{d}, a.path) && t.now.known && t.now.hides(a) })
		return isHidden || t.holdsWriteOnly(d.path) || d.attribute.Unread || d.attribute.Local || d.api != nil && t.Real && !d.attribute.Replaces
	})
	t.hintAtSpellings(found)
	if len(found) > 0 {
		err = fmt.Errorf("the plan after the import is not empty: %s", listed(found))
	}
	return err
}

func (t *trial) hintAtSpellings(found []difference) {
	for _, d := range found {
		if d.api != nil && t.Real && d.attribute.Type == description.String && !d.attribute.Sensitive && !isName(t.resource, d.path) {
			t.hints = append(t.hints, t.override("The server spells "+d.path+" so. After an import, another spelling would replace the object.", d.path, "example", jsonv.Text(d.api)))
		}
	}
}

func (t *trial) destroy(ctx context.Context) error {
	if len(t.w.stored) == 0 && !t.fullExists {
		return notApplicable("nothing was created")
	}
	if t.Real && t.mapped != nil && t.state() == nil {
		t.purgeAll(ctx)
	}
	return t.cleanUp(ctx)
}
