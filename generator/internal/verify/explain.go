package verify

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Impasse is where a resource has failed, and the least that its author could do about it.
type Impasse struct {
	Request string `json:"request,omitempty"`
	Answer  string `json:"answer,omitempty"`
	Supply  string `json:"supply"`
}

// explain goes by what the search could not mend, or else by the step that failed.
func (t *trial) explain(ctx context.Context) {
	if t.result.OK || ctx.Err() != nil || t.mapped == nil || t.metStranger != nil || t.observer == nil && len(t.stuck) == 0 {
		return
	}
	y := &symptom{}
	if i := slices.IndexFunc(t.stuck, func(y *symptom) bool { return y.stage != taken }); i >= 0 {
		y = t.stuck[i]
	}
	t.result.Impasse = &Impasse{Supply: t.supply(y)}
	exchanges := y.writes
	if len(exchanges) == 0 {
		exchanges = slices.DeleteFunc(slices.Clone(t.failedOn), func(e tap.Exchange) bool { return e.Method == t.mapped.Read.Method && e.Succeeded() })
	}
	matcher := &observer{bases: t.bases(t.Endpoint)}
	for _, e := range exchanges {
		if i := slices.IndexFunc(t.mapped.Operations(), func(op *model.Operation) bool { return matcher.is(op, e) }); i >= 0 {
			t.result.Impasse.Request = strings.TrimSpace(route(t.mapped.Operations()[i]) + " " + t.concealed(e.Request, e))
			t.result.Impasse.Answer = strings.TrimSpace(fmt.Sprint(e.Status, " ", t.concealed(e.Answer, e)))
		}
	}
}

func (t *trial) supply(y *symptom) string {
	switch path := y.culprit(); {
	case slices.ContainsFunc(t.failedOn, func(e tap.Exchange) bool { return e.Status == 0 }):
		return "a server that answers"
	case slices.ContainsFunc(t.failedOn, func(e tap.Exchange) bool { return e.Status == http.StatusUnauthorized }):
		return "credentials that the server takes"
	case t.lacksAdvice:
		return "the lines below"
	case y.stage == 0 && y.text != "":
		return "time: " + y.text
	case y.stage == lost && y.lastWrite().Succeeded():
		return "the `read` that finds the new object, and its `id`"
	case y.stage == undeleted:
		return "the calls of a `delete` that works, or under `absence` how reads show a deleted object"
	case y.stage == stays && path != "":
		return fmt.Sprintf("a `clear` for %s. No request that was tried clears it; if none can, `clear: never` says so", path)
	case y.stage > refused && path != "":
		return fmt.Sprintf("a call that keeps %s, or its name under `ignores`: %s", path, y.text)
	case t.result.Steps[0].Status == Passed:
		return "the line that the step's error names, or an `example` for the argument that it names"
	}
	return fmt.Sprintf("one configuration that the server takes, in examples/resources/%s/resource.tf", t.Name)
}

// concealed prints a body without the secrets that an exchange has.
func (t *trial) concealed(body []byte, e tap.Exchange) string {
	const longest = 600
	secret := map[string]bool{}
	markSecrets(secret, t.resource.Attributes, false)
	if parse(body) == nil && e.Succeeded() || parse(e.Request) == nil && len(e.Request) > 0 {
		return "" // its secrets cannot be told
	}
	text := strings.Join(strings.Fields(string(body)), " ")
	if document := parse(body); document != nil {
		text = jsonv.Text(document)
	}
	var hide func(value any, isSecret bool)
	hide = func(value any, isSecret bool) {
		for name, member := range jsonv.MembersOf(value) {
			isSensitive, isKnown := secret[name]
			hide(member, isSecret || isSensitive || !isKnown && jsonv.NamesSecret(name))
		}
		items, _ := value.([]any)
		for _, item := range items {
			hide(item, isSecret)
		}
		if found, isText := value.(string); isText && isSecret && found != "" {
			text = strings.ReplaceAll(text, strings.Trim(jsonv.Text(found), `"`), tap.Concealed)
		}
	}
	hide([]any{parse(e.Request), parse(e.Answer)}, false)
	return shortened(text, longest)
}

func markSecrets(secret map[string]bool, attributes description.Attributes, isSecret bool) {
	for _, a := range attributes {
		secret[a.Wire] = secret[a.Wire] || isSecret || a.Sensitive
		markSecrets(secret, a.Innermost().Attributes, isSecret || a.Sensitive)
	}
}
