package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// wrapAnswers gives a spec the envelopes that it leaves out. An answer that it does not describe becomes any object.
func wrapAnswers(spec *api.Spec, envelopes mapping.Map[mapping.Text], found *diag.List) {
	for _, entry := range envelopes {
		method, path, _ := strings.Cut(entry.Key.Value, " ")
		op, names := spec.Operation(method, path), mapping.SplitPath(entry.Value.Value)
		switch {
		case op == nil:
			found.Errorf(entry.Key.Pos, "the spec has no operation %s; write a method and a path, such as \"GET /shelves/{id}\"", entry.Key.Value)
		case slices.Contains(names, "") || len(names) == 0:
			found.Errorf(entry.Value.Pos, "an envelope is the body path of what the spec describes, such as data; give one, or remove the line")
		default:
			op.Response = wrapped(op, names)
		}
	}
}

func wrapped(op *api.Operation, names []string) *api.Body {
	object := func(properties ...api.Property) *api.Schema {
		s := &api.Schema{Pos: op.Pos, Kind: api.Object, Properties: properties}
		s.Origin = s
		return s
	}
	body := *cmp.Or(op.Response, &api.Body{MediaType: "application/json"}) // operations may share one
	body.Schema, body.Envelope = cmp.Or(shape.BodySchema(op.Response), object()), names
	for _, name := range slices.Backward(names) {
		body.Schema = object(api.Property{Name: name, Schema: body.Schema})
	}
	return &body
}
