// Package fix follows the advice of verify: it writes the lines into a draft of the
// mapping, and tries the failing resources again with the provider that this gives.
package fix

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

// mostRounds is far more than the longest chain of faults that hide one another.
const mostRounds = 15

// Loop mends one mapping against one API. It writes no file.
type Loop struct {
	// Runner has the provider that the generator's mapping gives.
	Runner    *verify.Runner
	Generator *generate.Generator
	// Text is the mapping's.
	Text          []byte
	AllowBreaking bool
	Log           func(format string, arguments ...any)

	// taken has the advice in the draft, and seen the lines of all that was ever considered, so that none comes twice.
	taken []Advice
	seen  map[string]bool
	// brokenBefore has the breaking changes that the mapping had from the start.
	brokenBefore []diff.Change
	refused      []Refused
}

// Advice is that for one resource.
type Advice struct {
	verify.Advice
	Resource string
}

// Refused is advice that was not followed.
type Refused struct {
	Advice
	Reason string
	// Breaking says that --allow-breaking would let it in.
	Breaking bool
}

// Outcome is what a loop has come to.
type Outcome struct {
	// First is the report on the mapping as it was, and Last on what it is with the Taken advice.
	First, Last *verify.Report
	Taken       []Advice
	Refused     []Refused
}

// Run goes on until nothing improves, or the context ends.
func (l *Loop) Run(ctx context.Context, lifecycles []*verify.Lifecycle, withDataSources bool) (Outcome, error) {
	l.seen, l.Runner.Fixing = map[string]bool{}, true
	l.brokenBefore = diff.Compare(l.Generator.Snapshot, l.Runner.Description).Breaking()
	first, last := l.Runner.Run(ctx, lifecycles, withDataSources), &verify.Report{Resources: []*verify.Result{}, DataSources: []*verify.Result{}}
	last.Merge(first)
	var err error
	var undone, repeated []string
	cli := l.Runner.CLI
	l.Runner.CLI = ""
	for round := 2; round <= mostRounds && ctx.Err() == nil; round++ {
		var added []Advice
		if added, err = l.admit(ctx, l.unseen(last), len(undone) > 0); err != nil {
			break
		}
		again := l.toRepeat(last, added, undone)
		if len(again) == 0 {
			break
		}
		l.Log("Round %d: %d new findings; trying %d resources again", round, len(added), len(again))
		next := l.try(ctx, again)
		undone = l.undoHarm(last, next, added)
		last.Merge(next)
		for _, one := range again {
			repeated = append(repeated, one.Resource())
		}
	}
	l.Runner.CLI, l.Runner.Confirming = cli, true
	if repeated != nil && err == nil && ctx.Err() == nil {
		l.Log("The verdict: trying what has changed under %s", filepath.Base(cli))
		last.Merge(l.try(ctx, l.lifecycles(repeated)))
	}
	if withDataSources && len(l.taken) > 0 && err == nil && ctx.Err() == nil {
		last.Merge(l.Runner.Run(ctx, nil, true))
	}
	for _, result := range last.All() {
		result.Advice = slices.DeleteFunc(slices.Clone(result.Advice), func(a verify.Advice) bool { return l.seen[a.Mapping] })
	}
	return Outcome{first, last, l.taken, l.refused}, err
}

func (l *Loop) unseen(report *verify.Report) (all []Advice) {
	for _, result := range report.All() {
		for _, advice := range result.Advice {
			if !l.seen[advice.Mapping] {
				l.seen[advice.Mapping], all = true, append(all, Advice{advice, result.Resource})
			}
		}
	}
	return all
}

// toRepeat picks the resources whose lines have changed, those that failed and need one of them, and needed ones that were never tried.
func (l *Loop) toRepeat(report *verify.Report, added []Advice, undone []string) []*verify.Lifecycle {
	changed := slices.Clone(undone)
	for _, advice := range added {
		changed = append(changed, advice.Resource)
	}
	wanted := slices.Clone(undone)
	isTried := func(name string) bool {
		return slices.ContainsFunc(report.Resources, func(r *verify.Result) bool { return r.Resource == name })
	}
	for _, result := range report.Resources {
		if !result.OK && result.StuckOn != "" && !isTried(result.StuckOn) {
			wanted = append(wanted, result.StuckOn, result.Resource)
		}
		needsChanged := slices.ContainsFunc(result.Needs, func(name string) bool { return slices.Contains(changed, name) })
		// An example that a pass was made with needs no further proof.
		if !result.OK && (needsChanged || slices.Contains(changed, result.Resource)) {
			wanted = append(wanted, result.Resource)
		}
	}
	for _, result := range slices.Concat(report.DataSources, report.EphemeralResources) {
		if !result.OK && slices.ContainsFunc(result.Advice, func(a verify.Advice) bool { return isAmong(a, added) }) {
			wanted = append(wanted, result.Resource)
		}
	}
	return l.lifecycles(wanted)
}

func (l *Loop) lifecycles(resources []string) []*verify.Lifecycle {
	return slices.DeleteFunc(l.Runner.Lifecycles(), func(one *verify.Lifecycle) bool { return !slices.Contains(resources, one.Resource()) })
}

func (l *Loop) try(ctx context.Context, lifecycles []*verify.Lifecycle) *verify.Report {
	report := l.Runner.Run(ctx, lifecycles, false)
	if ctx.Err() != nil {
		report.Resources = nil // they were cut short
	}
	return report
}

// undoHarm takes back the latest lines of each resource that now passes fewer steps, and names those resources.
func (l *Loop) undoHarm(before, after *verify.Report, added []Advice) (undone []string) {
	for _, result := range after.Resources {
		i := slices.IndexFunc(before.Resources, func(earlier *verify.Result) bool { return earlier.Name == result.Name })
		own := slices.DeleteFunc(slices.Clone(added), func(a Advice) bool { return a.Resource != result.Resource })
		// Further advice means that the lines have uncovered the next fault.
		leadsOn := slices.ContainsFunc(result.Advice, func(a verify.Advice) bool { return !l.seen[a.Mapping] })
		if i < 0 || len(own) == 0 || leadsOn || result.Passes() >= before.Resources[i].Passes() {
			continue
		}
		l.refuse(own, "with it, fewer steps passed", false)
		undone = append(undone, result.Resource)
	}
	return undone
}

func isAmong(advice verify.Advice, all []Advice) bool {
	return slices.ContainsFunc(all, func(other Advice) bool { return other.Mapping == advice.Mapping })
}

func (l *Loop) refuse(advice []Advice, reason string, breaking bool) {
	for _, one := range advice {
		l.refused = append(l.refused, Refused{one, reason, breaking})
	}
	l.taken = slices.DeleteFunc(l.taken, func(other Advice) bool { return isAmong(other.Advice, advice) })
}
