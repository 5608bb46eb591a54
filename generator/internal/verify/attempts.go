package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// mostTrials bounds how often one resource is tried with other values or other objects beside it.
const mostTrials = 6

// attempts tries one resource again for as long as a failure lay in verify's own choices.
type attempts struct {
	*Runner
	*findings
	resource *description.Resource
	readings []*reading
	// without has the resources of which no object could be made.
	without []string
	advice  []Advice
}

func (r *Runner) verify(ctx context.Context, resource *description.Resource, readings []*reading) *Result {
	a := &attempts{Runner: r, findings: r.found.of(resource.Name), resource: resource, readings: readings}
	a.losesObjects = false // the mapping may have changed
	t := a.trial(ctx)
	for range mostTrials {
		if t.result.OK || t.Skip != "" || t.metStranger != nil || ctx.Err() != nil {
			break
		}
		next := a.retry(ctx, t)
		if next == nil {
			break
		}
		t = next
	}
	t.advice = append(t.advice, a.advice...)
	t.adviseOnExamples()
	if removal := &t.result.Steps[slices.Index(stepNames, "remove_optional")]; removal.Status == Failed && a.unclearable != nil {
		removal.Reason += fmt.Sprintf(". No request that was tried clears %s; if you know one, give it as `clear`",
			strings.Join(slices.Compact(slices.Sorted(slices.Values(a.unclearable))), " or "))
	}
	t.result.Advice, t.result.Untested = t.advice, t.untested()
	t.result.Needs, t.result.StuckOn = slices.Concat(t.types[1:], a.without), cmp.Or(append([]string{t.stuckOn}, a.without...)...)
	return t.result
}

func (a *attempts) trial(ctx context.Context) *trial {
	t := &trial{session: a.newSession(a.lifecycle(a.resource, a.without)), readings: a.readings}
	t.result = &Result{Name: t.Name, Resource: a.resource.Name}
	a.trials++
	t.run(ctx)
	return t
}

// retry is nil if there is nothing else to try.
func (a *attempts) retry(ctx context.Context, failed *trial) *trial {
	if failed.stuckOn != "" {
		return a.withoutNeighbour(ctx, failed.stuckOn)
	}
	if !a.Real || failed.observer == nil || failed.observer.resource == nil || failed.advice != nil || a.advice != nil {
		return nil
	}
	if !failed.undeleted && !a.Confirming && a.survey(ctx, failed) && (a.advice == nil || !a.Fixing) {
		return a.trial(ctx)
	}
	if a.advice == nil && (failed.undeleted || failed.result.Steps[0].Status == Failed) {
		return a.withRichNeeds(ctx, failed)
	}
	return nil
}

func (a *attempts) survey(ctx context.Context, failed *trial) (learnt bool) {
	s := &survey{session: a.newSession(a.lifecycle(a.resource, a.without)), findings: a.findings, earlier: failed.fresh}
	before := a.size()
	a.trials++
	s.run(ctx, failed.result.Steps[0].Status == Passed)
	a.advice = s.advice
	if s.metStranger != nil {
		first := slices.IndexFunc(failed.result.Steps, func(step Step) bool { return step.Status == Failed || step.Status == Skipped })
		failed.result.Steps[first].Reason += ". The search for the cause stopped: " + s.metStranger.Error()
		return false
	}
	return a.size() > before
}

// withRichNeeds is for an object that cannot be made in an empty parent, or be the last to leave it.
func (a *attempts) withRichNeeds(ctx context.Context, failed *trial) *trial {
	if a.richNeeds {
		return nil
	}
	plain := a.lifecycle(a.resource, a.without)
	a.richNeeds = true
	if rich := a.lifecycle(a.resource, a.without); rich.Parents != plain.Parents && rich.Skip == "" {
		if t := a.trial(ctx); t.result.Passes() > failed.result.Passes() {
			return t
		}
	}
	a.richNeeds = false
	return nil
}

// withoutNeighbour is nil if the resource cannot do without it.
func (a *attempts) withoutNeighbour(ctx context.Context, kind string) *trial {
	a.without = append(a.without, kind)
	if slices.Contains(a.lifecycle(a.resource, a.without).types, kind) {
		return nil
	}
	return a.trial(ctx)
}
