package mock

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// pageSize is small, so that a few objects already need paging.
const pageSize = 2

// linkParam carries the position in a next link.
const linkParam = "_from"

func itemsPath(op *model.Operation) []string {
	if path, isList := guess.Items(op.API); isList || op.Listing == nil {
		return path
	}
	return op.Listing.Items
}

func page(c *call, op *model.Operation, place []string, items []any) reply {
	listing := op.Listing
	start := pageStart(c, listing, items)
	end := min(start+pageSize, len(items))
	if listing.Style == decl.OnePage {
		end = len(items)
	}
	body := jsonv.Put(nil, place, append([]any{}, items[start:end]...))
	if len(listing.Total) > 0 {
		body = jsonv.Put(body, listing.Total, json.Number(strconv.Itoa(len(items))))
	}
	if more := guess.More(op.API); more != nil {
		body = jsonv.Put(body, more, end < len(items))
	}
	answer := success(op.API, body)
	query := c.URL.Query()
	query.Set(linkParam, strconv.Itoa(end))
	link := (&url.URL{Scheme: "http", Host: c.Host, Path: c.URL.Path, RawPath: c.URL.RawPath, RawQuery: query.Encode()}).String()
	switch {
	case end == len(items) && len(listing.Next) > 0:
		jsonv.Put(body, listing.Next, nil)
	case end == len(items):
	case listing.Style == decl.PageToken && listing.Next != nil:
		jsonv.Put(body, listing.Next, fromText(shape.At(shape.BodySchema(op.API.Response), listing.Next), strconv.Itoa(end)))
	case listing.Style == decl.NextURL:
		jsonv.Put(body, listing.Next, link)
	case listing.Style == decl.LinkHeader:
		answer.header.Set("Link", "<"+link+`>; rel="next"`)
	}
	return answer
}

func pageStart(c *call, listing *decl.Listing, items []any) int {
	position := c.FormValue(listing.Param)
	if listing.ParamAt != nil {
		position = jsonv.PlainText(jsonv.At(c.body, listing.ParamAt))
	}
	start, _ := strconv.Atoi(position + c.FormValue(linkParam))
	switch {
	case listing.Style == decl.PageNumber:
		start = (start - listing.First) * pageSize
	case listing.Style == decl.Offset:
		start -= listing.First
	case listing.Style == decl.PageToken && listing.Next == nil:
		start = 1 + slices.IndexFunc(items, func(item any) bool {
			return position != "" && jsonv.PlainText(jsonv.At(item, []string{"id"})) == position
		})
	}
	return min(max(start, 0), len(items))
}
