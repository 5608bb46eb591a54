package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file tests whether a list can stand in for reads. verify asks for both itself, since the provider uses the list only where that saves requests.

// listTest holds the list's item against the read, after each write of some objects.
type listTest struct {
	*session
	// listed is the resource with refresh_from_list, and with its list as a refresh asks for it.
	listed model.Resource
	// untold has the paths of the attributes for which no answer has yet told a whole item from a summary.
	untold map[string]bool
	// deletable is the variation of an object that the API has deleted.
	deletable *variation
	// wrong is the first thing that would mislead a plan, and doubt the first that only spoils the proof.
	wrong, doubt error
}

func (s *session) testList(ctx context.Context, m *model.Resource) *listTest {
	l, list := &listTest{session: s, listed: *m, untold: map[string]bool{}}, *m.List
	list.Params = slices.DeleteFunc(slices.Clone(list.Params), func(p model.Param) bool {
		return p.Attribute.Attribute != nil && p.Attribute.OnlyFilters && p.Attribute.Mode != decl.Required
	})
	l.listed.List = &list
	for _, a := range readAttributes(m.Attributes) {
		if !m.List.Fills(a) {
			l.untold[a.Path()] = true
		}
	}
	full := variation{include: s.writer.conditions.isSent, seed: func(string, *description.Attribute) int { return 2 }, fixed: s.writer.conditions.inFull()}
	if l.goesThrough(ctx, full) {
		l.tryUnusual(ctx, full)
	}
	if err := l.remove(context.WithoutCancel(ctx)); err != nil || ctx.Err() != nil {
		l.doubts("%w", cmp.Or(ctx.Err(), err))
	}
	return l
}

func (l *listTest) doubts(format string, arguments ...any) {
	l.doubt = cmp.Or(l.doubt, fmt.Errorf(format, arguments...))
}

// goesThrough creates a full object, changes each value, removes the optional ones, and deletes it.
func (l *listTest) goesThrough(ctx context.Context, full variation) bool {
	changed := l.writer.shifted(full)
	reduced := changed
	reduced.include = func(path string, a *description.Attribute) bool {
		return changed.include(path, a) && (!updatable(a) || l.writer.conditions.keeps(path))
	}
	whens := []string{"after a create", "after an update", "after a removal of values"}
	for i, v := range []variation{full, changed, reduced} {
		if err := l.compareAfter(ctx, whens[i], v); err != nil {
			l.doubts("%w", err)
		}
		if l.wrong != nil || l.state() == nil {
			return false
		}
	}
	if l.makesMore() {
		l.expectUnlisted(ctx)
		l.deletable = &reduced
	}
	return l.wrong == nil
}

// tryUnusual looks for what a list cuts short, escapes, rounds or folds. A value that the server refuses shows nothing.
func (l *listTest) tryUnusual(ctx context.Context, full variation) {
	full.seed = func(path string, a *description.Attribute) int {
		if (l.makesMore() || l.varies(path, a)) && !a.Chosen {
			return 1 // the other side of each switch
		}
		return 2
	}
	try := func(when string, v variation) bool {
		return l.wrong != nil || l.remove(ctx) != nil || l.compareAfter(ctx, when, v) == nil
	}
	for _, size := range l.collectionSizes() {
		try(fmt.Sprintf("with %d members in a collection", size), l.withMembers(full, size))
	}
	// Where the server refuses them together, each argument is tried alone, with each value until one is taken.
	tryAll := func(when, whenAlone string, arguments []*argument, values ...func(*argument) string) {
		if arguments == nil || try(when, withValues(full, values[0], arguments...)) {
			return
		}
		for _, a := range arguments {
			_ = slices.ContainsFunc(values, func(value func(*argument) string) bool { return try(whenAlone, withValues(full, value, a)) })
		}
	}
	const long, shorter = 2000, 250
	texts, numbers := l.freeTexts(), l.freeArguments(func(a *argument) bool { return a.Type == description.Number && a.Limits.OneOf == nil })
	tryAll("with long texts", "with a long text", texts, longText(long), longText(shorter))
	tryAll("with unusual values", "with an unusual value", slices.Concat(texts, numbers), oddValue)
	const mostChoices = 12
	for i := range mostChoices {
		enums := l.freeArguments(func(a *argument) bool { return a.Type == description.String && len(a.Limits.OneOf) > max(i, 1) })
		tryAll("with each value of an enum", "with a value of an enum", enums, func(a *argument) string { return jsonv.Text(a.Limits.OneOf[i]) })
	}
}

// collectionSizes stay small if collections lie in one another, since their members multiply, and if they need a new object that could not be deleted.
func (l *listTest) collectionSizes() (sizes []int) {
	const few = 3
	for _, a := range readAttributes(l.listed.Attributes) {
		switch {
		case a.Element == nil || !a.Settable():
		case !l.makesMore() && !updatable(l.resource.Attributes.Find(a.Path())):
			return nil
		case a.InCollection() || a.Element.Element != nil:
			return []int{few}
		default:
			sizes = append(sizes, fullSize(a))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(sizes)))
}

