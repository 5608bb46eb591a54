package attributes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file moves attributes to where the override name says. An attribute's parent
// stays the object that has it on the wire, and its holder is the one that has it in Terraform.

// move is a name that is a path.
type move struct {
	attribute *model.Attribute
	name      mapping.Text
}

func isPath(name mapping.Text) bool { return strings.Contains(name.Value, ".") }

// fromTop splits a path, and reports whether it starts with a dot.
func fromTop(text mapping.Text) (path []string, rooted bool) {
	path = mapping.SplitPath(text.Value)
	if len(path) > 1 && path[0] == "" {
		return path[1:], true
	}
	return path, false
}

// top is the root, or the member of the innermost collection around the object.
func top(a *model.Attribute) *model.Attribute {
	for a.Parent != nil && a.Parent.Element != a {
		a = a.Parent
	}
	return a
}

// liftedFromVariants are the properties that all alternatives have, and to which the mapping gives a place of their own.
func (t *tree) liftedFromVariants(a *model.Attribute, s *api.Schema) []api.Property {
	if len(s.Variants) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Variants[0].Schema.Properties), func(p api.Property) bool {
		return !isPath(t.override(append(a.PropertyPath(), p.Name)).Name) || slices.ContainsFunc(s.Variants, func(v api.Variant) bool {
			other := v.Schema.Property(p.Name)
			return other == nil || !alike(p.Schema, other.Schema, 0)
		})
	})
}

// alike reports whether one attribute can stand for both schemas.
func alike(a, b *api.Schema, depth int) bool {
	if a == nil || b == nil || a == b || depth > deepest {
		return a == b
	}
	sameProperty := func(p, q api.Property) bool { return p.Name == q.Name && alike(p.Schema, q.Schema, depth+1) }
	sameVariant := func(v, w api.Variant) bool { return v.Tag == w.Tag && alike(v.Schema, w.Schema, depth+1) }
	return a.Kind == b.Kind && slices.EqualFunc(a.Enum, b.Enum, slices.Equal) &&
		alike(a.Items, b.Items, depth+1) && alike(a.Values, b.Values, depth+1) &&
		slices.EqualFunc(a.Properties, b.Properties, sameProperty) && slices.EqualFunc(a.Variants, b.Variants, sameVariant)
}

// applyMoves runs once the other attributes have their names, by which a move finds its object.
func (s *Scope) applyMoves() {
	s.moves = slices.DeleteFunc(s.moves, func(m move) bool { return !s.canMove(m) })
	for _, m := range s.moves {
		s.Remove(m.attribute)
	}
	slices.SortStableFunc(s.moves, func(a, b move) int { return strings.Count(a.name.Value, ".") - strings.Count(b.name.Value, ".") })
	for _, m := range s.moves {
		s.place(m)
	}
	for _, m := range s.moves {
		s.loosenAround(m)
	}
	// The innermost first, since that may empty the next.
	slices.SortStableFunc(s.loose, func(a, b *model.Attribute) int { return len(b.PropertyPath()) - len(a.PropertyPath()) })
	for _, object := range s.loose {
		if len(object.Attributes) == 0 {
			s.Remove(object)
		}
	}
}

func (s *Scope) canMove(m move) bool {
	path, _ := fromTop(m.name)
	switch {
	case len(path) == 0 || slices.ContainsFunc(path, func(name string) bool { return !shape.IsSnake(name) }):
		s.Found.Errorf(m.name.Pos, "%q is no path of names made of lower-case letters, digits and underscores; write it as zone.id, or as .id to start at the top", m.name.Value)
	case m.attribute.Variant != nil || m.attribute.Whole:
		s.Found.Errorf(m.name.Pos, "%s is an alternative or a whole body, and cannot move; give it a name without dots", m.attribute.Source)
	default:
		return true
	}
	return false
}

