package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The rules in this file make a provider see less. It would get through any check with them, so each needs a proof of its own.

// equivalent is for the values of an enum that read back as one which cannot be sent. Each of the others has to come back as it is.
func (s *search) equivalent(ctx context.Context, y *symptom) []remedy {
	a, held := y.argument, y.after.held(y.argument)
	if a.Limits.OneOf == nil || len(a.Limits.OneOf) > mostChoices || a.Element != nil || isZero(held) || slices.Contains(a.Limits.OneOf, fmt.Sprint(held)) {
		return nil
	}
	start := slices.Clip(s.remedies)
	defer s.use(ctx, start)
	var groups []string
	for _, value := range literals(a.Attribute, a.Limits.OneOf) {
		s.use(ctx, append(start, remedy{Advice: Advice{Argument: a.path}, value: value}))
		switch o := s.try(ctx, draft{anew: true, added: []string{a.path}, seed: 2}); {
		case same(o.after.held(a), held):
			groups = append(groups, "["+value+", "+jsonv.Text(held)+"]")
		case o.refused() || !o.after.holds(a):
			return nil
		}
	}
	if groups == nil {
		return nil
	}
	return []remedy{s.override(fmt.Sprintf("The server reads a value back as one that cannot be sent: %s.", y.text), a.path, "equivalent", "["+strings.Join(groups, ", ")+"]")}
}

// writesOf lists the latest writes of an argument that the server took.
func (s *search) writesOf(a *argument) []outcome {
	return slices.DeleteFunc(slices.Clone(s.log[s.logged:]), func(o outcome) bool {
		return o.refused() || !o.after.sets(a) || o.added != nil && !among(o.added...)(a.path, nil)
	})
}

// normalized needs two values that each came back as another, so that the server cannot just have dropped them.
// The first has to come back alike once more, which a counter or a random id does not.
func (s *search) normalized(ctx context.Context, y *symptom) []remedy {
	a := y.argument
	if a.Innermost().Type == description.Object || a.Type == description.Bool || isZero(y.after.held(a)) || s.renew(ctx).refused() {
		return nil
	}
	var all []outcome
	for _, seed := range []int{1, 2, 1} {
		o := s.try(ctx, draft{anew: !updatable(a.Attribute), added: []string{a.path}, seed: seed})
		if all = append(all, o); o.refused() || isZero(o.after.held(a)) {
			return nil
		}
	}
	if same(all[0].after.held(a), all[1].after.held(a)) || !same(all[0].after.held(a), all[2].after.held(a)) {
		return nil
	}
	return []remedy{s.override(fmt.Sprintf("The server makes its own of each value: %s; %s.", all[0].fault(a), all[1].fault(a)), a.path, "normalized", "true")}
}

// neverShown needs a value that made no difference to reads: in a create and an update, beside each choice, and beside a second object.
func (s *search) neverShown(ctx context.Context, y *symptom) []remedy {
	a := y.argument
	if y.culprit() != a.path || !a.returned || !s.showsNoEffect(ctx, a) {
		return nil
	}
	all := s.writesOf(a)
	proof := fmt.Sprintf("in %d writes: alone, beside each choice and beside a second object", len(all))
	switch {
	case !slices.ContainsFunc(all, func(o outcome) bool { return hasProperty(o.after.object, a.place) }):
		if !s.fresh.sets(a) && !isZero(valueAt(s.fresh.state, a.path)) {
			return nil // the provider has it from another answer, and would lose it
		}
		return []remedy{s.override(fmt.Sprintf("No answer to %s had %s or its value, %s. CHECK: the server may also just ignore it.", route(s.mapped.Read), a.path, proof), a.path, "returned", "false")}
	case a.Limits.OneOf != nil && slices.ContainsFunc(all, func(o outcome) bool { return !same(o.after.held(a), y.after.held(a)) }):
		return nil // the choice has made a difference
	case a.Element == nil && a.Type != description.JSON && a.Mode == description.Optional && (s.updated || a.SentOnCreate) && !isZero(y.after.held(a)):
		return []remedy{s.override(fmt.Sprintf("CHECK: the server ignored %s %s: %s.", a.path, proof, y.text), a.path, "mode", "computed")}
	}
	return nil
}

func (s *search) showsNoEffect(ctx context.Context, a *argument) bool {
	choices, start := s.choices(a.path), slices.Clip(s.remedies)
	if len(choices) > mostChoices {
		return false
	}
	defer s.use(ctx, start)
	for _, choice := range append(choices, nil) {
		isTried := slices.ContainsFunc(s.writesOf(a), func(o outcome) bool { return choice != nil && maps.Equal(o.config.variation.given, choice) })
		s.use(ctx, append(start, remedy{Advice: Advice{Argument: a.path}, beside: choice}))
		if d := (draft{anew: true, added: []string{a.path}, seed: 1, twin: choice == nil && s.canHaveTwin()}); !isTried && s.try(ctx, d).refused() {
			return false
		}
	}
	s.discard(ctx)
	return !slices.ContainsFunc(s.writesOf(a), func(o outcome) bool { return o.kept(a) && o.after.holds(a) })
}
