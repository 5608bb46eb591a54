package rest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/links"
)

// This file moves a request through the pages of a list.

// gaveAllAtOnce takes a repeat of the first page for an API that ignores the parameter.
// A page that is full may have more behind it.
func (p *pager) gaveAllAtOnce(page, items int) bool {
	full := items == p.size
	return page == 2 && p.byPosition() && !full && !p.short()
}

// staysOnLast takes a repeat of the page before for an API that answers so past the end. Earlier pages have shown that it pages.
func (p *pager) staysOnLast(page int, items []any) bool {
	return page > 2 && p.listing.Style == decl.PageNumber && !p.short() && jsonv.Same(items, p.last)
}

// pager moves a request from one page to the next.
type pager struct {
	server  *url.URL
	request *Request
	listing decl.Listing
	// size is that of a full page, or 0 if it is not known.
	size   int
	number int
	count  int
	// total is what the API says that count will come to, or 0.
	total int
	empty int
	// last is the latest page, and longest the most items that one has had.
	last    []any
	longest int
	visited map[string]bool
	seen    map[[sha256.Size]byte]bool
}

func newPager(server *url.URL, r *Request) *pager {
	listing := *r.Operation.Listing
	p := &pager{server: server, request: r, listing: listing, number: listing.First, visited: map[string]bool{}, seen: map[[sha256.Size]byte]bool{}}
	query := url.Values{}
	maps.Copy(query, r.Query)
	r.Query = query
	chosen := p.chosenSize()
	p.size = cmp.Or(chosen, listing.Size, listing.UsualSize)
	if chosen == 0 && listing.SizeParam != "" && listing.Size > 0 {
		p.set(listing.SizeParam, listing.SizeAt, json.Number(strconv.Itoa(listing.Size)))
	}
	if listing.MaxSize > 0 && (p.size < 0 || p.size > listing.MaxSize) {
		p.size = listing.MaxSize
		p.set(listing.SizeParam, listing.SizeAt, json.Number(strconv.Itoa(p.size)))
	}
	switch {
	case p.inBody(listing.ParamAt) != nil || listing.Size == 0 && p.inBody(listing.SizeAt) != nil:
		p.listing.Style, p.listing.FirstOnly = decl.OnePage, true
	case listing.Style == decl.PageNumber:
		p.moveTo(p.number)
	case listing.Style == decl.Offset && listing.ParamAt != nil:
		p.moveTo(listing.First) // a body may require it
	}
	return p
}

func (p *pager) inBody(at decl.Path) any {
	if at == nil {
		return nil
	}
	return jsonv.FindExact(p.request.Body, at)
}

// chosenSize is the page size that the request has of its own, or 0.
func (p *pager) chosenSize() int {
	given := p.inBody(p.listing.SizeAt)
	for _, param := range p.request.Operation.Params {
		if param.Name == p.listing.SizeParam {
			given = strings.Join(p.request.paramValues(param), "")
		}
	}
	if given == nil || given == "" {
		return 0
	}
	size, _ := strconv.Atoi(jsonv.PlainText(given))
	return cmp.Or(size, -1) // "all", or 0 for no limit, is a choice too
}

// set puts a value into the body if it has a place there, and otherwise into the query.
func (p *pager) set(name string, at decl.Path, value any) {
	if at == nil {
		p.request.Query.Set(name, jsonv.PlainText(value))
		return
	}
	p.request.Body = jsonv.Put(jsonv.Copy(p.request.Body), at, value) // the caller may send its body again
}

func (p *pager) moveTo(number int) (position string) {
	position = strconv.Itoa(number)
	var value any = json.Number(position)
	if p.listing.Quoted {
		value = position
	}
	p.set(p.listing.Param, p.listing.ParamAt, value)
	return position
}

// repeats reports whether an earlier page had the same items, or empty pages keep coming.
func (p *pager) repeats(items []any) bool {
	const mostEmptyPages = 100
	if len(items) == 0 {
		p.empty++
		return p.empty > mostEmptyPages
	}
	p.empty = 0
	sum := sha256.Sum256([]byte(jsonv.Text(items)))
	repeated := p.seen[sum]
	p.seen[sum] = true
	return repeated
}

// advance returns a text that stands for the next page, and none at the end.
func (p *pager) advance(a transport.Answer, items []any) (position string, err error) {
	p.count, p.last, p.longest = p.count+len(items), items, max(p.longest, len(items))
	p.number++
	next := p.nextIn(a, items)
	switch style := p.listing.Style; {
	case p.listing.FirstOnly:
		return "", nil
	case p.byPosition():
		return p.countOn(len(items)), nil
	case style == decl.PageToken && jsonv.PlainText(next) != "":
		p.set(p.listing.Param, p.listing.ParamAt, next)
		return jsonv.PlainText(next), nil
	case style == decl.NextURL && links.Href(next) != "":
		return p.follow(a, links.Href(next))
	case style == decl.OnePage || style == decl.LinkHeader || len(p.visited) == 0:
		p.listing.Style = decl.LinkHeader
		return p.follow(a, p.undeclaredLink(a))
	}
	return "", nil
}

