package verify

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// check is a few experiments that a remedy has to get through.
type check struct {
	run func(context.Context) []*symptom
	// firm is the stage from which remedies are kept, though a symptom remains.
	firm stage
	// mostTries bounds the remedies before the last resorts.
	mostTries int
}

func (c check) isFirm(y, next *symptom) bool {
	return next.stage > y.stage && (next.stage >= c.firm || y.stage == barred)
}

// life creates a minimal object, and sees once that a delete removes it and frees its name.
func (s *search) life() check {
	return check{firm: lost, mostTries: 100, run: func(ctx context.Context) []*symptom {
		s.fresh = snapshot{}
		o := s.renew(ctx)
		if o.refused() || s.deletes {
			return s.symptomsOf(o)
		}
		if y := s.checkDelete(ctx, o); y != nil {
			return []*symptom{y}
		}
		s.deletes = true
		return s.symptomsOf(o)
	}}
}

// activeLife deletes an object that is in use, which a new one need not be.
func (s *search) activeLife() check {
	return check{firm: taken, mostTries: 8, run: func(ctx context.Context) []*symptom {
		flag, off := s.activity()
		for seed := 1; flag != nil && s.resource.Deletes && seed <= 2; seed++ {
			o := s.try(ctx, draft{anew: true, added: []string{flag.path}, seed: seed})
			if o.refused() || has(o.after.held(flag), off) {
				continue
			}
			if y := s.checkDelete(ctx, o); y != nil && y.stage == undeleted {
				return []*symptom{y}
			}
			break
		}
		return nil
	}}
}

func (s *search) checkDelete(ctx context.Context, created outcome) *symptom {
	stored := s.w.stored[s.Address]
	o := outcome{before: created.after, failure: s.apply(ctx, s.w.direct, s.Parents)}
	o.exchanges, o.writes, o.after.observation = s.exchanges, s.observer.calls(s.mapped.Delete, s.exchanges), s.observer.ask(ctx)
	delete(s.w.stored, s.Address)
	if s.now = (snapshot{}); o.failure == nil {
		state := maps.Clone(s.w.stored)
		state[s.Address] = stored
		plan, err := s.w.runOver(ctx, s.w.direct, state, drive.Command{Config: created.config.text})
		if o.failure = err; err == nil && plan.Changes[s.Address].Action != drive.Create {
			o.failure = errors.New("the object was deleted, but the plan does not create it again")
		}
	}
	if o.failure != nil {
		s.abandoned = append(s.abandoned, stored)
		o.refusal, o.explanation = s.refusalOf(o)
		return &symptom{stage: undeleted, outcome: o, text: o.refusal}
	}
	again := s.try(ctx, draft{anew: true, again: true})
	if again.refused() {
		s.abandoned = append(s.abandoned, stored)
		return &symptom{stage: taken, outcome: again, text: again.refusal}
	}
	s.fresh = again.after
	return nil
}

// arguments sets some together: in updates and removals, and then in a new object.
func (s *search) arguments(paths []string, anew bool) check {
	return check{firm: stays, mostTries: 16, run: func(ctx context.Context) (found []*symptom) {
		if o := s.renew(ctx); o.refused() {
			return []*symptom{{stage: lacking, outcome: o, text: o.refusal}} // the remedy has broken the create
		}
		since := len(s.log)
		isCreateOnly := func(path string) bool { a := s.resource.Attributes.Find(path); return a != nil && !updatable(a) }
		if !anew {
			found = s.updates(ctx, paths)
		}
		if found == nil && (anew || slices.ContainsFunc(paths, isCreateOnly)) {
			found = s.inTurn(ctx, draft{anew: true, added: paths, seed: 2}, draft{added: paths, seed: 2, touched: s.touchable, keepsAll: true})
			if found == nil && !anew && len(paths) == 1 { // that value may be the one that the server has anyway
				found = s.inTurn(ctx, draft{anew: true, added: paths, seed: 1})
			}
		}
		if found == nil || found[0].stage == stays {
			found = append(s.prove(paths, s.log[since:], !anew), found...)
		}
		return found
	}}
}

