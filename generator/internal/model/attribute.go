package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Attribute is one node of a schema, with its place on the wire.
type Attribute struct {
	decl.Attribute
	Element            *Attribute
	Attributes, Within []*Attribute
	File               *File
	ChangesWith        []Ref

	// Schema is what the attribute was made from: the request's, for an input. It
	// is nil for one that the mapping adds.
	Schema *api.Schema
	// Example is the mapping's example, with Terraform's names and nesting. The spec's is in Schema.
	Example json.RawMessage
	// RenamedFrom is the name that the attribute had in an earlier release.
	RenamedFrom string

	// Parent has the value on the wire, and MovedInto has it in Terraform if that is another object.
	Parent, MovedInto *Attribute
	// Views are the schemas that the value has in each message.
	Views Views
	// Source is what the spec calls the property, the parameter or the variant.
	Source string
	// Label is what Name is spelt from, when that is not Source.
	Label string
	// ReadAtGiven says that ReadAt is the mapping's, and no guess.
	ReadAtGiven bool
	// SecrecyGiven says that Sensitive is the mapping's, and no guess.
	SecrecyGiven bool
	// OnlyFilters marks an argument of a list resource that the resource lacks.
	OnlyFilters bool
	// NamedAt is where the mapping chose Name, if it did.
	NamedAt diag.Pos
}

// Input reports whether users can set the attribute.
func (a *Attribute) Input() bool { return a.Mode == decl.Optional || a.Mode == decl.Required }

// IsComputed is false for a root and for an element, which have no mode.
func (a *Attribute) IsComputed() bool {
	return a.Mode == decl.Computed && a.Parent != nil && a.Parent.Element != a
}

// Members returns the children of an object, or of the objects in a collection.
func (a *Attribute) Members() []*Attribute { return a.Innermost().Attributes }

func (a *Attribute) Innermost() *Attribute {
	for a.Element != nil {
		a = a.Element
	}
	return a
}

// Path returns the attribute's Terraform names from the root, joined by dots.
func (a *Attribute) Path() string {
	return strings.Join(a.lineage((*Attribute).Holder, func(a *Attribute) string { return a.Name }), ".")
}

// PropertyPath returns the names by which a mapping refers to the attribute.
func (a *Attribute) PropertyPath() []string {
	return a.lineage(WireParent, func(a *Attribute) string { return a.Source })
}

func (a *Attribute) lineage(up func(*Attribute) *Attribute, name func(*Attribute) string) []string {
	var names []string
	for ; a != nil; a = up(a) {
		if n := name(a); n != "" {
			names = append(names, n)
		}
	}
	slices.Reverse(names)
	return names
}

// InCollection reports whether a list, a set or a map holds the attribute.
func (a *Attribute) InCollection() bool {
	for up := a.Parent; up != nil; up = up.Parent {
		if up.Element != nil {
			return true
		}
	}
	return false
}

// Rule is a constraint between attributes.
type Rule struct {
	decl.Rule
	Attributes  []Ref
	Cases       map[string]Ref
	When, Needs []Condition
}

// Ref points at an attribute, and is declared as its Path. The zero Ref points at none.
type Ref struct{ *Attribute }

// File makes an attribute stand for a file in request bodies.
type File struct {
	decl.File
	Content, Path Ref
}
