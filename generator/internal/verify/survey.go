package verify

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// mostExperiments bounds the applies of one survey.
const mostExperiments = 600

// survey finds out why a trial failed, by experiments on objects of its own: one argument at a time, and then together.
type survey struct {
	*session
	*findings
	// fresh is the minimal object as it was created, earlier another like it, and now the object that the state has.
	fresh, earlier, now snapshot
	// used is set once the object may differ from fresh in more than the argument under study.
	used bool
	// ended is set once nothing more may be concluded: the server or the run has stopped, or the calls have to change first.
	ended       bool
	experiments int
	// collection has the answer that lists the other objects, once it has been asked for.
	collection []any
	// ifUpdated has the conclusions that wait until some update has had its effect.
	ifUpdated []func()
}

func (s *survey) run(ctx context.Context, created bool) {
	if s.start(ctx, "", nil) != nil {
		return
	}
	defer s.w.close()
	defer func() { _ = s.cleanUp(context.WithoutCancel(ctx)) }() // it lists what is left
	if !created {
		s.studyCreate(ctx)
		return
	}
	if !s.resource.Deletes && s.resource.Parent == "" {
		return // every experiment would leave an object behind
	}
	s.renew(ctx)
	for _, anew := range []bool{false, true} {
		for _, top := range s.resource.Attributes {
			s.studyArgument(ctx, top, anew)
		}
	}
	for _, conclude := range s.ifUpdated {
		if s.updated {
			conclude()
		}
	}
	if len(s.advice) == 0 {
		s.studyCombinations(ctx)
	}
}

// draft is the minimal configuration with some changes.
type draft struct {
	// anew creates an object, where otherwise the present one is updated.
	anew           bool
	added, dropped []string
	// seed is that of the added arguments.
	seed  int
	given map[string]string
}

func (d draft) with(path, literal string) draft {
	d.given = maps.Clone(d.given)
	if d.given == nil {
		d.given = map[string]string{}
	}
	d.given[path] = literal
	return d
}

func (s *survey) config(d draft) Config {
	isAdded := among(d.added...)
	return s.writer.config(variation{
		include: func(path string, a *description.Attribute) bool {
			return isAdded(path, a) && !slices.Contains(d.dropped, path) && (updatable(a) || d.anew && s.writer.conditions.isSent(path, a))
		},
		seed: func(path string, a *description.Attribute) int {
			if isAdded(path, a) && !slices.Contains(s.Identity, path) && (d.anew || updatable(a)) {
				return d.seed
			}
			return 0
		},
		fixed: s.writer.conditions.inRound(0), given: d.given,
	})
}

// outcome is what came of a draft.
type outcome struct {
	draft
	config        Config
	before, after snapshot
	// writes are the requests of the resource's create and update.
	writes []tap.Exchange
	// refusal is the provider's account of a failure, without secrets. explanation is the server's own, and is never printed.
	refusal, explanation string
	// pending is what the next plan would change. It is asked for only if the server has respelt a value.
	pending []difference
}

func (o outcome) refused() bool { return o.refusal != "" }

// crashed reports a failure of the server's own, which shows no rule of the API.
func (o outcome) crashed() bool {
	return slices.ContainsFunc(o.writes, func(e tap.Exchange) bool { return e.Status >= http.StatusInternalServerError })
}

