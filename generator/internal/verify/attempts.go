package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// mostRounds bounds how often one resource is tried again after a search.
const mostRounds = 3

// verify tries one resource. On a real API it searches for the cause of a failure, and tries again with what it has found.
func (r *Runner) verify(ctx context.Context, name string) *Result {
	if !r.Real {
		return r.trial(ctx, name, false).result
	}
	r.prepareNeeds(ctx, name, true)
	r.Log("%s_%s: trying", r.Model.Name, name)
	found, deadline := r.found.of(name), time.Now().Add(r.Budget)
	t := r.trial(ctx, name, true)
	wasOK := t.result.OK
	t.suspectList(ctx, deadline)
	t = r.mend(ctx, t, deadline)
	if t.worksButForTypes() && (r.Refines || !t.result.OK) && leavesNothing(t.resource) && !t.Overwrites() {
		t = r.refine(ctx, t, deadline)
	}
	if t.result.Steps[0].Status != Passed {
		found.unmakeable = t.result.Steps[0].Reason
	}
	advice := r.keep(ctx, t.session)
	if admitted := r.Mapping.Admit(ctx, r.advice); slices.ContainsFunc(advice, func(a Advice) bool { return !a.IsExample() && !a.Optional && !isAmong(a, admitted) }) && ctx.Err() == nil {
		t = r.trialWith(ctx, name, admitted, t)
		t.lacksAdvice = len(t.stuck) == 0
	}
	t.result.Advice, t.result.WasOK = advice, wasOK
	t.explain(ctx)
	return t.result
}

// mend returns the trial after the last search.
func (r *Runner) mend(ctx context.Context, t *trial, deadline time.Time) *trial {
	name := t.resource.Name
	found, searched := r.found.of(name), -1
	for round := 0; round < mostRounds && t.metStranger == nil && t.isOpen() && ctx.Err() == nil; round++ {
		// A search that has mended all that it met may have opened the way to more.
		searches := !t.worksButForTypes() && len(found.stuck) == 0 && len(found.remedies) > searched
		if !r.follow(ctx, name, t.hints) && !searches {
			break
		}
		if searches {
			searched = len(found.remedies)
			r.search(ctx, r.Description.Resource(name), deadline, true)
		}
		t = r.trial(ctx, name, false)
	}
	return t
}

func isAmong(a Advice, all []Advice) bool {
	return slices.ContainsFunc(all, func(other Advice) bool { return other.Mapping == a.Mapping })
}

// isOpen is false for a resource that no remedy could make verify try.
func (t *trial) isOpen() bool { return !t.overwrites(t.resource) || t.Singletons }

func (t *trial) worksButForTypes() bool {
	return !t.hasFailed() && !slices.ContainsFunc(t.result.Steps, func(s Step) bool { return s.Status == Skipped })
}

func (r *Runner) trial(ctx context.Context, name string, hasty bool) *trial {
	t := &trial{session: r.newSession(r.Description.Resource(name)), hasty: hasty}
	t.addSteps()
	t.readings = r.readingsDuring(name)
	t.result = &Result{Name: t.Name, Resource: name}
	t.run(ctx)
	t.count()
	return t
}

// trialWith gives the verdict on a mapping that lacks some of the advice.
func (r *Runner) trialWith(ctx context.Context, name string, advice []Advice, otherwise *trial) *trial {
	built, err := r.Mapping.With(ctx, advice, "")
	if err != nil {
		return otherwise
	}
	r.Provider = built
	defer r.rebuild(ctx, nil)
	return r.trial(ctx, name, false)
}

// follow takes the advice of a trial, which the next has to bear out.
func (r *Runner) follow(ctx context.Context, name string, hints []remedy) (followed bool) {
	found := r.found.of(name)
	for _, hint := range hints {
		if all := append(slices.Clip(found.remedies), hint); !isAmong(hint.Advice, slices.Concat(r.advice, lines(found.remedies))) && r.rebuild(ctx, lines(all)) {
			found.remedies, followed = all, true
		}
	}
	return followed
}

// rebuild makes the provider with the advice so far, and more.
func (r *Runner) rebuild(ctx context.Context, more []Advice) bool {
	built, err := r.Mapping.With(context.WithoutCancel(ctx), slices.Concat(r.advice, more), "")
	if err == nil {
		r.Provider = built
	}
	return err == nil
}

// keep makes a resource's lines part of the mapping that the others are tried with, and returns them.
func (r *Runner) keep(ctx context.Context, s *session) []Advice {
	advice := lines(s.remedies)
	for _, example := range s.examples() {
		if _, err := r.Mapping.With(context.WithoutCancel(ctx), slices.Concat(r.advice, advice, []Advice{example}), s.resource.Name); err == nil {
			advice = append(advice, example)
		}
	}
	for i := range s.remedies {
		s.remedies[i].Edits = nil
	}
	if r.advice = append(r.advice, advice...); advice != nil {
		r.rebuild(ctx, nil)
	}
	return advice
}

// prepareNeeds goes through the resources whose objects one may need: all the way for those that were chosen, and otherwise until they have one.
func (r *Runner) prepareNeeds(ctx context.Context, name string, optionalToo bool) {
	r.begun[name] = true
	r.found.of(name).remedies = r.Given.remedies(r.Model.Name+"_"+name, r.Description.Resource(name))
	for _, other := range r.neighbours(r.Description.Resource(name), optionalToo) {
		switch target := r.Description.Resource(other); {
		case r.begun[other] || ctx.Err() != nil:
		case slices.Contains(r.neighbours(target, false), name): // it has to come later
		case slices.Contains(r.chosen, other):
			r.record(r.verify(ctx, other))
		case !r.overwrites(target) && (target.Deletes || other == r.Description.Resource(name).Parent):
			r.prepareNeeds(ctx, other, false)
			r.search(ctx, r.Description.Resource(other), time.Now().Add(r.Budget/2), false)
			r.keep(ctx, r.newSession(r.Description.Resource(other)))
			r.Mapping.Admit(ctx, r.advice)
		}
	}
}

// neighbours also has the resources that an argument is only called after, since a remedy there may show the relation.
func (r *Runner) neighbours(resource *description.Resource, optionalToo bool) (names []string) {
	for _, reference := range r.relations(resource) {
		if optionalToo || resource.Attributes.Find(strings.Split(reference.Path, ".")[0]).Mode == description.Required {
			names = append(names, reference.Resource)
		}
	}
	for _, a := range resource.Attributes {
		if other := r.Description.Resource(shape.Singular(a.Name)); other != nil && a.Mode == description.Required {
			names = append(names, other.Name)
		}
	}
	return names
}
