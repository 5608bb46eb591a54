package tree

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Node is an Attribute with everything that follows from its surroundings.
type Node struct {
	decl.Attribute
	Children []*Node
	Elem     *Node

	// Computed is Terraform's flag: the provider may supply the value.
	Computed bool
	// WriteOnlyTwin marks NAME_wo.
	WriteOnlyTwin bool
	// holdsWriteOnly marks an object around one. State has it only if it is configured.
	holdsWriteOnly bool
	// IsBlock marks a block to Terraform. Plain marks any other value with a Block, and all inside it: to Terraform that has a type, but no attributes.
	IsBlock, Plain bool
	// blockMember marks the element of a collection of blocks, and reshown a value that Shown may change.
	blockMember, reshown bool
	// SecretArgument marks an argument of an action that Terraform is to treat as write-only.
	SecretArgument bool
	// Streamed marks a computed list whose members are decoded only by Members.
	Streamed bool
	// wasSet marks a list that stands for a set of an action.
	wasSet bool
	// Local marks a value that the API neither gets nor gives.
	Local bool
	// Replaces and secret are Replace and Sensitive, of the node or of one above it.
	Replaces, Secret bool
	// InIdentity marks a part of the object's address.
	InIdentity bool
	// exactName forbids reading the value from a property in another case style,
	// because a sibling has that name.
	exactName bool
	// asWritten marks an input that the provider cannot fill in: one inside a set,
	// whose members nothing identifies, or inside a plainValue.
	asWritten bool

	// Needed marks a write-only companion of a required secret.
	Needed bool
	// NeedsFallback marks a required attribute that is optional only because of its Fallback.
	NeedsFallback bool
	// sendsSecret marks a NAME_wo_version whose change an update can act on.
	sendsSecret bool
	// ReplaceDocs says in the docs what a change to a Replace value does.
	ReplaceDocs string

	// plainValue marks what lies inside a collection of collections. To Terraform
	// that is one value without attributes, which has to be planned as it is written.
	plainValue bool

	// reshaped marks an object inside which attributes have moved, and readsFromTop one with a ReadFromTop inside.
	reshaped, readsFromTop bool

	pattern      func() (*regexp.Regexp, error)
	DefaultValue Value
	// Derive computes the value from the rest of the object.
	Derive func(object Value) string
}

// unusedNodes spares a large provider the fresh memory for each of its types, which was most of the time of its schema.
var unusedNodes = sync.Pool{New: func() any { return new(Node) }}

// Release gives up a tree that nothing refers to any more.
func (n *Node) Release() {
	for _, child := range n.Children {
		child.Release()
	}
	if n.Elem != nil {
		n.Elem.Release()
	}
	unusedNodes.Put(n)
}

// newNode builds the tree below a. With fills, an optional input that the API
// returns is also computed.
func newNode(a decl.Attribute, parent *Node, fills bool) *Node {
	n := unusedNodes.Get().(*Node)
	*n = Node{Attribute: a, Replaces: a.Replace, Secret: a.Sensitive}
	if a.Fallback != "" && a.Mode == decl.Required {
		n.Mode, n.NeedsFallback = decl.Optional, true
	}
	if parent != nil {
		n.inherit(parent)
	}
	n.settleBlock(parent)
	if pattern := n.Limits.Pattern; pattern != "" {
		n.pattern = sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(pattern) })
	}
	n.Computed = n.Mode == decl.Computed || fills && n.canBeFilled() || n.IsDigest()
	n.addChildren(fills)
	if a.Element != nil {
		n.Elem = newNode(elementOf(n), n, fills)
		n.reshown = n.reshown || n.Elem.reshown
	}
	if n.Default != "" && !n.asWritten {
		literal, _ := jsonv.Parse([]byte(n.Default))
		n.DefaultValue = Decode(n, literal)
	}
	return n
}

// canBeFilled includes a stable argument that the API has given up, whose state keeps what the API once gave.
func (n *Node) canBeFilled() bool {
	isGivenUp := n.Stable && n.Wire == "" && n.Deprecated != ""
	return n.Mode == decl.Optional && !n.asWritten && n.Variant == nil && (n.Default != "" || n.Fallback != "" || n.Returned() || isGivenUp)
}

func (n *Node) addChildren(fills bool) {
	n.Children = slices.Grow(n.Children, len(n.Attributes))
	for _, child := range n.Attributes {
		if !n.plainValue || n.Mode == decl.Computed || child.Mode != decl.Computed {
			n.Children = append(n.Children, newNode(child, n, fills))
		}
	}
	for _, child := range n.Children {
		n.reshaped = n.reshaped || !n.Loose && (child.Loose || child.Moved)
		n.reshown = n.reshown || child.reshown
		n.readsFromTop = n.readsFromTop || child.ReadFromTop || child.readsFromTop
	}
	n.markLookalikes()
}

