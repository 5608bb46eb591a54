package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file chooses the first call of an update, and fills what only its body has.

func (in *inferrer) findUpdate(r *resource, item, collection string) *api.Operation {
	patch, put := in.first("PATCH "+item), in.first("PUT "+item)
	candidates := []*api.Operation{put, patch, in.first("POST "+item+"/update", "POST "+item+":update", "PUT "+item+"/update")}
	if takesObject(patch) {
		candidates[0], candidates[1] = patch, put
	}
	if post := in.first("POST " + item); takesObject(post) && r.updatesByPost(post) {
		candidates = append(candidates, post)
	}
	if best := r.broadest(candidates); best != nil {
		return best
	}
	// An update of the collection has the id in its body.
	if whole := in.first("PUT "+collection, "PATCH "+collection); collection != "" && takesObject(whole) && resemblesObject(r, whole) {
		return whole
	}
	if steps := in.at(http.MethodPatch, item); steps.TakesJSONPatch() {
		return steps
	}
	return nil
}

func (r *resource) updatesByPost(post *api.Operation) bool {
	if post == r.create {
		return shape.EndsInParam(post.Path) && !onlyCreates(post)
	}
	return resemblesObject(r, post)
}

// broadest is the first of the writes that take most of what the create does. One that makes objects wins no comparison.
func (r *resource) broadest(candidates []*api.Operation) (best *api.Operation) {
	most := -1
	for _, op := range candidates {
		if op == nil || op.Body == nil || best != nil && op == r.create && op.Method == http.MethodPost {
			continue
		}
		count, made := 0, r.objectIn(r.create.Body)
		for _, p := range shape.Properties(r.objectIn(op.Body)) {
			if created := shape.At(made, []string{p.Name}); created != nil && !p.Schema.ReadOnly && !shape.Generic(p.Name) {
				count++
			}
		}
		if count > most {
			best, most = op, count
		}
	}
	return best
}

// object is what the read shows, without an envelope.
func (r *resource) object(like ...*api.Schema) *api.Schema {
	return guess.Object(r.read.Response, shape.Noun(r.read.Path), like...)
}

func (r *resource) objectIn(body *api.Body) *api.Schema {
	return guess.Object(body, shape.Noun(r.read.Path), r.object(shape.BodySchema(body)))
}

func resemblesObject(r *resource, op *api.Operation) bool {
	return guess.Resembles(r.objectIn(op.Body), r.object(shape.BodySchema(op.Body)), shape.BodySchema(r.create.Body))
}

func (in *inferrer) settleUpdate(r *resource) {
	if r.update == nil {
		return
	}
	in.fixNaturalKey(r)
	in.fillRespelt(r)
	in.fillEntityTag(r)
	repeatsPost := r.update == r.create && r.create.Method == http.MethodPost && shape.EndsInParam(r.create.Path)
	if repeatsPost && !says(r.create, settingVerbs) && !says(r.create, changingVerbs) {
		r.doubts = append(r.doubts, "the update repeats the POST that creates. If the API refuses that for an object that exists, remove update.")
	}
}

// upsertsByName reports a create that is the update too, though it is told no id.
func (r *resource) upsertsByName() bool { return r.update == r.create && r.updatesByName() }

// updatesByName reports an update that is told no id.
func (r *resource) updatesByName() bool {
	id := r.ownID()
	if r.update == nil || r.update != r.create && (r.update.Path != r.create.Path || slices.ContainsFunc(r.built.Update.Params, func(p model.Param) bool { return p.Attribute.Attribute == id })) {
		return false
	}
	if id == nil || id.Input() || shape.EndsInParam(r.update.Path) || r.attribute("name") == nil {
		return false
	}
	inBody := shape.At(r.objectIn(r.update.Body), id.PropertyPath())
	return r.attribute("name").Input() && (inBody == nil || inBody.ReadOnly)
}

// fixNaturalKey keeps a new name from such an update, which would make a second object.
func (in *inferrer) fixNaturalKey(r *resource) {
	if r.updatesByName() {
		in.attempt(r, func(r *resource) {
			r.override(r.attribute("name").PropertyPath(), literal("replace", true))
			r.doubts = append(r.doubts, "the update is told no id, so it is taken to find the object by its name.")
		})
	}
}

