package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The rules in this file are about what the server makes of an argument.

// answeredTypes is for a spec that has the type of a value in answers wrong.
func (s *search) answeredTypes(_ context.Context, y *symptom) []remedy {
	reads := s.observer.calls(s.mapped.Read, y.exchanges)
	if len(reads) == 0 || y.stage == notKept && y.argument.Element == nil {
		return nil
	}
	object := s.observer.objectIn(s.mapped.Read, reads[len(reads)-1])
	var all []remedy
	for _, top := range s.mapped.Attributes {
		top.Each(func(a *model.Attribute) {
			held := jsonv.Find(object, a.ReadPath())
			wanted, isSuspect := typeFor(a, held), y.names(a.Name) || y.culprit() == a.Path()
			if _, isNumber := held.(json.Number); isNumber && a.Converted && a.Type == decl.String && y.refused() && valueAt(y.before.state, a.Path()) != nil {
				wanted, isSuspect = "number", true // the server may take only what it gives
			}
			if len(a.ReadPath()) > 0 && wanted != "" && isSuspect {
				all = append(all, s.override(fmt.Sprintf("The spec has the type of %s wrong: %s", a.Path(), y.text), a.Path(), "type", wanted))
			}
		})
	}
	return all
}

// typeFor is empty if a value fits an attribute.
func typeFor(a *model.Attribute, held any) string {
	if isReference(a, held) {
		return ""
	}
	switch value := held.(type) {
	case string, json.Number:
		return scalarTypeFor(a, held)
	case []any:
		if a.Element == nil && a.Type != decl.JSON || a.Type == decl.Map || a.Element != nil && len(value) > 0 && typeFor(a.Element, value[0]) != "" {
			return "json"
		}
	case map[string]any:
		if a.Type != decl.Object && a.Type != decl.Map && a.Type != decl.JSON {
			return "json"
		}
	}
	return ""
}

func isReference(a *model.Attribute, held any) bool {
	object, _ := held.(map[string]any)
	return a.Type.Scalar() && (a.ReadAt != nil || object["id"] != nil) && object != nil
}

func scalarTypeFor(a *model.Attribute, held any) string {
	switch value := held.(type) {
	case string:
		if a.Type != decl.String && a.Type != decl.JSON && (!a.Type.Scalar() || parse(value) == nil) {
			return "string"
		}
	case json.Number:
		if !a.Type.Scalar() && a.Type != decl.JSON || a.Type == decl.Integer && strings.Contains(value.String(), ".") {
			return "number"
		}
	}
	return ""
}

// otherPlaces finds where an answer has a value. The check then shows whether that place follows it.
func (s *search) otherPlaces(_ context.Context, y *symptom) (all []remedy) {
	a := y.argument
	wanted := y.after.wanted(a)
	for _, n := range nodes(y.after.object) {
		isThere := has(n.value, wanted) && sameShape(n.value, wanted) && !isZero(n.value) && !s.judge.isTaken(n.path) && !shape.ChangeStamp(shape.Last(n.path))
		isTelling := a.isCalled(shape.Last(n.path)) || n.isNew(y.before.object) || s.judge.isTelling(a, y.after)
		switch path := mapping.JoinPath(n.path); {
		case !isThere || n.isKeyedByValueOf(y.after.object) || !isTelling || a.Sensitive || isZero(wanted):
		case slices.Equal(n.path, a.place):
			all = append(all, s.asReturned(a)...)
		default:
			if len(mapping.SplitPath(a.Property)) > 1 {
				path = "." + path
			}
			all = append(all, s.override(fmt.Sprintf("What is sent as %s turns up at %s in the answer to %s.", a.path, bodyPath(n.path), route(s.mapped.Read)), a.path, "read_at", amend.Quote(path)))
		}
	}
	return all
}

