package verify

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// observer asks the server what it holds of one object, without the provider: it repeats the provider's reads.
type observer struct {
	tap *tap.Tap
	// resource is nil if an overlay makes the calls.
	resource *model.Resource
	// bases are the paths with which the API's endpoints start.
	bases []string
	// reads has the latest request of each call of the read that showed the object.
	reads map[*model.Operation]tap.Exchange
	// state tells the object from the other elements of an array.
	state map[string]any
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// match gives the base and the path parameters of an exchange that is a call of op.
func (o *observer) match(op *model.Operation, e tap.Exchange) (base string, values []string, matches bool) {
	if op == nil || op.Method != e.Method || slices.ContainsFunc(op.Params, func(p model.Param) bool {
		return p.In == decl.InQuery && p.Value != "" && e.URL.Query().Get(p.Name) != p.Value
	}) {
		return "", nil, false
	}
	route, _, _ := strings.Cut(op.Path, "?")
	literals := placeholder.Split(route, -1)
	pattern := regexp.QuoteMeta(literals[0])
	for i, literal := range literals[1:] {
		part := "([^/]+)"
		if i < len(op.Params) && op.Params[i].Attribute.Attribute != nil && op.Params[i].Attribute.Slashes {
			part = "(.+)"
		}
		pattern += part + regexp.QuoteMeta(literal)
	}
	for _, base := range o.bases {
		if found := compiled("^" + regexp.QuoteMeta(base) + pattern + "$").FindStringSubmatch(e.URL.EscapedPath()); found != nil {
			return base, found[1:], true
		}
	}
	return "", nil, false
}

var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	found, isKnown := patterns.Load(pattern)
	if !isKnown {
		found, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return found.(*regexp.Regexp)
}

// calls picks the exchanges that belong to a step, which may be nil.
func (o *observer) calls(step *model.Operation, exchanges []tap.Exchange) []tap.Exchange {
	return slices.DeleteFunc(slices.Clone(exchanges), func(e tap.Exchange) bool { return !o.isAmong(step, e) })
}

func (o *observer) isAmong(step *model.Operation, e tap.Exchange) bool {
	return slices.ContainsFunc(step.Calls(), func(op *model.Operation) bool { return o.is(op, e) })
}

func (o *observer) is(op *model.Operation, e tap.Exchange) bool {
	_, _, matches := o.match(op, e)
	return matches
}

// follow turns to the object that a run of Terraform read last.
func (o *observer) follow(exchanges []tap.Exchange, state map[string]any) {
	if o.resource == nil || state == nil {
		return
	}
	o.state = state
	for _, op := range o.resource.Read.Calls() {
		for _, e := range exchanges {
			if o.is(op, e) && (op != o.resource.Read || e.Succeeded() && (op.Listing == nil || o.objectIn(op, e) != nil)) {
				o.reads[op] = e
			}
		}
	}
}

func (o *observer) objectIn(op *model.Operation, e tap.Exchange) any {
	if !e.Succeeded() {
		return nil
	}
	if op.Listing == nil {
		return jsonv.Find(parse(e.Answer), op.ResponseEnvelope)
	}
	items, _ := jsonv.Find(parse(e.Answer), op.Listing.Items).([]any)
	for _, item := range items {
		if !slices.ContainsFunc(op.Match, func(m model.Match) bool { return !has(jsonv.Find(item, m.At), valueAt(o.state, m.Attribute.Path())) }) {
			return withIdentity(item, op.Match)
		}
	}
	return nil
}

// withIdentity puts the values by which an element was picked where their attributes are read. A plain name becomes an object.
func withIdentity(element any, matches []model.Match) any {
	object, _ := element.(map[string]any)
	if object == nil {
		object = map[string]any{}
	}
	for _, m := range matches {
		if place := m.Attribute.ReadPath(); len(place) > 0 && jsonv.Find(object, place) == nil {
			jsonv.Put(object, place, jsonv.Find(element, m.At))
		}
	}
	return object
}

// observation is what the server says of the object now.
type observation struct {
	// known is false if there is no read to repeat, or no answer to it.
	known bool
	// object is nil if the answer lacks it.
	object any
	answer tap.Exchange
}

func (o *observer) ask(ctx context.Context) (said observation) {
	if o.resource == nil {
		return said
	}
	for _, op := range o.resource.Read.Calls() {
		request, seen := o.reads[op]
		if !seen && op == o.resource.Read {
			return said
		} else if !seen {
			continue
		}
		answer, err := o.tap.Send(ctx, request)
		if err != nil || answer.Status == http.StatusTooManyRequests {
			return observation{}
		}
		if op == o.resource.Read {
			said = observation{true, o.objectIn(op, answer), answer}
		} else {
			join(said.object, op.Part, o.objectIn(op, answer))
		}
	}
	return said
}

// join adds the answer to a further read to the object.
func join(object any, place []string, part any) {
	members, isObject := object.(map[string]any)
	more, _ := part.(map[string]any)
	switch {
	case !isObject:
	case len(place) == 0:
		for name, value := range more {
			if _, taken := members[name]; !taken {
				members[name] = value
			}
		}
	default:
		jsonv.Put(members, place, part)
	}
}
