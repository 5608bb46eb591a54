package rest

import (
	"net/url"
	"slices"
	"strings"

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

// Location is the URL of what a request is about. Of the query and the body it has only the values that are a part of the identity.
func (c *Caller) Location(r *Request) string {
	location, further := r.Operation.Path, []string{}
	identifies := func(path string) bool { return path != "" && r.Root.Find(path).InIdentity }
	for _, param := range r.Operation.Params {
		text := url.PathEscape(strings.Join(r.paramValues(param), ","))
		if param.In == decl.InPath {
			location = strings.ReplaceAll(location, "{"+param.Name+"}", text)
		} else if param.In != decl.InServer && identifies(param.Attribute) {
			further = append(further, text)
		}
	}
	for _, part := range r.Operation.Body {
		if identifies(part.Attribute) {
			further = append(further, url.PathEscape(r.Values.At(part.Attribute).Sent()))
		}
	}
	if server := c.At(r.Operation, r.Values).HTTP.Server; server != nil {
		location = strings.TrimSuffix(server.String(), "/") + location
	}
	return strings.Join(append([]string{strings.TrimSuffix(location, "/")}, further...), "?")
}
