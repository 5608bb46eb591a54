package calls

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// inBody is the body path that a paging parameter stands for, or nil if it belongs in the query.
func inBody(op *model.Operation, name string) decl.Path {
	inQuery := op.API.HasQuery(name)
	path := mapping.SplitPath(name)
	if _, sendable := model.ContentType(op.API); inQuery || !sendable || len(path) == 0 || !shape.Scalar(shape.At(shape.BodySchema(op.API.Body), path)) {
		return nil
	}
	return path
}

// placePaging moves a list's position and size into the body, if that is where the spec has them.
func placePaging(op *model.Operation, listing *decl.Listing) *decl.Listing {
	listing.UsualSize = guess.UsualPageSize(op.API)
	listing.SizeAt = inBody(op, listing.SizeParam)
	if slices.Contains([]decl.PagingStyle{decl.PageToken, decl.PageNumber, decl.Offset}, listing.Style) {
		listing.ParamAt = inBody(op, listing.Param)
	}
	if listing.ParamAt != nil {
		listing.Quoted = listing.Style != decl.PageToken && shape.At(op.API.Body.Schema, listing.ParamAt).Kind == api.String
	}
	if listing.ParamAt != nil || listing.SizeAt != nil {
		SendBody(op)
	}
	return listing
}

// pagesAt reports whether paging fills a place of the body.
func pagesAt(op *model.Operation, place decl.Path) bool {
	return op.Listing != nil && (slices.Equal(op.Listing.ParamAt, place) || slices.Equal(op.Listing.SizeAt, place))
}

// noTotal, as a list's total, says that the one in the spec does not count the items.
const noTotal = "none"

// paging is what the mapping gives, or else what the spec shows.
func (b *Caller) paging(op *model.Operation, given *mapping.Paging) *decl.Listing {
	listing, paging := &decl.Listing{}, guess.Pages(op.API)
	if given != nil {
		b.checkPaging(op, given)
		paging = guess.Paging{Style: given.Style.Value, Param: given.Param.Value, Next: keys.BodyPath(given.Next), SizeParam: given.SizeParam.Value, Size: given.Size.Or(100)}
		switch paging.Style {
		case guess.PageNumber:
			paging.First = given.First.Or(1)
		case guess.Offset:
			paging.First = given.First.Or(guess.FirstOffset(op.API, paging.Param))
		}
		listing.MaxSize, listing.FirstOnly = given.MaxSize.Value, paging.Style == guess.NoPaging
		switch {
		case given.Total.Value == noTotal:
			paging.Total = decl.Path{}
		case given.Total.Given():
			paging.Total = keys.BodyPath(given.Total)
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
