package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The steps in this file stand for another client. It is the provider again, with a state that is then thrown away.

// changeOutside expects the plan to show every argument that has changed on the server.
func (t *trial) changeOutside(ctx context.Context) error {
	other := t.writer.config(t.writer.shifted(t.now.config.variation), t.now.config)
	if !t.resource.Updates || other.IsZero() {
		return notApplicable("the API can update no value that could be varied")
	}
	restore := t.w.keepState()
	outside, err := t.write(ctx, t.w.direct, other)
	if restore(); err != nil {
		return err
	}
	shown, err := t.pending(ctx, t.w.direct, t.now.config.text)
	if err != nil {
		return err
	}
	var hidden []string
	for _, a := range t.changed(outside) {
		if !hasPath(shown, a.path) {
			hidden = append(hidden, a.path)
		}
	}
	if hidden != nil {
		return fmt.Errorf("the plan does not show that the server has another value for %s", strings.Join(hidden, ", "))
	}
	t.outside = outside
	unread := slices.DeleteFunc(t.judge.write(t.now, outside), func(f fault) bool { return f.kind != unseen })
	return asError(unread)
}

// changed lists the configured arguments that the server no longer holds. Without an observer, it has to believe the write.
func (t *trial) changed(outside snapshot) []*argument {
	return slices.DeleteFunc(slices.Clone(t.judge.arguments), func(a *argument) bool {
		if !t.now.sets(a) || a.Sensitive && !t.now.holds(a) {
			return true
		}
		if !outside.known || !t.now.known {
			return a.Unread || a.top.Unread || a.loose || !outside.sets(a) || same(t.now.wanted(a), outside.wanted(a))
		}
		return !a.returned || same(t.now.held(a), outside.held(a)) || has(outside.held(a), t.now.wanted(a))
	})
}

// ignoreChanges repairs one of the arguments that were changed outside, and expects the others to be left alone.
func (t *trial) ignoreChanges(ctx context.Context) error {
	var ignored []string
	changed := t.changed(t.outside)
	for _, a := range changed {
		if t.outside.known && !slices.Contains(ignored, a.top.Name) {
			ignored = append(ignored, a.top.Name)
		}
	}
	if len(ignored) < 2 {
		return notApplicable("it takes two arguments that can be varied and read")
	}
	repaired := max(slices.Index(ignored, t.touched), 0)
	v := t.now.config.variation
	v.ignored = slices.Delete(ignored, repaired, repaired+1)
	for _, a := range t.resource.Attributes { // the server may have changed one with the others, and a replacement keeps nothing
		if t.Real && a.Replaces && slices.Contains(t.now.config.set, a.Name) && !slices.Contains(v.ignored, a.Name) {
			v.ignored = append(v.ignored, a.Name)
		}
	}
	after, err := t.write(ctx, t.w.terraform, t.writer.config(v))
	if err != nil {
		return err
	}
	var found []fault
	for _, a := range changed {
		if slices.Contains(v.ignored, a.top.Name) && !same(after.held(a), t.outside.held(a)) {
			found = append(found, fault{argument: a, kind: undone, wanted: t.outside.held(a), held: after.held(a)})
		}
	}
	return asError(found)
}

// namesake creates a second object with the name of the first. The API may refuse it.
func (t *trial) namesake(ctx context.Context) error {
	if !t.canHaveNamesake() {
		return notApplicable("the API gives no way to make and remove a second object of the same name")
	}
	v := t.Full.variation
	v.blockName, v.seed = "namesake", func(path string, a *description.Attribute) int {
		if t.varies(path, a) && !isName(t.resource, path) {
			return 1
		}
		return t.Full.variation.seed(path, a)
	}
	second := t.writer.resource(t.resource, v)
	restore, before := t.w.keepState(), t.observer.ask(ctx)
	_ = t.apply(ctx, t.w.direct, t.Full.text+second.text) // a refusal keeps the first safe
	made := t.w.attributes(t.Name + ".namesake")
	var err error
	if made != nil && t.importID(made, t.Identity) == t.importID(t.state(), t.Identity) {
		restore()
		err = errors.New("the create of a namesake took over the first object")
	} else if made != nil {
		if err := t.apply(ctx, t.w.direct, t.Full.text); err != nil {
			return fmt.Errorf("destroying the namesake: %w", err)
		}
	}
	if err == nil {
		err = t.expectUntouched(before, t.observer.ask(ctx))
	}
	if err != nil && t.Real && t.mapped != nil && t.uniqueLookup() != nil {
		t.hints = append(t.hints, t.advise("A create overwrites the object that has the same name.", "", t.uniqueLookup()...))
	}
	return err
}

func (t *trial) canHaveNamesake() bool {
	isNamed := slices.ContainsFunc(t.Full.set, func(path string) bool { return isName(t.resource, path) })
	isChosen := !slices.ContainsFunc(t.Identity, func(path string) bool { return !slices.Contains(t.Full.set, path) })
	return !t.resource.Singleton && !t.resource.Run && t.resource.Deletes && (isNamed || isChosen)
}

// uniqueLookup has the lines by which a create refuses a namesake. They are nil if it does already, or has no way to.
func (t *trial) uniqueLookup() []amend.Edit {
	edits := []amend.Edit{t.line("true", "lookup", "unique")}
	named := slices.IndexFunc(t.Full.set, func(path string) bool { return isName(t.resource, path) })
	if t.mapped.List != nil && named >= 0 {
		edits = slices.Insert(edits, 0, t.line(amend.Quote(t.property(t.Full.set[named])), "lookup", "attribute"))
	}
	if t.mapped.Lookup != nil && !t.mapped.Lookup.Unique || t.mapped.Lookup == nil && len(edits) > 1 {
		return edits
	}
	return nil
}

func (t *trial) expectUntouched(before, after observation) error {
	if !before.known || !after.known {
		return nil
	}
	if before.object != nil && after.object == nil {
		return errors.New("the first object did not survive its namesake")
	}
	for _, a := range t.judge.arguments {
		if a.returned && !a.Sensitive && t.now.sets(a) && !same(jsonv.Find(before.object, a.place), jsonv.Find(after.object, a.place)) {
			return fmt.Errorf("the create of a namesake changed %s of the first object", a.path)
		}
	}
	return nil
}

func (t *trial) deleteOutside(ctx context.Context) error {
	if !t.resource.Deletes || t.resource.Singleton || t.resource.Run {
		return notApplicable("the API cannot make the object cease to exist")
	}
	restore := t.w.keepState()
	if err := t.delete(ctx, t.w.terraform); err != nil {
		return err
	}
	defer t.w.keepState()()
	restore()
	plan, err := t.w.run(ctx, t.w.direct, drive.Command{Config: t.Full.text})
	if err == nil && plan.Changes[t.Address].Action != drive.Create {
		err = errors.New("the object was deleted, but the plan does not create it again")
	}
	return err
}
