package rest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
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
	// NeedsTag has a write send it even if it is weak, or the operation declares no If-Match. ForTag marks a read whose tag a write will send.
	NeedsTag, ForTag bool
	// Redraft, if set, makes Body and ETag anew from a fresh read, before each attempt but the first.
	Redraft func(context.Context, *Request) error
	// MadeBy, if set, is an overlay's function that makes the request, with whatever client it likes.
	MadeBy func(context.Context) (*http.Response, error)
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
	r.fillBody()
	c.concealParams(r)
	header, err := r.headers()
	if err != nil {
		return transport.Answer{}, err
	}
	r.RepeatOn = func(refusal *transport.APIError) bool { return IsAmong(refusal, r.Operation.Repeat) }
	r.Edit, r.Outline = func(outgoing *http.Request) { c.complete(outgoing, r, header) }, c.outline(r)
	makeRequest := r.MadeBy
	if makeRequest == nil {
		makeRequest = func(ctx context.Context) (*http.Response, error) { return c.do(ctx, r) }
	}
	a, err := transport.ReadAnswer(makeRequest(transport.WithAttempts(ctx, &r.Attempts)))
	a.SeeOther = r.SeeOther
	return a, err
}

// do makes the request from the operation's method and path.
func (c *Caller) do(ctx context.Context, r *Request) (*http.Response, error) {
	path, err := r.path()
	if err != nil {
		return nil, err
	}
	var body io.Reader
	header := http.Header{}
	if r.Operation.ContentType != "" {
		data, contentType, err := r.encodedBody()
		if err != nil {
			return nil, err
		}
		body, r.LoggedBody = bytes.NewReader(data), c.loggedBody(r)
		header.Set("Content-Type", contentType)
	}
	outgoing, err := http.NewRequestWithContext(ctx, r.Operation.Method, c.HTTP.Server.String()+path, body)
	if err != nil {
		return nil, err
	}
	outgoing.Header = header
	return c.HTTP.Do(outgoing)
}

// concealParams is for a secret object, whose members are sent one by one.
func (c *Caller) concealParams(r *Request) {
	for _, param := range r.Operation.Params {
		if param.HoldsJSON && param.Attribute != "" && r.Root.Find(param.Attribute).Has(func(n *tree.Node) bool { return n.Secret }) {
			c.HTTP.Secrets.Add(jsonv.StringsIn(r.paramValue(param))...)
		}
	}
}

// complete adds the query and the headers, also to a request that an overlay makes.
func (c *Caller) complete(outgoing *http.Request, r *Request, header http.Header) {
	outgoing.URL.RawQuery = strings.Trim(outgoing.URL.RawQuery+"&"+r.queryText(), "&")
	if r.link != nil {
		outgoing.URL, outgoing.Host = r.link, r.link.Host
	}
	if transport.SameOrigin(outgoing.URL, c.HTTP.Server) {
		maps.Copy(outgoing.Header, header)
	}
}

// RouteOf names an operation in messages.
func RouteOf(operation *decl.Operation) string { return operation.Method + " " + operation.Path }

func (r *Request) paramValues(param decl.Param) []string {
	if param.ETag {
		if !param.WeakETag && strings.HasPrefix(r.ETag, "W/") {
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