// inTurn stops at the first write with a symptom.
func (s *search) inTurn(ctx context.Context, drafts ...draft) []*symptom {
	for _, d := range drafts {
		if !d.anew && s.config(d).text == s.now.config.text {
			continue
		}
		if found := s.symptomsOf(s.try(ctx, d)); found != nil {
			return found
		}
	}
	return nil
}

// updates goes back to the first values, which a counter cannot follow. A switch is removed from both positions.
func (s *search) updates(ctx context.Context, paths []string) []*symptom {
	first, second := draft{added: paths, seed: 1}, draft{added: paths, seed: 2}
	if found := s.inTurn(ctx, first, draft{added: paths, seed: 1, touched: s.touchable}, second, first); found != nil {
		return found
	}
	found := s.removal(ctx, paths)
	if found == nil && slices.ContainsFunc(s.within(paths), func(a *argument) bool { return a.Type == description.Bool }) {
		if found = s.inTurn(ctx, second); found == nil {
			found = s.removal(ctx, paths)
		}
	}
	return found
}

func (s *search) removal(ctx context.Context, paths []string) []*symptom {
	if s.config(draft{}).text == s.now.config.text {
		return nil
	}
	o := s.try(ctx, draft{})
	if !o.refused() {
		return s.survivorsOf(o, paths)
	}
	y := &symptom{stage: stays, outcome: o, paths: paths, text: o.refusal}
	if within := s.within(paths); len(within) == 1 {
		y.argument = within[0]
	}
	return []*symptom{y}
}

// prove notes the values that the server has taken. One that a remedy gave has to be among them, since a write that changes nothing shows nothing.
func (s *search) prove(paths []string, outcomes []outcome, byUpdate bool) []*symptom {
	for _, a := range s.within(paths) {
		i := slices.IndexFunc(outcomes, func(o outcome) bool { return o.kept(a) })
		switch known, isGiven := s.about(a.path), s.isGiven(a.path); {
		case i >= 0:
			s.proved[a.path], s.updated = true, s.updated || byUpdate && !outcomes[i].anew
		case len(paths) != 1 || known.leftOut != "":
		case known.value != "" && !isGiven && !s.updated && byUpdate:
			return []*symptom{{notKept, outcome{config: s.fresh.config, after: s.fresh}, paths, a, "verify has only one value for " + a.path}}
		case isGiven && a.returned && !a.loose && len(outcomes) > 0:
			return []*symptom{{lacking, outcomes[0], paths, a, a.path + " was given the value that the server had anyway"}}
		}
	}
	return nil
}

func (s *search) isGiven(path string) bool {
	known := s.about(path)
	return known.second != "" || known.value != "" && !slices.Contains(s.fresh.config.set, path) || known.beside != nil
}

// within lists the arguments that are at some paths, or hold what is.
func (s *search) within(paths []string) []*argument {
	isAmong := among(paths...)
	return slices.DeleteFunc(slices.Clone(s.judge.arguments), func(a *argument) bool { return !isAmong(a.path, nil) })
}

// leaves lists the paths of the smallest values that a trial sets or varies.
func (s *search) leaves(anew bool) []string {
	var all []string
	for _, a := range s.resource.Attributes {
		all = append(all, a.Name)
	}
	set := s.config(draft{anew: anew, added: all, seed: 1}).set
	return slices.DeleteFunc(slices.Clone(set), func(path string) bool {
		known := s.about(path)
		holdsMore := slices.ContainsFunc(set, func(other string) bool { return other != path && isWithin(other, path) })
		isStuck := slices.ContainsFunc(s.stuck, func(y *symptom) bool { return slices.Contains(y.paths, path) })
		return holdsMore || isStuck || known.leftOut != "" || known.beside != nil || slices.Contains(s.Identity, path) ||
			slices.Contains(s.resource.ParentAttributes, path) || !anew && !updatable(s.resource.Attributes.Find(path))
	})
}
