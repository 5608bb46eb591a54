package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file reads a list to its end, and again if the answers show that it is not all there.

const (
	mostPages = 100_000
	// mostReadings limits the readings of a list that is not shifting.
	mostReadings = 3
)

// List reads a list to its end. It also returns the first page's answer.
func (c *Caller) List(ctx context.Context, r Request) (items []any, first transport.Answer, err error) {
	return c.list(ctx, r, nil)
}

// ListWhole is List for one whose gaps would do harm: it is to prove an absence, or to be written back. Pages that
// can shift are read until two readings agree. A reading with which the caller is satisfied need not be complete.
func (c *Caller) ListWhole(ctx context.Context, r Request, satisfied func(items []any) bool) (items []any, first transport.Answer, err error) {
	if satisfied == nil {
		satisfied = func([]any) bool { return false }
	}
	return c.list(ctx, r, satisfied)
}

func (c *Caller) list(ctx context.Context, r Request, satisfied func([]any) bool) ([]any, transport.Answer, error) {
	var previous *reading
	wasBlank := false
	for count, started := 1, time.Now(); ; count++ {
		current := &reading{operation: r.Operation, whole: satisfied != nil, takesBlank: wasBlank, forNamesakes: r.ForNamesakes}
		err := c.read(ctx, r, current, nil)
		wasBlank = current.isBlank
		if current.whole && current.first.Status != 0 && satisfied(current.items) {
			return current.items, current.first, nil
		}
		if err == nil && current.whole && (current.mayHaveShifted || previous != nil) {
			if previous == nil {
				previous = current
				continue
			}
			err, previous = current.compare(previous), current
		}
		if !transport.IsDoubt(err) || !current.worthRepeating(count, started) || transport.Sleep(ctx, pauseAfter(count)) != nil {
			return current.items, current.first, err
		}
	}
}

func pauseAfter(readings int) time.Duration {
	if readings == 1 {
		return 0
	}
	return transport.Backoff(readings-2, nil)
}

// EachPage reads a list once, and stops early when see returns false.
func (c *Caller) EachPage(ctx context.Context, r Request, see func(items []any) bool) error {
	return c.read(ctx, r, &reading{operation: r.Operation, takesBlank: true}, see)
}

// Pages gives a function that reads the next page of a list. A failure ends the list early, unless it is the end of the context.
func (c *Caller) Pages(r Request) func(context.Context) (items []any, more bool) {
	g := &reading{operation: r.Operation, takesBlank: true}
	next := c.pages(r, g, nil)
	return func(ctx context.Context) ([]any, bool) {
		before := len(g.items)
		more, err := next(ctx)
		return g.items[before:], more || err != nil && errors.Is(err, ctx.Err())
	}
}

// reading is one pass over the pages of a list.
type reading struct {
	operation *decl.Operation
	// whole is set for ListWhole. isBlank says that a page had nothing in it, and takesBlank that the reading before had such a page too.
	whole, isBlank, takesBlank, forNamesakes bool

	items []any
	// first and last are the answers with the first page and the latest.
	first, last transport.Answer
	// seen has the items of earlier pages that can be told apart.
	seen map[string]bool
	// mayHaveShifted says that there were several pages by position, and shifted that they did.
	mayHaveShifted, shifted bool
}

func (g *reading) worthRepeating(count int, since time.Time) bool {
	return count < mostReadings || g.isBlank && !g.takesBlank && count < 2*mostReadings || g.shifted && time.Since(since) < transport.Pace.NotFound
}

func (c *Caller) read(ctx context.Context, r Request, g *reading, see func(items []any) bool) error {
	next := c.pages(r, g, see)
	for {
		if more, err := next(ctx); !more {
			return err
		}
	}
}

// pages gives a function that reads one page further with each call.
func (c *Caller) pages(r Request, g *reading, see func(items []any) bool) func(context.Context) (more bool, err error) {
	c = c.At(r.Operation, r.Values)
	p, done := newPager(c.HTTP.Server, &r), 0
	return func(ctx context.Context) (bool, error) {
		attempt, page := r, done+1
		a, err := c.Get(ctx, &attempt)
		if err != nil {
			return false, g.afterFailure(ctx, p, page, err)
		}
		done = page
		items, err := g.itemsIn(a)
		if err != nil {
			return false, err
		}
		repeated := p.repeats(items)
		if repeated && (p.gaveAllAtOnce(page, len(items)) || p.staysOnLast(page, items)) {
			return false, nil
		}
		if !repeated {
			if err := g.take(p, a, items); err != nil || see != nil && !see(items) {
				return false, err
			}
		}
		return g.moveOn(p, a, page, items, repeated)
	}
}

