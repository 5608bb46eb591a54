package rest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/links"
)

// itemsIn takes the items out of one page. An answer without them is an empty list only if it is otherwise the one that was asked for.
func (g *reading) itemsIn(a transport.Answer) ([]any, error) {
	listing := g.operation.Listing
	found := jsonv.Find(a.Body, listing.Items)
	items, isList := found.([]any)
	switch {
	case found == nil && a.Status != http.StatusAccepted:
		return nil, g.withoutArray(a)
	case (g.whole || len(items) == 0) && reportsFailure(a.Body, listing):
		return nil, a.Doubt("with an error")
	case !isList || len(items) == 0 && a.Status == http.StatusAccepted:
		return nil, a.Doubt(fmt.Sprintf("without a list at %q", listing.Items.String()))
	}
	return items, nil
}

// withoutArray is nil for an answer that stands for an empty list. One with little else in it has to come twice.
func (g *reading) withoutArray(a transport.Answer) error {
	listing := g.operation.Listing
	isSolid := transport.HasSubstance(holderOf(a.Body, listing.Items))
	saysMissing := listing.OmitsEmpty && !isSolid && transport.SaysMissing(a.Body)
	leavesOut := saysMissing || g.leavesOutArray(a.Body)
	switch {
	case saysMissing:
	case reportsFailure(a.Body, listing), !isSolid && transport.SoundsFailed(a.Body) && !transport.SaysMissing(a.Body):
		return a.Doubt("with an error")
	case leavesOut && (isSolid || !g.whole || g.operation.Match == nil):
		return nil
	case !leavesOut && !isBlank(a.Body, listing.Items):
		return a.Doubt(fmt.Sprintf("without a list at %q", listing.Items.String()))
	}
	return g.afterBlank(a, leavesOut)
}

func (g *reading) afterBlank(a transport.Answer, leavesOut bool) error {
	isNull := g.forNamesakes && a.Body == nil && !a.Empty && len(g.operation.Listing.Items) == 0 // how Go spells an empty list
	if g.isBlank = true; g.takesBlank && (leavesOut || isNull || g.operation.Listing.OmitsEmpty || !g.whole) {
		return nil
	}
	return a.Doubt("with nothing, which does not prove that the list is empty. Try again later. If the API does answer so " +
		"for an empty list, the provider's mapping can say `absence: {empty: true}`")
}

// holderOf is the object that has the array, or would have it.
func holderOf(body any, items decl.Path) jsonv.Document {
	if len(items) == 0 {
		return nil
	}
	holder, _ := jsonv.Find(body, items[:len(items)-1]).(jsonv.Document)
	return holder
}

// reportsFailure allows for a parent that has failed, and for a list of errors.
func reportsFailure(body any, listing *decl.Listing) bool {
	members, _ := body.(jsonv.Document)
	if transport.DeniesSuccess(members) {
		return true
	}
	members, hasItems := maps.Clone(members), !jsonv.IsEmpty(jsonv.Find(body, listing.Items))
	if len(listing.Items) > 0 {
		delete(members, listing.Items[0])
	}
	return transport.ReportsFailure(members) && !slices.ContainsFunc(listing.Beside, func(name string) bool {
		text, _ := jsonv.Member(members, name).(string)
		return text != "" && !transport.AboutError(name) && (hasItems || !transport.MayBeInError(name))
	})
}

// leavesOutArray reports an answer that has null for the array, or other properties of the object around it.
func (g *reading) leavesOutArray(body any) (found bool) {
	listing, holder := g.operation.Listing, holderOf(body, g.operation.Listing.Items)
	// HAL leaves out _embedded when nothing is.
	if holder == nil && len(listing.Items) > 1 && listing.Items[0] == "_embedded" {
		return jsonv.FindExact(body, decl.Path{"_links"}) != nil
	}
	for name, member := range holder {
		isSame := func(other string) bool { return jsonv.SameLetters(name, other) }
		// A parent may have other arrays. In a list, the items are plainly somewhere else.
		if other, _ := member.([]any); len(other) > 0 && g.operation.Match == nil && !slices.Contains(aboutList, name) {
			return false
		}
		isDeclared := slices.ContainsFunc(listing.Beside, isSame)
		found = found || isSame(listing.Items[len(listing.Items)-1]) || !transport.AboutAnswer(name) && (isDeclared || listing.Beside == nil)
	}
	return found
}

// aboutList are the arrays in which SCIM, the AIPs and hypermedia formats speak of a page.
var aboutList = strings.Fields("schemas unreachable links")

// isBlank reports an answer that says nothing, or only that all went well.
func isBlank(body any, items decl.Path) bool {
	members, isObject := body.(jsonv.Document)
	for name, member := range members {
		isEnvelope := len(items) > 1 && jsonv.SameLetters(name, items[0]) && isBlank(member, items[1:])
		if !isEnvelope && (!transport.AboutAnswer(name) || jsonv.IsContainer(member) && !jsonv.IsEmpty(member)) {
			return false
		}
	}
	return isObject || body == nil
}

// saysThereIsMore reports an answer that calls itself one of several pages.
func saysThereIsMore(a transport.Answer, items decl.Path) bool {
	if more, isFlag := pagingMember(a.Body, items, moreKeys).(bool); isFlag {
		return more
	}
	return a.Status == http.StatusPartialContent || !jsonv.IsEmpty(pagingMember(a.Body, items, slices.Concat(moreKeys, nextKeys))) || links.NextInBody(a.Body, items) != ""
}

var (
	moreKeys = strings.Fields("hasMore hasNext hasNextPage isTruncated")
	nextKeys = strings.Fields("nextPageToken nextCursor nextToken nextLink nextPage")
)

// pagingMember looks for a property beside the items, and in the objects there that are about paging.
func pagingMember(body any, items decl.Path, keys []string) (found any) {
	for _, outer := range []any{holderOf(body, items), body} {
		for _, place := range []decl.Path{nil, {"meta"}, {"pagination"}, {"paging"}, {"pageInfo"}, {"meta", "pagination"}} {
			for _, key := range keys {
				if member := jsonv.Member(jsonv.Find(outer, place), key); member != nil && jsonv.IsEmpty(found) {
					found = member
				}
			}
		}
	}
	return found
}
