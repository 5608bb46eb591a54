package rest

import (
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

// Beside gives an operation without parameters the host and the login of another.
func Beside(other, operation *decl.Operation) *decl.Operation {
	operation.Endpoint, operation.Security, operation.Anonymous = other.Endpoint, other.Security, other.Anonymous
	operation.Params = slices.DeleteFunc(slices.Clone(other.Params), func(p decl.Param) bool { return p.In != decl.InServer })
	return operation
}
