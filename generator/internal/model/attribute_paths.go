package model

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// OutermostCollection is the attribute itself, if no collection holds it.
func (a *Attribute) OutermostCollection() *Attribute {
	for a.InCollection() {
		a = a.Parent
	}
	return a
}

// ReadPath is where answers hold the attribute, from the object at the root. It
// is nil for one that they do not hold, and for one in a collection.
func (a *Attribute) ReadPath() decl.Path {
	path := decl.Path{}
	if a.Parent != nil {
		path = a.Parent.ReadPath()
	}
	switch {
	case path == nil || a.InCollection():
		return nil
	case a.ReadFromTop:
		return slices.Clone(a.ReadAt)
	case a.ReadAt != nil:
		return append(path, a.ReadAt...)
	case a.Wire != "":
		return append(path, a.Wire)
	case a.Parent == nil || a.Whole || a.Variant != nil:
		return path
	}
	return nil
}

// Settable reports whether users can set the attribute, given the objects around it.
func (a *Attribute) Settable() bool {
	return a.Input() && !a.Inside(func(up *Attribute) bool { return up.IsComputed() })
}

func (a *Attribute) Inside(test func(*Attribute) bool) bool {
	return a.Parent != nil && (test(a.Parent) || a.Parent.Inside(test))
}

func (a *Attribute) Holder() *Attribute { return cmp.Or(a.MovedInto, a.Parent) }

func (a *Attribute) Ancestors(up func(*Attribute) *Attribute) (all []*Attribute) {
	for a = up(a); a != nil; a = up(a) {
		all = append(all, a)
	}
	return all
}

func WireParent(a *Attribute) *Attribute { return a.Parent }

func (a *Attribute) WirePath() decl.Path {
	return a.lineage(WireParent, func(a *Attribute) string { return a.Wire })
}

// Property is the one at the root that has the attribute on the wire.
func (a *Attribute) Property() *Attribute {
	for a.Parent != nil && a.Parent.Parent != nil {
		a = a.Parent
	}
	return a
}

// Pieces are an object's children, with what is inside a loose one in its place.
func (a *Attribute) Pieces() (all []*Attribute) {
	for _, child := range a.Attributes {
		if child.Loose {
			all = append(all, child.Pieces()...)
		} else {
			all = append(all, child)
		}
	}
	return all
}

// Echo is a value that answers hold in another place than requests. Both paths start at the object.
type Echo struct{ Written, Read decl.Path }

// ReadElsewhere lists the values outside collections to which the mapping gives a read_at.
func ReadElsewhere(attributes []*Attribute) (echoes []Echo) {
	for _, a := range attributes {
		if read := a.ReadPath(); a.ReadAtGiven && a.Wire != "" && len(read) > 0 {
			echoes = append(echoes, Echo{a.WirePath(), read})
		}
		echoes = append(echoes, ReadElsewhere(a.Attributes)...)
	}
	return echoes
}

func (a *Attribute) Each(see func(*Attribute)) {
	see(a)
	for _, child := range a.Members() {
		child.Each(see)
	}
}

// HolderSchema is the spec's name for the schema that has the attribute as a property, if it has one. That of reads is shared the most.
func (a *Attribute) HolderSchema() string {
	if a.Parent == nil {
		return ""
	}
	if view := cmp.Or(a.Parent.Views.Read, a.Parent.Views.Primary()); view != nil {
		return view.Name
	}
	return ""
}

// ChildNamed goes by the property's name, and then by Terraform's.
func (a *Attribute) ChildNamed(name string) *Attribute {
	members := a.Members()
	for _, has := range []func(*Attribute) bool{
		func(member *Attribute) bool { return member.Source == name },
		func(member *Attribute) bool { return member.Name == name },
	} {
		if i := slices.IndexFunc(members, has); i >= 0 {
			return members[i]
		}
	}
	return nil
}
