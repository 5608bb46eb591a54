package rest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

const mostPages = 100_000

// List reads a list to its end. It also returns the first page's body.
func (c *Caller) List(ctx context.Context, r Request) (items []any, first any, err error) {
	err = c.EachPage(ctx, r, func(body any, page []any) bool {
		if first == nil {
			first = body
		}
		items = append(items, page...)
		return true
	})
	return items, first, err
}

// EachPage stops early when see returns false.
func (c *Caller) EachPage(ctx context.Context, r Request, see func(body any, items []any) bool) error {
	c = c.At(r.Operation, r.Values)
	pager := newPager(c.HTTP.Server, &r)
	for pages := 1; ; pages++ {
		attempt := r
		a, err := c.Get(ctx, &attempt)
		if pager.isPastEnd(pages, err) {
			return nil
		}
		if err != nil {
			return err
		}
		items, err := itemsIn(a, r.Operation)
		if err != nil {
			return err
		}
		repeated := pager.repeats(items)
		if repeated && pager.gaveAllAtOnce(pages, a) || !repeated && !see(a.Body, items) {
			return nil
		}
		position, more := pager.advance(a, len(items))
		if !more && !repeated {
			return nil
		}
		if repeated || pager.visited[position] || pages == mostPages {
			return fmt.Errorf("%s %s: page %d leads back to an earlier one, so the list has no end; check the mapping's paging",
				r.Operation.Method, a.URL.EscapedPath(), pages)
		}
		pager.visited[position] = true
	}
}

// isPastEnd reports how some APIs say that the last page has been passed.
func (p *pager) isPastEnd(page int, err error) bool {
	return page > 1 && p.listing.Style == decl.PageNumber && transport.HasStatus(err, http.StatusNotFound)
}

// gaveAllAtOnce takes a repeat of the first page for an API that ignores the parameter.
func (p *pager) gaveAllAtOnce(page int, a transport.Answer) bool {
	return page == 2 && (p.listing.Style == decl.PageNumber || p.listing.Style == decl.Offset) && !p.short(a.Body)
}

// itemsIn takes a missing list for an empty one, but not if the items are
// plainly somewhere else: an empty list can prove that an object is gone.
func itemsIn(a transport.Answer, operation *decl.Operation) ([]any, error) {
	at := operation.Listing.Items
	found := jsonv.Find(a.Body, at)
	items, isList := found.([]any)
	if found == nil {
		members, isObject := a.Body.(jsonv.Document)
		isList = a.Body == nil || isObject && members["error"] == nil
		// A parent leaves out an empty array, whatever other arrays it has.
		if operation.Match != nil && isList {
			return nil, nil
		}
		for _, member := range members {
			if other, _ := member.([]any); len(other) > 0 {
				isList = false
			}
		}
	}
	if !isList {
		return nil, fmt.Errorf("%s %s answered without a list at %q", operation.Method, a.URL.EscapedPath(), at.String())
	}
	return items, nil
}

// pager moves a request from one page to the next.
type pager struct {
	server  *url.URL
	request *Request
	listing *decl.Listing
	number  int
	count   int
	empty   int
	visited map[string]bool
	seen    map[[sha256.Size]byte]bool
}

func newPager(server *url.URL, r *Request) *pager {
	listing := r.Operation.Listing
	p := &pager{server: server, request: r, listing: listing, number: listing.First, visited: map[string]bool{}, seen: map[[sha256.Size]byte]bool{}}
	query := url.Values{}
	maps.Copy(query, r.Query)
	r.Query = query
	if listing.SizeParam != "" && listing.Size > 0 && !slices.ContainsFunc(r.Operation.Params, func(param decl.Param) bool {
		return param.Name == listing.SizeParam && r.paramValues(param) != nil
	}) {
		query.Set(listing.SizeParam, strconv.Itoa(listing.Size))
	}
	if listing.Style == decl.PageNumber {
		query.Set(listing.Param, strconv.Itoa(p.number))
	}
	return p
}

// repeats reports whether an earlier page had the same items, or empty pages keep coming.
func (p *pager) repeats(items []any) bool {
	const mostEmptyPages = 100
	if len(items) == 0 {
		p.empty++
		return p.empty > mostEmptyPages
	}
	p.empty = 0
	if p.listing.Style == decl.OnePage {
		return false
	}
	sum := sha256.Sum256([]byte(jsonv.Text(items)))
	repeated := p.seen[sum]
	p.seen[sum] = true
	return repeated
}

func (p *pager) total(body any) (int, bool) {
	total, err := strconv.Atoi(jsonv.PlainText(jsonv.Find(body, p.listing.Total)))
	return total, p.listing.Total != nil && err == nil
}

func (p *pager) short(body any) bool {
	total, given := p.total(body)
	return given && p.count < total
}

// advance returns a text that stands for the next page. A short page is not the
// last: servers cap the size without saying so.
func (p *pager) advance(a transport.Answer, items int) (position string, more bool) {
	p.count += items
	p.number++
	total, counted := p.total(a.Body)
	switch p.listing.Style {
	case decl.PageToken:
		position = jsonv.PlainText(jsonv.Find(a.Body, p.listing.Next))
	case decl.PageNumber, decl.Offset:
		if items == 0 || counted && total > 0 && p.count >= total {
			return "", false
		}
		if position = strconv.Itoa(p.count); p.listing.Style == decl.PageNumber {
			position = strconv.Itoa(p.number)
		}
	case decl.NextURL:
		return p.follow(a, jsonv.PlainText(jsonv.Find(a.Body, p.listing.Next)))
	case decl.LinkHeader:
		return p.follow(a, nextLink(a.Header.Values("Link")))
	}
	p.request.Query.Set(p.listing.Param, position)
	return position, position != ""
}

func (p *pager) follow(a transport.Answer, link string) (position string, more bool) {
	next, err := a.URL.Parse(link)
	if link == "" || err != nil {
		return "", false
	}
	// Behind a proxy, a server often names its own scheme and port.
	if strings.EqualFold(next.Hostname(), p.server.Hostname()) {
		next.Scheme, next.Host = p.server.Scheme, p.server.Host
	}
	p.request.link = next
	return next.String(), true
}

var nextRelation = regexp.MustCompile(`(?i)<([^>]*)>[^<]*;\s*rel\s*=\s*(?:"(?:[^"]* )?next(?: [^"]*)?"|next\b)`)

func nextLink(headers []string) string {
	if match := nextRelation.FindStringSubmatch(strings.Join(headers, ",")); match != nil {
		return match[1]
	}
	return ""
}
