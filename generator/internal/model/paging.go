package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// inBody is the body path that a paging parameter stands for, or nil if it belongs in the query.
func (op *Operation) inBody(name string) decl.Path {
	inQuery := op.API.HasQuery(name)
	path := mapping.SplitPath(name)
	if _, sendable := ContentType(op.API); inQuery || !sendable || len(path) == 0 || !shape.Scalar(shape.At(shape.BodySchema(op.API.Body), path)) {
		return nil
	}
	return path
}

// placePaging moves a list's position and size into the body, if that is where the spec has them.
func (op *Operation) placePaging(listing *decl.Listing) *decl.Listing {
	listing.UsualSize = guess.UsualPageSize(op.API)
	listing.SizeAt = op.inBody(listing.SizeParam)
	if slices.Contains([]decl.PagingStyle{decl.PageToken, decl.PageNumber, decl.Offset}, listing.Style) {
		listing.ParamAt = op.inBody(listing.Param)
	}
	if listing.ParamAt != nil {
		listing.Quoted = listing.Style != decl.PageToken && shape.At(op.API.Body.Schema, listing.ParamAt).Kind == api.String
	}
	if listing.ParamAt != nil || listing.SizeAt != nil {
		op.sendBody()
	}
	return listing
}

// pagesAt reports whether paging fills a place of the body.
func (op *Operation) pagesAt(place decl.Path) bool {
	return op.Listing != nil && (slices.Equal(op.Listing.ParamAt, place) || slices.Equal(op.Listing.SizeAt, place))
}

// alwaysJoinsPages is false for a list whose users can ask for one page, and so need what the answer says of it.
func (op *Operation) alwaysJoinsPages(mapped *mapping.Operation) bool {
	if op.Listing == nil || op.Listing.Style == decl.OnePage {
		return false
	}
	return mapped.Paging != nil || guess.Pagings(op.API)[0].Style != guess.NoPaging
}

// wholeAnswer gives a data source that sends a body an attribute for an answer that has no properties.
func (t *tree) wholeAnswer(v views) {
	held := slices.ContainsFunc(t.root.Attributes, func(a *Attribute) bool { return a.Whole && a.views.read != nil })
	if t.wholeLabel == "" || v.written() == nil || v.read == nil || v.read.Kind == api.Any || shape.Structured(v.read) || held {
		return
	}
	if whole := t.attribute(t.root, member{name: t.wholeLabel, views: views{read: v.read}}); whole != nil {
		whole.Wire, whole.Whole, whole.yields = "", true, true
		t.root.Attributes = append(t.root.Attributes, whole)
	}
}

// noTotal, as a list's total, says that the one in the spec does not count the items.
const noTotal = "none"

// paging is what the mapping gives, or else what the spec shows.
func (b *builder) paging(op *Operation, given *mapping.Paging) *decl.Listing {
	listing, paging := &decl.Listing{}, guess.Pages(op.API)
	if given != nil {
		b.checkPaging(op, given)
		paging = guess.Paging{Style: given.Style.Value, Param: given.Param.Value, Next: bodyPath(given.Next), SizeParam: given.SizeParam.Value, Size: given.Size.Or(100)}
		if paging.Style == guess.PageNumber {
			paging.First = given.First.Or(1)
		}
		listing.MaxSize, listing.FirstOnly = given.MaxSize.Value, paging.Style == guess.NoPaging
		switch {
		case given.Total.Value == noTotal:
			paging.Total = decl.Path{}
		case given.Total.Given():
			paging.Total = bodyPath(given.Total)
		case !listing.FirstOnly:
			paging.Total = guess.Total(op.API)
			listing.TotalOnlyChecks = paging.Total != nil
		}
	}
	if paging.SizeParam != "" {
		listing.SizeParam, listing.Size = paging.SizeParam, paging.Size
	}
	listing.Style, listing.Param, listing.Next, listing.First, listing.Total = pagingStyles[paging.Style], paging.Param, paging.Next, paging.First, paging.Total
	return listing
}
