package resources

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// withServerParts puts what fills the endpoint before an identity that lacks it.
func withServerParts(op *model.Operation, identity []model.Ref) []model.Ref {
	var parts []model.Ref
	for _, p := range op.Params {
		if p.In == decl.InServer && !slices.Contains(identity, p.Attribute) {
			parts = append(parts, p.Attribute)
		}
	}
	return append(parts, identity...)
}

// settleIdentity decides what addresses an object, and where a new one's id comes from.
func (r *resourceScope) settleIdentity() {
	r.Identity = attributes.Refs(r.mapped.Identity, r.ScalarRef)
	if r.Read == nil {
		if r.Identity == nil {
			r.Found.Errorf(r.Pos, "%s is custom, so its id cannot be inferred; add identity", r.Owner)
		}
		return
	}
	if r.Identity == nil {
		r.Identity = address(r.Read)
	}
	r.Identity = withServerParts(r.Read, r.Identity)
	for _, part := range r.Identity {
		if part.Attribute != nil {
			r.settleIdentityPart(part.Attribute)
		}
	}
	if id := r.creates[0].mapped.ID; len(r.Identity) == 0 && id.Given() {
		r.Lenient(keys.PlacePos(id), "%s has no identity for the id to go into; add identity, or remove id", r.Owner)
	}
	if len(r.Identity) > 0 && r.Identity[len(r.Identity)-1].Attribute != nil {
		r.findNewID(r.Identity[len(r.Identity)-1].Attribute)
	}
}

// address lists the attributes without which a read cannot be sent. The
// object's own id comes last, after whatever the query needs.
func address(op *model.Operation) []model.Ref {
	var parts []model.Ref
	for _, in := range []decl.Location{decl.InHeader, decl.InQuery, decl.InPath} {
		for _, p := range op.Params {
			a := p.Attribute.Attribute
			if a == nil || p.In != in || slices.Contains(parts, p.Attribute) {
				continue
			}
			isCredential := a.Sensitive && a.Wire == ""
			if needed := in == decl.InPath || a.Mode != decl.Optional && !isCredential; needed && a.Type.Scalar() {
				parts = append(parts, p.Attribute)
			}
		}
	}
	return withBodyAddress(op, parts)
}

// withBodyAddress adds the attributes by which the body, or the match, picks the object.
func withBodyAddress(op *model.Operation, parts []model.Ref) []model.Ref {
	var others []model.Ref
	for _, part := range op.Body {
		others = append(others, part.Attribute)
	}
	for _, match := range op.Match {
		others = append(others, match.Attribute)
	}
	for _, other := range others {
		if other.Attribute != nil && other.Type.Scalar() && !slices.Contains(parts, other) {
			parts = append(parts, other)
		}
	}
	return parts
}

func (r *resourceScope) settleIdentityPart(a *model.Attribute) {
	override, _ := r.Schema.Attributes.Overrides.Get(mapping.JoinPath(a.PropertyPath()))
	if a.Send&decl.OnCreate == 0 && !r.Create.Fills(a) && a.Mode == decl.Optional && !override.Mode.Given() {
		a.Mode = decl.Computed // an update repeats the id
	}
	if !r.renames(a) && a.Send&decl.OnCall == 0 && !override.Replace.Given() {
		r.pin(a)
		if a.Send&decl.OnUpdate != 0 && !r.Update.Fills(a) {
			a.Send |= decl.OnEveryUpdate
		}
	}
}

// renames takes only an update with a schema of its own, in which the name is optional, to change a part of the identity.
func (r *resourceScope) renames(a *model.Attribute) bool {
	sharesSchema := func(other *api.Schema) bool {
		return other != nil && r.views.Update != nil && r.views.Update.Origin == other.Origin
	}
	return a.Send&(decl.OnUpdate|decl.OnEveryUpdate) == decl.OnUpdate && !shape.ID(a.Source) && !r.Create.Fills(a) && r.Update.Fills(a) &&
		!sharesSchema(r.views.Read) && !sharesSchema(r.views.Create)
}

func (r *resourceScope) findNewID(id *model.Attribute) {
	create := r.Create
	inAnswer := id.Wire != "" && shape.At(r.views.Answer, id.PropertyPath()) != nil || id.Collection != "" && id.ReadAt != nil && shape.At(r.views.Answer, id.ReadAt) != nil
	inTask := create.Task != nil && create.Task.ObjectID != nil
	if !r.placeNewID(id, inAnswer || id.Input()) && !inAnswer && !inTask && id.Mode != decl.Required {
		r.guessNewID(id)
	}
}

func (r *resourceScope) guessNewID(id *model.Attribute) {
	create := r.Create
	names := []string{id.Source}
	if own := r.Read.API.OwnParam(); own != nil {
		names = append(names, own.Name)
	}
	found := decl.Path(guess.NewIDs(shape.At(shape.BodySchema(create.API.Response), create.ResponseEnvelope), shape.Noun(r.Read.Path), names...).Best())
	// A receipt for an element is about what holds it. The engine finds the element as the one that is new.
	if found != nil && (!r.picks() || !create.Receipt) && (create.Task == nil || !slices.Equal(found, create.Task.ID)) {
		create.ID = append(append(decl.Path{}, create.ResponseEnvelope...), found...)
		r.removeTwin(id, found)
		return
	}
	located := create.API.AnswersHeader("Location")
	// An id may still come in a Location header, or in an answer that the spec leaves out. A name has to be chosen.
	assigned := shape.ID(id.Source) && (located || create.API.Response == nil)
	if id.Input() && !assigned {
		r.Require(id)
	}
}

// placeNewID reports whether the mapping, or else a link of the spec, says where the answer to the create has the id.
func (r *resourceScope) placeNewID(id *model.Attribute, known bool) bool {
	create, given := r.Create, r.creates[0].mapped.ID
	switch link := create.LinkTo(r.Read); {
	case given.Given():
		create.ID, create.IDHeader = keys.BodyPath(given.Path), given.Header.Value
		r.CheckBodyPath(given.Path, shape.BodySchema(create.API.Response))
		r.CheckHeaderName(given.Header)
	case link != nil && !known:
		create.ID, create.IDHeader = link.Path, link.Header
	default:
		return false
	}
	r.removeTwin(id, create.ID[min(len(create.ResponseEnvelope), len(create.ID)):])
	return true
}

// removeTwin takes out the attribute that only repeats the id under the name that the create's answer has for it.
func (r *resourceScope) removeTwin(id *model.Attribute, path decl.Path) {
	if twin, _ := r.At(path); twin != nil && twin != id && twin.Unread && !twin.Input() {
		r.Remove(twin)
	}
}
