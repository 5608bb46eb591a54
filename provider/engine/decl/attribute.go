package decl

import "strings"

// Type is the kind of value an attribute holds.
type Type uint8

// The attribute types.
const (
	String  Type = iota
	Integer      // a Terraform number that must be whole
	Number
	Bool
	JSON   // any JSON value, held as a string and compared by meaning
	Object // see Attribute.Attributes
	List   // see Attribute.Element
	Set    // see Attribute.Element
	Map    // see Attribute.Element
)

// Scalar reports whether t is a string, a number or a boolean.
func (t Type) Scalar() bool { return t < JSON }

// Mode says who gives an attribute its value.
type Mode uint8

// The attribute modes.
const (
	Computed Mode = iota // the API does
	Optional             // the user may; otherwise the API does, if it returns the value
	Required             // the user must
)

// Send says which request bodies carry an attribute.
type Send uint8

// The bodies that can carry an attribute. The requests of data sources and
// actions count as OnCreate.
const (
	OnCreate Send = 1 << iota
	OnUpdate
	// OnEveryUpdate marks a value that even a partial update has to repeat.
	OnEveryUpdate
	// OnCall marks a value that an update changes by a call of its own, and not in the object's body.
	OnCall

	OnWrite = OnCreate | OnUpdate
)

// BlockForm is how Terraform has an Object, or a List or Set of them, that users write without an equals sign.
type BlockForm uint8

// The forms of a block. On a computed value they only decide the type.
const (
	NoBlock        BlockForm = iota
	ListBlock                // an Object is a list of one
	SetBlock                 // an Object is a set of one
	SingleBlock              // an Object stays one
	AttributeBlock           // as ListBlock, but an attribute, which the API can fill
)

// Path is a sequence of property names that leads into a JSON document.
type Path []string

// Attribute is one node of a schema, with its place on the wire.
type Attribute struct {
	Name        string
	Type        Type
	Mode        Mode
	Description string
	// Deprecated is the warning shown to those who still set the attribute.
	Deprecated string
	Sensitive  bool

	// Wire is the JSON property that holds the value. It is empty for an
	// attribute that only fills a parameter, or never leaves Terraform.
	Wire string
	// Whole makes the value the whole body, for a body that is not an object.
	Whole bool
	// ReadAt is where responses hold the value, starting from the enclosing
	// object, when that is not Wire.
	ReadAt Path
	// ReadFromTop starts ReadAt at the root or, inside a collection, at the member.
	ReadFromTop bool
	// Loose marks an Object that attributes have moved into or out of. Without a Wire it exists only in Terraform.
	Loose bool
	// SendEmpty marks a Loose object that a create needs even when nothing in it is set.
	SendEmpty bool
	// Moved marks a value that is not a property of the enclosing object. Within leads to the object that has it
	// on the wire, from the nearest enclosing one that is not Loose.
	Moved  bool
	Within []Attribute
	// Send is zero for a value that no request body carries. On an object or a
	// collection it covers what at least one of the children needs. A computed
	// attribute that is sent on update repeats what the API last returned.
	Send Send
	// Unread marks a value that a read never returns. State keeps it.
	Unread bool
	// Replace makes a change to this value, or to any below it, replace the object.
	Replace bool
	// Stable marks a computed value that an update leaves as it is.
	Stable bool
	// ChangesWith lists the attribute paths of the only arguments whose update may change a computed value.
	ChangesWith []string
	// Reissued marks a computed value that no read returns, but the answer to an update may.
	Reissued bool
	// Converted marks a scalar that answers give in another JSON type than requests take.
	Converted bool
	// Nullable marks a value for which an update takes null, so that a null in a read can be repeated.
	Nullable bool
	// SendNull lists the bodies that need the property even when it has no value.
	SendNull Send

	// Default is a JSON literal that the provider plans when the argument is unset.
	Default string
	// Fallback names the provider's argument that stands in for a root attribute
	// which is unset. Users may then leave out even a Required one. The members of
	// a collection are merged under a resource's own, and NAME_all has them all.
	Fallback string
	// APIDefault is a JSON literal that the API is said to use in that case.
	APIDefault string
	// Unset is a JSON literal that the API is known to have then. Plans show it and go back to it, and no create sends it.
	Unset string
	// Clear is a JSON object, whose properties an update puts into the enclosing
	// object in place of the argument once that is removed.
	Clear string
	// Unclearable makes a plan fail that would remove the argument in place.
	Unclearable bool
	// Format is the OpenAPI format of a string, such as "date-time".
	Format string
	Limits Limits

	Block BlockForm
	// ZeroIsUnset makes an empty string, a zero or an empty collection the same as no value. So is false, but only in state.
	ZeroIsUnset bool
	// Ordered makes a list that the API returns in another order count as drift.
	Ordered bool
	// Key names the child that identifies an element of a list of objects.
	Key string
	// Equivalent lists groups of values that the API treats as the same.
	Equivalent [][]string
	// Implied is a JSON array of items whose presence in a JSON value makes no difference.
	Implied string
	// Normalized accepts whatever the API makes of a written value.
	Normalized bool
	// WriteOnly also offers a secret as NAME_wo with NAME_wo_version. The
	// attribute must be at the root, or below required objects only.
	WriteOnly bool
	// Trigger makes a change run an update although no request carries the value.
	Trigger bool
	// Position marks the integer at the root that is the object's index in a list, where a write shifts the others.
	Position bool
	// NameScope marks a value that a Lookup's namesake has to share.
	NameScope bool
	// Reference lets users write another object's name in place of its id.
	Reference *Reference
	// Variant makes this one of several siblings of which exactly one is set.
	Variant *Variant
	// Slashes keeps the slashes of the value where it fills a path parameter.
	Slashes bool
	// Collection marks an id that means the same as a resource name ending in it, as 2 does books/2.
	// With ReadAt, the id is cut from the name there.
	Collection string
	// File is set on a root attribute whose Wire carries a file.
	File *File
	// Settings is data from the mapping that only overlays read.
	Settings map[string]string

	// Attributes are the children of an Object.
	Attributes []Attribute
	// Carried lists properties of an Object that have no attribute, and that a
	// full update copies from the API's current version.
	Carried []string
	// Unsent lists what is never copied that way, from an Object or a JSON value.
	// Arrays add no part to these paths, and "*" is every entry of a map.
	Unsent []Path
	// Closed marks an Object whose update takes no property that the spec lacks.
	Closed bool
	// Element describes the members of a List, Set or Map. It has no name or mode,
	// and of the wire settings only ReadAt, which starts at the member.
	Element *Attribute
}

