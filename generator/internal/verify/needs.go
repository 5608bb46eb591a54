package verify

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// relations lists the arguments that name an object of another resource, those of the parent first.
func (s Subject) relations(r *description.Resource) []relation.Reference {
	all, isKnown := knownRelations.Load(r)
	if !isKnown {
		all, _ = knownRelations.LoadOrStore(r, s.findRelations(r))
	}
	return all.([]relation.Reference)
}

// knownRelations spares the search through all resources for each configuration.
var knownRelations sync.Map

func (s Subject) findRelations(r *description.Resource) []relation.Reference {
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
		target := s.Description.Resource(found.Resource)
		isOwnPart := target != nil && target.Parent == r.Name && strings.Contains(found.Path, ".") // it describes a child, and names none
		if a != nil && !a.Chosen && !slices.Contains(r.ParentAttributes, found.Path) && target != nil && !isOwnPart {
			all = append(all, found)
		}
	}
	return all
}

// supply writes the objects that r needs into the lifecycle's Parents, and notes the references to them.
// chain leads from the lifecycle's resource to r.
func (w writer) supply(r *description.Resource, chain []string) error {
	if w.overwrites(r) && (!w.Singletons || len(chain) > 1) {
		return errors.New(r.Name + " always exists, so verifying it would overwrite settings that are not its own; --singletons has verify save and restore them")
	}
	references := map[string]string{}
	w.references[r.Name] = references
	bare := w.resource(r, minimal) // it lacks references yet
	for _, reference := range w.relations(r) {
		target := w.Description.Resource(reference.Resource)
		if !w.shouldMake(target, r, reference.Path, bare, chain) {
			continue
		}
		if err := w.make(target, chain); err != nil {
			return err
		}
		references[reference.Path] = w.address(target) + "." + reference.Attribute
		if r.Attributes.Find(reference.Path).Element != nil {
			references[reference.Path] = "[" + references[reference.Path] + "]"
		}
	}
	return nil
}

func (w writer) shouldMake(target, r *description.Resource, path string, bare Config, chain []string) bool {
	isParent := slices.Contains(r.ParentAttributes, path)
	// The mock takes any id, so an optional one is not worth an object there.
	isWanted := slices.Contains(bare.set, path) || w.Real && len(chain) == 1 && !isDeprecated(r, path)
	isShunned := w.found.of(target.Name).unmakeable != "" || w.found.of(chain[0]).doesWithout(target.Name) || w.found.of(r.Name).doesWithout(target.Name)
	if known := w.found.of(r.Name).about(path); !isParent && known.value != "" && !known.local {
		return false // the server has taken a value that names no object
	}
	return !slices.Contains(chain, target.Name) && !isShunned && (isParent || isWanted && w.canMake(target, chain))
}

// isDeprecated also holds within an object that is.
func isDeprecated(r *description.Resource, path string) (deprecated bool) {
	walk(r.Attributes, "", func(at string, a *description.Attribute) {
		deprecated = deprecated || a.Deprecated != "" && isWithin(path, at)
	})
	return deprecated
}

func (w writer) make(r *description.Resource, chain []string) error {
	l := w.lifecycle
	if slices.Contains(l.types, r.Name) {
		return nil
	}
	if err := w.supply(r, append(slices.Clip(chain), r.Name)); err != nil {
		return err
	}
	v := minimal
	if w.rich {
		v = enriched(v, r)
	}
	config := w.resource(r, v)
	l.Parents, l.types = l.Parents+config.text, append(l.types, r.Name)
	return config.problem
}

// canMake tries on a draft, so that nothing is left of a failure.
func (w writer) canMake(r *description.Resource, chain []string) bool {
	if m := w.Model.Resource(r.Name); w.Real && !r.Deletes || !w.Real && (m == nil || m.Create == nil) {
		return false
	}
	draft := w
	draft.lifecycle, draft.references = &Lifecycle{types: slices.Clone(w.lifecycle.types)}, maps.Clone(w.references)
	return draft.make(r, chain) == nil
}

// enriched adds what only a create takes, with its switches on: it tends to give an object its first contents.
func enriched(v variation, r *description.Resource) variation {
	v.fixed = map[string]string{}
	v.include = func(_ string, a *description.Attribute) bool { return a.SentOnCreate && !updatable(a) }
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
