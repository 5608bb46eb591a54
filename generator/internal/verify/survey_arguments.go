package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// effect is what a write did to one argument on the server.
type effect int

const (
	// noEvidence: the server had the value anyway, or does not show it.
	noEvidence effect = iota
	kept
	movedElsewhere
	altered
	ignored
)

func (s *survey) effectOn(a *argument, o outcome) effect {
	switch {
	case o.refused() || !o.after.known || !o.after.sets(a):
		return noEvidence
	case a.returned && o.after.holds(a):
		if has(o.before.held(a), o.after.wanted(a)) {
			return noEvidence
		}
		return kept
	case s.judge.sighting(a, o.before, o.after) != nil:
		return movedElsewhere
	case !a.returned || a.loose && o.after.held(a) != nil:
		return noEvidence
	case !o.respells(a):
		return ignored
	case hasPath(o.pending, a.path) || isZero(o.after.held(a)):
		return altered
	}
	return kept
}

// having picks the outcomes with one of some effects on an argument.
func (s *survey) having(a *argument, all []outcome, effects ...effect) []outcome {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !slices.Contains(effects, s.effectOn(a, o)) })
}

// studyArgument sets one attribute of the root alone: in an update or, for what only a create takes, in a new object.
func (s *survey) studyArgument(ctx context.Context, top *description.Attribute, anew bool) {
	d, key := draft{anew: anew, added: []string{top.Name}, seed: 1}, fmt.Sprint(top.Name, anew)
	set := s.config(d).set
	scope := slices.DeleteFunc(s.below(top), func(a *argument) bool {
		return !slices.Contains(set, a.path) || slices.Contains(s.Identity, a.path) || slices.Contains(s.resource.ParentAttributes, a.path) || updatable(a.Attribute) == anew
	})
	if s.ended || s.sound[key] || len(scope) == 0 {
		return
	}
	advised := len(s.advice) + len(s.ifUpdated)
	accepted := s.setAlone(ctx, d, scope)
	for _, a := range scope {
		s.conclude(ctx, a, accepted)
	}
	if !anew && len(accepted) > 0 && len(s.advice)+len(s.ifUpdated) == advised {
		s.studyRemoval(ctx, top, scope, accepted[len(accepted)-1])
	}
	s.sound[key] = !s.ended && len(s.advice)+len(s.ifUpdated) == advised
}

// setAlone returns the writes that the server accepted.
func (s *survey) setAlone(ctx context.Context, d draft, scope []*argument) (accepted []outcome) {
	seeds := []int{1, 2}
	if slices.ContainsFunc(scope, func(a *argument) bool { return a.Type == description.Bool }) && !d.anew {
		seeds = append(seeds, 1) // a switch has to work both ways
	}
	var refused []outcome
	previous := ""
	for _, d.seed = range seeds {
		if config := s.config(d); config.text == previous || len(refused) > 1 {
			break
		}
		o := s.try(ctx, d)
		previous = o.config.text
		if o.refused() {
			refused = append(refused, o)
			continue
		}
		accepted = append(accepted, o)
		isPlain := !slices.ContainsFunc(scope, func(a *argument) bool {
			return a.Type == description.Bool || a.Innermost().Limits.OneOf != nil || s.effectOn(a, o) != kept
		})
		if isPlain && refused == nil {
			break
		}
	}
	switch {
	case refused == nil:
	case accepted == nil:
		return s.overcome(ctx, refused[0], scope)
	default:
		s.pinChoices(scope, accepted[0], "The server refuses another value: "+refused[0].refusal)
	}
	return accepted
}

// pinChoices holds the switches and enums of an attribute at the values of an outcome. If it has none, it holds everything.
func (s *survey) pinChoices(scope []*argument, o outcome, evidence string) {
	choices := slices.DeleteFunc(slices.Clone(scope), func(a *argument) bool { return a.Type != description.Bool && a.Innermost().Limits.OneOf == nil })
	if len(choices) == 0 {
		choices = scope
	}
	for _, a := range choices {
		if o.after.sets(a) && a.Innermost().Type != description.Object {
			s.pin(a.path, o.after.literal(a), evidence)
		}
	}
}