// Limits are checked when a configuration is validated. Numbers are decimal
// text, and empty means no limit.
type Limits struct {
	// OneOf lists the allowed values, strings without quotes. On a computed
	// attribute it only documents them.
	OneOf        []string
	Min, Max     string
	Above, Below string // exclusive bounds
	// MinLength and MaxLength count a string's characters or a collection's members.
	MinLength, MaxLength string
	// Pattern is documented but not checked if Go's regexp cannot compile it.
	Pattern string
	Unique  bool
	// OnlyGrows makes a plan fail that would lower a number outside collections in place.
	OnlyGrows bool
}

// Variant is one alternative of a oneOf or anyOf. It has no Wire name: an
// Object's properties go into the enclosing object, and any other value takes
// that object's place.
type Variant struct {
	// Property is the discriminator, which the engine sets to Value and which
	// has no attribute. Both are empty when there is no discriminator.
	Property, Value string
}

// Reference makes a string attribute take an object's name or its id.
type Reference struct {
	// Resource names the resource referred to. It needs a Lookup.
	Resource string
	// IDPattern matches ids, which are sent unchecked. The default matches a UUID.
	IDPattern string
}

// RuleKind is a kind of constraint between attributes.
type RuleKind uint8

// The kinds of Rule.
const (
	ExactlyOneOf RuleKind = iota
	AtMostOneOf
	Ascending // no number is above the next
	Selects   // the value of the one attribute picks, in Cases, an attribute that must be set
	AtLeastOneOf
	Needs // where all of When hold, all of Needs must
)

// Rule is a constraint between attributes, checked before any request.
type Rule struct {
	Kind       RuleKind
	Attributes []string          // attribute paths, through objects only
	Cases      map[string]string // for Selects: value to attribute path
	// When and Needs test the Attributes of a rule of the kind Needs.
	When, Needs []Condition
}

func (p Path) String() string { return strings.Join(p, ".") }
