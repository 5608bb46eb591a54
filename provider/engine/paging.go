package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const mostPages = 100_000

// list reads a list to its end. It also returns the first page's body.
func (s *session) list(ctx context.Context, r request) (items []any, first any, err error) {
	err = s.eachPage(ctx, r, func(body any, page []any) bool {
		if first == nil {
			first = body
		}
		items = append(items, page...)
		return true
	})
	return items, first, err
}

// eachPage stops early when see returns false.
func (s *session) eachPage(ctx context.Context, r request, see func(body any, items []any) bool) error {
	listing := r.operation.Listing
	pager := newPager(s, &r)
	for pages := 1; ; pages++ {
		attempt := r
		a, err := s.get(ctx, &attempt)
		if err != nil {
			if pages > 1 && listing.Style == PageNumber && hasStatus(err, 404) {
				return nil // how some APIs say that the last page has been passed
			}
			return err
		}
		items, err := itemsIn(a, r.operation)
		if err != nil {
			return err
		}
		repeated := pager.repeats(items)
		if repeated && pages == 2 && (listing.Style == PageNumber || listing.Style == Offset) && !pager.short(a.body) {
			return nil // the API ignores the parameter, and gave everything at once
		}
		if !repeated && !see(a.body, items) {
			return nil
		}
		position, more := pager.advance(a, len(items))
		if !more && !repeated {
			return nil
		}
		if repeated || pager.visited[position] || pages == mostPages {
			return fmt.Errorf("%s %s: page %d leads back to an earlier one, so the list has no end; check the mapping's paging",
				r.operation.Method, a.url.EscapedPath(), pages)
		}
		pager.visited[position] = true
	}
}

// itemsIn takes a missing list for an empty one, but not if the items are
// plainly somewhere else: an empty list can prove that an object is gone.
func itemsIn(a answer, operation *Operation) ([]any, error) {
	at := operation.Listing.Items
	found := at.find(a.body)
	items, isList := found.([]any)
	if found == nil {
		members, isObject := a.body.(Document)
		isList = a.body == nil || isObject && members["error"] == nil
		for _, member := range members {
			if other, _ := member.([]any); len(other) > 0 {
				isList = false
			}
		}
	}
	if !isList {
		return nil, fmt.Errorf("%s %s answered without a list at %q", operation.Method, a.url.EscapedPath(), at.String())
	}
	return items, nil
}

// pager moves a request from one page to the next.
type pager struct {
	session *session
	request *request
	listing *Listing
	number  int
	count   int
	empty   int
	visited map[string]bool
	seen    map[[sha256.Size]byte]bool
}

func newPager(s *session, r *request) *pager {
	listing := r.operation.Listing
	p := &pager{session: s, request: r, listing: listing, number: listing.First, visited: map[string]bool{}, seen: map[[sha256.Size]byte]bool{}}
	query := url.Values{}
	maps.Copy(query, r.query)
	r.query = query
	if listing.SizeParam != "" && listing.Size > 0 && !slices.ContainsFunc(r.operation.Params, func(param Param) bool {
		return param.Name == listing.SizeParam && r.paramValues(param) != nil
	}) {
		query.Set(listing.SizeParam, strconv.Itoa(listing.Size))
	}
	if listing.Style == PageNumber {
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
	if p.listing.Style == OnePage {
		return false
	}
	sum := sha256.Sum256([]byte(jsonText(items)))
	repeated := p.seen[sum]
	p.seen[sum] = true
	return repeated
}

func (p *pager) total(body any) (int, bool) {
	total, err := strconv.Atoi(plainText(p.listing.Total.find(body)))
	return total, p.listing.Total != nil && err == nil
}

func (p *pager) short(body any) bool {
	total, given := p.total(body)
	return given && p.count < total
}

// advance returns a text that stands for the next page. A short page is not the
// last: servers cap the size without saying so.
func (p *pager) advance(a answer, items int) (position string, more bool) {
	p.count += items
	p.number++
	total, counted := p.total(a.body)
	switch p.listing.Style {
	case PageToken:
		position = plainText(p.listing.Next.find(a.body))
	case PageNumber, Offset:
		if items == 0 || counted && total > 0 && p.count >= total {
			return "", false
		}
		if position = strconv.Itoa(p.count); p.listing.Style == PageNumber {
			position = strconv.Itoa(p.number)
		}
	case NextURL:
		return p.follow(a, plainText(p.listing.Next.find(a.body)))
	case LinkHeader:
		return p.follow(a, nextLink(a.header.Values("Link")))
	}
	p.request.query.Set(p.listing.Param, position)
	return position, position != ""
}

func (p *pager) follow(a answer, link string) (position string, more bool) {
	next, err := a.url.Parse(link)
	if link == "" || err != nil {
		return "", false
	}
	// Behind a proxy, a server often names its own scheme and port.
	if server := p.session.server; strings.EqualFold(next.Hostname(), server.Hostname()) {
		next.Scheme, next.Host = server.Scheme, server.Host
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
