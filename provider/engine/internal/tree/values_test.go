package tree

import (
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// argument is an optional one that every write carries.
func argument(name string, t decl.Type, children ...decl.Attribute) decl.Attribute {
	a := decl.Attribute{Name: name, Wire: name, Type: t, Mode: decl.Optional, Send: decl.OnWrite}
	switch {
	case t <= decl.Object:
		a.Attributes = children
	case children == nil:
		a.Element = &decl.Attribute{}
	default:
		a.Element = &decl.Attribute{Type: decl.Object, Attributes: children}
	}
	return a
}

func rootOf(attributes ...decl.Attribute) *Node { return NewRoot(attributes, true) }

// valueOf reads JSON text as an answer of the API, or as a configuration.
func valueOf(n *Node, text string) Value {
	document, err := jsonv.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return Decode(n, document)
}

func textOf(n *Node, v Value) string { return jsonv.Text(Encode(n, v, decl.OnWrite)) }

// applied is the state after a write of config, which the API reads back as answer.
func applied(root *Node, prior Value, config, answer string) (Value, Learner) {
	planned := Planner{}.Plan(root, valueOf(root, config), prior).Planned
	l := Learner{Creating: prior.Null()}
	written := l.Learn(root, Versions{Prior: prior, Written: planned, Actual: valueOf(root, answer)}, "")
	return Unchanged(root, WithoutUnknowns(root, written)), l
}
