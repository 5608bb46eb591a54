package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
)

var stepNames = []string{"create", "empty_plan", "update", "remove_optional", "create_full", "import", "delete_outside", "destroy"}

// trial is one resource going through the steps. The first four use a minimal
// object, and the others a full one.
type trial struct {
	*Runner
	*Lifecycle
	readings []*reading
	w        *workspace
	result   *Result
	seen     evidence
}

// notApplicable is a step that the API has no operation for.
type notApplicable string

func (n notApplicable) Error() string { return string(n) }

// step runs the next step unless there is a reason to skip it, and returns a reason to skip those that depend on it.
func (t *trial) step(ctx context.Context, skip string, work func(context.Context) error) string {
	step := Step{Name: stepNames[len(t.result.Steps)], Status: Passed}
	var err error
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
	}
	t.result.Steps = append(t.result.Steps, step)
	return skip
}

func (t *trial) run(ctx context.Context) {
	skip := t.Skip
	if skip == "" {
		var stop func()
		var err error
		t.w, stop, err = t.open(t.Name, t.types, t.readings)
		if err != nil {
			skip = err.Error()
		} else {
			defer stop()
		}
	}
	created := t.step(ctx, skip, func(ctx context.Context) error { return t.write(ctx, t.Minimal) })
	t.step(ctx, created, t.expectSettled)
	t.step(ctx, t.step(ctx, created, t.update), t.removeOptional)
	full := t.step(ctx, created, t.createFull)
	if full != "" && !t.seen.fullExists {
		t.skipReadings(t.readings, full)
	} else {
		t.read(ctx, t.w, t.Full, t.readings)
		full = ""
	}
	t.step(ctx, full, t.importAgain)
	t.step(ctx, full, t.deleteOutside)
	// Cleaning up goes on after an interrupt.
	t.step(context.WithoutCancel(ctx), skip, t.destroy)
	if skip == "" && t.w.mock != nil {
		t.result.Writes, t.result.Unseen = t.w.mock.Writes(t.Model.Resource(t.resource.Name))
	}
	t.result.Advice = t.advice()
	t.result.settle()
}

func (t *trial) write(ctx context.Context, config string) error {
	result, err := t.w.apply(ctx, config)
	for _, d := range result.diagnostics {
		if strings.Contains(d.Detail, "may exist") {
			t.leave(t.Name + " with a name that starts with " + t.Label)
		}
	}
	return err
}

func (t *trial) importID(attributes map[string]any, paths []string) string {
	parts := make([]string, len(paths))
	for i, path := range paths {
		parts[i] = fmt.Sprint(valueAt(attributes, path))
		if i < len(paths)-1 {
			parts[i] = strings.NewReplacer("%", "%25", "/", "%2F").Replace(parts[i])
		}
	}
	return cmp.Or(strings.Join(parts, "/"), t.resource.Name)
}

// pending plans, and returns what differs for the resource. A change to anything else is an error.
func (t *trial) pending(plan *tfjson.Plan, err error) ([]difference, error) {
	if plan == nil || err != nil {
		return nil, err
	}
	var found []difference
	for _, change := range plan.ResourceChanges {
		switch actions := change.Change.Actions; {
		case actions.NoOp():
		case change.Address != t.Address || actions.Create():
			return nil, fmt.Errorf("the plan would %s %s", actions[0], change.Address)
		default:
			found = differences(t.resource.Attributes, "", change.Change.Before, change.Change.After, change.Change.AfterUnknown)
			if found == nil {
				return nil, fmt.Errorf("the plan would %s it, though no argument differs", actions[0])
			}
		}
	}
	return found, nil
}

// converge applies a configuration, and expects an empty plan. What differs goes into record.
func (t *trial) converge(ctx context.Context, config string, record *[]difference) error {
	if err := t.write(ctx, config); err != nil {
		return err
	}
	return t.expectEmpty(ctx, record)
}

func (t *trial) expectEmpty(ctx context.Context, record *[]difference) error {
	found, err := t.pending(t.w.plan(ctx, false))
	*record = append(*record, found...)
	if found != nil {
		return fmt.Errorf("the plan is not empty: %s", describe(found))
	}
	return err
}

// expectSettled also looks whether a real API was still at work when it answered.
func (t *trial) expectSettled(ctx context.Context) error {
	err := t.expectEmpty(ctx, &t.seen.afterCreate)
	status := t.statusAttribute()
	if !t.Real || status == nil {
		return err
	}
	const patience = 2 * time.Second
	first := t.w.state()[t.Address][status.Name]
	select {
	case <-time.After(patience):
	case <-ctx.Done():
	}
	if _, refreshErr := t.w.apply(ctx, t.Minimal, "-refresh-only"); refreshErr == nil && t.w.state()[t.Address][status.Name] != first {
		t.seen.lateStatus = &difference{attribute: status, api: t.w.state()[t.Address][status.Name], wanted: first}
		return errors.Join(err, fmt.Errorf("the create ended while %s was still %s", status.Name, printed(first)))
	}
	return err
}

