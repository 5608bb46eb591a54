package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The steps in this file make further objects, once the full one is gone.

func (s *session) makesMore() bool {
	return s.mapped != nil && s.resource.Deletes && !s.resource.Singleton && !s.resource.Run
}

// recreate makes the object that has just been deleted again, as a later run would.
func (t *trial) recreate(ctx context.Context) error {
	if !t.Real || !t.makesMore() {
		return notApplicable("only a real API that deletes can keep a name")
	}
	const patience, pause = 8 * time.Second, 500 * time.Millisecond
	err := t.apply(ctx, t.w.direct, t.Full.text)
	creates := t.observer.calls(t.mapped.Create, t.exchanges)
	if err == nil || len(creates) == 0 || creates[0].Succeeded() {
		return cmp.Or(err, t.delete(ctx, t.w.direct))
	}
	if _, finishing := guess.AroundDelete(t.Spec, t.mapped.Delete.API); t.hasty && finishing != nil {
		return err // the search tries those calls
	}
	for began := time.Now(); err != nil && !t.staysTaken && time.Since(began) < patience && ctx.Err() == nil; {
		time.Sleep(pause)
		err = t.apply(ctx, t.w.direct, t.Full.text)
	}
	if t.staysTaken = err != nil; t.staysTaken {
		t.gaps = append(t.gaps, Untested{"a replacement", "the name of a deleted object stays taken, so the server may only have put verify's aside"})
		return notApplicable("the name stays taken")
	}
	return cmp.Or(t.delete(ctx, t.w.direct), t.hintAtRetry(creates[0]))
}

// hintAtRetry needs a way to tell a living namesake, for which the create would wait in vain. Without one, only an apply that has deleted waits.
func (t *trial) hintAtRetry(refusal tap.Exchange) error {
	guard := t.uniqueLookup()
	if guard == nil && assignsID(t.mapped) && (t.mapped.Lookup == nil || !t.mapped.Lookup.Unique) {
		return nil
	}
	entry := strconv.Itoa(refusal.Status)
	if message := commonWords(refusal.Answer, nil); message != "" {
		entry = fmt.Sprintf("{status: %s, message: %s}", entry, jsonv.Text(message))
	}
	retry := t.appended(entry, append(t.callKeys("create", t.mapped.Create, t.mapped.Create), "retry")...)
	t.hints = append(t.hints, t.advise("A name stays taken for a moment after its delete.", "", append(guard, retry)...))
	return fmt.Errorf("a create just after the delete was refused with %d, and a later one was not", refusal.Status)
}

// eachType makes an object for each value that a rule depends on, with the arguments that go with it.
func (t *trial) eachType(ctx context.Context) error {
	types := typesOf(t.resource)
	if types == nil || !t.makesMore() {
		return notApplicable("no rule depends on a value")
	}
	for _, given := range types {
		t.writer.serial++
		v := t.Full.variation
		v.given, v.alone = map[string]string{given.Attribute: given.Values[0]}, true
		v.include = func(path string, a *description.Attribute) bool {
			beside := t.about(path).beside
			return t.Full.variation.include(path, a) && (beside == nil || len(beside) == 1 && beside[given.Attribute] != "")
		}
		made, err := t.write(ctx, t.w.direct, t.writer.config(v))
		what := given.Attribute + " = " + given.Values[0]
		if t.now = made; err != nil && t.Real { // it may need what verify cannot make
			t.gaps = append(t.gaps, Untested{what, err.Error()})
		} else if err = cmp.Or(err, asError(t.judge.write(snapshot{}, made)), t.expectEmpty(ctx, t.w.direct)); err != nil {
			return errors.Join(fmt.Errorf("with %s: %w", what, err), t.delete(ctx, t.w.direct))
		}
		t.note(snapshot{}, made)
		if err := t.delete(ctx, t.w.direct); err != nil {
			return err
		}
	}
	return nil
}

// typesOf has one condition, with a literal, for each value that a rule names.
func typesOf(r *description.Resource) (all []description.Condition) {
	for _, rule := range r.Rules {
		for _, c := range slices.Concat(rule.When, rule.Needs) {
			for _, value := range literals(r.Attributes.Find(c.Attribute), c.Values) {
				if !slices.ContainsFunc(all, func(other description.Condition) bool {
					return other.Attribute == c.Attribute && other.Values[0] == value
				}) {
					all = append(all, description.Condition{Attribute: c.Attribute, Values: []string{value}})
				}
			}
		}
	}
	return all
}