// withMembers leaves out the optional collections that cannot have so many.
func (l *listTest) withMembers(full variation, size int) variation {
	v := full
	v.include = func(path string, a *description.Attribute) bool {
		modelled := l.modelled(path)
		return full.include(path, a) && (modelled == nil || modelled.Element == nil || fullSize(modelled) >= size || !l.makesMore())
	}
	for i := range size {
		v.members = append(v.members, i)
	}
	return v
}

func (l *listTest) freeTexts() []*argument {
	return l.freeArguments(func(a *argument) bool {
		return a.Type == description.String && a.Format+a.Limits.Pattern == "" && a.Limits.OneOf == nil
	})
}

// freeArguments lists those of a kind whose values verify may choose.
func (l *listTest) freeArguments(isOfKind func(*argument) bool) (free []*argument) {
	for _, a := range l.judge.arguments {
		isInvented := !a.Chosen && l.about(a.path).value == "" && a.returned && !a.addresses && !isName(l.resource, a.path)
		if isOfKind(a) && isInvented && (l.makesMore() || updatable(a.Attribute)) {
			free = append(free, a)
		}
	}
	return free
}

// withValues gives each argument the JSON that valueOf makes.
func withValues(v variation, valueOf func(*argument) string, arguments ...*argument) variation {
	v.given = map[string]string{}
	for _, a := range arguments {
		v.given[a.path] = valueOf(a)
	}
	return v
}

func longText(length int) func(*argument) string {
	return func(a *argument) string {
		most, _ := strconv.Atoi(a.Limits.MaxLength) // 0 is no limit
		return jsonv.Text(strings.Repeat("text", length)[:min(length, cmp.Or(most, length))])
	}
}

func oddValue(a *argument) string {
	if a.Type == description.Number {
		least, _ := strconv.ParseFloat(cmp.Or(a.Limits.Min, a.Limits.Above), 64) // 0 if there is no bound
		return strconv.FormatFloat(least+0.015625, 'f', -1, 64)
	}
	return jsonv.Text("R&D <é>\nTwo")
}

// remove makes room for a new object, where the API can delete. An unusual value may be what prevents that.
func (l *listTest) remove(ctx context.Context) (err error) {
	if !l.makesMore() {
		return nil
	}
	if l.state() != nil {
		err = l.delete(ctx, l.w.direct)
	}
	if err != nil && l.deletable != nil && l.state() != nil {
		_, _ = l.write(ctx, l.w.direct, l.writer.config(*l.deletable)) // the delete shows whether that has helped
		err = l.delete(ctx, l.w.direct)
	}
	l.writer.serial++
	return err
}

// compareAfter gives the error of the write. The list is asked for between two reads, so that a value which moves by itself is not held against it.
func (l *listTest) compareAfter(ctx context.Context, when string, v variation) error {
	config := l.writer.config(v)
	if config.problem != nil {
		return config.problem
	}
	written, err := l.write(ctx, l.w.direct, config)
	if err != nil && !isUnremoved(err) {
		return err
	}
	item, _ := l.item(ctx, written.state)
	again := l.observer.ask(ctx)
	switch {
	case written.answer.Status != http.StatusOK || again.answer.Status != http.StatusOK:
		l.doubts("%s, the read did not answer 200", when)
	case !jsonv.IsContainer(item):
		l.doubts("%s, the list lacks the object", when) // the provider then reads it alone
	default:
		written.object = l.observer.objectIn(l.mapped.Read, written.answer)
		l.compare(when, item, written, l.observer.objectIn(l.mapped.Read, again.answer))
	}
	return nil
}

// item is nil if the list lacks the object.
func (l *listTest) item(ctx context.Context, state map[string]any) (item any, isWhole bool) {
	at := address{base: l.w.bases[0]}
	if c := l.here[l.resource.Name]; c != nil {
		at = c.at
	}
	items, isWhole := l.listAt(ctx, &l.listed, at)
	for _, item := range items {
		if !slices.ContainsFunc(l.listed.List.Match, func(m model.Match) bool {
			return jsonv.IDInName(jsonv.PlainText(jsonv.Find(item, m.At)), m.Attribute.Collection) != jsonv.IDInName(jsonv.PlainText(valueAt(state, m.Attribute.Path())), m.Attribute.Collection)
		}) {
			return item, isWhole
		}
	}
	return nil, isWhole
}

// compare names no value, since it may be a secret.
func (l *listTest) compare(when string, item any, read snapshot, readAgain any) {
	for _, a := range readAttributes(l.listed.Attributes) {
		listed, held := contentOf(a, item), contentOf(a, read.object)
		switch isExact := jsonv.Text(listed) == jsonv.Text(held); {
		case jsonv.Text(held) != jsonv.Text(contentOf(a, readAgain)):
		case l.listed.Read.Then != nil && isZero(held): // a further read may have it
		case !same(listed, held) || !isExact && (a.Ordered || a.Inside(func(outer *model.Attribute) bool { return outer.Ordered })) && !isZero(held):
			l.wrong = cmp.Or(l.wrong, fmt.Errorf("%s, the list does not have %s as the read does", when, a.Path()))
		case !isExact:
			l.doubts("%s, the list has %s in another form than the read", when, a.Path())
		case showsWhole(a, read):
			delete(l.untold, a.Path())
		}
	}
	if l.Program != "" && jsonv.Text(item) != jsonv.Text(read.object) {
		l.doubts("%s, the list and the read differ in a property that the overlay may use", when)
	}
}

