package keys

import (
	"fmt"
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

// Follow finds the schema at a body path. Both results are nil where the spec does not say.
func Follow(s *api.Schema, path decl.Path) (*api.Schema, *pathFault) {
	for _, name := range path {
		next := shape.At(s, []string{name})
		switch {
		case next != nil:
		case s == nil || s.Kind == api.Union || shape.FreeForm(s):
			return nil, nil
		case s.Kind == api.Array:
			isIndex := strings.Trim(name, "0123456789") == ""
			return nil, &pathFault{fmt.Sprintf("a body path cannot lead into an array, as %s does; end it at the array, or take its first element with 0", name), isIndex}
		case s.Values != nil && (!shape.Structured(s) || s.Property("@type") != nil): // protobuf's Any
			next = s.Values
		default:
			known := shape.Names(s, shape.Anything)
			return nil, &pathFault{message: fmt.Sprintf("the spec has no property %s in that body; %s", name, mapping.Suggest(name, known))}
		}
		s = next
	}
	return s, nil
}

// CheckBodyPath returns the schema at a path that one of the bodies should have.
// It only warns if none does: specs leave out much that servers send.
func (b *Checker) CheckBodyPath(given mapping.Text, bodies ...*api.Schema) *api.Schema {
	if !given.Given() {
		return nil
	}
	var first *pathFault
	for _, body := range bodies {
		found, fault := Follow(body, BodyPath(given))
		if fault == nil {
			return found
		}
		if first == nil {
			first = fault
		}
	}
	if first.certain {
		b.Lenient(given.Pos, "%v", first)
	} else {
		b.Found.Warnf(given.Pos, "%v", first)
	}
	return nil
}

func BodyPath(text mapping.Text) decl.Path { return mapping.SplitPath(text.Value) }

// Trimmed makes the path of the body itself nil.
func Trimmed(path decl.Path) decl.Path {
	if len(path) == 0 {
		return nil
	}
	return path
}
