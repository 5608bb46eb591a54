package resources

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/model/secrets"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file finds what a write that repeats a read could drop.

// settleWholeWrites gives each such write the secrets of other objects that its read lacks.
func (r *resourceScope) settleWholeWrites() {
	given := r.mapped.KeepsSecrets
	r.KeepsSecrets = given.Value
	isWhole := r.mapped.Custom.Value
	for _, c := range slices.Concat(r.creates, r.updates, r.deletes) {
		switch {
		case c.Listing != nil:
			isWhole, c.Unseen = true, r.unseenAround(c)
		case slices.Contains(r.updates, c) && c.view != nil:
			isWhole, c.Unseen = true, r.unseenInCarried(c)
		}
	}
	r.RefuseUnless(isWhole, keys.WhenTrue(given), "%s has no write that repeats a read; remove keeps_secrets", r.Owner)
}

// unseenAround is for the array of a write, and for the object around it unless the write is a PATCH.
func (r *resourceScope) unseenAround(c *stepCall) (unseen []decl.Path) {
	body, answer := shape.BodySchema(c.API.Body), shape.BodySchema(r.Read.API.Response)
	written, read := c.Listing.Items, r.Read.Listing.Items
	up := min(len(read), len(written))
	if c.Method == http.MethodPatch {
		up = 0
	}
	at := written[:len(written)-up]
	for _, inner := range unseenPaths(shape.At(body, at), shape.At(answer, read[:len(read)-up]), false, 0) {
		if _, spelt := c.mapped.Body.Get(mapping.JoinPath(slices.Concat(at, inner))); !spelt {
			unseen = append(unseen, slices.Concat(at, inner))
		}
	}
	return unseen
}

// unseenInCarried is for the properties that an update repeats without having an attribute for them, which others manage.
func (r *resourceScope) unseenInCarried(c *stepCall) []decl.Path {
	if r.Read == nil || c.Part != nil {
		return nil
	}
	request, read := shape.At(shape.BodySchema(c.API.Body), c.RequestEnvelope), shape.At(shape.BodySchema(r.Read.API.Response), r.Read.ResponseEnvelope)
	return slices.DeleteFunc(unseenPaths(request, read, true, 0), func(path decl.Path) bool { return !isInCarried(r.Root, path) })
}

func isInCarried(object *model.Attribute, path decl.Path) bool {
	if path[0] == "*" && len(path) > 1 {
		return isInCarried(object, path[1:])
	}
	return len(path) > 1 && (slices.Contains(object.Carried, path[0]) || slices.ContainsFunc(object.Attributes, func(a *model.Attribute) bool {
		return a.Wire == path[0] && isInCarried(a.Innermost(), path[1:])
	}))
}

// unseenPaths lists the secrets that a request takes and a read does not have. With passwords, that is each one of that format: servers leave those out, whatever their spec says.
func unseenPaths(request, read *api.Schema, passwords bool, depth int) (paths []decl.Path) {
	const deepestPath = 5 // schemas may be recursive
	switch {
	case request == nil || read == nil || depth > deepestPath:
		return nil
	case request.Items != nil:
		return unseenPaths(request.Items, read.Items, passwords, depth+1)
	case !shape.Structured(request):
		return attributes.Below("*", unseenPaths(request.Values, read.Values, passwords, depth+1))
	}
	for _, p := range shape.Properties(request) {
		shown := shape.Property(read, p.Name)
		switch {
		case secrets.IsUnseenSecret(p, shown == nil && shape.Structured(read) || passwords && p.Schema.Format == "password"):
			paths = append(paths, decl.Path{p.Name})
		case shown != nil:
			paths = append(paths, attributes.Below(p.Name, unseenPaths(p.Schema, shown.Schema, passwords, depth+1))...)
		}
	}
	return paths
}