// fillRespelt fills the properties that only the update has from the attributes that they stand for.
func (in *inferrer) fillRespelt(r *resource) {
	var parts []keys
	var versions []*model.Attribute
	for _, a := range r.built.Attributes {
		if !a.Input() || !a.Unread || a.Send&decl.OnCreate != 0 || a.Wire == "" {
			continue
		}
		place := mapping.JoinPath(append(slices.Clone(r.built.Update.RequestEnvelope), a.Wire))
		if version := r.versionFor(a); version != nil {
			parts, versions = append(parts, fill(place, version.PropertyPath()...)), append(versions, version)
		} else if r.repeatsID(a) {
			parts = append(parts, fill(place, r.ownID().PropertyPath()...))
		} else if original := r.originalOf(a); original != nil {
			parts = append(parts, fill(place, original.PropertyPath()...))
		}
	}
	if parts == nil {
		return
	}
	in.attempt(r, func(r *resource) {
		r.updateKeys = r.updateKeys.or(text("from", ".")).with("body", parts...)
		for _, version := range versions {
			if version.Input() {
				r.override(version.PropertyPath(), text("mode", "computed"))
			}
		}
	})
}

// repeatsID reports a property that is called after the update's own parameter, or after the object.
func (r *resource) repeatsID(a *model.Attribute) bool {
	id, noun := r.ownID(), shape.Noun(r.place)
	names := []string{noun + "id", noun + "uuid"}
	if own := r.update.OwnParam(); own != nil && !shape.Generic(own.Name) {
		names = append(names, own.Name)
	}
	return id != nil && id != a && a.Type == id.Type && slices.ContainsFunc(names, func(name string) bool { return shape.Fold(name) == shape.Fold(a.Wire) })
}

// versionFor finds what the read gives for a property such as expectedVersion, by which the API refuses a stale update.
func (r *resource) versionFor(a *model.Attribute) *model.Attribute {
	words := shape.Words(a.Wire)
	guards := len(words) > 1 && slices.Contains(strings.Fields("current expected if previous last known base"), words[0])
	if !guards || !slices.Contains(strings.Fields("version revision generation etag"), words[len(words)-1]) {
		return nil
	}
	version := cmp.Or(r.attribute(strings.Join(words[1:], "")), r.attribute(words[len(words)-1]))
	if version == nil || version.Unread || version.Type != a.Type {
		return nil
	}
	return version
}

// originalOf finds the argument that a create nests, and an update takes at the top.
func (r *resource) originalOf(a *model.Attribute) *model.Attribute {
	for _, holder := range r.built.Attributes {
		for _, inner := range holder.Attributes {
			named := shape.Fold(a.Wire) == shape.Fold(holder.Wire+inner.Wire) || a.Wire == inner.Wire
			if named && holder.Replace && inner.Input() && inner.Type == a.Type {
				return inner
			}
		}
	}
	return nil
}

// fillEntityTag is for an API that wants If-Match, and gives the tag in the body alone.
func (in *inferrer) fillEntityTag(r *resource) {
	tag := r.attribute("etag")
	if tag == nil || tag.Unread || r.read.AnswersHeader("ETag") {
		return
	}
	in.attempt(r, func(r *resource) {
		bind := func(op *api.Operation, given keys) keys {
			if p := paramNamed(op, "If-Match"); p != nil {
				return given.with("params", fill(p.Name, tag.PropertyPath()...))
			}
			return given
		}
		r.updateKeys, r.deleteKeys = bind(r.update, r.updateKeys), bind(r.delete, r.deleteKeys)
	})
}

// paramNamed is nil if op is, or if it lacks the parameter.
func paramNamed(op *api.Operation, name string) *api.Param {
	if op == nil {
		return nil
	}
	if i := slices.IndexFunc(op.Params, func(p api.Param) bool { return shape.Fold(p.Name) == shape.Fold(name) }); i >= 0 {
		return &op.Params[i]
	}
	return nil
}

// liftShared puts at the top what all alternatives of the object have alike, so that users need not repeat it in each.
func (in *inferrer) liftShared(r *resource) {
	variants := slices.DeleteFunc(slices.Clone(r.built.Attributes), func(a *model.Attribute) bool { return a.Variant == nil })
	if len(variants) < 2 {
		return
	}
	for _, a := range variants[0].Attributes {
		lacks := func(variant *model.Attribute) bool {
			return !slices.ContainsFunc(variant.Attributes, func(other *model.Attribute) bool { return other.Wire == a.Wire })
		}
		if a.Wire != "" && a.Input() && !slices.ContainsFunc(variants, lacks) {
			in.attempt(r, func(r *resource) { r.override([]string{a.Wire}, literal("name", "."+a.Name)) })
		}
	}
}
