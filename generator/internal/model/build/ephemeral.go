package build

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func (b *builder) ephemeral(name mapping.Text, m *mapping.EphemeralResource) *model.EphemeralResource {
	open := b.Call(m.Open, calls.AsOpen)
	if !b.ValidName(name) || open == nil {
		return nil
	}
	e := &model.EphemeralResource{EphemeralResource: engine.EphemeralResource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Open: open, Subcategory: m.Subcategory.Value}
	s := block{b.NewBinder("ephemeral resource "+name.Value, attributes.BlockKind{Sent: open.API.Body != nil, Read: true}, m.Schema)}
	s.Nouns, s.HandsOut = []string{name.Value, shape.Noun(open.Path)}, true
	answer := s.unfoldOpen(open, m.Open)
	s.AddAttributes(m.Schema.Attributes.Add)
	s.NameMembers(s.Root, false)
	s.BindParams(open, m.Open, func(p api.Param) *model.Attribute { return s.bindOpenParam(open, answer, p) })
	e.Renew, e.Close = s.followUp(m.Renew, calls.AsRenew, open, answer), s.followUp(m.Close, calls.AsClose, open, answer)
	s.CheckAliases(open, e.Renew, e.Close)
	s.ApplyOverrides()
	s.renewal(e, m, answer)
	e.Rules = s.BuildRules(m.Rules)
	e.Attributes, e.Description = s.Finish(), keys.Summary(m.Description, open.About(), ephemeralDescription(e.Name))
	return e
}

// unfoldOpen adds the attributes of the request and of the answer, and returns the schema of the latter.
func (s *block) unfoldOpen(open *model.Operation, mapped *mapping.Operation) (answer *api.Schema) {
	body := shape.BodySchema(open.API.Body)
	open.RequestEnvelope = keys.Trimmed(keys.BodyPath(mapped.RequestEnvelope))
	s.CheckBodyPath(mapped.RequestEnvelope, body)
	answer = cmp.Or(s.Unwrap(open, mapped, shape.Noun(open.Path)), &api.Schema{Pos: open.API.Pos})
	s.WholeLabel = "value"
	s.Unfold(model.Views{Create: calls.WithoutParts(shape.At(body, open.RequestEnvelope), open.RequestEnvelope, mapped), Read: answer})
	return answer
}

// bindOpenParam keeps the id in a path such as /users/{id}/tokens apart from the id in the answer.
func (s *block) bindOpenParam(open *model.Operation, answer *api.Schema, p api.Param) *model.Attribute {
	if p.In == "path" && shape.Generic(p.Name) && !s.Aliased(p) && !shape.EndsInParam(open.Path) {
		argument := s.NewParam(p)
		argument.Source = calls.ParentParamName(open.Path, p)
		return argument
	}
	return s.bindArgument(open, answer, p)
}

// followUp builds a renew or a close, whose values all come from the open.
func (s *block) followUp(mapped *mapping.Operation, as calls.Role, open *model.Operation, answer *api.Schema) *model.Operation {
	op := s.Call(mapped, as)
	if op == nil {
		return nil
	}
	s.BindParams(op, mapped, func(p api.Param) *model.Attribute {
		if !p.Required {
			return nil
		}
		a := s.openedValue(op, p, open, answer)
		if a == nil {
			s.Found.Errorf(mapped.Path.Pos, "nothing of %s fills the parameter %s of %s %s; name a property or a constant under params", s.Owner, p.Name, op.Method, op.Path)
		}
		return a
	})
	s.FillRequired(op, mapped, s.Root.ChildNamed("id"))
	return op
}

// openedValue prefers the same place in the open's path, then the id of what was opened, and only then a like name.
func (s *block) openedValue(op *model.Operation, p api.Param, open *model.Operation, answer *api.Schema) *model.Attribute {
	if p.In == "path" && !s.Aliased(p) {
		samePlace := slices.IndexFunc(open.Params, func(other model.Param) bool {
			return other.In == decl.InPath && shape.Prefix(open.Path, other.Name) == shape.Prefix(op.Path, p.Name)
		})
		if samePlace >= 0 {
			return open.Params[samePlace].Attribute.Attribute
		}
		if calls.IsOwnID(op.API, p) {
			own, _ := s.At(guess.Namesakes(op.Path, p, answer).Best())
			return cmp.Or(own, s.Namesake(p))
		}
	}
	return s.Namesake(p)
}

func (s *block) renewal(e *model.EphemeralResource, m *mapping.EphemeralResource, answer *api.Schema) {
	const idle = "%s has no effect without renew; add that, or remove it"
	s.RefuseUnless(m.Renew != nil, m.ExpiresIn.Pos, idle, "expires_in")
	s.RefuseUnless(m.Renew != nil, m.RenewEvery.Pos, idle, "renew_every")
	if e.Renew == nil {
		return
	}
	e.ExpiresIn, e.RenewEvery = s.ScalarRef(m.ExpiresIn), m.RenewEvery.Value
	if life := e.ExpiresIn.Attribute; life != nil && (life.Type == decl.Bool || life.Format == "date-time") {
		s.Found.Errorf(m.ExpiresIn.Pos, "%s is not a number of seconds; name a property that is, or use renew_every", m.ExpiresIn.Value)
	}
	if !m.ExpiresIn.Given() && e.RenewEvery <= 0 {
		s.Found.Errorf(m.Renew.Pos, "nothing says when to renew; add expires_in or renew_every")
	}
	s.RefuseUnless(m.ExpiresIn.Given(), m.Renew.ResponseEnvelope.Pos, "only a new life is read from the answer to a renew; add expires_in, or remove response_envelope")
	s.Unwrap(e.Renew, m.Renew, shape.Noun(e.Open.Path), answer)
}
