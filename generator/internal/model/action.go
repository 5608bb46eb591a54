package model

import (
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Action is an operation that users can invoke.
type Action struct {
	engine.Action
	Call       *Operation
	Rules      []Rule
	Attributes []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (a *Action) block() Block {
	return Block{description.ActionKind, a.Name, a.Subcategory, a.Attributes}
}

func (b *builder) action(name mapping.Text, m *mapping.Action) *Action {
	call := b.call(m.Call, asAction)
	if !b.validName(name) || call == nil {
		return nil
	}
	action := &Action{Action: engine.Action{Name: name.Value, Resource: m.Resource.Value, Until: mapping.Values(m.Until)}, Pos: name.Pos, Call: call, Subcategory: m.Subcategory.Value}
	s := b.newScope("action "+name.Value, blockKind{sent: call.API.Body != nil}, m.Schema)
	s.nouns = []string{name.Value, shape.Noun(call.Path)}
	call.RequestEnvelope = trimmed(bodyPath(m.Call.RequestEnvelope))
	b.checkBodyPath(m.Call.RequestEnvelope, shape.BodySchema(call.API.Body))
	if body := withoutParts(shape.At(shape.BodySchema(call.API.Body), call.RequestEnvelope), call.RequestEnvelope, m.Call); !shape.FreeForm(body) {
		s.unfold(views{create: body})
	}
	s.addAttributes(m.Schema.Attributes.Add)

	target, task := &Resource{}, (*mapping.Task)(nil)
	if m.Resource.Given() {
		target = b.namedResource(m.Resource)
		if target == nil {
			return nil
		}
		mapped, _ := b.file.Resources.Get(m.Resource.Value)
		task = mapped.Task
	} else if len(m.Until) > 0 {
		b.found.Errorf(m.Until[0].Pos, "until names statuses of an object; add the resource that the action works on")
	}
	identity := map[*Attribute]*Attribute{}
	for _, part := range target.Identity {
		if part.Attribute != nil {
			identity[part.Attribute] = s.mirror(part.Attribute)
		}
	}
	b.checkStatuses(target.Status, m.Until)
	bind := func(op *Operation) binding {
		return func(p api.Param) *Attribute {
			if a := identity[paramOf(op.Path, p, target.Read)]; a != nil {
				return a
			}
			return s.bindActionParam(p, op == call)
		}
	}
	s.bindParams(call, m.Call, bind(call))
	s.task(call, b.taskOf(m.Call, task), false, bind)
	s.checkAliases(call)
	s.applyOverrides()
	action.Rules = s.rules(m.Rules)
	action.Attributes, action.Description = s.finish(), summary(m.Description, call.about(), "Calls `"+call.Path+"`.")
	return action
}

// bindActionParam makes an argument of a parameter that is needed, or that is in the query of the call itself.
func (s *scope) bindActionParam(p api.Param, ofCall bool) *Attribute {
	if a := s.namesake(p); a != nil && p.Required {
		s.require(a)
		return a
	}
	if p.Required || p.In == "query" && ofCall {
		return s.newParam(p)
	}
	return nil
}

// mirror gives the scope a required argument at the same attribute path as one of a resource.
func (s *scope) mirror(original *Attribute) *Attribute {
	if original.parent == nil {
		return s.root
	}
	parent := s.mirror(original.holder())
	a := childNamed(parent, original.source)
	if a == nil {
		a = &Attribute{Attribute: decl.Attribute{Type: original.Type, Description: original.Description}, parent: parent, source: original.source, Schema: original.Schema}
		parent.Attributes = append(parent.Attributes, a)
	}
	a.Slashes, a.Sensitive, a.secrecyGiven = original.Slashes, original.Sensitive, original.Type.Scalar()
	a.Name, a.namedAt, a.Mode = original.Name, s.file.Pos, decl.Required
	return a
}