// markLookalikes compares only the children whose properties have as many letters.
func (n *Node) markLookalikes() {
	letters := make([]int, 0, 64)
	for i, child := range n.Children {
		letters = append(letters, len(child.Wire)-strings.Count(child.Wire, "_"))
		for j, other := range n.Children[:i] {
			if letters[j] == letters[i] && other.Wire != child.Wire && jsonv.SameLetters(other.Wire, child.Wire) {
				child.exactName, other.exactName = true, true
			}
		}
	}
}

func (n *Node) inherit(parent *Node) {
	n.Replaces = n.Replaces || parent.Replaces
	n.Secret = n.Secret || parent.Secret
	n.plainValue = parent.plainValue || parent.Element != nil && n.Element != nil
	n.asWritten = parent.asWritten || parent.Type == decl.Set || n.plainValue
	n.Unread = n.Unread || parent.Unread
	n.Normalized, n.Trigger = cmp.Or(n.Normalized, parent.Normalized), cmp.Or(n.Trigger, parent.Trigger)
	n.Stable = n.Stable || parent.Stable
	if n.ChangesWith == nil && !n.Stable {
		n.ChangesWith = parent.ChangesWith
	}
	n.Ordered = n.Ordered || parent.Ordered && n.Type == decl.JSON
	if parent.Mode == decl.Computed {
		n.Mode = decl.Computed
	}
}

func elementOf(collection *Node) decl.Attribute {
	element := *collection.Element
	element.Mode, element.Send, element.Whole = decl.Required, collection.Send&(decl.OnWrite|decl.OnCall), true
	element.Equivalent = append(slices.Clip(element.Equivalent), collection.Equivalent...)
	return element
}

// Returned reports whether a read can give the value.
func (n *Node) Returned() bool {
	return !n.Unread && (n.Wire != "" || n.Whole || n.Loose || n.ReadAt != nil || n.Variant != nil)
}

// inert reports whether setting the value does nothing at the API.
func (n *Node) inert() bool {
	// Requests may carry what has moved into an object, though they lack the object.
	holdsActive := n.Loose && slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Mode != decl.Computed && !child.inert() })
	return n.Send == 0 && !n.Replaces && !n.Trigger && !holdsActive
}

func (n *Node) Updatable() bool { return n.Send&(anyUpdate|decl.OnCall) != 0 && !n.Replaces }

// IsDigest marks what is planned as an argument, though the provider gives it its value.
func (n *Node) IsDigest() bool { return n.File != nil && n.File.Digest }

// ShownMode is the mode that users see.
func (n *Node) ShownMode() decl.Mode {
	if n.IsDigest() {
		return decl.Computed
	}
	return n.Mode
}

func (n *Node) IsScalar() bool { return n.Type < decl.Object }

func (n *Node) innermost() *Node {
	for n.Elem != nil {
		n = n.Elem
	}
	return n
}

func (n *Node) Child(name string) *Node {
	for _, child := range n.Children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// Member is the node of a field of an object or a map.
func (n *Node) Member(name string) *Node {
	if n.Elem != nil {
		return n.Elem
	}
	return n.Child(name)
}

// Find follows an attribute path through objects. It is nil if there is no such attribute.
func (n *Node) Find(path string) *Node {
	for name := range strings.SplitSeq(path, ".") {
		n = n.Child(name)
		if n == nil {
			return nil
		}
	}
	return n
}

// Each calls see for the node and for all below it.
func (n *Node) Each(see func(*Node)) {
	see(n)
	for _, child := range n.Children {
		child.Each(see)
	}
	if n.Elem != nil {
		n.Elem.Each(see)
	}
}

func (n *Node) Has(test func(*Node) bool) (found bool) {
	n.Each(func(below *Node) { found = found || test(below) })
	return found
}

func (n *Node) variants() []*Node {
	var variants []*Node
	for _, child := range n.Children {
		if child.Variant != nil {
			variants = append(variants, child)
		}
	}
	return variants
}

func NewRoot(attributes []decl.Attribute, fills bool) *Node {
	return newNode(decl.Attribute{Type: decl.Object, Mode: decl.Required, Send: decl.OnWrite, Whole: true, Attributes: attributes}, nil, fills)
}

// ArgumentsRoot is for a block that has no state, and so nothing computed or secret from Terraform.
func ArgumentsRoot(attributes []decl.Attribute) *Node {
	root := NewRoot(attributes, false)
	root.Each(func(n *Node) {
		n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child.Mode == decl.Computed })
		n.Replace = false
	})
	return root
}

func LocalNode(a decl.Attribute) *Node {
	n := newNode(a, nil, true)
	n.Each(func(below *Node) { below.Local = true })
	return n
}

// Hidden is Sensitive, widened to collections whose members have no attributes to carry the flag.
func (n *Node) Hidden() bool {
	return n.Sensitive || (n.Plain || n.Elem != nil && n.Elem.Type != decl.Object) && n.Has(func(c *Node) bool { return c.Sensitive })
}
