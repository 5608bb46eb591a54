package overlay

import (
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Values are the attributes of one object or block. A [Field] reads them.
type Values struct{ tree tree.Value }

// ValuesOf hands a value to an overlay.
func ValuesOf(v tree.Value) Values { return Values{v} }

// Field reads one attribute.
type Field[T any] struct {
	path    string
	convert func(tree.Value) T
}

// Of is the zero value if the attribute is null or not known yet.
func (f Field[T]) Of(values Values) T { return f.convert(values.tree.At(f.path)) }

// Known reports whether the attribute has a value.
func (f Field[T]) Known(values Values) bool { return values.tree.At(f.path).Known() }

// Write is a request that is about to be sent.
type Write struct {
	// Kind is OnCreate or OnUpdate. The requests of data sources and actions count as OnCreate.
	Kind decl.Send
	// Body may be changed in place. It is the object inside the request's envelope.
	Body jsonv.Document
	// Plan has the planned values, and State those from before the write. A create has no State.
	Plan, State Values
}
