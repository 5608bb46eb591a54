package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// furtherUpdate is only proposed, since a copy of an object takes the same body as a change to it.
type furtherUpdate struct {
	call       *api.Operation
	properties []string
}

// furtherUpdates finds the writes just below an object that take an argument which its update does not.
func (in *inferrer) furtherUpdates(r *resource) (found []furtherUpdate) {
	item, _ := itemOf(r.read)
	for _, op := range in.writesBelow[item] {
		if in.used[op] || !takesValues(op) {
			continue
		}
		var properties []string
		for _, a := range r.built.Attributes {
			sent := shape.At(shape.BodySchema(op.Body), []string{a.Wire})
			if a.Input() && a.Replace && sent != nil && !sent.ReadOnly {
				properties = append(properties, a.Wire)
			}
		}
		if properties != nil {
			found = append(found, furtherUpdate{op, properties})
		}
	}
	return found
}

// subjectOf is the template that a write such as POST /drives/{}/resize or /drives/{}:resize acts on.
func subjectOf(op *api.Operation) (template string, found bool) {
	template = shape.Template(op.Path)
	end := strings.LastIndexAny(template, "/:")
	isWrite := slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch}, op.Method)
	return template[:max(end, 0)], isWrite && !op.Deprecated && !strings.Contains(template[end+1:], "{}")
}
