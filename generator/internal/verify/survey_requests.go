package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The experiments in this file send what the provider cannot be made to: they change one of its updates, and send that themselves.

// draftRequest is an update of the provider's, with the object in its body open to change.
type draftRequest struct {
	tap.Exchange
	op     *model.Operation
	object map[string]any
}

// updateOf finds the request that carried an attribute of the root.
func (s *survey) updateOf(o outcome, top *description.Attribute) (draftRequest, bool) {
	for _, e := range o.writes {
		for _, op := range s.mapped.Update.Calls() {
			object, _ := jsonv.Find(parse(e.Request), op.RequestEnvelope).(map[string]any)
			if _, carried := object[top.Wire]; carried && s.observer.is(op, e) && op.Listing == nil {
				return draftRequest{e, op, object}, true
			}
		}
	}
	return draftRequest{}, false
}

// send reports whether the server took a request with another object, and then came to meet a condition.
func (s *survey) send(ctx context.Context, r draftRequest, object map[string]any, met func(snapshot) bool) bool {
	body := any(object)
	if envelope := r.op.RequestEnvelope; len(envelope) > 0 {
		body = parse(r.Request)
		join(body, envelope, object)
	}
	r.Request, r.Header = []byte(jsonv.Text(body)), r.Header.Clone()
	if r.Header.Get("If-Match") != "" {
		r.Header.Set("If-Match", s.observer.ask(ctx).answer.AnswerHeader.Get("ETag"))
	}
	answer, err := s.w.tap.Send(ctx, r.Exchange)
	s.ended = s.ended || err != nil || slices.Contains(unrelated, answer.Status)
	later := answer.Status == http.StatusAccepted || r.op.Task != nil || s.mapped.Status != nil
	return answer.Succeeded() && s.comesToMeet(ctx, met, later)
}

// comesToMeet reads the object once or, if a write may take effect later, for a few seconds.
func (s *survey) comesToMeet(ctx context.Context, met func(snapshot) bool, later bool) bool {
	const pause, patience = 100 * time.Millisecond, 5 * time.Second
	for start := time.Now(); ; time.Sleep(pause) {
		s.now.observation = s.observer.ask(ctx)
		if s.now.known && s.now.object == nil {
			s.used = true // a request that removes the object has cleared nothing
			return false
		}
		if s.now.known && met(s.now) {
			return true
		}
		if !later || time.Since(start) > patience || ctx.Err() != nil {
			return false
		}
	}
}

// tryOtherUpdates sends an update that had no effect in the other style, and with the other methods of its path.
// A success ends the survey, since it changes every update.
func (s *survey) tryOtherUpdates(ctx context.Context, failed outcome, scope []*argument) bool {
	top := scope[0].top
	r, found := s.updateOf(failed, top)
	if !found || r.op != s.mapped.Update {
		return false
	}
	before := s.observer.ask(ctx)
	changed := func(now snapshot) bool {
		return slices.ContainsFunc(scope, func(a *argument) bool {
			// A value that the failed update has moved may move with any.
			isWanted := !failed.respells(a) || has(now.held(a), failed.after.wanted(a))
			return a.returned && isWanted && !same(now.held(a), jsonv.Find(before.object, a.place))
		})
	}
	met := func(now snapshot) bool { return changed(now) || failed.refused() && !scope[0].returned }
	problem := cmp.Or(failed.refusal, failed.fault(scope[0]).String())
	whole, bare := s.wholeObject(r, before), bareObject(r, top)
	style, other, words := "full", whole, "beside every other property"
	if s.mapped.UpdateStyle != decl.MergePatch {
		style, other, words = "merge_patch", bare, "without the other properties"
	}
	if len(other) != len(r.object) && s.send(ctx, r, other, met) {
		s.advise(fmt.Sprintf("%s takes %s only %s: %s", route(r.op), top.Name, words, problem), "", s.line(style, "update_style"))
		s.ended = true
		return true
	}
	for _, op := range s.otherMethods(r.op, top) {
		r.Method, r.Header = op.Method, r.Header.Clone()
		r.Header.Set("Content-Type", op.Body.MediaType)
		if s.send(ctx, r, whole, met) {
			s.advise(fmt.Sprintf("%s %s changes %s, and %s does not: %s", op.Method, op.Path, top.Name, r.op.Method, problem), "",
				s.line(op.Method, append(s.callKeys("update", r.op, r.op), "method")...))
			s.ended = true
			return true
		}
	}
	return false
}