// position is the path of the resource's index in its list, if it has one.
func (s *session) position() string {
	if i := slices.IndexFunc(s.resource.Attributes, func(a *description.Attribute) bool { return a.Position }); i >= 0 {
		return s.resource.Attributes[i].Name
	}
	return ""
}

const siblingCount = 4

func siblingName(i int) string { return "sibling" + strconv.Itoa(i) }

// siblingsAt writes minimal objects that differ in each value. positions may be nil.
func (t *trial) siblingsAt(positions []int) string {
	text := t.Parents
	for i := range siblingCount {
		v := variation{blockName: siblingName(i), include: minimal.include, fixed: t.writer.conditions.inRound(0), seed: func(_ string, a *description.Attribute) int {
			if a.Type == description.Bool || a.Innermost().Limits.OneOf != nil {
				return 0
			}
			return 4 + i
		}}
		if positions != nil {
			v.given = map[string]string{t.position(): strconv.Itoa(positions[i])}
		}
		text += t.writer.resource(t.resource, v).text
	}
	return text
}

// siblings has Terraform create and delete several objects at once. What fails one at a time too is no conflict.
func (t *trial) siblings(ctx context.Context) error {
	if !t.Real || !t.makesMore() {
		return notApplicable("only a real API that deletes can show a conflict")
	}
	t.writer.serial++
	config := t.siblingsAt(nil)
	conflict := t.applyCommand(ctx, t.w.terraform, drive.Command{Config: config, Parallel: true})
	plan, err := t.w.run(ctx, t.w.direct, drive.Command{Config: config})
	if slices.ContainsFunc(slices.Collect(maps.Values(plan.Changes)), func(c drive.Change) bool { return c.Action != drive.Update }) {
		conflict = cmp.Or(conflict, errors.New("an object was lost"))
	}
	if conflict != nil && cmp.Or(err, t.apply(ctx, t.w.direct, config)) != nil {
		return cmp.Or(t.apply(ctx, t.w.direct, t.Parents), error(notApplicable("verify found no way to have several objects")))
	}
	misplaced := t.rearrange(ctx)
	conflict = cmp.Or(conflict, t.applyCommand(ctx, t.w.terraform, drive.Command{Config: t.Parents, Parallel: true}))
	if err := cmp.Or(t.apply(ctx, t.w.direct, t.Parents), misplaced); err != nil || conflict == nil {
		return err
	}
	t.hints = append(t.hints, t.advise("Writes that overlap fail, and the same ones work one at a time.", "", t.line("true", "serialize")))
	return fmt.Errorf("writes that overlap: %w", conflict)
}

// rearrange gives the siblings one another's positions. The second order keeps one where it is.
func (t *trial) rearrange(ctx context.Context) error {
	if t.position() == "" {
		return nil
	}
	held := t.heldPositions(ctx)
	places := slices.Compact(slices.Sorted(slices.Values(held)))
	if len(places) < siblingCount { // it is a plain number
		places = []int{1, 2, 3, 4}
	}
	for _, order := range [][]int{{2, 0, 3, 1}, {2, 3, 1, 0}} {
		var wanted []int
		for _, i := range order {
			wanted = append(wanted, places[i])
		}
		if err := t.applyCommand(ctx, t.w.terraform, drive.Command{Config: t.siblingsAt(wanted), Parallel: true}); err != nil {
			return err
		}
		if held = t.heldPositions(ctx); !slices.Equal(held, wanted) {
			return fmt.Errorf("objects were given the positions %v, and the server holds %v", wanted, held)
		}
	}
	t.proved[t.position()] = true
	return nil
}

func (t *trial) heldPositions(ctx context.Context) (all []int) {
	for i := range siblingCount {
		position, _ := strconv.Atoi(jsonv.PlainText(t.heldBy(ctx, siblingName(i), t.position()))) // none is a fault that shows
		all = append(all, position)
	}
	return all
}

// heldBy asks the server for one value of the object of a block.
func (s *session) heldBy(ctx context.Context, block, name string) any {
	at := s.here[s.resource.Name].at
	for _, part := range s.mapped.Identity {
		at = at.with(part, jsonv.PlainText(valueAt(s.w.attributes(s.Name+"."+block), part.Path())))
	}
	reader := &observer{state: s.w.attributes(s.Name + "." + block)}
	return jsonv.Find(reader.objectIn(s.mapped.Read, s.ask(ctx, s.mapped.Read, at)), s.modelled(name).ReadPath())
}

// modelled is nil for an attribute that an overlay or the engine adds.
func (s *session) modelled(path string) (found *model.Attribute) {
	for _, top := range s.mapped.Attributes {
		top.Each(func(a *model.Attribute) {
			if a.Path() == path {
				found = a
			}
		})
	}
	return found
}
