package attributes

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// This file keeps the attributes that the API has given up. Only the snapshot still has their shapes.

const (
	noLongerTaken = "The API no longer takes this, so it has no effect. Remove it."
	noLongerGiven = "The API no longer documents this, so it may be null."
)

// keepDropped runs once names and places are final, since those are what the snapshot has.
// A path that is stale only gets a warning, since it must not hold up the report on the change that made it so.
func (s *Scope) keepDropped() {
	for _, path := range s.Schema.Attributes.Keep {
		s.WarnUnless(s.keep(path.Value), path.Pos, "%s has no attribute %s, now or in the snapshot; give its Terraform names, or remove it", s.Owner, path.Value)
	}
	for _, entry := range s.File.Schemas {
		for _, path := range entry.Value.Keep {
			s.Root.Each(func(a *model.Attribute) {
				if slices.ContainsFunc(a.Innermost().Views.All(), func(view *api.Schema) bool { return view != nil && view.Name == entry.Key.Value }) {
					s.WarnUnless(s.keep(strings.TrimPrefix(a.Path()+"."+path.Value, ".")), path.Pos,
						"no use of the schema %s has the attribute %s, now or in the snapshot; give its Terraform names, or remove it", entry.Key.Value, path.Value)
				}
			})
		}
	}
}

// keep reports whether the path is known. Without a snapshot there are no users to keep it for.
func (s *Scope) keep(path string) bool {
	block := s.earlierBlock()
	if block == nil {
		return true
	}
	names, old := strings.Split(path, "."), block.Attributes.Find(path)
	holder := s.Root
	for _, name := range names[:len(names)-1] {
		if holder = memberCalled(holder, name); holder == nil {
			return old != nil
		}
	}
	a := memberCalled(holder, names[len(names)-1])
	switch {
	case old == nil:
		return a != nil
	case a != nil && a.Mode == decl.Computed && old.Settable():
		a.Mode, a.Deprecated = decl.Optional, noLongerTaken
	case a == nil && !isTwin(block.Attributes, path):
		a = restored(old, holder.Innermost(), !old.Settable())
		a.WriteOnly = block.Attributes.Find(path+"_wo") != nil
		a.Parent.Attributes = append(a.Parent.Attributes, a)
	}
	return true
}

// isTwin reports an attribute that the engine adds beside a write-only one.
func isTwin(attributes description.Attributes, path string) bool {
	stored, is := strings.CutSuffix(strings.TrimSuffix(path, "_version"), "_wo")
	return is && attributes.Find(stored) != nil
}

func memberCalled(holder *model.Attribute, name string) *model.Attribute {
	if i := slices.IndexFunc(holder.Members(), func(a *model.Attribute) bool { return a.Name == name }); i >= 0 {
		return holder.Members()[i]
	}
	return nil
}

// restored is still read if it was only ever read. An argument is neither sent nor read,
// and state keeps what the API last gave it, so that no plan shows a change.
func restored(old *description.Attribute, parent *model.Attribute, isRead bool) *model.Attribute {
	a := &model.Attribute{Attribute: decl.Attribute{Name: old.Name, Type: decl.Object, Sensitive: old.Sensitive, Default: old.Default},
		Source: old.Name, Parent: parent, SecrecyGiven: true}
	if t, isPlain := typeWords[string(old.Type)]; isPlain {
		a.Type = t
	}
	if isRead {
		a.Wire = old.Wire
	}
	switch {
	case old.Settable():
		a.Mode, a.Deprecated, a.Stable = decl.Optional, noLongerTaken, true
	case old.Mode == description.Computed:
		a.Deprecated = noLongerGiven
	}
	if old.Element != nil {
		a.Element = restored(old.Element, a, isRead)
	}
	for _, child := range old.Attributes {
		if !isTwin(old.Attributes, child.Name) {
			a.Attributes = append(a.Attributes, restored(child, a, isRead))
			a.Attributes[len(a.Attributes)-1].WriteOnly = old.Attributes.Find(child.Name+"_wo") != nil
		}
	}
	return a
}