func (g *reading) moveOn(p *pager, a transport.Answer, page int, items []any, repeated bool) (more bool, err error) {
	position, err := p.advance(a, items)
	switch {
	case err != nil:
		return false, err
	case position == "" && !repeated:
		return false, g.checkEnd(p)
	case repeated || p.visited[position] || page == mostPages:
		return false, a.Doubt(fmt.Sprintf("with page %d, which leads back to an earlier one, so the list has no end; check the mapping's paging", page))
	}
	p.visited[position] = true
	return true, nil
}

// afterFailure keeps the status of a later page from passing for that of the list.
func (g *reading) afterFailure(ctx context.Context, p *pager, page int, err error) error {
	refusal, _ := errors.AsType[*transport.APIError](err)
	switch {
	case page == 1 && g.forNamesakes && transport.HasStatus(err, http.StatusNotFound) && transport.FromAPI(refusal) && transport.SaysNone(refusal.Message):
		return nil
	case page == 1 || ctx.Err() != nil:
		return err
	case p.isPastEnd(err):
		return g.checkEnd(p)
	}
	return &transport.DoubtError{Text: fmt.Sprintf("page %d of the list cannot be read: %v", page, err)}
}

func (g *reading) take(p *pager, a transport.Answer, items []any) error {
	if g.first.Status == 0 {
		g.first = a
	}
	g.last = a
	if places, _ := jsonv.Member(a.Body, "unreachable").([]any); len(places) > 0 && !slices.Contains(g.operation.Listing.Items, "unreachable") && g.operation.Match == nil {
		return a.Doubt("with a part of the list, since it cannot reach " + strings.Join(jsonv.StringsIn(places), ", ") + ". Try again later")
	}
	// After a deletion, a second page may be empty although the first was not the last.
	g.mayHaveShifted = g.mayHaveShifted || p.byPosition() && len(g.items) > 0 && (len(items) > 0 || p.total > 0 || len(g.items) >= p.size)
	g.items = append(g.items, items...)
	if !p.takeTotal(a, g.whole) || p.byPosition() && g.hasSeen(items) {
		return g.shift()
	}
	return nil
}

// hasSeen reports an item that an earlier page had too.
func (g *reading) hasSeen(items []any) (found bool) {
	var texts []string
	for _, item := range items {
		if jsonv.Member(item, "id") != nil || g.operation.Match != nil {
			texts = append(texts, jsonv.Text(item))
			found = found || g.seen[texts[len(texts)-1]]
		}
	}
	if g.seen == nil {
		g.seen = map[string]bool{}
	}
	for _, text := range texts {
		g.seen[text] = true
	}
	return found
}

func (g *reading) shift() error {
	g.shifted = true
	return &transport.DoubtError{Text: fmt.Sprintf("the list of %s keeps changing between its pages, so some items may be missing. Try again when it is quieter. "+
		"If its total or its order is never steady, the provider's mapping needs other `paging`: a larger size, or `total: none`", RouteOf(g.operation))}
}

// compare finds a shift that left the total as it was: an item that one reading has, and the next lacks.
func (g *reading) compare(earlier *reading) error {
	counts := map[string]int{}
	for _, item := range g.items {
		counts[KeyOf(g.operation, item)]++
	}
	for _, item := range earlier.items {
		key := KeyOf(g.operation, item)
		if counts[key]--; counts[key] < 0 {
			return g.shift()
		}
	}
	return nil
}

// KeyOf tells an item of a list from the others, as far as something does.
func KeyOf(operation *decl.Operation, item any) (key string) {
	for _, m := range operation.Match {
		key += jsonv.Text(jsonv.Find(item, m.At))
	}
	if key != "" || !jsonv.IsContainer(item) {
		return cmp.Or(key, jsonv.Text(item))
	}
	for _, name := range []string{"id", "uuid", "uid", "name", "key"} {
		key += jsonv.Text(jsonv.Member(item, name))
	}
	return key
}

// checkEnd spares one page that was asked for as such.
func (g *reading) checkEnd(p *pager) error {
	onePage := p.listing.FirstOnly || g.operation.Listing.Style == decl.OnePage && !g.whole && p.asksForPart()
	switch {
	case onePage:
	case p.short():
		return &transport.DoubtError{Text: fmt.Sprintf("%s gives a total of %d, and its list ends after %d. Try again later. If that total counts "+
			"something else, the provider's mapping can say `total: none` under `paging`", RouteOf(g.operation), p.total, p.count)}
	case p.total == 0 && (!p.byPosition() || g.whole && len(p.visited) == 0) && saysThereIsMore(g.last, g.operation.Listing.Items):
		return g.last.Doubt("with a part of the list; the provider's mapping needs `paging` for the rest, or `paging: {style: none}` if that part will do")
	}
	return nil
}

// OmittingEmpty is a request for a list that takes an answer with nothing in it, given twice, for an empty one.
func OmittingEmpty(r Request) Request {
	operation, listing := *r.Operation, *r.Operation.Listing
	listing.OmitsEmpty, operation.Listing = true, &listing
	r.Operation = &operation
	return r
}