func (s *Scope) place(m move) {
	a, into := m.attribute, m.attribute.Parent
	path, rooted := fromTop(m.name)
	if rooted {
		into = cmp.Or(s.schemaUses[pathUse{a, m.name.Pos}], top(into))
	}
	for _, name := range path[:len(path)-1] {
		next := into.ChildNamed(name)
		if next != nil && next.Type != decl.Object {
			s.Found.Errorf(m.name.Pos, "%s is no object, so %s cannot move into it; choose another name, or move or ignore %[1]s", name, a.Source)
			return
		}
		if next == nil {
			next = &model.Attribute{Attribute: decl.Attribute{Name: name, Type: decl.Object, Mode: decl.Optional, Loose: true}, Parent: into, Source: name, NamedAt: m.name.Pos}
			into.Attributes = append(into.Attributes, next)
		}
		into = next
	}
	a.Name, a.NamedAt, a.MovedInto, a.Moved = path[len(path)-1], m.name.Pos, into, into != a.Parent
	into.Attributes = append(into.Attributes, a)
}

// loosenAround marks the objects that an attribute has left or entered.
func (s *Scope) loosenAround(m move) {
	before, after := m.attribute.Ancestors(model.WireParent), m.attribute.Ancestors((*model.Attribute).Holder)
	for _, object := range slices.Concat(before, after) {
		if slices.Contains(before, object) && slices.Contains(after, object) || slices.Contains(s.loose, object) {
			continue
		}
		if obstacle := s.obstacle(object); obstacle != "" {
			s.Found.Errorf(m.name.Pos, "%s cannot move into or out of %s, which %s", m.attribute.Source, object.Source, obstacle)
			return
		}
		object.Loose, s.loose = true, append(s.loose, object)
	}
}

// obstacle says why an object has to keep its attributes, and what to do.
func (s *Scope) obstacle(object *model.Attribute) string {
	// Terraform takes what is inside these only as it is written.
	asWritten := func(up *model.Attribute) bool {
		return up.Type == decl.Set || up.Element != nil && up.Element.Element != nil
	}
	switch {
	case object.Variant != nil:
		return "is an alternative; to lift a property that all alternatives have alike, leave the alternative out of the override's key"
	case slices.ContainsFunc(object.Attributes, func(a *model.Attribute) bool { return a.Variant != nil }):
		return "has alternatives; keep it in that object"
	case object.Default != "" || object.Clear != "":
		return "has a default or a clear of its own; give those to the attributes in it"
	case s.Managed && object.Inside(asWritten):
		return "is inside a set or a collection of collections; keep it in its object, or make the set a list"
	}
	return ""
}

// movedAt finds an attribute by the path that it had before it, or an object around it, moved.
func (s *Scope) movedAt(path []string) (found *model.Attribute) {
	if len(s.moves) > 0 {
		s.Root.Each(func(a *model.Attribute) {
			if a != s.Root && slices.Equal(a.PropertyPath(), path) && (found == nil || found.Loose) {
				found = a
			}
		})
	}
	return found
}

// settleMoves runs once every attribute has its mode.
func (s *Scope) settleMoves() {
	var all []*model.Attribute
	s.Root.Each(func(a *model.Attribute) { all = append(all, a) })
	for _, a := range all {
		inheritFromLoose(a)
	}
	for _, object := range s.loose {
		object.SendEmpty = object.Wire != "" && object.Mode == decl.Required && !optionalAndLoose(object.Parent)
	}
	for _, a := range all {
		for up := a.Parent; a.Moved && up.Loose; up = up.Parent {
			a.Within = slices.Insert(a.Within, 0, &model.Attribute{Attribute: decl.Attribute{Type: decl.Object, Wire: up.Wire, ReadAt: up.ReadAt, Send: up.Send, Loose: true, SendEmpty: up.SendEmpty, Carried: up.Carried, Unsent: up.Unsent, Closed: up.Closed}})
		}
	}
	for _, a := range slices.Backward(all) {
		if a.Loose {
			followChildren(a)
		}
		if a.Loose && s.isDemanded(a) {
			a.Mode = decl.Required
		}
	}
	for _, a := range all {
		s.checkMoved(a)
	}
}

