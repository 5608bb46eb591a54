package rest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Request is one call of an operation.
type Request struct {
	Operation *decl.Operation
	// Root and values fill the parameters, and taskID the one that has no attribute.
	Root   *tree.Node
	Values tree.Value
	taskID string
	// Body is the whole body, envelope included.
	Body   any
	Query  url.Values
	Header http.Header
	// ETag is the entity tag that a write sends, and that a read has been given.
	ETag string
	// Redraft, if set, makes Body and ETag anew from a fresh read, before each attempt but the first.
	Redraft func(context.Context, *Request) error
	// ForNamesakes marks a list that only a create depends on, where the usual spellings of an empty one will do.
	ForNamesakes bool
	// link replaces the whole URL, for the next page of a list.
	link *url.URL
	transport.Attempts
}

// Caller makes the calls of operations.
type Caller struct {
	HTTP *transport.Client
	// Route, if set, gives the client for an operation's endpoint and login.
	Route func(*decl.Operation, tree.Value) (*transport.Client, error)
}

func (c *Caller) Send(ctx context.Context, r *Request) (transport.Answer, error) {
	r.Redrafted = r.Redraft != nil
	for {
		r.Pause = 0
		a, err := c.send(ctx, r)
		if r.Pause == 0 {
			return a, err
		}
		if stop := cmp.Or(transport.Sleep(ctx, r.Pause), ctx.Err()); stop != nil {
			return a, fmt.Errorf("%w; the last attempt: %v", stop, err) //nolint:errorlint // a stale status must not count as the answer
		}
		if failure := r.Redraft(ctx, r); failure != nil {
			return a, fmt.Errorf("%v, and it was not sent again: %w", err, failure) //nolint:errorlint // as above
		}
	}
}

func (c *Caller) send(ctx context.Context, r *Request) (transport.Answer, error) {
	c = c.At(r.Operation, r.Values)
	if c.HTTP.Unusable != nil {
		return transport.Answer{}, c.HTTP.Unusable
	}
	operation := r.Operation
	call := decl.Call{Server: c.HTTP.Server.String(), HTTP: c.HTTP, ContentType: operation.ContentType, Route: RouteOf(operation)}
	r.fillBody()
	err := c.complete(&call, r)
	if err != nil {
		return transport.Answer{}, err
	}
	r.RepeatOn = func(refusal *transport.APIError) bool { return IsAmong(refusal, operation.Repeat) }
	call.AsDeclared = func(ctx context.Context) (*http.Response, error) { return sendAsDeclared(ctx, operation, call) }
	ctx = transport.WithAttempts(ctx, &r.Attempts)
	var a transport.Answer
	if operation.Send == nil {
		a, err = transport.ReadAnswer(call.AsDeclared(ctx))
	} else {
		a, err = transport.ReadAnswer(operation.Send(ctx, call))
	}
	a.SeeOther = r.SeeOther
	return a, err
}

// RouteOf is what Call.Route says of an operation.
func RouteOf(operation *decl.Operation) string { return operation.Method + " " + operation.Path }

