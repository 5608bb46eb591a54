package load

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// settlePatch knows a list of changes by its schema, since generators list the media type of a JSON Patch for any body, or not at all.
func settlePatch(sent sentBody) {
	body := sent.op.Body
	if sent.op.Method != http.MethodPatch || !strings.Contains(body.MediaType, "json") {
		return
	}
	offered := slices.IndexFunc(sent.offered, func(mediaType string) bool { return strings.Contains(mediaType, "json-patch") })
	wrapped := shape.Find(body.Schema, listsSteps, "Operations") != nil
	switch {
	case wrapped && (shape.Property(body.Schema, "schemas") != nil || strings.Contains(body.MediaType, "scim")):
		body.Steps = api.PatchOp
	// An object around the steps is how some generators describe the class that reads the array.
	case offered >= 0 && (listsSteps(body.Schema) || wrapped || shape.FreeForm(body.Schema.Items)):
		body.Steps, body.MediaType = api.JSONPatch, sent.offered[offered]
	case listsSteps(body.Schema):
		body.Steps = api.JSONPatch
	}
}

func listsSteps(s *api.Schema) bool {
	return shape.Find(s.Items, shape.Anything, "op") != nil && shape.Find(s.Items, shape.Anything, "path", "value") != nil
}
