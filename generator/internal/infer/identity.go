package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file corrects what the generator would take for an object's id.

func (in *inferrer) settleIdentity(r *resource) {
	in.bindAssignedID(r)
	in.bindUnnamedID(r)
	if aliases := plainAliases(r.create, r.built.Attributes); aliases != nil {
		in.attempt(r, func(r *resource) { r.aliases = r.aliases.or(aliases) })
	}
	in.leaveIDToServer(r)
	if r.list != nil && r.warnings > 0 {
		in.dropForeignList(r)
	}
	if r.task != nil && r.picked {
		r.task.objectID = nil // the task is about what holds the array
	}
}

// ownID is the last part of the identity, or nil.
func (r *resource) ownID() *model.Attribute {
	if len(r.built.Identity) == 0 || r.built.Singleton {
		return nil
	}
	return r.built.Identity[len(r.built.Identity)-1].Attribute
}

// bindAssignedID is for a create at /things/{name} whose object is then at /things/{id}.
func (in *inferrer) bindAssignedID(r *resource) {
	chosen, assigned := r.create.OwnParam(), r.read.OwnParam()
	if r.picked || shape.Template(r.create.Path) != r.item() || !strings.HasSuffix(r.item(), "{}") || guess.EndsInID(chosen.Name) || !guess.EndsInID(assigned.Name) {
		return
	}
	id := guess.IDs(r.read.Path, *assigned, r.object()).Best()
	if id == nil {
		r.doubts = append(r.doubts, fmt.Sprintf("{%s} of the read is filled from {%s} of the create. If the API assigns it, bind it under params.", assigned.Name, chosen.Name))
		return
	}
	in.attempt(r, func(r *resource) { r.bindOwnParam(id) })
}

// bindOwnParam fills the last path parameter of the calls on one object from a property.
func (r *resource) bindOwnParam(id []string) {
	bind := func(op *api.Operation, given keys) keys {
		if op == nil || len(op.PathParams()) != len(r.read.PathParams()) {
			return given
		}
		return given.with("params", fill(op.OwnParam().Name, id...))
	}
	if r.update == r.create {
		r.update = nil
	}
	r.readKeys, r.updateKeys, r.deleteKeys = bind(r.read, r.readKeys), bind(r.update, r.updateKeys), bind(r.delete, r.deleteKeys)
}

func (r *resource) identifies(a *model.Attribute) bool {
	return slices.Contains(r.built.Identity, model.Ref{Attribute: a})
}

// bindUnnamedID is for a parameter that no property is named after. It takes the one property
// whose name ends alike, or else the only one that the server assigns.
func (in *inferrer) bindUnnamedID(r *resource) {
	id, param := r.ownID(), r.read.OwnParam()
	if id == nil || param == nil || id.Wire != "" || r.picked || r.learnsID() {
		return
	}
	answer := shape.At(shape.BodySchema(r.create.Response), r.built.Create.ResponseEnvelope)
	if link := shape.Find(answer, shape.Is(api.String), "self", "selflink", "selfurl", "uri", "href", "url"); link != nil && !slices.ContainsFunc(sent(r.create), func(p api.Property) bool { return p.Name == link.Name }) && shape.Find(answer, shape.Scalar, shape.IDWords...) == nil &&
		in.attempt(r, func(r *resource) {
			r.createKeys = r.createKeys.or(fill("id", append(slices.Clone(r.built.Create.ResponseEnvelope), link.Name)...))
		}) {
		return // the id is the end of the object's own URL
	}
	if own := r.attribute(shape.Noun(r.place)); own != nil && own.Mode == decl.Required && own.Type == decl.String {
		in.aliasOnly(r, param.Name, []string{own.Wire})
		return
	}
	alike, assigned := r.possibleIDs(answer, param.Name)
	in.aliasOnly(r, param.Name, alike, assigned)
}

func (r *resource) possibleIDs(answer *api.Schema, param string) (alike, assigned []string) {
	for _, a := range r.built.Attributes {
		if !couldBeID(a) || shape.At(answer, a.PropertyPath()) == nil {
			continue
		}
		if sameNoun(a.Wire, param) {
			alike = append(alike, a.Wire)
		}
		if !a.Input() && !shape.CreationStamp(a.Wire) && !shape.ChangeStamp(a.Wire) && !shape.StatusProperty(a.Wire) {
			assigned = append(assigned, a.Wire)
		}
	}
	return alike, assigned
}

func couldBeID(a *model.Attribute) bool {
	openScalar := (a.Type == decl.String || a.Type == decl.Integer) && a.Limits.OneOf == nil && !strings.HasPrefix(a.Format, "date")
	return openScalar && a.Wire != "" && !a.Schema.Deprecated
}

// aliasOnly lets a parameter stand for a property of the first group that has just one.
func (in *inferrer) aliasOnly(r *resource, param string, groups ...[]string) {
	if i := slices.IndexFunc(groups, func(group []string) bool { return len(group) == 1 }); i >= 0 {
		in.attempt(r, func(r *resource) {
			r.aliases = r.aliases.or(fill(param, groups[i][0]))
			r.doubts = append(r.doubts, fmt.Sprintf("no property is named after {%s}, so %s fills it.", param, groups[i][0]))
		})
	}
}

// plainAliases renames the parameters of a path such as /kinds/slug/{slug}/notes, which would give slug_slug.
func plainAliases(op *api.Operation, attributes []*model.Attribute) (aliases keys) {
	for _, p := range op.PathParams() {
		name := shape.Snake(p.Name)
		if !slices.ContainsFunc(attributes, func(a *model.Attribute) bool { return a.Name == name+"_"+name }) {
			continue
		}
		above, _ := cutLast(strings.TrimSuffix(shape.Prefix(op.Path, p.Name), "/{}"))
		aliases = aliases.or(fill(p.Name, cmp.Or(shape.Noun(above), "parent")+"_"+name))
	}
	return aliases
}

// leaveIDToServer is for a create whose schema has an id, since it is shared with other calls or doubles as an update.
func (in *inferrer) leaveIDToServer(r *resource) {
	id := r.ownID()
	if id == nil || id.Mode != decl.Optional || !guess.EndsInID(id.Wire) {
		return
	}
	sharesSchema := r.objectIn(r.create.Body) != nil && r.object() != nil && r.objectIn(r.create.Body).Origin == r.object().Origin
	namesObject := text("send", "always").when(id.Send&decl.OnEveryUpdate != 0) // the update's body has to say which object is meant
	if r.create.Response == nil || sharesSchema && id.Type == decl.Integer {
		in.attempt(r, func(r *resource) { r.override(id.PropertyPath(), text("mode", "computed"), namesObject) })
	}
}

// dropForeignList leaves out a list whose items lack the identity.
func (in *inferrer) dropForeignList(r *resource) {
	without := *r
	without.list = nil
	if in.build(&without) == "" && without.warnings < r.warnings {
		*r = without
	}
}

// learnsID reports whether the spec shows where a new object's id comes from.
func (r *resource) learnsID() bool {
	id, create := r.ownID(), r.built.Create
	if id == nil || id.Mode == decl.Required || create.ID != nil || r.picked || r.task != nil && r.task.objectID != nil {
		return true
	}
	answer := shape.At(shape.BodySchema(r.create.Response), create.ResponseEnvelope)
	return shape.At(answer, id.PropertyPath()) != nil || id.ReadAt != nil && shape.At(answer, id.ReadAt) != nil ||
		r.create.AnswersHeader("Location")
}
