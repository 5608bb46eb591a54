// Package client writes the Go client of an API with oapi-codegen.
package client

import (
	"errors"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Result is a generated client.
type Result struct {
	// Source is one formatted Go file.
	Source []byte
	// Methods names the method of Client that makes each request. Its arguments
	// are a context, one string for each placeholder of the path, a content type
	// and a reader if the operation has a Body, and request editors.
	Methods map[*api.Operation]string
}

// Generate writes a client for the operations, as package pkg. It is safe for
// concurrent use.
func Generate(pkg string, ops []*api.Operation) (*Result, error) {
	return nil, errors.ErrUnsupported
}