// asReturned also marks the objects around the argument, which may be what the spec's answer lacks.
func (s *search) asReturned(a *argument) []remedy {
	var settings [][3]string
	for _, path := range append(holders(a.path), a.path) {
		if held := s.modelled(path); held != nil && held.Unread {
			settings = append(settings, [3]string{path, "returned", "true"})
		}
	}
	return s.joined(fmt.Sprintf("%s returns %s, which the provider takes for never returned.", route(s.mapped.Read), a.path), settings)
}

// clearings lists the ways in which APIs are told to forget a value.
func (s *search) clearings(ctx context.Context, y *symptom) (all []remedy) {
	within := s.within(y.paths)
	if y.stage == stays && y.argument != nil { // the others may only have decided which value it had
		within = slices.DeleteFunc(within, func(a *argument) bool { return a.top != y.argument.top })
	}
	if len(within) == 0 || slices.ContainsFunc(within, func(a *argument) bool { return a.top != within[0].top }) || s.mapped.Update == nil {
		return nil
	}
	a, top := within[0], within[0].top
	usual := jsonv.Member(s.fresh.object, top.Wire)
	if a.Attribute == top {
		usual = s.fresh.held(a)
	}
	all = slices.Concat(s.skippedCalls(y, top), s.replacements(ctx, y, a, top, top.Name, usual))
	if a.Attribute != top && len(within) == 1 { // the server may merge what holds it
		all = append(all, s.replacements(ctx, y, a, a.Attribute, a.path, s.fresh.held(a))...)
	}
	for _, name := range shape.Names(shape.At(shape.BodySchema(s.mapped.Update.API.Body), s.mapped.Update.RequestEnvelope), shape.Is(api.Boolean)) {
		if shape.AnyOf(shape.Words(name), strings.Fields("never no clear remove unset reset")) {
			all = append(all, s.clearing(y, top.Name, name, true, ""))
		}
	}
	if !a.returned && !y.refused() {
		return all // nothing would show that it works
	}
	return append(all, s.override(strings.TrimSuffix(y.text, ".")+". Leaving it out clears it.", top.Name, "clear", "{}"))
}

// replacements sends, in place of an argument or of what holds it, what a new object has there and the empty values.
func (s *search) replacements(ctx context.Context, y *symptom, a *argument, cleared *description.Attribute, path string, usual any) (all []remedy) {
	if !isZero(usual) && (usual == true || s.isConstant(ctx, a)) {
		all = append(all, s.clearing(y, path, cleared.Wire, usual, " CHECK: it is what two new objects had, and the server may give others another value."))
	}
	if usual == nil && hasProperty(s.fresh.object, []string{cleared.Wire}) {
		all = append(all, s.clearing(y, path, cleared.Wire, nil, ""))
	}
	for _, value := range empties(cleared, jsonv.Member(y.before.object, cleared.Wire)) {
		all = append(all, s.clearing(y, path, cleared.Wire, value, ""))
	}
	return all
}

func (s *search) clearing(y *symptom, path, property string, value any, doubt string) remedy {
	return s.override(strings.TrimSuffix(y.text, ".")+". This clears it."+doubt, path, "clear", jsonv.Text(map[string]any{property: value}))
}

// skippedCalls is for a further call that refuses a removal, and need not be made then.
func (s *search) skippedCalls(y *symptom, top *description.Attribute) (all []remedy) {
	for _, op := range s.mapped.Update.Then {
		if y.refused() && s.observer.is(op, y.lastWrite()) && op.When == nil {
			all = append(all, s.advise(route(op)+" takes no removal: "+y.text, "", s.line(amend.Quote(s.property(top.Name)), append(s.callKeys("update", s.mapped.Update, op), "when")...)))
		}
	}
	return all
}

func empties(a *description.Attribute, held any) []any {
	switch a.Type {
	case description.String:
		if text := jsonv.PlainText(held); text != "" && !strings.ContainsAny(text[:1], "0123456789") {
			return []any{"", nil} // a zero would be a name, and the server might make something of that name
		}
		return []any{"", nil, "0"}
	case description.Integer, description.Number:
		return []any{nil, 0}
	case description.Bool:
		return []any{false, nil}
	case description.List, description.Set:
		return []any{[]any{}, nil}
	}
	values := []any{map[string]any{}, nil}
	for _, n := range nodes(held) {
		if _, isSwitch := n.value.(bool); isSwitch && len(n.path) == 1 {
			values = append(values, map[string]any{n.path[0]: false})
		}
	}
	for _, member := range a.Attributes {
		if member.Type == description.Bool && member.Settable() {
			values = append(values, map[string]any{member.Wire: false})
		}
	}
	return values
}

