package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// pathFault is where a body path leaves the spec.
type pathFault struct {
	message string
	// certain is set for what the engine cannot do, whatever the server sends.
	certain bool
}

func (f *pathFault) String() string { return f.message }

// follow finds the schema at a body path. Both results are nil where the spec does not say.
func follow(s *api.Schema, path decl.Path) (*api.Schema, *pathFault) {
	for _, name := range path {
		next := shape.At(s, []string{name})
		switch {
		case next != nil:
		case s == nil || s.Kind == api.Union || shape.FreeForm(s):
			return nil, nil
		case s.Kind == api.Array:
			isIndex := strings.Trim(name, "0123456789") == ""
			return nil, &pathFault{fmt.Sprintf("a body path cannot lead into an array, as %s does; end it at the array, or take its first element with 0", name), isIndex}
		case s.Values != nil && !shape.Structured(s):
			next = s.Values
		default:
			known := shape.Names(s, shape.Anything)
			return nil, &pathFault{message: fmt.Sprintf("the spec has no property %s in that body; %s", name, mapping.Suggest(name, known))}
		}
		s = next
	}
	return s, nil
}

// checkBodyPath returns the schema at a path that one of the bodies should have.
// It only warns if none does: specs leave out much that servers send.
func (b *builder) checkBodyPath(given mapping.Text, bodies ...*api.Schema) *api.Schema {
	if !given.Given() {
		return nil
	}
	var first *pathFault
	for _, body := range bodies {
		found, fault := follow(body, bodyPath(given))
		if fault == nil {
			return found
		}
		if first == nil {
			first = fault
		}
	}
	if first.certain {
		b.lenient(given.Pos, "%v", first)
	} else {
		b.found.Warnf(given.Pos, "%v", first)
	}
	return nil
}

// ReadPath is where answers hold the attribute, from the object at the root. It
// is nil for one that they do not hold, and for one in a collection.
func (a *Attribute) ReadPath() decl.Path {
	path := decl.Path{}
	if a.parent != nil {
		path = a.parent.ReadPath()
	}
	switch {
	case path == nil || a.inCollection():
		return nil
	case a.ReadFromTop:
		return slices.Clone(a.ReadAt)
	case a.ReadAt != nil:
		return append(path, a.ReadAt...)
	case a.Wire != "":
		return append(path, a.Wire)
	case a.parent == nil || a.Whole || a.Variant != nil:
		return path
	}
	return nil
}

// answered is the schema that a read gives the attribute, wherever the mapping says that it lies.
func (a *Attribute) answered() *api.Schema {
	if a.parent == nil {
		return a.views.read
	}
	enclosing := a.parent.answered()
	if a == a.parent.Element && enclosing != nil {
		enclosing = cmp.Or(enclosing.Items, enclosing.Values)
	}
	if a.ReadFromTop {
		enclosing = a.parent.top().answered()
	}
	path := a.ReadAt
	if path == nil && a.Wire != "" {
		path = decl.Path{a.Wire}
	}
	found, _ := follow(enclosing, path)
	return found
}

// holds reports whether an object may have a path. Like the engine, it takes fooBar for foo_bar.
func holds(s *api.Schema, path decl.Path) bool {
	for _, name := range path {
		if !shape.Structured(s) {
			return true
		}
		p := shape.Find(s, shape.Anything, name)
		if p == nil {
			return false
		}
		s = p.Schema
	}
	return path != nil
}

// itemSchema is that of one item of a list, or nil if the spec does not say.
func (op *Operation) itemSchema() *api.Schema {
	if op == nil || op.Listing == nil {
		return nil
	}
	if list := shape.At(shape.BodySchema(op.API.Response), op.Listing.Items); list != nil {
		return list.Items
	}
	return nil
}