// undeclaredLink does not look into an object that an element is picked from, whose next may be its sibling.
func (p *pager) undeclaredLink(a transport.Answer) string {
	if link := links.NextInHeader(a.Header); link != "" || p.request.Operation.Match != nil || p.deniesMore(a) {
		return link
	}
	return links.NextInBody(a.Body, p.listing.Items)
}

func (p *pager) deniesMore(a transport.Answer) bool {
	return pagingMember(a.Body, p.listing.Items, moreKeys) == false
}

var windowParam = regexp.MustCompile(`(?i:^\W?(count|top|first|last|n|num|from)$|limit|size|max|page|cursor|after|before|since|offset|skip|start|token|marker)`)

// asksForPart reports a request in which users have said how many items they want, or from where.
func (p *pager) asksForPart() bool {
	return slices.ContainsFunc(p.request.Operation.Params, func(param decl.Param) bool {
		return param.In == decl.InQuery && windowParam.MatchString(param.Name) && p.request.paramValue(param) != nil
	}) || slices.ContainsFunc(slices.Collect(maps.Keys(jsonv.MembersOf(p.request.Body))), windowParam.MatchString)
}

// nextIn is the token or the URL of the next page. Without a place for one, it is the last item's id.
func (p *pager) nextIn(a transport.Answer, items []any) any {
	switch {
	case p.deniesMore(a):
		return nil // the last page may have a cursor too
	case p.listing.Next != nil:
		return jsonv.Find(a.Body, p.listing.Next)
	case len(items) == 0:
		return nil
	}
	return jsonv.Member(items[len(items)-1], "id")
}

// countOn does not take a short page for the last: servers cap the size without saying so.
func (p *pager) countOn(items int) (position string) {
	switch {
	case items == 0 || p.total > 0 && !p.short() && !p.listing.TotalOnlyChecks:
		return ""
	case p.listing.Style == decl.PageNumber:
		return p.moveTo(p.number)
	}
	return p.moveTo(p.listing.First + p.count)
}

func (p *pager) follow(a transport.Answer, link string) (position string, err error) {
	if link == "" {
		return "", nil
	}
	next, err := a.URL.Parse(link)
	if err != nil {
		return "", fmt.Errorf("%s %s names a next page that is not a URL, so the list cannot be read to its end", p.request.Operation.Method, a.URL.EscapedPath())
	}
	// Behind a proxy, a server often names its own scheme and port.
	if strings.EqualFold(next.Hostname(), p.server.Hostname()) {
		next.Scheme, next.Host = p.server.Scheme, p.server.Host
	}
	if p.request.Operation.ContentType != "" && !transport.SameOrigin(next, p.server) {
		return "", fmt.Errorf("%s names a next page at %s, and its body is sent to no other host; set the endpoint to that host, or give the mapping another style of paging",
			RouteOf(p.request.Operation), next.Host)
	}
	p.request.link = next
	return next.String(), nil
}

// byPosition reports a style whose pages shift when items come or go.
func (p *pager) byPosition() bool {
	return p.listing.Style == decl.PageNumber || p.listing.Style == decl.Offset
}

func (p *pager) short() bool { return p.count < p.total }

// takeTotal reports whether a page agrees with those before it. Some APIs count only on the first, or give 0 past the end.
// A header, which no mapping has vouched for, only checks a list whose gaps would do harm.
func (p *pager) takeTotal(a transport.Answer, whole bool) (agrees bool) {
	text := jsonv.PlainText(jsonv.Find(a.Body, p.listing.Total))
	if p.listing.Total == nil && whole {
		text, p.listing.TotalOnlyChecks = cmp.Or(a.Header.Get("X-Total-Count"), a.Header.Get("X-Total"), a.Header.Get("X-WP-Total")), true
	}
	total, _ := strconv.Atoi(text)
	if total <= 0 {
		return true
	}
	agrees, p.total = p.total == 0 || p.total == total, total
	return agrees
}

// isPastEnd reports how some APIs say that the last page has been passed. Any refusal but a 404 needs a sign that it was the last.
func (p *pager) isPastEnd(err error) bool {
	refusal, _ := errors.AsType[*transport.APIError](err)
	wasLast := p.total > 0 || len(p.last) < max(p.longest, p.size)
	return (p.listing.Style == decl.PageNumber && transport.HasStatus(err, http.StatusNotFound) ||
		p.byPosition() && wasLast && transport.HasStatus(err, http.StatusBadRequest, http.StatusRequestedRangeNotSatisfiable, http.StatusUnprocessableEntity)) && transport.FromAPI(refusal)
}
