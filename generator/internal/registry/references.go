package registry

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// reference is the attribute of a resource that an argument takes its value from.
type reference struct {
	resource  *description.Resource
	attribute string
}

// references has those of each block, by the argument's path.
type references map[*description.Block]map[string]reference

func referencesOf(p *description.Provider, m *model.Provider) references {
	all := references{}
	add := func(kind description.Kind, name string, found []relation.Reference) {
		b := p.Find(kind, name)
		all[b] = map[string]reference{}
		for _, one := range found {
			// An overlay may have taken away what the mapping has.
			other := p.Resource(one.Resource)
			if b != nil && b.Attributes.Find(one.Path) != nil && other != nil && other.Attributes.Find(one.Attribute) != nil {
				all[b][one.Path] = reference{other, one.Attribute}
			}
		}
	}
	for _, r := range m.Resources {
		add(description.ResourceKind, r.Name, relation.Of(m, r))
	}
	for _, d := range m.DataSources {
		add(description.DataSourceKind, d.Name, relation.OfCall(m, d.Read))
	}
	for _, a := range m.Actions {
		add(description.ActionKind, a.Name, relation.OfCall(m, a.Call))
	}
	for _, e := range m.EphemeralResources {
		add(description.EphemeralKind, e.Name, relation.OfCall(m, e.Open))
		// Terraform opens it in the plan, before any object is made, unless it has to wait for a value.
		b := p.Find(description.EphemeralKind, e.Name)
		if !slices.ContainsFunc(slices.Collect(maps.Values(all[b])), all.isUnknown) {
			delete(all, b)
		}
	}
	return all
}

// isUnknown reports whether a value comes from the API, at once or by way of other references.
func (all references) isUnknown(r reference) bool {
	for range all { // references may form a cycle
		if r.resource == nil {
			break
		}
		if r.resource.Attributes.Find(r.attribute).Mode == description.Computed {
			return true
		}
		r = all[&r.resource.Block][r.attribute]
	}
	return false
}

// needs reports whether an object of one block cannot be made without one of another. seen holds the blocks that have been asked.
func (all references) needs(from, to *description.Block, seen map[*description.Block]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	for path, found := range all[from] {
		if isAlwaysSet(from, path) && all.needs(&found.resource.Block, to, seen) {
			return true
		}
	}
	return false
}

func isAlwaysSet(b *description.Block, path string) bool {
	for at := path; at != ""; at = parentOf(at) {
		if a := b.Attributes.Find(at); a.Mode != description.Required && !sample.HoldsChosen(a) {
			return false
		}
	}
	return true
}