func optionalAndLoose(a *model.Attribute) bool {
	return a.Loose && (a.Mode != decl.Required || optionalAndLoose(a.Parent))
}

// inheritFromLoose takes over what the objects around it on the wire say of all inside them.
func inheritFromLoose(a *model.Attribute) {
	for up := a.Parent; up != nil && up.Loose && up.Wire != "" && !a.Loose; up = up.Parent {
		a.Replace, a.Sensitive, a.Stable = a.Replace || up.Replace, a.Sensitive || up.Sensitive, a.Stable || up.Stable
		a.Normalized, a.Trigger = a.Normalized || up.Normalized, a.Trigger || up.Trigger
		a.Unread = a.Unread || up.Unread && !a.ReadFromTop
		a.Deprecated = cmp.Or(a.Deprecated, up.Deprecated)
		if up.Mode == decl.Computed || up.Mode == decl.Optional && a.Mode == decl.Required {
			a.Mode = up.Mode
		}
	}
}

// followChildren leaves a loose object nothing that would reach an attribute from elsewhere.
func followChildren(a *model.Attribute) {
	a.Replace, a.Sensitive, a.Stable, a.Normalized, a.Trigger, a.Unread = false, false, false, false, false, false
	a.Mode, a.APIDefault, a.Deprecated, a.SendNull = decl.Computed, "", "", 0
	for _, child := range a.Attributes {
		if child.Mode == decl.Required || child.Mode == decl.Optional && a.Mode == decl.Computed {
			a.Mode = child.Mode
		}
		if a.Wire == "" {
			a.Send |= child.Send
		}
	}
}

func (s *Scope) checkMoved(a *model.Attribute) {
	if a.Key != "" && len(s.moves) > 0 && !slices.ContainsFunc(a.Members(), func(child *model.Attribute) bool { return child.Name == a.Key && child.Type.Scalar() }) {
		s.Found.Errorf(s.moves[0].name.Pos, "%s is the key of %s, and has to stay directly in its objects; do not move it", a.Key, a.Source)
	}
	for _, up := range a.Ancestors((*model.Attribute).Holder) {
		if a.WriteOnly && up.Loose && up.Mode != decl.Required {
			s.Found.Errorf(cmp.Or(a.NamedAt, up.NamedAt, s.moves[0].name.Pos), "%s is write-only, so %s has to be required; make one of its attributes required, or move none", a.Source, up.Name)
		}
	}
}

// applyReadAt lets a path that starts with a dot reach outside the enclosing object.
func (s *Scope) applyReadAt(a *model.Attribute, given mapping.Text) {
	path, rooted := fromTop(given)
	top := top(a.Parent)
	a.ReadAt, a.ReadFromTop, a.ReadAtGiven = path, rooted && a.Parent != top, true
	if !a.ReadFromTop {
		return
	}
	for up := cmp.Or(s.schemaUses[pathUse{a, given.Pos}], top); up != top; up = up.Parent {
		if up.ReadAt != nil {
			a.ReadAt = slices.Concat(up.ReadAt, a.ReadAt)
		} else {
			a.ReadAt = slices.Concat(decl.Path{up.Wire}, a.ReadAt)
		}
	}
	for up := a.Parent; up != top; up = up.Parent {
		if up.Variant != nil {
			s.Found.Errorf(given.Pos, "%s is inside an alternative, where read_at cannot start at the top; remove the first dot", a.Source)
		}
	}
	markRead(a.Parent, a, top)
}

// markRead makes an object one that reads return, in which only child is newly returned.
func markRead(a *model.Attribute, child, top *model.Attribute) {
	if a == top {
		return
	}
	if IsUnread(a) {
		for _, other := range a.Attributes {
			other.Unread = other.Unread || other != child
		}
	}
	markRead(a.Parent, a, top)
	a.Unread = false
}
