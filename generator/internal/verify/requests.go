package verify

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/links"
)

// This file makes the requests that verify sends itself, to look around and to clean up. It borrows the provider's login.

// address is where an API starts, with the values that fill parameters, by attribute path.
type address struct {
	base   string
	values map[string]string
}

func (a address) with(ref model.Ref, value string) address {
	values := map[string]string{}
	maps.Copy(values, a.values)
	values[ref.Path()] = value
	return address{a.base, values}
}

// ownID is the last part of the identity, if there is one.
func ownID(m *model.Resource) model.Ref {
	if m == nil || len(m.Identity) == 0 {
		return model.Ref{}
	}
	return m.Identity[len(m.Identity)-1]
}

// addressOf reads the values that place an object from its create.
func (s *session) addressOf(m *model.Resource, created tap.Exchange) address {
	return s.addressIn(m, m.Create, created)
}

func (s *session) addressIn(m *model.Resource, op *model.Operation, write tap.Exchange) address {
	base, inPath, _ := s.observer.match(op, write)
	at := address{base, map[string]string{}}
	for _, a := range m.Attributes {
		if value := jsonv.Member(jsonv.Find(parse(write.Request), op.RequestEnvelope), a.Wire); value != nil && a.Mode == decl.Required {
			at.values[a.Name] = jsonv.PlainText(value)
		}
	}
	for i, p := range op.Params {
		value := write.URL.Query().Get(p.Name)
		if i < len(inPath) {
			value, _ = url.PathUnescape(inPath[i]) // it comes from a URL
		}
		at.values[p.Attribute.Path()] = value
	}
	return at
}

func (r *Runner) request(op *model.Operation, at address) tap.Exchange {
	path, query := op.Path, url.Values{}
	for _, login := range r.Model.Auth {
		if value := r.latest.URL.Query().Get(login.Query); value != "" {
			query.Set(login.Query, value)
		}
	}
	for _, p := range op.Params {
		text := p.Value
		if p.Attribute.Attribute != nil {
			text = at.values[p.Attribute.Path()]
		}
		if p.In == decl.InQuery && text != "" {
			query.Set(p.Name, text)
		}
		path = strings.Replace(path, "{"+p.Name+"}", url.PathEscape(cmp.Or(asSegment(op, p, text), "-")), 1)
	}
	e := tap.Exchange{Method: op.Method, URL: url.URL{RawPath: at.base + path, RawQuery: query.Encode()}, Header: http.Header{}}
	e.URL.Path, _ = url.PathUnescape(e.URL.RawPath) // it was escaped just above
	maps.Copy(e.Header, r.latest.Header)
	for _, name := range []string{"Content-Type", "Content-Length", "If-Match"} {
		e.Header.Del(name)
	}
	if op.Method == http.MethodPost {
		e.Request = []byte("{}")
		e.Header.Set("Content-Type", "application/json")
	}
	return e
}

// asSegment is a value as a path has it: without the rest of a resource name, and with its quotes doubled inside quotes.
func asSegment(op *model.Operation, p model.Param, text string) string {
	if strings.Contains(op.Path, "'{"+p.Name+"}'") {
		return strings.ReplaceAll(text, "'", "''")
	}
	return jsonv.IDInName(text, p.Collection)
}

// ask has no status if there was no answer.
func (r *Runner) ask(ctx context.Context, op *model.Operation, at address) tap.Exchange {
	answer, _ := r.wire.Send(ctx, r.request(op, at))
	return answer
}

// listOf is the call that shows a resource's objects: the mapping's, or else the GET of their collection. It may be nil.
func (r *Runner) listOf(m *model.Resource) *model.Operation {
	if m.List != nil || m.Read == nil || m.Singleton {
		return m.List
	}
	if m.Read.Listing != nil {
		return m.Read
	}
	collection := m.Create.Path
	if shape.EndsInParam(collection) && shape.Template(collection) == shape.Template(m.Read.Path) {
		collection = collection[:strings.LastIndex(strings.TrimSuffix(collection, "/"), "/")]
	}
	op := r.Spec.Operation(http.MethodGet, collection)
	if op == nil || op.Path == m.Read.Path {
		return nil
	}
	return &model.Operation{Operation: decl.Operation{Method: http.MethodGet, Path: collection}, Params: m.Create.Params, API: op}
}

func (s *session) list(ctx context.Context, m *model.Resource, created tap.Exchange) (items []any, whole bool) {
	return s.listAt(ctx, m, s.addressOf(m, created))
}

