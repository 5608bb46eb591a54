package verify

import (
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// likeliest is the place in an answer that has far more of some folded property names than the expected one, or else that one.
func likeliest(answer any, expected []string, known map[string]bool) []string {
	likeness := func(document any) (shared int) {
		members, _ := document.(map[string]any)
		for name := range members {
			if known[shape.Fold(name)] {
				shared++
			}
		}
		return shared
	}
	best := node{expected, jsonv.Find(answer, expected)}
	toBeat := 2 * likeness(best.value)
	for _, n := range append([]node{{nil, answer}}, nodes(answer)...) {
		if items, _ := n.value.([]any); len(items) == 1 {
			n = node{append(slices.Clip(n.path), shape.FirstElement), items[0]}
		}
		if likeness(n.value) > max(likeness(best.value), toBeat) {
			best = n
		}
	}
	return best.path
}

// undeclared has the line that gives the spec an envelope, if it lacks it.
func (s Subject) undeclared(op *model.Operation, envelope []string) []amend.Edit {
	if len(envelope) == 0 || shape.At(shape.BodySchema(op.API.Response), envelope) != nil || s.Spec.Operation(op.Method, op.Path) != op.API || slices.Contains(envelope, shape.FirstElement) {
		return nil
	}
	return []amend.Edit{{Path: []string{"spec", "envelopes", route(op)}, Value: bodyPath(envelope)}}
}

// adviseOnReading finds an answer to a data source or an ephemeral resource that has what the spec describes inside something else.
func (s Subject) adviseOnReading(d *reading, w *workspace, exchanges []tap.Exchange) []Advice {
	known := map[string]bool{}
	for _, p := range shape.Properties(shape.BodySchema(d.call.API.Response)) {
		known[shape.Fold(p.Name)] = true
	}
	for _, e := range exchanges {
		if !s.Real || !e.Succeeded() || !(&observer{bases: w.bases}).is(d.call, e) || s.isResourceRead(d.call) {
			continue
		}
		place := likeliest(parse(e.Answer), nil, known)
		if edits := s.undeclared(d.call, place); edits != nil {
			return []Advice{newAdvice(fmt.Sprintf("The answer to %s has what the spec describes at %s.", route(d.call), bodyPath(place)), "", edits...)}
		}
	}
	return nil
}

// isResourceRead is true for a call about which the trial of its resource gives the advice.
func (s Subject) isResourceRead(call *model.Operation) bool {
	return slices.ContainsFunc(s.Model.Resources, func(r *model.Resource) bool {
		return slices.ContainsFunc(r.Read.Calls(), func(op *model.Operation) bool { return op.API == call.API && op.Listing == nil })
	})
}
