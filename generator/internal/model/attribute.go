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

	// Schema is what the attribute was made from: the request's, for an input. It
	// is nil for one that the mapping adds.
	Schema *api.Schema
	// Example is the mapping's example, with Terraform's names and nesting. The spec's is in Schema.
	Example json.RawMessage
	// RenamedFrom is the name that the attribute had in an earlier release.
	RenamedFrom string

	// parent has the value on the wire, and movedInto has it in Terraform if that is another object.
	parent, movedInto *Attribute
	// views are the schemas that the value has in each message.
	views views
	// source is what the spec calls the property, the parameter or the variant.
	source string
	// label is what Name is spelt from, when that is not source.
	label string
	// readAtGiven says that ReadAt is the mapping's, and no guess.
	readAtGiven bool
	// secrecyGiven says that Sensitive is the mapping's, and no guess.
	secrecyGiven bool
	// onlyFilters marks an argument of a list resource that the resource lacks.
	onlyFilters bool
	// yields marks an attribute that released providers lack, and that must take no name from theirs.
	yields bool
	// namedAt is where the mapping chose Name, if it did.
	namedAt diag.Pos
}

// Input reports whether users can set the attribute.
func (a *Attribute) Input() bool { return a.Mode == decl.Optional || a.Mode == decl.Required }

// isComputed is false for a root and for an element, which have no mode.
func (a *Attribute) isComputed() bool {
	return a.Mode == decl.Computed && a.parent != nil && a.parent.Element != a
}

// Members returns the children of an object, or of the objects in a collection.
func (a *Attribute) Members() []*Attribute { return a.innermost().Attributes }

func (a *Attribute) innermost() *Attribute {
	for a.Element != nil {
		a = a.Element
	}
	return a
}

// Path returns the attribute's Terraform names from the root, joined by dots.
func (a *Attribute) Path() string {
	return strings.Join(a.lineage((*Attribute).holder, func(a *Attribute) string { return a.Name }), ".")
}

// PropertyPath returns the names by which a mapping refers to the attribute.
func (a *Attribute) PropertyPath() []string {
	return a.lineage(wireParent, func(a *Attribute) string { return a.source })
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

// inCollection reports whether a list, a set or a map holds the attribute.
func (a *Attribute) inCollection() bool {
	for up := a.parent; up != nil; up = up.parent {
		if up.Element != nil {
			return true
		}
	}
	return false
}

// Rule is a constraint between attributes.
type Rule struct {
	decl.Rule
	Attributes []Ref
	Cases      map[string]Ref
}

// Ref points at an attribute, and is declared as its Path. The zero Ref points at none.
type Ref struct{ *Attribute }