// overcome tries other calls, other values and the create, for an attribute that the server refuses.
func (s *survey) overcome(ctx context.Context, refused outcome, scope []*argument) []outcome {
	top := scope[0].top
	if !refused.anew && s.tryOtherUpdates(ctx, refused, scope) {
		return nil
	}
	if found, accepted := s.negotiate(ctx, refused, scope, nil); accepted && !found.refused() {
		s.learnFrom(found, refused)
		return []outcome{found}
	}
	conclude := func() { s.leaveOut(top.Name, "the server refused every value that was tried: "+refused.refusal) }
	if !refused.anew && top.SentOnCreate {
		d := refused.draft
		d.anew = true
		switch {
		case s.try(ctx, d).refused():
		case s.inCompany(ctx, top, refused, func(o outcome) bool { return !o.refused() }):
			s.leaveOut(top.Name, "the update takes it only while some switch is set: "+refused.refusal)
			return nil
		default:
			conclude = func() {
				s.adviseCreateOnly(fmt.Sprintf("The create takes %s, and the update refuses it: %s", top.Name, refused.refusal), top.Name)
			}
		}
	}
	if refused.anew || refused.names(top) {
		conclude()
	} else {
		s.ifUpdated = append(s.ifUpdated, conclude)
	}
	return nil
}

// adviseCreateOnly makes a change replace the object. An update that requires the property goes on sending it.
func (s *survey) adviseCreateOnly(evidence, path string) {
	var body *api.Schema
	if update := s.mapped.Update; update != nil { // an overlay may make the only update
		body = shape.At(shape.BodySchema(update.API.Body), update.RequestEnvelope)
	}
	if slices.ContainsFunc(shape.Properties(body), func(p api.Property) bool { return p.Required && p.Name == s.property(path) }) {
		s.override(evidence, path, "replace", "true")
	} else {
		s.override(evidence, path, "send", "create")
	}
}

// conclude judges one argument by the writes that the server accepted.
func (s *survey) conclude(ctx context.Context, a *argument, accepted []outcome) {
	good, failed := s.having(a, accepted, kept), s.having(a, accepted, altered, ignored)
	if len(good) > 0 {
		s.worked[a.path], s.updated = good[0].after.literal(a), s.updated || !good[0].anew
	}
	if moved := s.having(a, accepted, movedElsewhere); len(moved) > 0 && len(good) == 0 {
		s.concludeMoved(a, moved[0], accepted)
	} else if len(failed) > 0 {
		s.concludeFailed(ctx, a, good, failed)
	}
}

// concludeFailed looks for the mildest explanation of values that the server did not keep.
func (s *survey) concludeFailed(ctx context.Context, a *argument, good, failed []outcome) {
	switch {
	case s.concludeEquivalent(a, failed) || s.concludeMembers(a, failed):
	case len(good) == 0 && s.concludeFollowed(ctx, a, failed):
	case len(good) > 0 && a.Type != description.Bool:
		s.pin(a.path, s.worked[a.path], fmt.Sprintf("The server keeps this value, and not every other: %s.", failed[0].fault(a)))
	case len(good) == 0 && s.isNormalized(ctx, a, failed):
		s.override(fmt.Sprintf("The server makes its own of each value: %s; %s.", failed[0].fault(a), failed[1].fault(a)), a.path, "normalized", "true")
	case !failed[0].anew && s.tryOtherUpdates(ctx, failed[0], []*argument{a}):
	case len(good) == 0 && !s.findKeptValue(ctx, a, failed[0]):
		s.concludeIgnored(ctx, a, failed)
	}
}

func (o outcome) fault(a *argument) fault {
	return fault{argument: a, wanted: o.after.wanted(a), held: o.after.held(a)}
}

