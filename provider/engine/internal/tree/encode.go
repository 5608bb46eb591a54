package tree

import (
	"encoding/json"
	"maps"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Encode gives the JSON of the parts of v that a request of the given kind
// carries. It is nil for a value that is null or unknown.
func Encode(n *Node, v Value, kind decl.Send) any {
	if !v.Known() {
		return nil
	}
	switch n.Type {
	case decl.Object:
		wire := n.onWire()
		return encodeObject(wire, n.toWire(wire, v), kind)
	case decl.Map:
		members := make(jsonv.Document, len(v.Fields))
		for key, field := range v.Fields {
			members[key] = Encode(n.Elem, field, kind)
		}
		return members
	case decl.List, decl.Set:
		members := make([]any, len(v.Items))
		for i, item := range v.Items {
			members[i] = Encode(n.Elem, item, kind)
		}
		return members
	case decl.Integer, decl.Number:
		return json.Number(v.Text)
	case decl.Bool:
		return v.IsTrue()
	case decl.JSON:
		document, _ := jsonv.Parse([]byte(v.Text)) // checked by validation
		return document
	}
	return v.Sent()
}

func encodeObject(n *Node, v Value, kind decl.Send) any {
	members := jsonv.Document{}
	for _, child := range n.Children {
		field := v.Fields[child.Name]
		if child.Send&kind == 0 || !field.Known() && child.SendNull&kind == 0 {
			continue
		}
		encoded := Encode(child, field, kind)
		inner, isObject := encoded.(jsonv.Document)
		switch {
		case child.Variant != nil && isObject:
			maps.Copy(members, inner)
			if child.Variant.Property != "" {
				members[child.Variant.Property] = child.Variant.Value
			}
		case child.Variant != nil || child.Whole:
			return encoded
		case child.Wire != "":
			members[child.Wire] = encoded
		}
	}
	return members
}
