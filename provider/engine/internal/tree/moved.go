package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file translates between an object's attributes and its properties, where a mapping has moved some.
// Answers are decoded and bodies are built in the wire's shape. All else sees only Terraform's.

// wireSeparator joins an attribute's path into its name in the wire's shape. The name of a loose object starts with it.
const wireSeparator = "/"

func shownPath(wireName string) string { return strings.ReplaceAll(wireName, wireSeparator, ".") }

// onWire gives the object with each attribute where the API has it. That is n itself if nothing has moved.
func (n *Node) onWire() *Node {
	if !n.reshaped {
		return n
	}
	wire := *n
	wire.reshaped, wire.Children = false, nil
	var moved []*Node
	var copyInto func(to, from *Node, prefix string)
	copyInto = func(to, from *Node, prefix string) {
		for _, child := range from.Children {
			twin := *child
			twin.Name = prefix + child.Name
			if child.Loose {
				twin.Name, twin.Children = wireSeparator+child.Wire, nil
				copyInto(&twin, child, prefix+child.Name+wireSeparator)
			}
			switch {
			case child.Loose && child.Wire == "":
			case child.Moved:
				moved = append(moved, &twin)
			default:
				to.Children = append(to.Children, &twin)
			}
		}
	}
	copyInto(&wire, n, "")
	// An object has to be back in its place before what came out of it.
	slices.SortStableFunc(moved, func(a, b *Node) int { return len(a.Within) - len(b.Within) })
	for _, child := range moved {
		home := wire.reach(child.Within)
		home.Children = append(home.Children, child)
	}
	return &wire
}

// reach follows objects on the wire, and adds those that have no attribute left.
func (n *Node) reach(objects []decl.Attribute) *Node {
	for _, object := range objects {
		object.Name = wireSeparator + object.Wire
		if n.Child(object.Name) == nil {
			n.Children = append(n.Children, &Node{Attribute: object})
		}
		n = n.Child(object.Name)
	}
	return n
}

// holdsAny reports whether a property in the wire's shape is, or has inside, one of the attributes.
func (n *Node) holdsAny(paths []string) bool {
	if n.Loose {
		return slices.ContainsFunc(n.Children, func(child *Node) bool { return child.holdsAny(paths) })
	}
	return slices.Contains(paths, shownPath(n.Name))
}

// toWire gives a value of n the shape of wire, which is n.onWire().
func (n *Node) toWire(wire *Node, v Value) Value {
	if wire != n && v.Known() {
		v.Fields = gathered(wire, v, v.Raw)
	}
	return v
}

// gathered picks the fields of an object on the wire from a value in Terraform's shape.
func gathered(wire *Node, shown Value, raw any) map[string]Value {
	fields := make(map[string]Value, len(wire.Children))
	for _, child := range wire.Children {
		if !child.Loose {
			fields[child.Name] = shown.At(shownPath(child.Name))
			continue
		}
		answered, exists := child.locate(raw).(jsonv.Document)
		object := ObjectOf(gathered(child, shown, answered))
		for _, field := range object.Fields {
			object.Configured = object.Configured || field.Configured || field.HasChange()
			exists = exists || field.Raw != nil
		}
		if exists {
			object.Raw = orEmpty(answered)
		}
		if exists || object.Configured || child.SendEmpty || slices.ContainsFunc(slices.Collect(maps.Values(object.Fields)), Value.Known) {
			fields[child.Name] = object
		}
	}
	return fields
}

func orEmpty(members jsonv.Document) jsonv.Document {
	if members == nil {
		return jsonv.Document{}
	}
	return members
}

func (n *Node) versionsToWire(wire *Node, v Versions) Versions {
	v.Prior, v.Written, v.Before = n.toWire(wire, v.Prior), n.toWire(wire, v.Written), n.toWire(wire, v.Before)
	return v
}

// fromWire is the reverse of toWire. A loose object is never null, since the API has nothing that could say so.
func (n *Node) fromWire(wire *Node, v Value) Value {
	if wire == n {
		return v
	}
	byName := map[string]Value{}
	var collect func(*Node, Value)
	collect = func(object *Node, v Value) {
		for _, child := range object.Children {
			byName[child.Name] = v.Fields[child.Name]
			if child.Loose {
				collect(child, v.Fields[child.Name])
			}
		}
	}
	collect(wire, v)
	v.Fields = scattered(n, byName, "")
	return v
}

func scattered(n *Node, byName map[string]Value, prefix string) map[string]Value {
	fields := make(map[string]Value, len(n.Children))
	for _, child := range n.Children {
		fields[child.Name] = byName[prefix+child.Name]
		if child.Loose {
			fields[child.Name] = Value{kind: knownKind, Fields: scattered(child, byName, prefix+child.Name+wireSeparator), Raw: jsonv.Document{}}
		}
	}
	return fields
}

// withReadsFromTop fills in the attributes whose ReadAt starts at top, and makes the objects around them.
func withReadsFromTop(n *Node, v Value, top any) Value {
	for _, child := range n.Children {
		field := v.Fields[child.Name]
		switch {
		case child.ReadFromTop:
			field = Decode(child, jsonv.Find(top, child.ReadAt))
		case !child.readsFromTop:
			continue
		}
		if child.readsFromTop {
			field = withReadsFromTop(child, field, top)
		}
		if v.Known() || field.Known() || field.masked {
			raw := orEmpty(jsonv.MembersOf(v.Raw))
			v = v.With(child.Name, field)
			v.Raw = raw
		}
	}
	return v
}

// loose plans an object that is not configured. Each attribute in it is a property of its own, to be removed or defaulted alone.
func (p *Planner) loose(n *Node, prior Value, where position) Value {
	planned := p.object(n, Value{}, prior, where)
	if prior.Null() && !where.fresh && !planned.HasChange() {
		return prior
	}
	p.Note.Unset = append(p.Note.Unset, where.at)
	return planned
}
