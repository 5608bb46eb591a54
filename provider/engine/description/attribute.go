package description

import (
	"encoding/json"
	"strings"
)

// Type is the kind of value that an attribute holds.
type Type string

// The attribute types. To Terraform an Integer is a number, and JSON a string.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Bool    Type = "bool"
	JSON    Type = "json"
	Object  Type = "object"
	List    Type = "list"
	Set     Type = "set"
	Map     Type = "map"
)

// Mode says who gives an attribute its value.
type Mode string

// The attribute modes.
const (
	Required Mode = "required"
	Optional Mode = "optional"
	Computed Mode = "computed"
)

// Attribute is one node of a schema.
type Attribute struct {
	// Name and Mode are empty on an Element.
	Name string `json:"name,omitempty"`
	Type Type   `json:"type"`
	Mode Mode   `json:"mode,omitempty"`
	// Filled marks an optional attribute that is also computed: it may get a
	// value when the user gives none.
	Filled bool `json:"filled,omitempty"`
	// Description is the final text, with limits, default and replacement.
	Description string `json:"description,omitempty"`
	Deprecated  string `json:"deprecated,omitempty"`
	Sensitive   bool   `json:"sensitive,omitempty"`
	// Fallback is the provider's argument that stands in for the attribute when that is unset.
	Fallback string `json:"fallback,omitempty"`
	// WriteOnly marks a value that never reaches state.
	WriteOnly bool `json:"write_only,omitempty"`
	// Needed marks a write-only argument that must be set unless its stored twin is.
	Needed bool `json:"needed,omitempty"`
	// Local marks a value that the API neither gets nor gives.
	Local bool `json:"local,omitempty"`
	// Block marks an object, or a collection of them, that is written without an equals sign.
	Block bool `json:"block,omitempty"`
	// Wrapper is List or Set for an Object that Terraform has as such a collection of one.
	Wrapper Type `json:"wrapper,omitempty"`
	// Plain marks objects that Terraform has as one attribute with a type, even if they are written as blocks.
	Plain bool `json:"plain,omitempty"`
	// ZeroIsUnset says that an empty value is the same as none.
	ZeroIsUnset bool `json:"zero_is_unset,omitempty"`
	// Replaces says that a change to the value replaces the object.
	Replaces bool `json:"replaces,omitempty"`

	// Wire is the JSON property that holds the value.
	Wire string `json:"wire,omitempty"`
	// SentOnCreate and SentOnUpdate say which request bodies carry the value.
	SentOnCreate bool `json:"sent_on_create,omitempty"`
	SentOnUpdate bool `json:"sent_on_update,omitempty"`
	// Unread marks a value that a read never returns, so that an import lacks it.
	Unread bool `json:"unread,omitempty"`

	// Default and APIDefault are JSON literals: what the provider plans, and what
	// the API is said to use, when the argument is unset.
	Default    string `json:"default,omitempty"`
	APIDefault string `json:"api_default,omitempty"`
	// Unset is the one that the API is known to have then, and that plans go back to.
	Unset string `json:"unset,omitempty"`
	// Position marks the object's index in a list.
	Position bool   `json:"position,omitempty"`
	Format   string `json:"format,omitempty"`
	Limits   Limits `json:"limits,omitzero"`
	// Variant marks one of several siblings of which exactly one is set.
	Variant bool `json:"variant,omitempty"`
	// Reference names the resource whose name or id the value is.
	Reference string `json:"reference,omitempty"`

	// These come from the generator, not from the provider. Example is in the API's
	// JSON, unless Chosen says that the mapping gave it: then it has Terraform's names
	// and nesting. Property is the path by which the mapping refers to the attribute.
	Example     json.RawMessage `json:"-"`
	Chosen      bool            `json:"-"`
	Property    string          `json:"-"`
	RenamedFrom string          `json:"-"`
	// Schema is the spec's name for the object that has the property.
	Schema string `json:"-"`

	// Attributes are the children of an Object, and Element describes the
	// members of a List, Set or Map.
	Attributes Attributes `json:"attributes,omitempty"`
	Element    *Attribute `json:"element,omitempty"`
}

// Limits are checked when a configuration is validated. Numbers are decimal
// text, and empty means no limit.
type Limits struct {
	OneOf     []string `json:"one_of,omitempty"`
	Min       string   `json:"min,omitempty"`
	Max       string   `json:"max,omitempty"`
	Above     string   `json:"above,omitempty"`
	Below     string   `json:"below,omitempty"`
	MinLength string   `json:"min_length,omitempty"`
	MaxLength string   `json:"max_length,omitempty"`
	Pattern   string   `json:"pattern,omitempty"`
	Unique    bool     `json:"unique,omitempty"`
	OnlyGrows bool     `json:"only_grows,omitempty"`
}

// Settable reports whether users can give the attribute a value.
func (a *Attribute) Settable() bool { return a.Mode == Required || a.Mode == Optional }

// Innermost is the element at the bottom of any collections, or else a itself.
func (a *Attribute) Innermost() *Attribute {
	for a.Element != nil {
		a = a.Element
	}
	return a
}

// TypeName spells the whole type, such as "list(string)".
func (a *Attribute) TypeName() string {
	if a.Element != nil {
		return string(a.Type) + "(" + a.Element.TypeName() + ")"
	}
	return string(a.Type)
}

// ByName orders attributes.
func ByName(a, b *Attribute) int { return strings.Compare(a.Name, b.Name) }
