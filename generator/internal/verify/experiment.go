package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// draft is the minimal configuration with some changes.
type draft struct {
	// anew creates an object, where otherwise the present one is updated. again gives it the name of the last.
	anew, again bool
	// added has the paths of the arguments to set or to vary, and seed their seed.
	added []string
	seed  int
	// touched is a further argument, which alone gets yet another value.
	touched string
	// keepsAll has an update repeat the arguments that only a create takes.
	keepsAll bool
	// twin adds a second object.
	twin bool
	// given has the JSON of chosen values, omitted the arguments to do without though every object has had them, and members the numbers of each collection's.
	given   map[string]string
	omitted []string
	members []int
}

const touchedSeed = 3

func (s *search) config(d draft) Config {
	isAdded, given := among(d.added...), map[string]string{}
	for _, path := range d.added {
		maps.Copy(given, s.about(path).beside)
	}
	maps.Copy(given, d.given)
	fixed := s.writer.conditions.inRound(0)
	for _, path := range d.omitted {
		fixed[path] = ""
	}
	config := s.writer.config(variation{
		include: func(path string, a *description.Attribute) bool {
			isTried := isAdded(path, a) && (updatable(a) || (d.anew || d.keepsAll) && s.writer.conditions.isSent(path, a))
			isKept := !d.anew && s.writer.conditions.keeps(path) && slices.Contains(s.now.config.set, path)
			return isTried || isKept || path == d.touched || given[path] != ""
		},
		seed:  func(path string, a *description.Attribute) int { return s.seedIn(d, path, a) },
		fixed: fixed, given: given, alone: true, members: d.members,
	})
	if d.twin { // it goes first, since the observer follows the last read
		config.text = s.Parents + s.writer.twin() + strings.TrimPrefix(config.text, s.Parents)
	}
	return config
}

func (s *search) seedIn(d draft, path string, a *description.Attribute) int {
	switch {
	case path == d.touched:
		return touchedSeed
	case among(d.added...)(path, a) && !slices.Contains(s.Identity, path) && (d.anew || d.keepsAll || updatable(a)):
		return d.seed
	}
	return 0
}

// outcome is what came of a draft.
type outcome struct {
	draft
	config        Config
	before, after snapshot
	// exchanges are all that the apply made, and writes those of the resource's create and update.
	exchanges, writes []tap.Exchange
	failure           error
	// refusal is the provider's account of a failure, without secrets. explanation is the server's own, and is never printed.
	refusal, explanation string
	// pending is what the next plan would change.
	pending []difference
}

func (o outcome) refused() bool { return o.refusal != "" }

func (o outcome) lastWrite() tap.Exchange {
	if len(o.writes) == 0 {
		return tap.Exchange{}
	}
	return o.writes[len(o.writes)-1]
}

func (o outcome) fault(a *argument) fault {
	return fault{argument: a, wanted: o.after.wanted(a), held: o.after.held(a)}
}

// try runs a draft through the provider, and asks the server for the result.
func (s *search) try(ctx context.Context, d draft) outcome {
	o := outcome{draft: d, before: s.now, refusal: "the search has ended"}
	if d.anew {
		s.discard(ctx)
		s.removeLost(context.WithoutCancel(ctx))
		o.before = s.fresh
	}
	if d.anew && !d.again {
		s.writer.serial++
	}
	if o.config = s.config(d); s.isOver(ctx) || s.reattach(ctx) != nil {
		return o
	}
	if o.config.problem != nil {
		o.failure, o.refusal = o.config.problem, o.config.problem.Error()
		return o
	}
	o.after, o.failure = s.write(ctx, s.w.direct, o.config)
	o.exchanges = s.exchanges
	o.writes = slices.DeleteFunc(slices.Clone(o.exchanges), func(e tap.Exchange) bool {
		return !s.observer.isAmong(s.mapped.Create, e) && !s.observer.isAmong(s.mapped.Update, e)
	})
	s.now = o.after
	if o.refusal, o.explanation = s.refusalOf(o); o.refused() {
		s.now = snapshot{o.before.config, s.state(), s.observer.ask(ctx)}
	} else if o.failure == nil {
		if o.pending, o.failure = s.pending(ctx, s.w.direct, o.config.text); o.failure != nil {
			o.refusal = o.failure.Error()
		}
	}
	s.log = append(s.log, o)
	return o
}

// unrelated are the statuses that say nothing about the values in a request.
var unrelated = []int{http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

// refusalOf includes the update after a create, of which the provider only warns.
func (s *search) refusalOf(o outcome) (refusal, explanation string) {
	const longest = 300
	if slices.ContainsFunc(o.exchanges, func(e tap.Exchange) bool { return e.Status == 0 }) && !s.observer.ask(context.Background()).known {
		s.ended = true // otherwise the server has only dropped that request
	}
	isFound := o.anew && o.failure == nil && len(o.writes) == 1 // the provider has found the object of a create that failed
	if last := o.lastWrite(); last.Method != "" && !last.Succeeded() && !isFound {
		s.ended = s.ended || slices.Contains(unrelated, last.Status)
		return shortened(s.complaint(fmt.Errorf("%s answered %d", last.Method, last.Status)), longest), string(last.Answer)
	}
	if o.failure == nil || isUnremoved(o.failure) { // the judge sees what stayed
		return "", ""
	}
	return shortened(s.complaint(o.failure), longest), o.failure.Error()
}

// complaint leaves out the summary, which only names the object, and the remedies that follow the first paragraph.
func (s *search) complaint(otherwise error) string {
	if _, isHeldBack := errors.AsType[heldBack](otherwise); isHeldBack {
		return otherwise.Error()
	}
	for _, d := range s.complaints {
		if d.Kind == description.WriteFailed || !d.Warning && d.Detail != "" && d.Kind != description.NotCleared {
			paragraph, _, _ := strings.Cut(d.Detail, "\n\n")
			return strings.Join(strings.Fields(paragraph), " ")
		}
	}
	return otherwise.Error()
}

// discard deletes the object. One that a destroy does not remove goes with its parent.
func (s *search) discard(ctx context.Context) {
	stored, exists := s.w.stored[s.Address]
	if !exists {
		return
	}
	var replace []string
	if parent := s.Description.Resource(s.resource.Parent); parent != nil && (s.resource.Singleton || !s.resource.Deletes) {
		replace = []string{s.address(parent)}
	}
	s.noteUndeletable()
	ctx = context.WithoutCancel(ctx)
	if err := s.apply(ctx, s.w.direct, s.Parents, replace...); err != nil && !s.forgetIfDeleted(ctx, s.exchanges) || !s.deletes {
		s.abandoned = append(s.abandoned, stored)
	}
	delete(s.w.stored, s.Address)
	s.restore(ctx)
	s.now = snapshot{}
}

// renew leaves a minimal object as it was created.
func (s *search) renew(ctx context.Context) outcome {
	isFresh := s.now.known && s.now.config.text == s.config(draft{}).text && s.fresh.config.text == s.now.config.text &&
		!slices.ContainsFunc(s.judge.arguments, func(a *argument) bool { return !same(s.now.held(a), s.fresh.held(a)) })
	if isFresh {
		return outcome{}
	}
	o := s.try(ctx, draft{anew: true})
	if !o.refused() {
		s.earlier, s.fresh = cmp.Or(s.earlier, &o.after), o.after
	}
	return o
}

func (o outcome) hasCrashed() bool {
	last := o.lastWrite()
	return last.Method != "" && (last.Status == 0 || last.Status >= http.StatusInternalServerError)
}
