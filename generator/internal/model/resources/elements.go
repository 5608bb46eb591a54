package resources

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file is about objects that are elements of an array: of a list, or of their parent.

func (r *resourceScope) picks() bool { return r.Read != nil && r.Read.Listing != nil }

// elementView is the schema of an element in a write that sends the whole array.
func (r *resourceScope) elementView(c *stepCall) *api.Schema {
	given, body := c.mapped.Items, shape.BodySchema(c.API.Body)
	r.RefuseGiven(c.mapped.RequestEnvelope.Pos, "items leads to the array from the whole body; remove request_envelope")
	if !r.picks() || body == nil {
		r.Found.Errorf(given.Pos, "items makes a write send back the array of the read; give the read items too, and map an operation that takes a body")
		return nil
	}
	if array := r.CheckBodyPath(given, body); shape.Structured(array) || shape.Scalar(array) {
		r.Found.Errorf(given.Pos, "the body of %s %s has no array at %s; give the array's body path", c.Method, c.Path, given.Value)
		return nil
	}
	if keys.Trimmed(keys.BodyPath(c.mapped.From)) != nil {
		r.Found.Errorf(c.mapped.From.Pos, "a write with items sends the whole element; remove from")
	}
	c.Listing = &decl.Listing{Items: keys.Trimmed(keys.BodyPath(given))}
	c.Unsent = r.unsentAround(body, c.Listing.Items)
	r.refuseUnreadParent(c, body)
	if array := shape.At(body, c.Listing.Items); array != nil && !shape.Scalar(array.Items) {
		return array.Items
	}
	return nil
}

// refuseUnreadParent is for a write that replaces properties beside the array, which the read cannot give it.
func (r *resourceScope) refuseUnreadParent(c *stepCall, body *api.Schema) {
	written, read := c.Listing.Items, r.Read.Listing.Items
	if c.Method == http.MethodPatch || len(written) == 0 || len(read) > 0 {
		return
	}
	parent := written[:len(written)-1]
	for _, p := range shape.Properties(shape.At(body, parent)) {
		place := slices.Concat(parent, decl.Path{p.Name})
		_, spelt := c.mapped.Body.Get(mapping.JoinPath(place))
		if !p.Schema.ReadOnly && !slices.Equal(place, written) && !spelt {
			r.Found.Errorf(c.mapped.Items.Pos, "%s %s would clear %s, which the read does not have; read the array from its parent, "+
				"write it with a PATCH, or give that value under body",
				c.Method, c.Path, mapping.JoinPath(place))
			return
		}
	}
}

// unsentAround lists what the read has, in its array and in each object around that, and the body does not take.
func (r *resourceScope) unsentAround(body *api.Schema, written decl.Path) (unsent []decl.Path) {
	answer, read := shape.BodySchema(r.Read.API.Response), r.Read.Listing.Items
	for up := min(len(read), len(written)); up >= 0; up-- {
		at := written[:len(written)-up]
		for _, inner := range attributes.ReadOnlyPaths(shape.At(body, at), shape.At(answer, read[:len(read)-up]), 0) {
			path := slices.Concat(at, inner)
			if !slices.ContainsFunc(unsent, func(known decl.Path) bool { return slices.Equal(known, path) }) {
				unsent = append(unsent, path)
			}
		}
	}
	return unsent
}

// answersWithParent reports a write whose answer has the array that the object is read from.
func (r *resourceScope) answersWithParent(op *model.Operation) bool {
	if !r.picks() {
		return false
	}
	array := shape.At(shape.BodySchema(op.API.Response), r.Read.Listing.Items)
	return op.Listing != nil || array != nil && array.Kind == api.Array
}

func (r *resourceScope) givenMatch(c *stepCall) (match []model.Match) {
	for _, entry := range c.mapped.Match {
		r.CheckBodyPath(entry.Key, c.ItemSchema())
		property := api.Param{Name: entry.Value.Value, Required: true}
		a := r.ExplicitParam(c.Operation, property, entry.Value)
		if a != nil && !a.Type.Scalar() {
			r.ScalarRef(entry.Value)
		}
		match = append(match, model.Match{Match: decl.Match{At: keys.Trimmed(keys.BodyPath(entry.Key))}, Attribute: model.Ref{Attribute: a}})
	}
	return match
}