// isConstant holds if two objects side by side have the same value, which does not come from their name.
func (s *search) isConstant(ctx context.Context, a *argument) bool {
	if s.pair == nil {
		o := s.try(ctx, draft{anew: true, twin: s.canHaveTwin()})
		s.pair = []map[string]any{o.after.state, s.w.attributes(s.Name + "." + twinName)}
		s.discard(ctx)
	}
	differs := s.pair[0] != nil && s.pair[1] != nil && !same(valueAt(s.pair[0], a.path), valueAt(s.pair[1], a.path))
	return !differs && same(s.fresh.held(a), s.earlier.held(a)) && !s.isLabelled(s.fresh.held(a))
}

func (s *search) canHaveTwin() bool { return s.resource.Deletes && !s.resource.Singleton }

// madeUpValue excuses the removal of a value that differs for each new object.
func (s *search) madeUpValue(ctx context.Context, y *symptom) []remedy {
	if a := y.argument; a != nil && !isZero(s.fresh.held(a)) && !s.isConstant(ctx, a) {
		return []remedy{{Advice: Advice{Argument: a.path}, madeUp: true}}
	}
	return nil
}

// unclearable has the plan refuse a removal that the apply would fail at. It comes after every way to clear the value.
func (s *search) unclearable(_ context.Context, y *symptom) (all []remedy) {
	a := y.argument
	if a == nil || y.culprit() == "" || y.hasCrashed() {
		return nil
	}
	evidence := strings.TrimSuffix(y.text, ".") + ". No request that was tried clears it. CHECK: the API may have a way of its own."
	for _, path := range slices.Backward(append(holders(a.path), a.path)) {
		if s.resource.Attributes.Find(path).Mode == description.Optional {
			all = append(all, s.override(evidence, path, "clear", "never"))
		}
	}
	return all
}

// choices are the values of other arguments that could select one: each member of an enum, and all switches on or off.
func (s *search) choices(path string) (all []map[string]string) {
	on, off := map[string]string{}, map[string]string{}
	for _, a := range s.judge.arguments {
		isNear := a.Attribute == a.top || slices.Contains(holders(path), shape.Last(holders(a.path)))
		switch {
		case a.path == path || !isNear || !s.canSelect(a):
		case a.Type == description.Bool && updatable(a.Attribute):
			on[a.path], off[a.path] = "true", "false"
		case len(a.Limits.OneOf) > 1:
			for _, value := range literals(a.Attribute, a.Limits.OneOf) {
				all = append(all, map[string]string{a.path: value})
			}
		}
	}
	if len(on) > 0 {
		all = append(all, on, off)
	}
	return all
}

func (s *search) canSelect(a *argument) bool {
	isLeftOut := s.about(a.path).leftOut != "" && !slices.Contains(s.fresh.config.set, a.path)
	return a.Element == nil && a.Deprecated == "" && (updatable(a.Attribute) || a.SentOnCreate) && !isLeftOut && !slices.Contains(s.Identity, a.path)
}

// mostChoices bounds the search for the company of one argument.
const mostChoices = 16

func (s *search) besideChoices(_ context.Context, y *symptom) (all []remedy) {
	path := y.culprit()
	if path == "" || len(y.paths) == 0 || slices.Contains(s.fresh.config.set, path) || s.about(path).beside != nil {
		return nil
	}
	for _, choice := range s.choices(path) {
		evidence := "it works only while some switches are set"
		if at := slices.Collect(maps.Keys(choice)); len(at) == 1 {
			evidence = fmt.Sprintf("it works only beside %s = %s", at[0], choice[at[0]])
		}
		all = append(all, remedy{Advice: Advice{Argument: path, Evidence: evidence}, beside: choice})
	}
	return all[:min(len(all), mostChoices)]
}