func (s *survey) concludeMoved(a *argument, moved outcome, accepted []outcome) {
	place := s.judge.sighting(a, moved.before, moved.after)
	s.updated = s.updated || !moved.anew
	oneWay := slices.ContainsFunc(accepted, func(o outcome) bool {
		return a.Type == description.Bool && o.after.sets(a) && !has(jsonv.Find(o.after.object, place), o.after.wanted(a))
	})
	switch {
	case oneWay:
		s.used = true
		s.leaveOut(a.path, fmt.Sprintf("true sets %s on the server, and false does not take that back; it needs a call of its own, with `when`", bodyPath(place)))
	case slices.Equal(place, a.place) && a.Attribute == a.top:
		s.override(fmt.Sprintf("%s returns %s, which the provider takes for never returned.", route(s.mapped.Read), a.path), a.path, "returned", "true")
	default:
		s.adviseReadAt(a, place)
	}
}

func (s *survey) adviseReadAt(a *argument, place []string) {
	path := mapping.JoinPath(place)
	if len(mapping.SplitPath(a.Property)) > 1 {
		path = "." + path
	}
	s.override(fmt.Sprintf("What is sent as %s turns up at %s in the answer to %s.", a.path, bodyPath(place), route(s.mapped.Read)), a.path, "read_at", amend.Quote(path))
}

// twin finds a text that is never varied, and that an answer therefore never newly has.
func (s *survey) twin(a *argument, now snapshot) []string {
	text, _ := now.wanted(a).(string)
	for _, n := range nodes(now.object) {
		if text != "" && n.value == text && !s.judge.isTaken(n.path) {
			return n.path
		}
	}
	return nil
}

// follower finds the place that had each of several values in its turn. That is proof even for values too short to be telling.
func (s *survey) follower(a *argument, all []outcome) []string {
	if a.Type == description.Bool || !slices.ContainsFunc(all, func(o outcome) bool { return !same(o.after.wanted(a), all[0].after.wanted(a)) }) {
		return nil
	}
	for _, n := range nodes(all[0].after.object) {
		follows := !jsonv.IsContainer(n.value) && !s.judge.isTaken(n.path) && !shape.ChangeStamp(n.path[len(n.path)-1])
		if follows && !slices.ContainsFunc(all, func(o outcome) bool { return !has(jsonv.Find(o.after.object, n.path), o.after.wanted(a)) }) {
			return n.path
		}
	}
	return nil
}

// concludeFollowed sends the first value once more, since a counter of writes or objects follows rising numbers too.
func (s *survey) concludeFollowed(ctx context.Context, a *argument, failed []outcome) bool {
	place := s.follower(a, failed)
	if place == nil {
		return false
	}
	if again := s.try(ctx, failed[0].draft); again.refused() || !has(jsonv.Find(again.after.object, place), again.after.wanted(a)) {
		return false
	}
	s.adviseReadAt(a, place)
	return true
}

// concludeMembers does without the members that the server changes in a collection of objects. Advice for the whole would hide drift in the others.
func (s *survey) concludeMembers(a *argument, failed []outcome) (found bool) {
	for _, d := range failed[0].pending {
		if d.path != a.path && isWithin(d.path, a.path) && d.attribute.Mode == description.Optional {
			s.leaveOut(d.path, "the server does not keep it: "+d.String())
			found = true
		}
	}
	return found
}

// concludeEquivalent is for an enum that reads back as something that cannot be sent.
func (s *survey) concludeEquivalent(a *argument, failed []outcome) bool {
	held := failed[0].after.held(a)
	if a.Limits.OneOf == nil || isZero(held) || slices.Contains(a.Limits.OneOf, fmt.Sprint(held)) {
		return false
	}
	var groups []string
	for _, value := range a.Limits.OneOf {
		groups = append(groups, "["+jsonv.Text(value)+", "+jsonv.Text(held)+"]")
	}
	s.override(fmt.Sprintf("The server reads a value back as one that cannot be sent: %s.", failed[0].fault(a)), a.path, "equivalent", "["+strings.Join(groups, ", ")+"]")
	return true
}

