package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file moves attributes to where the override name says. An attribute's parent
// stays the object that has it on the wire, and its holder is the one that has it in Terraform.

// move is a name that is a path.
type move struct {
	attribute *Attribute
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

func (a *Attribute) holder() *Attribute { return cmp.Or(a.movedInto, a.parent) }

// top is the root, or the member of the innermost collection around the object.
func (a *Attribute) top() *Attribute {
	for a.parent != nil && a.parent.Element != a {
		a = a.parent
	}
	return a
}

func (a *Attribute) ancestors(up func(*Attribute) *Attribute) (all []*Attribute) {
	for a = up(a); a != nil; a = up(a) {
		all = append(all, a)
	}
	return all
}

func wireParent(a *Attribute) *Attribute { return a.parent }

func (a *Attribute) wirePath() decl.Path {
	return a.lineage(wireParent, func(a *Attribute) string { return a.Wire })
}

// property is the one at the root that has the attribute on the wire.
func (a *Attribute) property() *Attribute {
	for a.parent != nil && a.parent.parent != nil {
		a = a.parent
	}
	return a
}

// pieces are an object's children, with what is inside a loose one in its place.
func (a *Attribute) pieces() (all []*Attribute) {
	for _, child := range a.Attributes {
		if child.Loose {
			all = append(all, child.pieces()...)
		} else {
			all = append(all, child)
		}
	}
	return all
}

// checkNamedWhole refuses a call that names an object whose attributes are no longer its properties.
func (r *resourceScope) checkNamedWhole() {
	for _, c := range slices.Concat(r.creates, r.reads, r.updates, r.deletes) {
		for _, a := range slices.Concat(c.named(), c.concerns) {
			if a.Loose {
				r.found.Errorf(c.mapped.Path.Pos, "this call names %s, which attributes have moved into or out of; name each of its properties instead", a.source)
			}
		}
	}
}

// liftedFromVariants are the properties that all alternatives have, and to which the mapping gives a place of their own.
func (t *tree) liftedFromVariants(a *Attribute, s *api.Schema) []api.Property {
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
func (s *scope) applyMoves() {
	s.moves = slices.DeleteFunc(s.moves, func(m move) bool { return !s.canMove(m) })
	for _, m := range s.moves {
		s.remove(m.attribute)
	}
	slices.SortStableFunc(s.moves, func(a, b move) int { return strings.Count(a.name.Value, ".") - strings.Count(b.name.Value, ".") })
	for _, m := range s.moves {
		s.place(m)
	}
	for _, m := range s.moves {
		s.loosenAround(m)
	}
	// The innermost first, since that may empty the next.
	slices.SortStableFunc(s.loose, func(a, b *Attribute) int { return len(b.PropertyPath()) - len(a.PropertyPath()) })
	for _, object := range s.loose {
		if len(object.Attributes) == 0 {
			s.remove(object)
		}
	}
}

func (s *scope) canMove(m move) bool {
	path, _ := fromTop(m.name)
	switch {
	case len(path) == 0 || slices.ContainsFunc(path, func(name string) bool { return !shape.IsSnake(name) }):
		s.found.Errorf(m.name.Pos, "%q is no path of names made of lower-case letters, digits and underscores; write it as zone.id, or as .id to start at the top", m.name.Value)
	case m.attribute.Variant != nil || m.attribute.Whole:
		s.found.Errorf(m.name.Pos, "%s is an alternative or a whole body, and cannot move; give it a name without dots", m.attribute.source)
	default:
		return true
	}
	return false
}

func (s *scope) place(m move) {
	a, into := m.attribute, m.attribute.parent
	path, rooted := fromTop(m.name)
	if rooted {
		into = cmp.Or(s.schemaUses[pathUse{a, m.name.Pos}], into.top())
	}
	for _, name := range path[:len(path)-1] {
		next := childNamed(into, name)
		if next != nil && next.Type != decl.Object {
			s.found.Errorf(m.name.Pos, "%s is no object, so %s cannot move into it; choose another name, or move or ignore %[1]s", name, a.source)
			return
		}
		if next == nil {
			next = &Attribute{Attribute: decl.Attribute{Name: name, Type: decl.Object, Mode: decl.Optional, Loose: true}, parent: into, source: name, namedAt: m.name.Pos}
			into.Attributes = append(into.Attributes, next)
		}
		into = next
	}
	a.Name, a.namedAt, a.movedInto, a.Moved = path[len(path)-1], m.name.Pos, into, into != a.parent
	into.Attributes = append(into.Attributes, a)
}

// loosenAround marks the objects that an attribute has left or entered.
func (s *scope) loosenAround(m move) {
	before, after := m.attribute.ancestors(wireParent), m.attribute.ancestors((*Attribute).holder)
	for _, object := range slices.Concat(before, after) {
		if slices.Contains(before, object) && slices.Contains(after, object) || slices.Contains(s.loose, object) {
			continue
		}
		if obstacle := s.obstacle(object); obstacle != "" {
			s.found.Errorf(m.name.Pos, "%s cannot move into or out of %s, which %s", m.attribute.source, object.source, obstacle)
			return
		}
		object.Loose, s.loose = true, append(s.loose, object)
	}
}

// obstacle says why an object has to keep its attributes, and what to do.
func (s *scope) obstacle(object *Attribute) string {
	// Terraform takes what is inside these only as it is written.
	asWritten := func(up *Attribute) bool { return up.Type == decl.Set || up.Element != nil && up.Element.Element != nil }
	switch {
	case object.Variant != nil:
		return "is an alternative; to lift a property that all alternatives have alike, leave the alternative out of the override's key"
	case slices.ContainsFunc(object.Attributes, func(a *Attribute) bool { return a.Variant != nil }):
		return "has alternatives; keep it in that object"
	case object.Default != "" || object.Clear != "":
		return "has a default or a clear of its own; give those to the attributes in it"
	case s.managed && object.inside(asWritten):
		return "is inside a set or a collection of collections; keep it in its object, or make the set a list"
	}
	return ""
}

// movedAt finds an attribute by the path that it had before it, or an object around it, moved.
func (s *scope) movedAt(path []string) (found *Attribute) {
	if len(s.moves) > 0 {
		s.root.each(func(a *Attribute) {
			if a != s.root && slices.Equal(a.PropertyPath(), path) && (found == nil || found.Loose) {
				found = a
			}
		})
	}
	return found
}

// settleMoves runs once every attribute has its mode.
func (s *scope) settleMoves() {
	var all []*Attribute
	s.root.each(func(a *Attribute) { all = append(all, a) })
	for _, a := range all {
		a.inheritFromLoose()
	}
	for _, object := range s.loose {
		object.SendEmpty = object.Wire != "" && object.Mode == decl.Required && !object.parent.optionalAndLoose()
	}
	for _, a := range all {
		for up := a.parent; a.Moved && up.Loose; up = up.parent {
			a.Within = slices.Insert(a.Within, 0, &Attribute{Attribute: decl.Attribute{Type: decl.Object, Wire: up.Wire, ReadAt: up.ReadAt, Send: up.Send, Loose: true, SendEmpty: up.SendEmpty, Carried: up.Carried, Unsent: up.Unsent, Closed: up.Closed}})
		}
	}
	for _, a := range slices.Backward(all) {
		if a.Loose {
			a.followChildren()
		}
		if a.Loose && s.isDemanded(a) {
			a.Mode = decl.Required
		}
	}
	for _, a := range all {
		s.checkMoved(a)
	}
}

func (a *Attribute) optionalAndLoose() bool {
	return a.Loose && (a.Mode != decl.Required || a.parent.optionalAndLoose())
}

// inheritFromLoose takes over what the objects around it on the wire say of all inside them.
func (a *Attribute) inheritFromLoose() {
	for up := a.parent; up != nil && up.Loose && up.Wire != "" && !a.Loose; up = up.parent {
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
func (a *Attribute) followChildren() {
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

func (s *scope) checkMoved(a *Attribute) {
	if a.Key != "" && len(s.moves) > 0 && !slices.ContainsFunc(a.Members(), func(child *Attribute) bool { return child.Name == a.Key && child.Type.Scalar() }) {
		s.found.Errorf(s.moves[0].name.Pos, "%s is the key of %s, and has to stay directly in its objects; do not move it", a.Key, a.source)
	}
	for _, up := range a.ancestors((*Attribute).holder) {
		if a.WriteOnly && up.Loose && up.Mode != decl.Required {
			s.found.Errorf(cmp.Or(a.namedAt, up.namedAt, s.moves[0].name.Pos), "%s is write-only, so %s has to be required; make one of its attributes required, or move none", a.source, up.Name)
		}
	}
}

// applyReadAt lets a path that starts with a dot reach outside the enclosing object.
func (s *scope) applyReadAt(a *Attribute, given mapping.Text) {
	path, rooted := fromTop(given)
	top := a.parent.top()
	a.ReadAt, a.ReadFromTop, a.readAtGiven = path, rooted && a.parent != top, true
	if !a.ReadFromTop {
		return
	}
	for up := cmp.Or(s.schemaUses[pathUse{a, given.Pos}], top); up != top; up = up.parent {
		if up.ReadAt != nil {
			a.ReadAt = slices.Concat(up.ReadAt, a.ReadAt)
		} else {
			a.ReadAt = slices.Concat(decl.Path{up.Wire}, a.ReadAt)
		}
	}
	for up := a.parent; up != top; up = up.parent {
		if up.Variant != nil {
			s.found.Errorf(given.Pos, "%s is inside an alternative, where read_at cannot start at the top; remove the first dot", a.source)
		}
	}
	a.parent.markRead(a, top)
}

// markRead makes an object one that reads return, in which only child is newly returned.
func (a *Attribute) markRead(child, top *Attribute) {
	if a == top {
		return
	}
	if a.unread() {
		for _, other := range a.Attributes {
			other.Unread = other.Unread || other != child
		}
	}
	a.parent.markRead(a, top)
	a.Unread = false
}

// Echo is a value that answers hold in another place than requests. Both paths start at the object.
type Echo struct{ Written, Read decl.Path }

// ReadElsewhere lists the values outside collections to which the mapping gives a read_at.
func ReadElsewhere(attributes []*Attribute) (echoes []Echo) {
	for _, a := range attributes {
		if read := a.ReadPath(); a.readAtGiven && a.Wire != "" && len(read) > 0 {
			echoes = append(echoes, Echo{a.wirePath(), read})
		}
		echoes = append(echoes, ReadElsewhere(a.Attributes)...)
	}
	return echoes
}
