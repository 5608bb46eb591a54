package infer

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var coreSchemas = map[string]string{"user": "urn:ietf:params:scim:schemas:core:2.0:User", "group": "urn:ietf:params:scim:schemas:core:2.0:Group"}

// settleSCIM spares users what RFC 7643 puts into every object: the list of its schemas, the server's own values, and URNs as names.
func (in *inferrer) settleSCIM(r *resource) {
	schemas := r.attribute("schemas")
	if !speaksSCIM(r.create, schemas) {
		return
	}
	var urns []string
	if core := coreSchemas[shape.Noun(r.place)]; core != "" && schemas.APIDefault == "" {
		urns = []string{core}
	}
	for _, a := range r.built.Attributes {
		parts := strings.Split(a.Wire, ":")
		switch i := slices.Index(parts, "extension"); {
		case parts[0] == "urn" && i > 0 && i+1 < len(parts):
			in.attempt(r, func(r *resource) { r.override(a.PropertyPath(), text("name", shape.Snake(parts[i+1]))) })
			if urns != nil {
				urns = append(urns, a.Wire)
			}
		case (a.Wire == "id" || a.Wire == "meta") && a.Input():
			in.attempt(r, func(r *resource) { r.override(a.PropertyPath(), text("mode", "computed")) })
		}
	}
	if urns != nil {
		// Servers list only the extensions that an object has values for.
		in.attempt(r, func(r *resource) {
			r.override(schemas.PropertyPath(), list("default", urns), literal("normalized", true))
		})
	}
}

func speaksSCIM(create *api.Operation, schemas *model.Attribute) bool {
	if schemas == nil || schemas.Type != decl.List || !schemas.Input() || create.Body == nil {
		return false
	}
	said := create.Path + create.Body.MediaType + strings.Join(shape.Names(create.Body.Schema, shape.Anything), " ")
	return strings.Contains(strings.ToLower(said), "scim") || strings.HasSuffix(create.Path, "/Users") || strings.HasSuffix(create.Path, "/Groups")
}