// listAt reads to the last page. A collection that is not there is empty.
func (r *Runner) listAt(ctx context.Context, m *model.Resource, at address) (items []any, whole bool) {
	const mostPages = 500
	op := r.listOf(m)
	if op == nil {
		return nil, false
	}
	seen, request := map[string]bool{}, r.request(op, at)
	for page := range mostPages {
		answer, _ := r.wire.Send(ctx, request) // without an answer the list is not whole
		got, isList := itemsIn(parse(answer.Answer), op, shape.Noun(m.Create.Path))
		if byKey := objectsByKey(parse(answer.Answer)); answer.Succeeded() && op.Listing == nil && len(byKey) > len(got) {
			return byKey, false
		}
		if !answer.Succeeded() || !isList {
			return items, endsList(op, answer, page)
		}
		before := len(items)
		for _, item := range got {
			if text := jsonv.Text(item); !seen[text] {
				seen[text], items = true, append(items, item)
			}
		}
		if len(items) == before || !turnPage(&request, answer, op.Listing, page+1, items) {
			return items, op.Listing != nil || guess.Pages(op.API).Style == guess.NoPaging || len(items) == before
		}
	}
	return items, false
}

func itemsIn(page any, op *model.Operation, noun string) ([]any, bool) {
	if op.Listing != nil && jsonv.Find(page, op.Listing.Items) != nil {
		items, isList := jsonv.Find(page, op.Listing.Items).([]any)
		return items, isList
	}
	return arrayIn(page, noun)
}

// endsList is true of an answer without items that says that there are no more.
func endsList(op *model.Operation, answer tap.Exchange, page int) bool {
	return answer.Status == http.StatusNotFound || page > 0 && slices.Contains([]int{400, 416, 422}, answer.Status) || answer.Succeeded() && op.Listing != nil
}

// turnPage makes a request ask for the next page, and reports whether there may be one.
func turnPage(request *tap.Exchange, answer tap.Exchange, listing *decl.Listing, page int, items []any) bool {
	listing = cmp.Or(listing, &decl.Listing{})
	body := parse(answer.Answer)
	var position any
	switch next := jsonv.Find(body, listing.Next); {
	case listing.Style == decl.PageNumber:
		position = listing.First + page
	case listing.Style == decl.Offset:
		position = listing.First + len(items)
	case listing.Style == decl.PageToken && listing.Next == nil:
		position = jsonv.Member(items[len(items)-1], "id")
	case listing.Style == decl.PageToken:
		position = next
	case listing.Style == decl.NextURL:
		return follow(request, cmp.Or(links.Href(next), links.NextInHeader(answer.AnswerHeader)))
	default:
		return follow(request, cmp.Or(links.NextInHeader(answer.AnswerHeader), links.NextInBody(body, listing.Items)))
	}
	if query := request.URL.Query(); listing.ParamAt == nil && position != nil {
		query.Set(listing.Param, strings.Trim(jsonv.Text(position), `"`))
		request.URL.RawQuery = query.Encode()
	} else if position != nil {
		request.Request = []byte(jsonv.Text(jsonv.Put(parse(request.Request), listing.ParamAt, position)))
	}
	return position != nil && position != ""
}

// follow keeps a request at the API, whatever host the link names.
func follow(request *tap.Exchange, link string) bool {
	target, err := request.URL.Parse(link)
	if err != nil || link == "" {
		return false
	}
	request.URL = url.URL{Path: target.Path, RawPath: target.RawPath, RawQuery: target.RawQuery}
	return true
}

// arrayIn finds the array that is called after a noun, or else the shallowest of objects, or of anything.
func arrayIn(answer any, noun string) (items []any, found bool) {
	best := -1
	for _, n := range append([]node{{nil, answer}}, nodes(answer)...) {
		array, isArray := n.value.([]any)
		name, rank := shape.Singular(shape.Snake(shape.Last(n.path))), 0
		if name == noun || strings.HasPrefix(noun, name+"_") || strings.HasSuffix(noun, "_"+name) {
			rank = 3
		} else if slices.Contains([]string{"item", "result", "data", "list", "record"}, name) {
			rank = 2
		} else if slices.ContainsFunc(array, jsonv.IsContainer) {
			rank = 1
		}
		if isArray && rank > best {
			items, best = slices.Clone(array), rank
		}
	}
	return items, best >= 0
}

// objectsByKey finds a collection that is a map.
func objectsByKey(answer any) []any {
	for _, n := range append([]node{{nil, answer}}, nodes(answer)...) {
		members, _ := n.value.(map[string]any)
		items := slices.DeleteFunc(slices.Collect(maps.Values(members)), func(item any) bool { object, _ := item.(map[string]any); return len(object) < 2 })
		if len(items) > 1 && len(items) == len(members) {
			slices.SortFunc(items, func(a, b any) int { return len(jsonv.Text(b)) - len(jsonv.Text(a)) })
			return items
		}
	}
	return nil
}

// withBody fills the parts of a call's body from the object as the server has it.
func withBody(e tap.Exchange, op *model.Operation, object any) tap.Exchange {
	var body any
	for _, part := range op.Body {
		value := parse([]byte(part.Value))
		if part.Attribute.Attribute != nil {
			value = jsonv.Find(object, part.Attribute.ReadPath())
		}
		body = jsonv.Put(body, part.At, value)
	}
	if body != nil {
		e.Request = []byte(jsonv.Text(body))
		e.Header.Set("Content-Type", op.ContentType)
	}
	return e
}
