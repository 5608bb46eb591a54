package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Type is the kind of value an attribute holds.
type Type string

// The attribute types.
const (
	String  Type = "String"
	Integer Type = "Integer"
	Number  Type = "Number"
	Bool    Type = "Bool"
	JSON    Type = "JSON"
	Object  Type = "Object"
	List    Type = "List"
	Set     Type = "Set"
	Map     Type = "Map"
)

// Scalar reports whether t is a string, a number or a boolean.
func (t Type) Scalar() bool { return t == String || t == Integer || t == Number || t == Bool }

// Mode says who gives an attribute its value. An element has none.
type Mode string

// The attribute modes.
const (
	Computed Mode = "Computed"
	Optional Mode = "Optional"
	Required Mode = "Required"
)

// Send says which request bodies carry an attribute.
type Send uint8

// The bodies that can carry an attribute.
const (
	OnCreate Send = 1 << iota
	OnUpdate
	OnEveryUpdate
	OnCall
)

// Path leads into a JSON document. One that is empty but not nil is the document itself.
type Path []string

// Attribute is one node of a schema, with its place on the wire.
type Attribute struct {
	Name string
	Type Type
	Mode Mode

	Wire                    string
	Whole                   bool
	ReadAt                  Path
	Send                    Send
	SendNull                Send
	Unread, Replace, Stable bool
	Nullable                bool
	Reissued, Converted     bool
	Sensitive               bool

	Default, APIDefault, Clear, Format string
	Fallback                           string
	Limits                             Limits

	Block                          BlockForm
	ZeroIsUnset                    bool
	Ordered                        bool
	Key                            string
	Equivalent                     [][]string
	Implied                        string
	Normalized, WriteOnly, Trigger bool
	Slashes                        bool
	File                           *File
	NameScope                      bool
	Reference                      *Reference
	Variant                        *Variant
	Settings                       map[string]string

	Description, Deprecated string

	ReadFromTop, Loose, SendEmpty, Moved bool
	Within                               []*Attribute

	Carried    []string
	Unsent     []Path
	Closed     bool
	Element    *Attribute
	Attributes []*Attribute

	// Schema is what the attribute was made from: the request's, for an input. It
	// is nil for one that the mapping adds.
	Schema *api.Schema `emit:"-"`
	// Example is the mapping's example, with Terraform's names and nesting. The spec's is in Schema.
	Example json.RawMessage `emit:"-"`
	// RenamedFrom is the name that the attribute had in an earlier release.
	RenamedFrom string `emit:"-"`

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
func (a *Attribute) Input() bool { return a.Mode == Optional || a.Mode == Required }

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

// Limits are checked when a configuration is validated.
type Limits struct {
	OneOf                  []string
	Min, Max, Above, Below string
	MinLength, MaxLength   string
	Pattern                string
	Unique, OnlyGrows      bool
}

// Variant marks one alternative of a oneOf or anyOf.
type Variant struct {
	Property, Value string
}

// Reference makes a string attribute take an object's name or its id.
type Reference struct {
	Resource, IDPattern string
}

// RuleKind is a kind of constraint between attributes.
type RuleKind string

// The kinds of Rule.
const (
	ExactlyOneOf RuleKind = "ExactlyOneOf"
	AtMostOneOf  RuleKind = "AtMostOneOf"
	AtLeastOneOf RuleKind = "AtLeastOneOf"
	Ascending    RuleKind = "Ascending"
	Selects      RuleKind = "Selects"
)

// Rule is a constraint between attributes.
type Rule struct {
	Kind       RuleKind
	Attributes []Ref
	Cases      map[string]Ref
}

// Ref points at an attribute, and is declared as its Path. The zero Ref points at none.
type Ref struct{ *Attribute }
