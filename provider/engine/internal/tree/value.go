package tree

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

type valueKind uint8

const (
	nullKind valueKind = iota
	unknownKind
	knownKind
)

// Value is a configuration, a plan, a state or an API's answer, in the shape of
// a node. Its zero value is null. Values are never changed in place.
type Value struct {
	kind   valueKind
	Text   string           // a scalar; numbers and booleans are literals
	Fields map[string]Value // an object or a map
	Items  []Value          // a list or a set; on a Wrapped object, all that Terraform has if that is more than one
	Marks

	// Changed and cleared say what a plan does to the value.
	Changed, cleared bool
	// was is the value in state, on an unknown or a write-only value that stands in its place.
	was *Value
	// writeOnly marks a value that came from NAME_wo, and must not reach state.
	writeOnly bool
	// Raw is the JSON that an answer's value was decoded from.
	Raw any
	// masked is set on the null that stands for an answer such as "****".
	masked bool
	// noBlocks is set on NoBlocks.
	noBlocks bool
	// among has the members of a list that stands where a scalar is read.
	among []any
}

// Marks are what private state remembers about one value. They travel with it,
// so that they stay attached when a list is reordered.
type Marks struct {
	Configured bool
	ReadBack   ReadBack
	// form is the fingerprint of the value and of what it was read back as, for readReformed.
	form string
	// Added has fingerprints of the members that the API added to a collection or a JSON value.
	Added []string
	// Referent is the id that a name stands for: in a reference, or where the API respelled the object's own.
	Referent string
	// ApiKey is the API's spelling of the key of a map's entry.
	ApiKey string
	// Varies marks a value that is not configured, and that an update has been seen to change.
	Varies bool
}

var Unknown = Value{kind: unknownKind}

func ScalarOf(text string) Value             { return Value{kind: knownKind, Text: text} }
func ObjectOf(fields map[string]Value) Value { return Value{kind: knownKind, Fields: fields} }
func ListOf(items []Value) Value             { return Value{kind: knownKind, Items: items} }
func (v Value) Null() bool                   { return v.kind == nullKind }
func (v Value) Unknown() bool                { return v.kind == unknownKind }
func (v Value) Known() bool                  { return v.kind == knownKind }
func (v Value) IsTrue() bool                 { return v.Known() && v.Text == "true" }
func (v Value) WithMarks(source Marks) Value { v.Marks = source; return v }
func (v Value) sortedKeys() []string         { return slices.Sorted(maps.Keys(v.Fields)) }

// Sent is the text by which the API knows the value.
func (v Value) Sent() string { return cmp.Or(v.Referent, v.Text) }

// previous is the value that an unknown replaces, and any other value itself.
func (v Value) previous() Value {
	switch {
	case v.Unknown() && v.was != nil:
		return *v.was
	case v.Unknown():
		return Value{}
	}
	return v
}

// Absent reports an answer that has nothing for a value, not even a mask.
func (v Value) Absent() bool { return v.Null() && !v.masked && v.Raw == nil && v.among == nil }

// unfit reports an answer that has a value, but not of the type that the spec gives.
func (v Value) unfit() bool { return v.Null() && !v.masked && !jsonv.IsEmpty(v.Raw) }

// variantOf is the alternative that an object has, or nil.
func variantOf(n *Node, v Value) *Node {
	for _, child := range n.Children {
		if child.Variant != nil && v.Fields[child.Name].Known() {
			return child
		}
	}
	return nil
}

// item is null for the index -1, which stands for no partner.
func (v Value) item(index int) Value {
	if index < 0 || index >= len(v.Items) {
		return Value{}
	}
	return v.Items[index]
}

// At follows an attribute path. Everything inside an unknown is unknown.
func (v Value) At(path string) Value {
	for name := range strings.SplitSeq(path, ".") {
		if v.Unknown() {
			return Unknown
		}
		v = v.Fields[name]
	}
	return v
}

// With returns a copy that has child at an attribute path.
func (v Value) With(path string, child Value) Value {
	name, rest, deeper := strings.Cut(path, ".")
	if deeper {
		child = v.Fields[name].With(rest, child)
	}
	fields := make(map[string]Value, len(v.Fields)+1)
	maps.Copy(fields, v.Fields)
	fields[name] = child
	v.kind, v.Fields = knownKind, fields
	return v
}

// withChildren is With for each child of an object, in one copy.
func (v Value) withChildren(n *Node, valueOf func(child *Node) Value) Value {
	fields := make(map[string]Value, len(n.Children))
	maps.Copy(fields, v.Fields)
	for _, child := range n.Children {
		fields[child.Name] = valueOf(child)
	}
	v.Fields = fields
	return v
}

// any reports whether test holds for the value or for one inside it.
func (v Value) any(test func(Value) bool) bool {
	if test(v) {
		return true
	}
	for _, field := range v.Fields {
		if field.any(test) {
			return true
		}
	}
	return slices.ContainsFunc(v.Items, func(item Value) bool { return item.any(test) })
}

func (v Value) HasUnknown() bool { return v.any(Value.Unknown) }
func (v Value) HasChange() bool  { return v.any(func(part Value) bool { return part.Changed }) }

// Rewrite rebuilds a value from the top down. The members of what change
// returns are rewritten in turn.
func Rewrite(n *Node, v Value, at Place, change func(*Node, Value, Place) Value) Value {
	v = change(n, v, at)
	if !v.Known() {
		return v
	}
	switch n.Type {
	case decl.Object:
		fields := make(map[string]Value, len(n.Children))
		for _, child := range n.Children {
			fields[child.Name] = Rewrite(child, v.Fields[child.Name], at.Child(child.Name), change)
		}
		v.Fields = fields
	case decl.Map:
		fields := make(map[string]Value, len(v.Fields))
		for _, key := range v.sortedKeys() {
			fields[key] = Rewrite(n.Elem, v.Fields[key], at.key(key), change)
		}
		v.Fields = fields
	case decl.List, decl.Set:
		items := make([]Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = Rewrite(n.Elem, item, at.index(i), change)
		}
		v.Items = items
	}
	return v
}

// visit calls see for a value and for every value inside it, in the order of Rewrite.
func visit(n *Node, v Value, see func(*Node, Value, Place)) { visitAt(n, v, "", see) }

func visitAt(n *Node, v Value, at Place, see func(*Node, Value, Place)) {
	see(n, v, at)
	switch {
	case !v.Known():
	case n.Type == decl.Object:
		for _, child := range n.Children {
			visitAt(child, v.Fields[child.Name], at.Child(child.Name), see)
		}
	case n.Type == decl.Map:
		for _, key := range v.sortedKeys() {
			visitAt(n.Elem, v.Fields[key], at.key(key), see)
		}
	case n.Elem != nil:
		for i, item := range v.Items {
			visitAt(n.Elem, item, at.index(i), see)
		}
	}
}

// WithoutUnknowns makes a value fit for state.
func WithoutUnknowns(n *Node, v Value) Value {
	return Rewrite(n, v, "", func(_ *Node, v Value, _ Place) Value {
		if v.Unknown() {
			return Value{}
		}
		return v
	})
}