func (s *survey) otherMethods(update *model.Operation, top *description.Attribute) (all []*api.Operation) {
	for _, method := range []string{http.MethodPut, http.MethodPatch, http.MethodPost} {
		op := s.Spec.Operation(method, update.Path)
		if op != nil && op != update.API && shape.At(shape.BodySchema(op.Body), append(slices.Clip(update.RequestEnvelope), top.Wire)) != nil {
			all = append(all, op)
		}
	}
	return all
}

// wholeObject adds what the server holds of the other properties that the update takes.
func (s *survey) wholeObject(r draftRequest, now observation) map[string]any {
	whole := maps.Clone(r.object)
	for _, a := range s.mapped.Attributes {
		held := jsonv.Find(now.object, a.ReadPath())
		if _, sent := whole[a.Wire]; !sent && held != nil && a.Wire != "" && a.Send&decl.OnUpdate != 0 && !a.Unread && !a.Sensitive {
			whole[a.Wire] = held
		}
	}
	return whole
}

// bareObject keeps one attribute, and what the spec requires.
func bareObject(r draftRequest, top *description.Attribute) map[string]any {
	bare := map[string]any{top.Wire: r.object[top.Wire]}
	for _, p := range shape.Properties(shape.At(shape.BodySchema(r.op.API.Body), r.op.RequestEnvelope)) {
		if value, sent := r.object[p.Name]; sent && p.Required {
			bare[p.Name] = value
		}
	}
	return bare
}

// studyRemoval removes an optional attribute and, if its value stays, looks for a request that clears it.
func (s *survey) studyRemoval(ctx context.Context, top *description.Attribute, scope []*argument, last outcome) {
	bare := s.config(draft{})
	if slices.Contains(bare.set, top.Name) || s.leftOut[top.Name] != "" {
		s.used = s.used || s.try(ctx, draft{}).refused()
		return
	}
	set, found := s.setApart(ctx, scope, last)
	removed := s.try(ctx, draft{})
	stays := func(now snapshot) []fault {
		now.config = bare
		return s.survivors(s.fresh, set.after, now)
	}
	left := stays(s.now)
	if !found || len(left) == 0 && !removed.refused() {
		s.used = s.used || removed.refused()
		return
	}
	problem := cmp.Or(removed.refusal, listed(left[:min(len(left), 1)]))
	if way, cleared := s.findClearing(ctx, set, scope); cleared {
		evidence := strings.TrimSuffix(problem, ".") + ". This clears it."
		if !isZero(way[top.Wire]) {
			evidence += " CHECK: it is what two new objects had, and the server may give others another value."
		}
		s.override(evidence, top.Name, "clear", jsonv.Text(way))
		s.used = s.used || removed.refused()
		return
	}
	s.noteUncleared(left)
	s.used = true
}

// noteUncleared tells the values that the server makes up for each object from those that no request takes back.
func (s *survey) noteUncleared(left []fault) {
	for _, f := range left {
		if !isZero(s.fresh.held(f.argument)) && !s.isConstant(f.argument) && !s.ended {
			s.assigned[f.path] = true
		} else if !s.ended {
			s.unclearable = append(s.unclearable, f.path)
		}
	}
}