func (s *search) rule(evidence, kind string, paths ...string) remedy {
	return s.advise(evidence, "", s.appended(fmt.Sprintf("{%s: [%s, %s]}", kind, amend.Quote(s.property(paths[0])), amend.Quote(s.property(paths[1]))), "rules"))
}

// exclusive is for two optional arguments that each work alone, and that the server refuses together.
func (s *search) exclusive(_ context.Context, y *symptom) []remedy {
	isFree := func(path string) bool {
		a := s.argument(path)
		return a != nil && s.proved[path] && a.Type != description.Bool && a.Limits.OneOf == nil && !slices.Contains(s.fresh.config.set, path)
	}
	if len(y.paths) != 2 || !isFree(y.paths[0]) || !isFree(y.paths[1]) || y.hasCrashed() || len(y.writes) == 0 || comparing.MatchString(y.prose()) {
		return nil
	}
	return []remedy{s.rule(fmt.Sprintf("%s and %s each work alone, and not together: %s", y.paths[0], y.paths[1], y.text), "at_most_one_of", y.paths...)}
}

// comparing finds a refusal of two values, which others may meet.
var comparing = regexp.MustCompile(`(?i)greater|less|larger|smaller|exceed|before|after|earlier|later|match|[<>]`)

// leaveOut does without an argument, a switch before others. A value that is lost or that stays when it is alone remains a fault.
func (s *search) leaveOut(_ context.Context, y *symptom) (all []remedy) {
	isAlone := len(y.paths) == 1
	if isAlone && (y.stage == stays || y.stage == reset && y.culprit() != "" || s.wasLost(y.paths[0]) || s.onlyGrows(y.paths[0])) {
		return nil
	}
	if len(y.paths) == 0 {
		return s.spareNames(y)
	}
	for _, path := range slices.Backward(y.paths) {
		reason := "the server took none of the values that were tried: " + y.text
		if !isAlone {
			others := slices.DeleteFunc(slices.Clone(y.paths), func(other string) bool { return other == path })
			reason = fmt.Sprintf("it does not work beside %s: %s", strings.Join(others, " and "), y.text)
		}
		r := remedy{Advice: Advice{Argument: path}, leftOut: reason}
		if s.resource.Attributes.Find(path).Type == description.Bool {
			all = slices.Insert(all, 0, r)
		} else {
			all = append(all, r)
		}
	}
	if isAlone { // it may be required in what holds it
		for _, holder := range slices.Backward(holders(y.paths[0])) {
			all = append(all, remedy{Advice: Advice{Argument: holder}, leftOut: all[0].leftOut})
		}
	}
	return all
}

// wasLost holds if a create has stored a value, and the next update has dropped it.
func (s *search) wasLost(path string) bool {
	a := s.argument(path)
	return a != nil && slices.ContainsFunc(s.log[s.logged:], func(o outcome) bool {
		return o.keepsAll && !o.refused() && o.before.sets(a) && !isZero(o.before.held(a)) && o.before.holds(a) && !o.after.holds(a)
	})
}

// spareNames does without an optional name, if the object has another.
func (s *search) spareNames(y *symptom) (all []remedy) {
	names := slices.DeleteFunc(slices.Clone(y.config.set), func(path string) bool { return !isName(s.resource, path) })
	for _, path := range names {
		if a := s.resource.Attributes.Find(path); len(names) > 1 && a.Mode == description.Optional && (y.culprit() == path || y.names(a.Wire)) {
			all = append(all, remedy{Advice: Advice{Argument: path}, leftOut: "the server took none of the values that were tried: " + y.text})
		}
	}
	return all
}

// isKeyedByValueOf holds for a place that other objects may lack.
func (n node) isKeyedByValueOf(object any) bool {
	return len(n.path) > 1 && has(object, shape.Last(n.path))
}