// bindMatch says how the read tells the object from the other elements.
func (r *resourceScope) bindMatch() {
	read := r.reads[0]
	read.Match = r.givenMatch(read)
	if read.Match == nil {
		parts := attributes.Refs(r.mapped.Identity, r.ScalarRef)
		if parts == nil {
			parts = []model.Ref{{Attribute: r.elementID()}}
		}
		read.Match = matchOf(read.Operation, parts)
	}
	if read.Match == nil || slices.ContainsFunc(read.Match, func(m model.Match) bool { return m.Attribute.Attribute == nil }) {
		r.Found.Errorf(read.mapped.Path.Pos, "cannot tell the object from the other elements of %s %s; add match: {BODY_PATH: PROPERTY}", read.Method, read.Path)
		read.Match = nil
	}
}

// matchOf compares the parts of an identity that do not address the list itself.
func matchOf(list *model.Operation, identity []model.Ref) (match []model.Match) {
	for _, part := range identity {
		if part.Attribute == nil || list.Fills(part.Attribute) || list.Sends(part.Attribute) {
			continue
		}
		at, item := part.ReadPath(), list.ItemSchema()
		if at == nil {
			at = decl.Path{part.Source}
		}
		if shape.Scalar(item) {
			at = nil
		} else if p := shape.Find(item, shape.Scalar, mapping.JoinPath(at), "id"); p != nil && shape.At(item, at) == nil {
			at = decl.Path{p.Name}
		}
		match = append(match, model.Match{Match: decl.Match{At: at}, Attribute: part})
	}
	return match
}

// elementID is the attribute by which a write addresses one element, or else the element's id.
func (r *resourceScope) elementID() *model.Attribute {
	for _, c := range slices.Concat(r.deletes[max(len(r.deletes)-1, 0):], r.updates, r.creates[:1]) {
		params := c.API.PathParams()
		if len(params) <= len(r.Read.API.PathParams()) {
			continue
		}
		own := params[len(params)-1]
		if given, _ := c.mapped.Params.Get(own.Name); given.Property.Given() {
			return r.ExplicitParam(c.Operation, own, given.Property)
		}
		if a := calls.ParamOf(c.Path, own, r.Create); a != nil && !r.Read.Fills(a) {
			return a
		}
		return r.bindOwnID(c.Operation, own)
	}
	return r.Namesake(api.Param{Name: "id"})
}

// warnOfListAsRead only warns, since an object may be nothing but an array.
func (r *resourceScope) warnOfListAsRead() {
	if _, isList := guess.Items(r.Read.API); isList && !r.picks() && !r.Singleton && !shape.EndsInParam(r.Read.Path) && r.Read.ResponseEnvelope == nil {
		r.Found.Warnf(r.reads[0].mapped.Path.Pos, "%s %s answers with a list, so plans of %s would miss drift; give the array's body path as items, "+
			"and the object is picked from it", r.Read.Method, r.Read.Path, r.Owner)
	}
}

// shareList lets a refresh read all objects from the list.
func (r *resourceScope) shareList() {
	given := r.mapped.RefreshFromList
	if !given.Value {
		return
	}
	if r.List == nil || r.picks() {
		r.Found.Errorf(given.Pos, "refresh_from_list needs list, and a read of one object; add list, or remove it")
		return
	}
	r.List.Match = matchOf(r.List, r.Identity)
	r.RefreshFromList = r.List.Match != nil
	for _, a := range r.Root.Pieces() {
		inFirstRead := a.Wire != "" && shape.Property(shape.At(shape.BodySchema(r.Read.API.Response), r.Read.ResponseEnvelope), a.Property().Wire) != nil
		if inFirstRead && !a.Unread && !calls.Holds(r.List.ItemSchema(), a.ReadPath()) {
			r.Found.Errorf(given.Pos, "the items of %s %s lack %s, so a refresh from them would lose it; ignore the property, or remove refresh_from_list",
				r.List.Method, r.List.Path, a.Source)
			return
		}
	}
}
