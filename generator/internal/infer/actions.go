package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// action is a write that Terraform cannot own the outcome of.
type action struct {
	name string
	call *api.Operation
	// on is nil for a job that stands alone.
	on *resource
}

// findActions takes the writes that are left just below an object, and those that start jobs.
func (in *inferrer) findActions() {
	var wishes []wish
	add := func(a *action, words []string) {
		if !in.free(a.call) || !takesValues(a.call) || model.Uploads(a.call) {
			return
		}
		if reason := in.tryAction(*a); reason != "" {
			in.reasons[a.call] = reason
			return
		}
		in.actions, in.used[a.call] = append(in.actions, a), true
		wishes = append(wishes, wish{name: &a.name, words: words})
	}
	for _, r := range in.resources {
		for _, op := range in.below[r.item()] {
			if in.acts(r, op) {
				add(&action{call: op, on: r}, []string{strings.Join(append([]string{r.name}, wordsBelow(r.item(), op)...), "_")})
			}
		}
	}
	for _, op := range in.spec.Operations {
		if _, last := cutLast(shape.Template(op.Path)); in.jobs[op] && !shape.AnyOf(shape.Words(last), askingVerbs) {
			add(&action{call: op}, in.wishFor(nil, op, one).words)
		}
	}
	grant(wishes)
}

// acts reports a call on an object that neither reads nor adds to a collection. An action could not hand over an answer.
func (in *inferrer) acts(r *resource, op *api.Operation) bool {
	words := wordsBelow(r.item(), op)
	queries := shape.AnyOf(words, askingVerbs) || isList(op)
	writes := op.Method == http.MethodPost || op.Method == http.MethodPut
	return writes && len(words) > 0 && !queries && strings.HasSuffix(r.item(), "{}") && (in.jobs[op] || !in.appends(op))
}

func (in *inferrer) tryAction(a action) (reason string) {
	var resources keys
	if a.on != nil {
		a.on = new(*a.on)
		a.on.name, resources = "trial", a.on.alone()
	}
	_, _, reason = in.try(resources, alone("actions", a.keys()))
	return reason
}

func (a *action) keys() keys {
	if a.on == nil {
		return slices.Concat(subcategory(a.call), callOf("call", a.call))
	}
	return slices.Concat(subcategory(a.call), text("resource", a.on.name), callOf("call", a.call, a.on.taskKeys(a.call), a.on.addressKeys(a.call)))
}