// setApart gives an attribute a value that a new object does not have, unless the last write has done so.
func (s *survey) setApart(ctx context.Context, scope []*argument, last outcome) (set outcome, found bool) {
	isApart := func(o outcome) bool {
		return !o.refused() && slices.ContainsFunc(scope, func(a *argument) bool { return a.returned && !same(o.after.held(a), s.fresh.held(a)) })
	}
	if isApart(last) && !s.used && s.now.config.text == s.config(last.draft).text {
		return last, true
	}
	if !slices.ContainsFunc(scope, func(a *argument) bool { return a.returned }) {
		return last, false
	}
	d := draft{added: last.added}
	for _, d.seed = range []int{2, 1} {
		if set = s.try(ctx, d); isApart(set) {
			return set, true
		}
	}
	return set, false
}

// isConstant holds if two new objects had the same value, which does not come from their name.
func (s *survey) isConstant(a *argument) bool {
	held := s.fresh.held(a)
	return same(held, s.earlier.held(a)) && !strings.Contains(shape.Fold(jsonv.Text(held)), shape.Fold(s.Label))
}

// findClearing returns the properties that put an attribute back to what a new object has, or to nothing.
func (s *survey) findClearing(ctx context.Context, set outcome, scope []*argument) (map[string]any, bool) {
	top := scope[0].top
	r, found := s.updateOf(set, top)
	if !found || top.Default != "" {
		return nil, false
	}
	cleared := func(now snapshot) bool {
		return !slices.ContainsFunc(scope, func(a *argument) bool {
			isOff := !s.isConstant(a) && isZero(now.held(a)) && !same(now.held(a), set.after.held(a))
			return a.returned && !isOff && !same(now.held(a), s.fresh.held(a))
		})
	}
	for _, way := range s.clearings(r, scope) {
		object := maps.Clone(r.object)
		delete(object, top.Wire)
		maps.Copy(object, way)
		// Some servers read "0" as no duration or limit. For the others it is just another text.
		isKept := func(now snapshot) bool {
			return way[top.Wire] == "0" && now.held(scope[0]) == "0" && s.fresh.held(scope[0]) != "0"
		}
		if s.send(ctx, r, object, func(now snapshot) bool { return cleared(now) && !isKept(now) }) {
			return way, true
		}
	}
	return nil, false
}

// clearings lists the ways in which APIs are told to forget a value.
func (s *survey) clearings(r draftRequest, scope []*argument) []map[string]any {
	top := scope[0].top
	values := []any{nil}
	switch sent := r.object[top.Wire].(type) {
	case string:
		values = append(values, "", "0")
	case json.Number:
		values = append(values, 0)
	case bool:
		values = append(values, false)
	case []any:
		values = append(values, []any{})
	case map[string]any:
		values = append(values, map[string]any{})
		for _, name := range slices.Sorted(maps.Keys(sent)) {
			if _, isSwitch := sent[name].(bool); isSwitch {
				values = append(values, map[string]any{name: false})
			}
		}
	}
	usual := jsonv.Member(s.fresh.object, top.Wire)
	if scope[0].Attribute == top {
		usual = s.fresh.held(scope[0])
	}
	if !isZero(usual) && !slices.ContainsFunc(scope, func(a *argument) bool { return !s.isConstant(a) }) {
		values = append(values, usual)
	}
	ways := []map[string]any{{}}
	for _, value := range values {
		ways = append(ways, map[string]any{top.Wire: value})
	}
	return append(ways, r.negations()...)
}

// negations are the flags by which some APIs take a value away, such as neverExpires.
func (r draftRequest) negations() (ways []map[string]any) {
	for _, p := range shape.Properties(shape.At(shape.BodySchema(r.op.API.Body), r.op.RequestEnvelope)) {
		negates := slices.ContainsFunc(shape.Words(p.Name), func(word string) bool {
			return slices.Contains(strings.Fields("never no clear remove unset reset"), word)
		})
		if p.Schema.Kind == api.Boolean && negates {
			ways = append(ways, map[string]any{p.Name: true})
		}
	}
	return ways
}
