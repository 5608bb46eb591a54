package infer

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// findLookup lets a create find its object by name: cheaply, with a read or a filter, or
// else only where the answer gives no id.
func (in *inferrer) findLookup(r *resource) {
	if id := r.ownID(); id == nil || id.Mode == decl.Required || r.picked {
		return
	}
	for _, a := range r.built.Attributes {
		if !a.Input() || a.Type != decl.String || !slices.Contains([]string{"name", "displayname", "username", "title"}, shape.Fold(a.Wire)) {
			continue
		}
		if r.upsertsByName() && a != r.attribute("name") {
			continue // only the name says which object a create would overwrite
		}
		for _, found := range []keys{in.lookupByRead(r, a), r.lookupInList(a)} {
			if found != nil && in.attempt(r, func(r *resource) { r.lookup = found }) {
				in.use(r)
				return
			}
		}
	}
}

func (in *inferrer) lookupByRead(r *resource, name *model.Attribute) keys {
	_, collection := itemOf(r.read)
	read := in.readAt(collection, byNameSegments)
	if collection == "" || read == nil {
		return nil
	}
	// Where a write by name makes or changes an object, a create of a namesake may do the latter too.
	item := shape.Template(read.Path)
	overwrites := in.first("POST "+item, "PUT "+item) != nil || says(r.create, changingVerbs) || r.upsertsByName()
	return slices.Concat(fill("attribute", name.Wire), callOf("read", read), literal("unique", true).when(overwrites))
}

func (r *resource) lookupInList(name *model.Attribute) keys {
	if r.list == nil {
		return nil
	}
	listed := guess.Item(r.list)
	if shape.At(listed, []string{name.Wire}) == nil || shape.At(listed, r.ownID().PropertyPath()) == nil {
		return nil
	}
	overwrites := says(r.create, makingVerbs) && says(r.create, changingVerbs) || says(r.create, []string{"upsert"}) || r.upsertsByName()
	more := text("param", name.Wire).when(r.list.HasQuery(name.Wire)).or(literal("unique", true).when(overwrites))
	return fill("attribute", name.Wire).or(more).when(more != nil || !r.learnsID())
}
