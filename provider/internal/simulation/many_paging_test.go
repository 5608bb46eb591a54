package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
)

const pageSize = 3

type pagingStyle string

const (
	byOffset pagingStyle = "offset"
	byNumber pagingStyle = "page"
	byToken  pagingStyle = "token" // the position of the last item, which no shift upsets
)

// paging is how an API gives a list. Its style is also the name of the parameter.
type paging struct {
	style             pagingStyle
	total, omitsEmpty bool
}

func drawPaging(t *rapid.T) paging {
	return paging{style: pick(t, byOffset, byNumber, byToken), total: !oneIn(t, 3), omitsEmpty: oneIn(t, 4)}
}

func (p paging) String() string {
	return fmt.Sprintf("paged by %s; total: %t; omits an empty list: %t", p.style, p.total, p.omitsEmpty)
}

func (p paging) declare() *engine.Listing {
	l := &engine.Listing{Items: engine.Path{"items"}, Style: engine.Offset, Param: string(p.style), OmitsEmpty: p.omitsEmpty}
	switch p.style {
	case byNumber:
		l.Style, l.First = engine.PageNumber, 1
	case byToken:
		l.Style, l.Next = engine.PageToken, engine.Path{"next"}
	}
	if p.total {
		l.Total = engine.Path{"total"}
	}
	return l
}

func (p paging) callOf(r request) call {
	if at := r.query.Get(string(p.style)); at == "" || at == map[pagingStyle]string{byOffset: "0", byNumber: "1"}[p.style] {
		return listCall
	}
	return laterPageCall
}

// canBeTold is false for a fault that looks just like the API's own way to end a list.
func (p paging) canBeTold(f fault) bool {
	switch f.mishap {
	case endsShort:
		return p.total
	case json404:
		return p.total || p.style != byNumber
	}
	return !p.omitsEmpty || !slices.Contains(blankMishaps, f.mishap)
}

func (p paging) start(r request, list items) int {
	at, err := strconv.Atoi(r.query.Get(string(p.style)))
	switch {
	case err != nil:
		return 0
	case p.style == byNumber:
		at = (at - 1) * pageSize
	case p.style == byToken:
		at = len(list.where(func(it *item) bool { return it.position <= at }))
	}
	return min(max(at, 0), len(list))
}

// pagedList is one list of an API.
type pagedList struct {
	paging
	kind resourceKind
	// writtenWhole says that a write sends the list back, so that any change between its pages matters.
	writtenWhole bool
	render       func(*item) object
	// newFiller makes an item of somebody else's.
	newFiller func() *item
}

// listing is how far one instance has come in a list.
type listing struct {
	// members is the whole list as it was at the latest page, and given what the pages have had.
	members, given []string
}

func (s *manyServer) page(a *attempt, l pagedList) answer {
	s.shift(a.fault.mishap, l)
	list := s.shown().visible(l.kind)
	start := l.start(a.request, list)
	end := min(start+pageSize, len(list))
	s.followListing(a, l, list, start, end)
	body := object{}
	if a.fault.mishap == endsShort {
		end = start
	} else if l.style == byToken && end < len(list) {
		body["next"] = strconv.Itoa(list[end-1].position)
	}
	views := []any{}
	for _, it := range list[start:end] {
		views = append(views, l.render(it))
	}
	if len(views) > 0 || !l.omitsEmpty {
		body["items"] = views
	}
	if l.total && (len(list) > 0 || !l.omitsEmpty) {
		body["total"] = len(list)
	}
	return jsonAnswer(http.StatusOK, body)
}

// shift changes the start of a list.
func (s *manyServer) shift(m mishap, l pagedList) {
	fillers := s.items.visible(l.kind).where((*item).isFiller)
	if m == loses && len(fillers) > 0 {
		s.setOutside(fillers[0], deleting)
	}
	if m == gains {
		it := l.newFiller()
		it.position = -it.position
		s.tell("somebody makes %s, at the start of the list", it)
	}
}

// followListing notices a shift that matters, and that shows neither in the total nor in an item that comes twice.
func (s *manyServer) followListing(a *attempt, l pagedList, list items, start, end int) {
	ids, earlier := list.ids(), s.listings[a.who]
	if earlier == nil || l.callOf(a.request) == listCall {
		earlier = &listing{members: ids}
	}
	wasGiven := func(id string) bool { return slices.Contains(earlier.given, id) }
	shows := l.total && len(ids) != len(earlier.members) || slices.ContainsFunc(ids[start:end], wasGiven)
	skips := slices.ContainsFunc(ids[:start], func(id string) bool { return slices.Contains(earlier.members, id) && !wasGiven(id) })
	if shows {
		count("a shift that the pages show")
		earlier.given = slices.Clone(ids[:start])
	} else if skips || l.writtenWhole && !slices.Equal(ids, earlier.members) {
		count("a shift that no page shows, which ends the case")
		s.misled = true
	}
	s.listings[a.who] = &listing{members: ids, given: append(earlier.given, ids[start:end]...)}
}
