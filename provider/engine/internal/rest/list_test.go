package rest

import (
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/time/rate"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// pages answers each request with the next of its bodies, which may start with a status. It then starts again at repeat.
type pages struct {
	bodies       []string
	next, repeat int
}

func (p *pages) RoundTrip(*http.Request) (*http.Response, error) {
	if p.next == len(p.bodies) {
		p.next = p.repeat
	}
	body, status := p.bodies[p.next], http.StatusOK
	p.next++
	if code, rest, _ := strings.Cut(body, " "); len(code) == 3 {
		status, _ = strconv.Atoi(code)
		body = rest
	}
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func TestWholeList(t *testing.T) {
	items := decl.Path{"items"}
	offsets := decl.Listing{Items: items, Style: decl.Offset, Param: "offset", Total: decl.Path{"total"}}
	numbers := decl.Listing{Items: items, Style: decl.PageNumber, Param: "page", Total: decl.Path{"total"}}
	tokens := decl.Listing{Items: items, Style: decl.PageToken, Param: "from", Next: decl.Path{"next"}, Total: decl.Path{"total"}}
	parent := decl.Listing{Items: items, Beside: []string{"title", "name", "status"}}
	const none = `{"items":[]}`
	for name, c := range map[string]struct {
		listing decl.Listing
		api     pages
		// want is the items, or else a part of the error.
		want string
	}{
		"a total that changes":     {offsets, pages{bodies: []string{`{"items":[1,2],"total":4}`, `{"items":[4],"total":3}`, `{"items":[2,3],"total":3}`, `{"items":[4],"total":3}`}, repeat: 2}, "[2,3,4]"},
		"a shift under one total":  {offsets, pages{bodies: []string{`{"items":[1,2],"total":4}`, `{"items":[4,5],"total":4}`, `{"items":[2,3],"total":4}`, `{"items":[4,5],"total":4}`}, repeat: 2}, "[2,3,4,5]"},
		"a shift without a total":  {offsets, pages{bodies: []string{`{"items":[1,2]}`, none, `{"items":[2,3]}`, none}, repeat: 2}, "[2,3]"},
		"an item on two pages":     {offsets, pages{bodies: []string{`{"items":[{"id":1},{"id":2}],"total":3}`, `{"items":[{"id":2}],"total":3}`}}, "keeps changing"},
		"an early end":             {offsets, pages{bodies: []string{`{"items":[1],"total":2}`, `{"items":[],"total":2}`}}, "total of 2"},
		"an early end of tokens":   {tokens, pages{bodies: []string{`{"items":[1],"total":2}`}}, "total of 2"},
		"a 404 before the total":   {numbers, pages{bodies: []string{`{"items":[1],"total":2}`, `404 {}`}}, "total of 2"},
		"a 404 past the end":       {numbers, pages{bodies: []string{`{"items":[1]}`, `404 {}`}}, "[1]"},
		"a 404 for a later page":   {tokens, pages{bodies: []string{`{"items":[1],"next":"n"}`, `404 {}`}}, "page 2"},
		"an error in a later page": {tokens, pages{bodies: []string{`{"items":[1],"next":"n"}`, `{"items":[],"error":"busy"}`}}, "busy"},
		"nothing":                  {tokens, pages{bodies: []string{`{}`}}, "empty: true"},
		"nothing, where it is due": {decl.Listing{Items: items, OmitsEmpty: true}, pages{bodies: []string{`{}`}}, "null"},
		"nothing, once":            {decl.Listing{Items: items, OmitsEmpty: true}, pages{bodies: []string{`204 `, `{"items":[1]}`}}, "[1]"},
		"a page that says so":      {decl.Listing{Items: items}, pages{bodies: []string{`{"items":[1],"has_more":true}`}}, "needs `paging`"},
		"a promise":                {parent, pages{bodies: []string{`202 {"items":[]}`}}, "202"},
		"a parent without it":      {parent, pages{bodies: []string{`{"title":"t"}`}}, "null"},
		"a parent that has failed": {parent, pages{bodies: []string{`{"name":"n","status":"failed","items":[1]}`}}, "[1]"},
		"no parent":                {parent, pages{bodies: []string{`{"retry_in":5}`}}, "without a list"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client := transport.NewClient(transport.Settings{Server: &url.URL{Scheme: "http", Host: "127.0.0.1:0", Path: "/"},
					Base: &c.api, Limiter: rate.NewLimiter(rate.Inf, 1), Secrets: &transport.Concealer{}})
				r := Request{Operation: &decl.Operation{Method: http.MethodGet, Path: "/things", Listing: &c.listing}, Root: tree.NewRoot(nil, false)}
				found, _, err := (&Caller{HTTP: client}).ListWhole(t.Context(), r, nil)
				if transport.HasStatus(err, http.StatusNotFound) {
					t.Errorf("%v would pass for an absence", err)
				}
				if err == nil && jsonv.Text(found) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %s and the error %v, want %s", jsonv.Text(found), err, c.want)
				}
			})
		})
	}
}