func (l *listTest) expectUnlisted(ctx context.Context) {
	state := unwrappedMembers(l.resource.Attributes, l.state())
	if err := l.remove(ctx); err != nil {
		l.doubts("%w", err)
		return
	}
	switch item, isWhole := l.item(ctx, state); {
	case item != nil && !saysGone(&l.listed, item):
		l.wrong = errors.New("after a delete, the list still has the object")
	case item != nil || !isWhole:
		l.doubts("after a delete, the list was not seen to lack the object")
	}
}

func saysGone(m *model.Resource, object any) bool {
	if m.Status != nil && slices.Contains(m.Status.Gone, jsonv.PlainText(jsonv.Find(object, m.Status.Attribute.ReadPath()))) {
		return true
	}
	return m.Absence.Marker != nil && !isZero(jsonv.Find(object, m.Absence.Marker))
}

// unproved is nil if the list was seen to have every value exactly as the read does.
func (l *listTest) unproved() error {
	if len(l.untold) > 0 {
		l.doubts("no object had enough of %s to show that the list has it whole", strings.Join(slices.Sorted(maps.Keys(l.untold)), ", "))
	}
	return cmp.Or(l.wrong, l.doubt)
}

// refreshFromList is the step that judges the mapping's line.
func (t *trial) refreshFromList(ctx context.Context) error {
	if !t.Real || t.mapped == nil || !t.mapped.RefreshFromList {
		return notApplicable("it is for refresh_from_list on a real API")
	}
	l := t.testList(ctx, t.mapped)
	if l.wrong != nil {
		t.hints = append(t.hints, l.withdrawal())
	} else if err := l.unproved(); err != nil {
		t.gaps = append(t.gaps, Untested{"refresh_from_list", err.Error()})
	}
	return l.wrong
}

func (l *listTest) withdrawal() remedy {
	return l.advise("A refresh from the list would mislead plans: "+l.wrong.Error()+".", "", l.line("false", "refresh_from_list"))
}

// suspectList is for a trial that has failed before that step. A wrong list may be the cause, and would lead a search astray.
func (t *trial) suspectList(ctx context.Context, deadline time.Time) {
	if t.mapped == nil || !t.mapped.RefreshFromList || t.result.Steps[slices.Index(stepNames, "list")].Status != Skipped || !t.makesMore() || t.metStranger != nil {
		return
	}
	if s := t.startSearch(ctx, t.resource, deadline); s != nil {
		s.deletes = true
		defer s.finish(context.WithoutCancel(ctx))
		if l := s.testList(ctx, s.mapped); l.wrong != nil {
			t.hints = []remedy{l.withdrawal()}
		}
	}
}

// wholeItems is the refinement that proposes the line. The model has to accept it, and the mapping to say nothing else.
func (s *search) wholeItems(ctx context.Context) []remedy {
	if s.mapped.RefreshFromList || !s.makesMore() || !mayListInstead(s.mapped) {
		return nil
	}
	line := s.advise("After each write, the list had every value as the read did, so a refresh takes many objects from one page.", "", s.line("true", "refresh_from_list"))
	line.Optional = true
	built, err := s.Mapping.With(context.WithoutCancel(ctx), slices.Concat(s.advice, lines(s.remedies), []Advice{line.Advice}), s.resource.Name)
	if err == nil && (!built.Model.Resource(s.resource.Name).RefreshFromList || s.isOver(ctx)) {
		return nil
	}
	if err == nil {
		s.discard(ctx)
		s.writer.serial++
		err = s.testList(ctx, built.Model.Resource(s.resource.Name)).unproved()
	}
	if err != nil {
		s.Trace("%s: no refresh_from_list: %v", s.Name, err)
		return nil
	}
	return []remedy{line}
}

// mayListInstead holds for a read of one call whose answer depends on nothing but the object, and a list that verify can ask for as the provider does.
func mayListInstead(m *model.Resource) bool {
	read, list := m.Read, m.List
	if list == nil || read.Listing != nil || read.Then != nil || read.Body != nil || list.Body != nil || read.Accept != list.Accept {
		return false
	}
	headers := func(op *model.Operation) (all []string) {
		for _, p := range op.Params {
			if p.In == decl.InHeader {
				all = append(all, p.Name+": "+p.Value)
			}
		}
		return slices.Sorted(slices.Values(all))
	}
	return slices.Equal(headers(read), headers(list)) && !slices.ContainsFunc(read.Params, func(p model.Param) bool {
		return p.Attribute.Attribute != nil && !slices.Contains(m.Identity, p.Attribute) && !list.Fills(p.Attribute.Attribute)
	})
}