func sendAsDeclared(ctx context.Context, operation *decl.Operation, call decl.Call) (*http.Response, error) {
	path, values := templateOf(operation), call.Path
	for _, param := range operation.Params {
		if param.In == decl.InPath {
			path, values = strings.ReplaceAll(path, "{"+param.Name+"}", url.PathEscape(values[0])), values[1:]
		}
	}
	request, err := http.NewRequestWithContext(ctx, operation.Method, call.Server+path, call.Body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", call.ContentType)
	if err := call.Edit(ctx, request); err != nil {
		return nil, err
	}
	return call.HTTP.Do(request)
}

// complete gives a call its path, its editor and its body.
func (c *Caller) complete(call *decl.Call, r *Request) error {
	header, err := r.headers()
	if err != nil {
		return err
	}
	for _, param := range r.Operation.Params {
		// The members of a secret object are sent one by one.
		if param.HoldsJSON && param.Attribute != "" && r.Root.Find(param.Attribute).Has(func(n *tree.Node) bool { return n.Secret }) {
			c.HTTP.Secrets.Add(jsonv.StringsIn(r.paramValue(param))...)
		}
	}
	call.Edit, r.Outline = c.editor(r, header), c.outline(r)
	if err := r.address(call); err != nil || call.ContentType == "" {
		return err
	}
	var data []byte
	data, call.ContentType, err = r.encodedBody()
	call.Body, r.LoggedBody = bytes.NewReader(data), c.loggedBody(r)
	return err
}

// editor adds the query and the headers.
func (c *Caller) editor(r *Request, header http.Header) func(context.Context, *http.Request) error {
	query := r.queryText()
	return func(_ context.Context, outgoing *http.Request) error {
		outgoing.URL.RawQuery = strings.Trim(outgoing.URL.RawQuery+"&"+query, "&")
		if r.Operation.ContentType == "" && r.Operation.Method != "" {
			outgoing.Header.Del("Content-Type")
		}
		if r.link != nil {
			outgoing.URL, outgoing.Host = r.link, r.link.Host
		}
		if transport.SameOrigin(outgoing.URL, c.HTTP.Server) {
			maps.Copy(outgoing.Header, header)
		}
		return nil
	}
}

// MadeBy is an operation whose request an overlay makes, with whatever client it likes.
func MadeBy(request func(context.Context) (*http.Response, error)) *decl.Operation {
	return &decl.Operation{Send: func(ctx context.Context, call decl.Call) (*http.Response, error) {
		transport.AttemptsOf(ctx).Edit = call.Edit
		return request(ctx)
	}}
}

func (r *Request) paramValues(param decl.Param) []string {
	if param.ETag && !r.Values.At(param.Attribute).Known() {
		// By the standard, a weak tag never matches. Only an API that demands a tag gets one.
		if param.Attribute == "" && strings.HasPrefix(r.ETag, "W/") {
			return nil
		}
		return strings.Fields(r.ETag)
	}
	if param.Attribute == "" {
		return []string{cmp.Or(param.Value, r.taskID)}
	}
	v := r.Values.At(param.Attribute)
	if !v.Known() {
		return nil
	}
	if r.Root.Find(param.Attribute).IsScalar() {
		return []string{v.Sent()}
	}
	var texts []string
	for _, item := range v.Items {
		texts = append(texts, item.Text)
	}
	return texts
}

// Get is send for an answer that has to be JSON.
func (c *Caller) Get(ctx context.Context, r *Request) (transport.Answer, error) {
	r.Repeatable = true
	a, err := c.Send(ctx, r)
	if err == nil && a.Status != http.StatusNoContent {
		err = a.Malformed
	}
	return a, err
}

// ObjectIn takes the object out of its envelope.
func ObjectIn(a transport.Answer, operation *decl.Operation) (any, error) {
	found := jsonv.Find(a.Body, operation.ResponseEnvelope)
	if found == nil || len(operation.ResponseEnvelope) > 0 && (transport.DeniesSuccess(a.Body) || transport.ReportsFailure(a.Body) && isHollow(found)) {
		return nil, a.Doubt(fmt.Sprintf("without an object at %q", cmp.Or(operation.ResponseEnvelope.String(), ".")))
	}
	return found, nil
}

// ReadObject reads the object of an answer. That of a list is its first page, holding the items of all pages.
func (c *Caller) ReadObject(ctx context.Context, r *Request) (any, error) {
	operation := r.Operation
	if operation.Listing == nil {
		a, err := c.Get(ctx, r)
		if err != nil {
			return nil, err
		}
		return ObjectIn(a, operation)
	}
	items, first, err := c.List(ctx, *r)
	// An empty list is a list, so that length() and for expressions work on it.
	return jsonv.Find(jsonv.Put(first.Body, operation.Listing.Items, append([]any{}, items...)), operation.ResponseEnvelope), err
}

func isHollow(object any) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(jsonv.MembersOf(object))), func(member any) bool { return !jsonv.IsEmpty(member) })
}