func (t *trial) update(ctx context.Context) error {
	if !t.resource.Updates {
		return notApplicable("the API has no update")
	}
	if t.Updated+t.Touched == "" && t.Rounds == nil {
		return notApplicable("the update has nothing to set")
	}
	var err error
	if t.Updated != "" {
		err = t.converge(ctx, t.Updated, &t.seen.afterUpdate)
	}
	if t.Touched != "" && (err == nil || t.seen.afterUpdate != nil) {
		err = cmp.Or(err, t.converge(ctx, t.Touched, &t.seen.afterTouch))
	}
	for _, config := range t.Rounds {
		if err == nil {
			err = t.converge(ctx, config, &t.seen.afterUpdate)
		}
	}
	return err
}

func (t *trial) removeOptional(ctx context.Context) error {
	if t.Reduced == "" {
		return notApplicable("the API can update no optional value")
	}
	return t.converge(ctx, t.Reduced, &t.seen.afterRemoval)
}

func (t *trial) createFull(ctx context.Context) error {
	t.noteUndeletable()
	if err := t.write(ctx, t.Parents); err != nil {
		return fmt.Errorf("destroying the first object: %w", err)
	}
	if err := t.write(ctx, t.Full); err != nil {
		return err
	}
	t.seen.fullExists = true
	return t.expectEmpty(ctx, &t.seen.afterCreate)
}

func (t *trial) importAgain(ctx context.Context) error {
	restore, id := t.w.keepState(), t.importID(t.w.state()[t.Address], t.Identity)
	err := t.w.configure(t.Full)
	if err == nil {
		_, err = t.w.command(ctx, "state", "rm", t.Address)
	}
	if err == nil {
		_, err = t.w.command(ctx, "import", "-no-color", t.Address, id)
	}
	if err != nil {
		return errors.Join(err, restore())
	}
	found, err := t.pending(t.w.plan(ctx, false))
	// No import can know what reads do not return, nor how the user spelt what the API respells.
	t.seen.afterImport = slices.DeleteFunc(found, func(d difference) bool {
		return d.attribute.Unread || d.attribute.Local || d.api != nil && t.Real && !d.attribute.Replaces
	})
	if len(t.seen.afterImport) > 0 {
		err = fmt.Errorf("the plan after the import is not empty: %s", describe(t.seen.afterImport))
	}
	return errors.Join(err, restore())
}

func (t *trial) deleteOutside(ctx context.Context) error {
	if !t.resource.Deletes || t.resource.Singleton || t.resource.Run {
		return notApplicable("the API cannot make the object cease to exist")
	}
	restore := t.w.keepState()
	if err := t.write(ctx, t.Parents); err != nil {
		return err
	}
	without := t.w.keepState()
	var plan *tfjson.Plan
	err := errors.Join(restore(), t.w.configure(t.Full))
	if err == nil {
		plan, err = t.w.plan(ctx, true)
	}
	t.seen.missingAnswer = err
	if err == nil && !slices.ContainsFunc(plan.ResourceChanges, func(c *tfjson.ResourceChange) bool { return c.Address == t.Address && c.Change.Actions.Create() }) {
		err = errors.New("the object was deleted, but the plan does not create it again")
		for _, change := range plan.ResourceChanges {
			if status := t.statusAttribute(); status != nil && change.Address == t.Address {
				t.seen.goneStatus = &difference{attribute: status, api: valueAt(change.Change.Before, status.Name)}
			}
		}
	}
	return errors.Join(err, without())
}

func (t *trial) noteUndeletable() {
	if attributes := t.w.state()[t.Address]; attributes != nil && !t.resource.Deletes && t.Parents == "" {
		t.leave(t.Name + " " + t.importID(attributes, t.Identity) + ", which the API cannot delete")
	}
}

func (t *trial) destroy(ctx context.Context) error {
	t.noteUndeletable()
	if len(t.w.state()) == 0 && !t.seen.fullExists {
		return notApplicable("nothing was created")
	}
	_, err := t.w.apply(ctx, t.Parents, "-destroy", "-refresh=false")
	for address, attributes := range t.w.state() {
		r := t.Description.Resource(strings.TrimPrefix(strings.TrimSuffix(address, "."+blockName), t.Description.Name+"_"))
		var paths []string
		for _, part := range r.Identity {
			paths = append(paths, part.Attribute)
		}
		t.leave(t.Description.TypeName(&r.Block) + " " + t.importID(attributes, paths))
	}
	return err
}
