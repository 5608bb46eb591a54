package engine

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
)

// node is an Attribute with everything that follows from its surroundings.
type node struct {
	Attribute
	children []*node
	element  *node

	// computed is Terraform's flag: the provider may supply the value.
	computed bool
	// writeOnly marks NAME_wo, and block the timeouts.
	writeOnly, block bool
	// local marks a value that the API neither gets nor gives.
	local bool
	// replaces and secret are Replace and Sensitive, of the node or of one above it.
	replaces, secret bool
	// identity marks a part of the object's address.
	identity bool
	// exactName forbids reading the value from a property in another case style,
	// because a sibling has that name.
	exactName bool
	// asWritten marks an input that the provider cannot fill in: one inside a set,
	// whose members nothing identifies, or inside a plainValue.
	asWritten bool

	// needed marks a write-only companion of a required secret.
	needed bool
	// sendsSecret marks a NAME_wo_version whose change an update can act on.
	sendsSecret bool
	// replaceDocs says in the docs what a change to a Replace value does.
	replaceDocs string

	// plainValue marks what lies inside a collection of collections. To Terraform
	// that is one value without attributes, which has to be planned as it is written.
	plainValue bool

	pattern      *regexp.Regexp
	defaultValue value
	typeOnce     sync.Once
	builtType    attr.Type
	// derive computes the value from the rest of the object.
	derive func(Values) string
}

// newNode builds the tree below a. With fills, an optional input that the API
// returns is also computed.
func newNode(a Attribute, parent *node, fills bool) *node {
	n := &node{Attribute: a, replaces: a.Replace, secret: a.Sensitive}
	if parent != nil {
		n.inherit(parent)
	}
	if n.Limits.Pattern != "" {
		n.pattern, _ = regexp.Compile(n.Limits.Pattern) // other dialects go unchecked
	}
	if n.Default != "" && !n.asWritten {
		literal, _ := parseJSON([]byte(n.Default))
		defer func() { n.defaultValue = decode(n, literal) }()
	}
	n.computed = n.Mode == Computed || fills && n.Mode == Optional && !n.asWritten && n.Variant == nil && (n.Default != "" || n.returned())
	for _, child := range a.Attributes {
		if !n.plainValue || n.Mode == Computed || child.Mode != Computed {
			n.children = append(n.children, newNode(child, n, fills))
		}
	}
	for _, child := range n.children {
		child.exactName = slices.ContainsFunc(n.children, func(other *node) bool {
			return other.Wire != child.Wire && sameLetters(other.Wire, child.Wire)
		})
	}
	if a.Element != nil {
		n.element = newNode(elementOf(n), n, fills)
	}
	return n
}

func (n *node) inherit(parent *node) {
	n.replaces = n.replaces || parent.replaces
	n.secret = n.secret || parent.secret
	n.plainValue = parent.plainValue || parent.Element != nil && n.Element != nil
	n.asWritten = parent.asWritten || parent.Type == Set || n.plainValue
	n.Unread = n.Unread || parent.Unread
	n.Normalized = n.Normalized || parent.Normalized
	n.Trigger = n.Trigger || parent.Trigger
	n.Stable = n.Stable || parent.Stable
	n.Ordered = n.Ordered || parent.Ordered && n.Type == JSON
	if parent.Mode == Computed {
		n.Mode = Computed
	}
}

func elementOf(collection *node) Attribute {
	element := *collection.Element
	element.Mode, element.Send, element.Whole = Required, collection.Send&OnWrite, true
	element.Equivalent = append(slices.Clip(element.Equivalent), collection.Equivalent...)
	return element
}

// returned reports whether a read can give the value.
func (n *node) returned() bool {
	return !n.Unread && (n.Wire != "" || n.Whole || n.ReadAt != nil || n.Variant != nil)
}

// inert reports whether setting the value does nothing at the API.
func (n *node) inert() bool { return n.Send == 0 && !n.replaces && !n.Trigger }

func (n *node) updatable() bool { return n.Send&(OnUpdate|OnEveryUpdate) != 0 && !n.replaces }

func (n *node) isScalar() bool { return n.Type < Object }

func (n *node) innermost() *node {
	for n.element != nil {
		n = n.element
	}
	return n
}

func (n *node) child(name string) *node {
	for _, child := range n.children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// member is the node of a field of an object or a map.
func (n *node) member(name string) *node {
	if n.element != nil {
		return n.element
	}
	return n.child(name)
}

// find follows an attribute path through objects. It is nil if there is no such attribute.
func (n *node) find(path string) *node {
	for name := range strings.SplitSeq(path, ".") {
		if n = n.child(name); n == nil {
			return nil
		}
	}
	return n
}

// each calls see for the node and for all below it.
func (n *node) each(see func(*node)) {
	see(n)
	for _, child := range n.children {
		child.each(see)
	}
	if n.element != nil {
		n.element.each(see)
	}
}

func (n *node) has(test func(*node) bool) (found bool) {
	n.each(func(below *node) { found = found || test(below) })
	return found
}

func (n *node) variants() []*node {
	var variants []*node
	for _, child := range n.children {
		if child.Variant != nil {
			variants = append(variants, child)
		}
	}
	return variants
}

func newRoot(attributes []Attribute, fills bool) *node {
	return newNode(Attribute{Type: Object, Mode: Required, Send: OnWrite, Whole: true, Attributes: attributes}, nil, fills)
}
