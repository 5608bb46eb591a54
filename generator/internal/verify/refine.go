package verify

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// A refinement is advice for a resource that works: what plans can know in advance, what they can refuse, and what they need not ask.

// refine looks for each kind, and keeps those with which the resource gets through another trial. It returns the trial that gives the verdict.
func (r *Runner) refine(ctx context.Context, t *trial, deadline time.Time) *trial {
	s := r.startSearch(ctx, t.resource, deadline)
	if s == nil {
		return t
	}
	s.deletes = true
	var kinds [][]remedy
	for _, find := range []func(context.Context) []remedy{s.typedOptions, s.positions, s.orderedLists, s.unsetValues, s.lastingValues, s.wholeItems} {
		if s.renew(ctx).refused() {
			break
		}
		if found := find(ctx); found != nil && !s.ended {
			kinds = append(kinds, found)
		}
		if !r.Refines {
			break // the first is all that mends a fault
		}
	}
	s.finish(context.WithoutCancel(ctx))
	tries := [][]remedy{slices.Concat(kinds...)}
	if len(kinds) > 1 {
		tries = append(tries, kinds...)
	}
	for i, lines := range tries {
		if lines == nil || s.metStranger != nil || ctx.Err() != nil {
			break
		}
		if next := r.confirm(ctx, t, lines); next != nil {
			if t = next; i == 0 {
				break
			}
		}
	}
	return t
}

// confirm is nil, and takes the lines back, unless a trial with them passes. That needs no CLI if it only repeats a pass.
func (r *Runner) confirm(ctx context.Context, earlier *trial, more []remedy) *trial {
	found, cli := r.found.of(earlier.resource.Name), r.CLI
	start := slices.Clip(found.remedies)
	defer func() { r.CLI = cli }()
	for i := range more {
		more[i].Optional = earlier.result.OK
	}
	if found.remedies = append(start, more...); earlier.result.OK {
		r.CLI = ""
	}
	if r.rebuild(ctx, lines(found.remedies)) {
		t := r.trial(ctx, earlier.resource.Name, true)
		r.Trace("%s: %s: %v", t.Name, more[0].summary(), t.result.Steps)
		if t.result.OK {
			return t
		}
	}
	found.remedies = start
	r.rebuild(ctx, lines(start))
	return nil
}

// joined makes one piece of advice of overrides that have the same evidence. settings has a path, a key and a value for each.
func (s *search) joined(evidence string, settings [][3]string) []remedy {
	var edits []amend.Edit
	for _, setting := range settings {
		edits = append(edits, s.override("", setting[0], setting[1], setting[2]).Edits...)
	}
	if edits == nil {
		return nil
	}
	return []remedy{s.advise(evidence, "", edits...)}
}

func (s *search) positions(ctx context.Context) []remedy {
	for _, a := range s.judge.arguments {
		if found := s.shiftingPosition(ctx, &symptom{argument: a}); found != nil {
			return found
		}
	}
	return nil
}

// shiftingPosition needs an object whose number falls by one when the object before it goes.
func (s *search) shiftingPosition(ctx context.Context, y *symptom) []remedy {
	a := y.argument
	isCandidate := a.Type == description.Integer && a.Attribute == a.top && a.returned && updatable(a.Attribute) && !isName(s.resource, a.path)
	if !isCandidate || !s.canHaveTwin() || s.position() != "" || !shape.EndsIn(a.Name, strings.Fields("position pos index order rank priority sequence seq number weight precedence")) {
		return nil
	}
	defer s.discard(ctx)
	if s.try(ctx, draft{anew: true, twin: true}).refused() {
		return nil
	}
	number := func(block string) int {
		n, _ := strconv.Atoi(jsonv.PlainText(s.heldBy(ctx, block, a.path))) // none never falls
		return n
	}
	own, other := number(blockName), number(twinName)
	kept, was, config := blockName, own, s.config(draft{}).text
	if other > own {
		kept, was, config = twinName, other, s.Parents+s.writer.twin()
	}
	isShifted := s.apply(ctx, s.w.direct, config) == nil && number(kept) == was-1
	_ = s.apply(ctx, s.w.direct, s.Parents) // what stays is listed in the end
	if s.now = (snapshot{}); !isShifted {
		return nil
	}
	return []remedy{s.override("An object's "+a.path+" falls by one when the object before it is deleted.", a.path, "position", "true")}
}

var saysOrder = regexp.MustCompile(`(?i)order|first|priorit|sequence|preceden|rules|steps|stages|routes|chain|args|arguments|command|servers|resolvers`)

// orderedLists is for the lists whose order may mean something, and that the server keeps in each order that it is given.
func (s *search) orderedLists(ctx context.Context) []remedy {
	var settings [][3]string
	for _, a := range s.judge.arguments {
		mayMatter := a.Type == description.List && a.returned && !a.loose && updatable(a.Attribute) && saysOrder.MatchString(a.Name+" "+a.Description)
		if !mayMatter || s.modelled(a.path).Ordered || !s.proved[a.path] {
			continue
		}
		if !slices.ContainsFunc([][]int{{0, 1}, {1, 0}, {2, 0, 1}}, func(members []int) bool {
			o := s.try(ctx, draft{added: []string{a.path}, seed: 1, members: members})
			held, _ := o.after.held(a).([]any)
			wanted, _ := o.after.wanted(a).([]any)
			return o.refused() || len(held) < 2 || !slices.EqualFunc(held, wanted, has)
		}) {
			settings = append(settings, [3]string{a.path, "ordered", "true"})
		}
	}
	return s.joined("The server keeps the order that it is given, so another one is a change.", settings)
}
