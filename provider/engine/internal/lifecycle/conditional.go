package lifecycle

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// This file is about writes that the API carries out only if the object is as it was last read.

// mostRereads limits how often a conditional call is sent again after a 412.
const mostRereads = 5

func (o *Instance) isConditional(operation *decl.Operation) bool {
	return operation != nil && (o.tagDemanded || slices.ContainsFunc(operation.Params, func(p decl.Param) bool { return p.ETag || strings.EqualFold(p.Name, "If-Match") }))
}

// needsFreshTag reports a refusal after which a write is made again, from a new read. The first 428 makes all writes conditional.
func (o *Instance) needsFreshTag(operation *decl.Operation, err error) bool {
	if transport.HasStatus(err, http.StatusPreconditionRequired) && !o.tagDemanded {
		o.tagDemanded = true
		return true
	}
	return o.isConditional(operation) && transport.HasStatus(err, http.StatusPreconditionFailed)
}