func (s *survey) try(ctx context.Context, d draft) outcome {
	if s.used && !d.anew {
		s.renew(ctx)
	}
	o := outcome{draft: d, config: s.config(d), before: s.now, refusal: "the survey has ended"}
	s.experiments++
	if s.ended = s.ended || ctx.Err() != nil || s.experiments > mostExperiments; s.ended {
		return o
	}
	var replace []string
	if d.anew {
		o.before, replace, s.used = s.fresh, s.replacing(), true
	}
	after, err := s.write(ctx, s.w.direct, o.config, replace...)
	if isUnremoved(err) {
		err = nil // the judge sees what stayed
	}
	o.writes = slices.DeleteFunc(slices.Clone(s.exchanges), func(e tap.Exchange) bool {
		return !slices.ContainsFunc(slices.Concat(s.mapped.Create.Calls(), s.mapped.Update.Calls()), func(op *model.Operation) bool { return s.observer.is(op, e) })
	})
	o.refusal, o.explanation = s.refusalOf(err, o.writes)
	s.ended = s.ended || ctx.Err() != nil
	if !s.fresh.known && s.examineCreate(ctx, err) {
		o.refusal = "" // the server took it, and it was the provider that lost it
	}
	if err != nil {
		s.now.observation = s.observer.ask(ctx)
		return o
	}
	o.after, s.now = after, after
	if !o.refused() && slices.ContainsFunc(s.judge.arguments, o.respells) {
		o.pending, _ = s.pending(ctx, s.w.direct, o.config.text) // the trial reports a plan that fails
	}
	return o
}

func (o outcome) respells(a *argument) bool {
	return a.returned && o.after.sets(a) && !o.after.holds(a) && !same(o.before.held(a), o.after.held(a))
}

// replacing also renews the parent of an object that a destroy does not remove.
func (s *survey) replacing() []string {
	if parent := s.Description.Resource(s.resource.Parent); parent != nil && (s.resource.Singleton || !s.resource.Deletes) {
		return []string{s.Address, s.address(parent)}
	}
	return []string{s.Address}
}

// unrelated are the statuses that say nothing about the values in a request.
var unrelated = []int{0, http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

// refusalOf includes the update after a create, of which the provider only warns.
func (s *survey) refusalOf(failure error, writes []tap.Exchange) (refusal, explanation string) {
	const longest = 300
	if failure != nil {
		refusal, explanation = shortened(s.complaint(failure), longest), failure.Error()
	}
	if s.stuckOn != "" || s.metStranger != nil || s.moved {
		s.ended = true
	}
	if len(writes) == 0 || writes[len(writes)-1].Succeeded() {
		return refusal, explanation
	}
	last := writes[len(writes)-1]
	s.ended = s.ended || slices.Contains(unrelated, last.Status)
	return shortened(s.complaint(fmt.Errorf("%s answered %d", last.Method, last.Status)), longest), string(last.Answer)
}

// complaint leaves out the summary, which only names the object, and the remedies that follow the first paragraph.
func (s *survey) complaint(otherwise error) string {
	for _, d := range s.complaints {
		if d.Kind == description.WriteFailed || !d.Warning && d.Detail != "" && d.Kind != description.NotCleared {
			paragraph, _, _ := strings.Cut(d.Detail, "\n\n")
			return strings.Join(strings.Fields(paragraph), " ")
		}
	}
	return otherwise.Error()
}

func (s *survey) renew(ctx context.Context) {
	o := s.try(ctx, draft{anew: true})
	s.fresh, s.used = o.after, false
	s.ended = s.ended || o.refused() || !o.after.known
}

func (s *survey) below(top *description.Attribute) []*argument {
	return slices.DeleteFunc(slices.Clone(s.judge.arguments), func(a *argument) bool { return a.top != top })
}

func (s *survey) override(evidence, path, key, value string) {
	if !s.ended {
		s.session.override(evidence, path, key, value)
	}
}

func (s *survey) leaveOut(path, reason string) {
	if !s.ended && s.resource.Attributes.Find(path).Mode == description.Optional {
		s.leftOut[path] = reason
	}
}

// pin makes a value the only one that an argument gets.
func (s *survey) pin(path, literal, evidence string) {
	if !s.ended && !strings.Contains(shape.Fold(literal), shape.Fold(s.Label)) { // a name of this run's is of no use to the next
		s.examples[path] = example{literal, evidence}
	}
}

// literal is the JSON of the value that a snapshot was given for an argument.
func (s snapshot) literal(a *argument) string {
	value := valueAt(s.state, a.path)
	if text, isText := value.(string); isText && a.Type == description.JSON {
		return text
	}
	return jsonv.Text(value)
}
