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
)

// itemsIn takes the items out of one page. An answer without them is an empty list only if it is otherwise the one that was asked for.
func (g *reading) itemsIn(a transport.Answer) ([]any, error) {
	listing := g.operation.Listing
	found := jsonv.Find(a.Body, listing.Items)
	items, isList := found.([]any)
	switch {
	case (g.whole || len(items) == 0) && reportsFailure(a.Body, listing):
		return nil, a.Doubt("with an error")
	case len(items) == 0 && a.Status == http.StatusAccepted, found != nil && !isList:
	case isList || g.leavesOutArray(a.Body):
		return items, nil
	case !isBlank(a.Body, listing.Items):
	default:
		if g.isBlank = true; g.takesBlank && (listing.OmitsEmpty || !g.whole) {
			return nil, nil
		}
		return nil, a.Doubt("with nothing, which does not prove that the list is empty. Try again later. If the API does answer so " +
			"for an empty list, the provider's mapping can say `absence: {empty: true}`")
	}
	return nil, a.Doubt(fmt.Sprintf("without a list at %q", listing.Items.String()))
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
	members = maps.Clone(members)
	if len(listing.Items) > 0 {
		delete(members, listing.Items[0])
	}
	return transport.ReportsFailure(members) && !slices.ContainsFunc(listing.Beside, func(name string) bool {
		text, _ := jsonv.Member(members, name).(string)
		return text != "" && !transport.AboutError(name)
	})
}

// leavesOutArray reports an answer that has null for the array, or other properties of the object around it.
func (g *reading) leavesOutArray(body any) (found bool) {
	listing := g.operation.Listing
	for name, member := range holderOf(body, listing.Items) {
		isSame := func(other string) bool { return jsonv.SameLetters(name, other) }
		// A parent may have other arrays. In a list, the items are plainly somewhere else.
		if other, _ := member.([]any); len(other) > 0 && g.operation.Match == nil {
			return false
		}
		isDeclared := slices.ContainsFunc(listing.Beside, isSame)
		found = found || isSame(listing.Items[len(listing.Items)-1]) || !transport.AboutAnswer(name) && (isDeclared || listing.Beside == nil)
	}
	return found
}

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
	holder := holderOf(a.Body, items)
	return a.Status == http.StatusPartialContent ||
		slices.ContainsFunc(strings.Fields("hasMore hasNext hasNextPage isTruncated nextPageToken nextCursor nextToken nextLink nextPage"), func(key string) bool {
			return !jsonv.IsEmpty(jsonv.Member(holder, key))
		})
}
