package verify

import (
	"errors"
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// relations lists the arguments that name an object of another resource, those of the parent first.
func (s Subject) relations(r *description.Resource) []relation.Reference {
	var all []relation.Reference
	if parent := s.Description.Resource(r.Parent); parent != nil {
		for i, path := range r.ParentAttributes {
			all = append(all, relation.Reference{Path: path, Resource: parent.Name, Attribute: parent.Identity[i].Attribute})
		}
	}
	m := s.Model.Resource(r.Name)
	if m == nil {
		return all
	}
	for _, found := range relation.Of(s.Model, m) {
		a := r.Attributes.Find(found.Path)
		if a != nil && !a.Chosen && !slices.Contains(r.ParentAttributes, found.Path) && s.Description.Resource(found.Resource) != nil {
			all = append(all, found)
		}
	}
	return all
}

// supply writes the objects that r needs into the lifecycle's Parents, and notes the references to them.
// chain leads from the lifecycle's resource to r.
func (w writer) supply(r *description.Resource, chain, without []string) error {
	if w.Real && r.Singleton && r.Parent == "" {
		return errors.New(r.Name + " always exists, so verifying it would overwrite settings that are not its own")
	}
	references := map[string]string{}
	w.references[r.Name] = references
	bare, _ := w.resource(r, w.asNeeded(r)) // it lacks references yet
	for _, reference := range w.relations(r) {
		target := w.Description.Resource(reference.Resource)
		isParent := slices.Contains(r.ParentAttributes, reference.Path)
		// The mock takes any id, so an optional one is not worth an object there.
		isWanted := slices.Contains(bare.set, reference.Path) || w.Real && len(chain) == 1 && !isDeprecated(r, reference.Path)
		if slices.Contains(chain, target.Name) || !isParent && (!isWanted || slices.Contains(without, target.Name) || !w.canMake(target, chain, without)) {
			continue
		}
		if err := w.make(target, chain, without); err != nil {
			return err
		}
		references[reference.Path] = w.address(target) + "." + reference.Attribute
		if r.Attributes.Find(reference.Path).Element != nil {
			references[reference.Path] = "[" + references[reference.Path] + "]"
		}
	}
	return nil
}

// isDeprecated also holds within an object that is.
func isDeprecated(r *description.Resource, path string) (deprecated bool) {
	walk(r.Attributes, "", func(at string, a *description.Attribute) {
		deprecated = deprecated || a.Deprecated != "" && isWithin(path, at)
	})
	return deprecated
}

func (w writer) make(r *description.Resource, chain, without []string) error {
	l := w.lifecycle
	if slices.Contains(l.types, r.Name) {
		return nil
	}
	if err := w.supply(r, append(slices.Clip(chain), r.Name), without); err != nil {
		return err
	}
	v := w.asNeeded(r)
	if w.rich {
		v = enriched(v, r)
	}
	config, err := w.resource(r, v)
	l.Parents, l.types = l.Parents+config.text, append(l.types, r.Name)
	return err
}

// canMake tries on a draft, so that nothing is left of a failure.
func (w writer) canMake(r *description.Resource, chain, without []string) bool {
	if m := w.Model.Resource(r.Name); w.Real && !r.Deletes || !w.Real && (m == nil || m.Create == nil) {
		return false
	}
	draft := w
	draft.lifecycle, draft.references = &Lifecycle{types: slices.Clone(w.lifecycle.types)}, maps.Clone(w.references)
	return draft.make(r, chain, without) == nil
}

// asNeeded is the least with which the server has been found to create an object.
func (w writer) asNeeded(r *description.Resource) variation {
	return variation{seed: minimal.seed, include: among(w.found.of(r.Name).needed...)}
}

// enriched adds what only a create takes, with its switches on: it tends to give an object its first contents.
func enriched(v variation, r *description.Resource) variation {
	needed := v.include
	v.fixed = map[string]string{}
	v.include = func(path string, a *description.Attribute) bool {
		return needed(path, a) || a.SentOnCreate && !updatable(a)
	}
	for _, a := range r.Attributes {
		if a.Type == description.Bool {
			v.fixed[a.Name] = "true"
		}
	}
	return v
}

// among includes the arguments at some paths, with what holds them and what they hold.
func among(paths ...string) func(string, *description.Attribute) bool {
	return func(path string, _ *description.Attribute) bool {
		return slices.ContainsFunc(paths, func(chosen string) bool { return isWithin(path, chosen) || isWithin(chosen, path) })
	}
}