// isNormalized needs two values that each came back as another, so that the server cannot just have dropped them.
// The first has to come back alike once more, which a counter or a random id does not.
func (s *survey) isNormalized(ctx context.Context, a *argument, failed []outcome) bool {
	changed := s.having(a, failed, altered)
	if a.Innermost().Type == description.Object || len(changed) < 2 {
		return false
	}
	first, second := changed[0].after.held(a), changed[1].after.held(a)
	return !isZero(first) && !isZero(second) && !same(first, second) && same(first, s.try(ctx, changed[0].draft).after.held(a))
}

// findKeptValue is for a server that drops what it does not know, and says nothing.
func (s *survey) findKeptValue(ctx context.Context, a *argument, failed outcome) bool {
	if a.Type == description.Bool {
		return false
	}
	for _, literal := range s.guesses(ctx, a, failed) {
		// A required argument needs a value, even if the only one is what the server has anyway.
		if o := s.try(ctx, failed.with(a.path, literal)); s.effectOn(a, o) == kept || a.Mode == description.Required && !o.refused() && o.after.holds(a) {
			s.pin(a.path, literal, fmt.Sprintf("The server keeps this value, and no invented one: %s.", failed.fault(a)))
			s.worked[a.path], s.updated = literal, s.updated || !failed.anew
			return true
		}
	}
	return false
}

// concludeIgnored blinds the provider to an argument only once the create, and the company of all others, have failed too.
func (s *survey) concludeIgnored(ctx context.Context, a *argument, failed []outcome) {
	all := slices.Clone(failed)
	if !failed[0].anew {
		d := failed[0].draft
		d.anew = true
		if a.SentOnCreate {
			all = append(all, s.try(ctx, d))
		}
		if s.effectOn(a, all[len(all)-1]) == kept {
			s.adviseCreateOnly(fmt.Sprintf("The create stores %s, and the update ignores it: %s.", a.path, failed[0].fault(a)), a.path)
			return
		}
		if created := all[len(all)-1]; created.refused() && created.names(a.Attribute) {
			s.adviseCreateOnly(fmt.Sprintf("The update ignores %s, and the create checks it: %s", a.path, created.refusal), a.path)
			return
		}
	}
	if !s.inCompany(ctx, a.top, failed[0], func(o outcome) bool { return s.effectOn(a, o) == kept }) {
		s.concludeNeverKept(a, all)
	}
}

func (s *survey) concludeNeverKept(a *argument, all []outcome) {
	absent := !slices.ContainsFunc(all, func(o outcome) bool { return hasProperty(o.after.object, a.place) })
	proof := fmt.Sprintf("in %d writes, alone and beside the other arguments", len(all)+1)
	switch place := s.twin(a, all[len(all)-1].after); {
	case absent && place != nil:
		s.adviseReadAt(a, place)
	case absent:
		evidence := fmt.Sprintf("No answer to %s had %s or its value, %s.", route(s.mapped.Read), a.path, proof)
		if !a.Sensitive {
			evidence += " CHECK: the server may also just ignore it."
		}
		s.override(evidence, a.path, "returned", "false")
	case a.Element != nil || a.Type == description.JSON || a.Mode == description.Required || len(s.having(a, all, altered)) > 0:
		s.leaveOut(a.path, fmt.Sprintf("the server kept none of the values that were tried: %s", all[0].fault(a)))
	default:
		s.ifUpdated = append(s.ifUpdated, func() {
			s.override(fmt.Sprintf("CHECK: the server ignored %s %s: %s.", a.path, proof, all[0].fault(a)), a.path, "mode", "computed")
		})
		s.updated = s.updated || a.SentOnCreate
	}
}

// inCompany repeats a write with all other switches on, and then off, and reports whether either works.
func (s *survey) inCompany(ctx context.Context, top *description.Attribute, failed outcome, works func(outcome) bool) bool {
	for _, position := range []string{"true", "false"} {
		d := failed.draft
		d.given = nil
		for _, other := range s.judge.arguments {
			if other.Type == description.Bool && other.top != top && other.Attribute == other.top && (d.anew || updatable(other.Attribute)) {
				d = d.with(other.path, position)
				d.added = append(slices.Clip(d.added), other.path)
			}
		}
		o := s.try(ctx, d)
		s.used = true
		if works(o) || d.given == nil {
			return works(o)
		}
	}
	return false
}
