package model

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// EphemeralResource is values that last for one run.
type EphemeralResource struct {
	engine.EphemeralResource
	Open, Renew, Close *Operation
	ExpiresIn          Ref
	Rules              []Rule
	Attributes         []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (e *EphemeralResource) block() Block {
	return Block{description.EphemeralKind, e.Name, e.Subcategory, e.Attributes}
}

var (
	asOpen  = role{place: "an open", keys: "params body retry request_envelope response_envelope", sendsBody: true}
	asRenew = role{place: "a renew", keys: "params body retry response_envelope"}
	asClose = role{place: "a close", keys: "params body retry"}
)

func (b *builder) ephemeral(name mapping.Text, m *mapping.EphemeralResource) *EphemeralResource {
	open := b.call(m.Open, asOpen)
	if !b.validName(name) || open == nil {
		return nil
	}
	e := &EphemeralResource{EphemeralResource: engine.EphemeralResource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Open: open, Subcategory: m.Subcategory.Value}
	s := b.newScope("ephemeral resource "+name.Value, blockKind{sent: open.API.Body != nil, read: true}, m.Schema)
	s.nouns, s.handsOut = []string{name.Value, shape.Noun(open.Path)}, true
	answer := s.unfoldOpen(open, m.Open)
	s.addAttributes(m.Schema.Attributes.Add)
	s.name(s.root, false)
	s.bindParams(open, m.Open, func(p api.Param) *Attribute { return s.bindOpenParam(open, answer, p) })
	e.Renew, e.Close = s.followUp(m.Renew, asRenew, open, answer), s.followUp(m.Close, asClose, open, answer)
	s.checkAliases(open, e.Renew, e.Close)
	s.applyOverrides()
	s.renewal(e, m, answer)
	e.Rules = s.rules(m.Rules)
	e.Attributes, e.Description = s.finish(), summary(m.Description, open.about(), "Calls `"+open.Path+"`.")
	return e
}

// unfoldOpen adds the attributes of the request and of the answer, and returns the schema of the latter.
func (s *scope) unfoldOpen(open *Operation, mapped *mapping.Operation) (answer *api.Schema) {
	body := shape.BodySchema(open.API.Body)
	open.RequestEnvelope = trimmed(bodyPath(mapped.RequestEnvelope))
	s.checkBodyPath(mapped.RequestEnvelope, body)
	answer = cmp.Or(s.unwrap(open, mapped, shape.Noun(open.Path)), &api.Schema{Pos: open.API.Pos})
	s.wholeLabel = "value"
	s.unfold(views{create: withoutParts(shape.At(body, open.RequestEnvelope), open.RequestEnvelope, mapped), read: answer})
	return answer
}

// bindOpenParam keeps the id in a path such as /users/{id}/tokens apart from the id in the answer.
func (s *scope) bindOpenParam(open *Operation, answer *api.Schema, p api.Param) *Attribute {
	if p.In == "path" && shape.Generic(p.Name) && !s.aliased(p) && !shape.EndsInParam(open.Path) {
		argument := s.newParam(p)
		argument.source = parentParamName(open.Path, p)
		return argument
	}
	return s.bindArgument(open, answer, p)
}

// followUp builds a renew or a close, whose values all come from the open.
func (s *scope) followUp(mapped *mapping.Operation, as role, open *Operation, answer *api.Schema) *Operation {
	op := s.call(mapped, as)
	if op == nil {
		return nil
	}
	s.bindParams(op, mapped, func(p api.Param) *Attribute {
		if !p.Required {
			return nil
		}
		a := s.openedValue(op, p, open, answer)
		if a == nil {
			s.found.Errorf(mapped.Path.Pos, "nothing of %s fills the parameter %s of %s %s; name a property or a constant under params", s.owner, p.Name, op.Method, op.Path)
		}
		return a
	})
	s.fillRequired(op, mapped, childNamed(s.root, "id"))
	return op
}

// openedValue prefers the same place in the open's path, then the id of what was opened, and only then a like name.
func (s *scope) openedValue(op *Operation, p api.Param, open *Operation, answer *api.Schema) *Attribute {
	if p.In == "path" && !s.aliased(p) {
		samePlace := slices.IndexFunc(open.Params, func(other Param) bool {
			return other.In == decl.InPath && shape.Prefix(open.Path, other.Name) == shape.Prefix(op.Path, p.Name)
		})
		if samePlace >= 0 {
			return open.Params[samePlace].Attribute.Attribute
		}
		if isOwnID(op.API, p) {
			own, _ := s.at(guess.Namesakes(op.Path, p, answer).Best())
			return cmp.Or(own, s.namesake(p))
		}
	}
	return s.namesake(p)
}

func (s *scope) renewal(e *EphemeralResource, m *mapping.EphemeralResource, answer *api.Schema) {
	const idle = "%s has no effect without renew; add that, or remove it"
	s.refuseUnless(m.Renew != nil, m.ExpiresIn.Pos, idle, "expires_in")
	s.refuseUnless(m.Renew != nil, m.RenewEvery.Pos, idle, "renew_every")
	if e.Renew == nil {
		return
	}
	e.ExpiresIn, e.RenewEvery = s.scalarRef(m.ExpiresIn), m.RenewEvery.Value
	if life := e.ExpiresIn.Attribute; life != nil && (life.Type == decl.Bool || life.Format == "date-time") {
		s.found.Errorf(m.ExpiresIn.Pos, "%s is not a number of seconds; name a property that is, or use renew_every", m.ExpiresIn.Value)
	}
	if !m.ExpiresIn.Given() && e.RenewEvery <= 0 {
		s.found.Errorf(m.Renew.Pos, "nothing says when to renew; add expires_in or renew_every")
	}
	s.refuseUnless(m.ExpiresIn.Given(), m.Renew.ResponseEnvelope.Pos, "only a new life is read from the answer to a renew; add expires_in, or remove response_envelope")
	s.unwrap(e.Renew, m.Renew, shape.Noun(e.Open.Path), answer)
}
