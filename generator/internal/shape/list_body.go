package shape

import (
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Pages works out how the list op pages. The parameters are in the query, or else properties of the request's body.
func Pages(op *api.Operation) Paging {
	outside := PagesOutsideBody(op)
	if outside.Style == LinkHeader || queryParam(op, slices.Concat(tokenParams, pageParams, offsetParams)) != nil {
		return outside
	}
	flat := withBodyAsQuery(op)
	inside := PagesOutsideBody(flat)
	if inside.Param == "" {
		return outside
	}
	// One who sets an optional size in the body asks for that many, so the engine has to know its place.
	if size := queryParam(flat, sizeParams); size != nil && queryParam(op, sizeParams) == nil {
		inside.SizeParam = size.Name
	}
	return inside
}

// UsualPageSize is the size that the spec gives a page when none is asked for, or 0.
func UsualPageSize(op *api.Operation) int {
	size := queryParam(withBodyAsQuery(op), sizeParams)
	if size == nil || size.Schema == nil {
		return 0
	}
	usual, _ := strconv.Atoi(string(size.Schema.Default)) // anything else says nothing
	return max(usual, 0)
}

func withBodyAsQuery(op *api.Operation) *api.Operation {
	flat := *op
	flat.Params = slices.Clone(op.Params)
	for _, p := range Properties(BodySchema(op.Body)) {
		if Scalar(p.Schema) {
			flat.Params = append(flat.Params, api.Param{Name: p.Name, In: "query", Required: p.Required, Schema: p.Schema})
		}
	}
	return &flat
}
