// Package load reads an OpenAPI description, as it really is, into an api.Spec.
package load

import (
	"errors"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Options are the mapping's say in how a spec is read.
type Options struct {
	// Patches are the paths of OpenAPI Overlay documents, applied in order.
	Patches []string
	// AllowRefs lists the folders and URL prefixes, beyond the spec's own
	// folder, that $ref may reach.
	AllowRefs []string
}

// Spec reads the description at path. Its error is a diag.Errors.
func Spec(path string, opts Options) (*api.Spec, error) {
	return nil, errors.ErrUnsupported
}
