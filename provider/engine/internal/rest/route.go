package rest

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// At is the caller for one call, whose credentials go only to that call's host. If there is no such host, its client is unusable.
func (c *Caller) At(operation *decl.Operation, values tree.Value) *Caller {
	if c.Route == nil {
		return c
	}
	client, err := c.Route(operation, values)
	if err != nil {
		client = &transport.Client{Unusable: err}
	}
	return &Caller{HTTP: client}
}

// readBeside is a GET of a link, for which the host and the login of another operation hold.
func readBeside(operation *decl.Operation) *decl.Operation {
	params := slices.DeleteFunc(slices.Clone(operation.Params), func(p decl.Param) bool { return p.In != decl.InServer })
	return &decl.Operation{Method: http.MethodGet, Endpoint: operation.Endpoint, Security: operation.Security, Params: params}
}
