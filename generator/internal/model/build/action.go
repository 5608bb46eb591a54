package build

import (
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func (b *builder) action(name mapping.Text, m *mapping.Action) *model.Action {
	call := b.Call(m.Call, calls.AsAction)
	if !b.ValidName(name) || call == nil {
		return nil
	}
	action := &model.Action{Action: engine.Action{Name: name.Value, Resource: m.Resource.Value, Until: mapping.Values(m.Until)}, Pos: name.Pos, Call: call, Subcategory: m.Subcategory.Value}
	s := block{b.NewBinder("action "+name.Value, attributes.BlockKind{Sent: call.API.Body != nil}, m.Schema)}
	s.Nouns = []string{name.Value, shape.Noun(call.Path)}
	call.RequestEnvelope = keys.Trimmed(keys.BodyPath(m.Call.RequestEnvelope))
	b.CheckBodyPath(m.Call.RequestEnvelope, shape.BodySchema(call.API.Body))
	if body := calls.WithoutParts(shape.At(shape.BodySchema(call.API.Body), call.RequestEnvelope), call.RequestEnvelope, m.Call); !shape.FreeForm(body) {
		s.Unfold(model.Views{Create: body})
	}
	s.AddAttributes(m.Schema.Attributes.Add)

	target, task := &model.Resource{}, (*mapping.Task)(nil)
	if m.Resource.Given() {
		target = b.NamedResource(m.Resource)
		if target == nil {
			return nil
		}
		mapped, _ := b.File.Resources.Get(m.Resource.Value)
		task = mapped.Task
	} else if len(m.Until) > 0 {
		b.Found.Errorf(m.Until[0].Pos, "until names statuses of an object; add the resource that the action works on")
	}
	identity := map[*model.Attribute]*model.Attribute{}
	for _, part := range target.Identity {
		if part.Attribute != nil {
			identity[part.Attribute] = s.mirror(part.Attribute)
		}
	}
	b.CheckStatuses(target.Status, m.Until)
	bind := func(op *model.Operation) calls.Binding {
		return func(p api.Param) *model.Attribute {
			if a := identity[calls.ParamOf(op.Path, p, target.Read)]; a != nil {
				return a
			}
			return s.bindActionParam(p, op == call)
		}
	}
	s.BindParams(call, m.Call, bind(call))
	s.Task(call, b.TaskOf(m.Call, task), false, bind)
	s.CheckAliases(call)
	s.ApplyOverrides()
	action.Rules = s.BuildRules(m.Rules)
	action.Attributes, action.Description = s.Finish(), keys.Summary(m.Description, call.About(), actionDescription(call))
	return action
}

// bindActionParam makes an argument of a parameter that is needed, or that is in the query of the call itself.
func (s *block) bindActionParam(p api.Param, ofCall bool) *model.Attribute {
	if a := s.Namesake(p); a != nil && p.Required {
		s.Require(a)
		return a
	}
	if p.Required || p.In == "query" && ofCall {
		return s.NewParam(p)
	}
	return nil
}

// mirror gives the scope a required argument at the same attribute path as one of a resource.
func (s *block) mirror(original *model.Attribute) *model.Attribute {
	if original.Parent == nil {
		return s.Root
	}
	parent := s.mirror(original.Holder())
	a := parent.ChildNamed(original.Source)
	if a == nil {
		a = &model.Attribute{Attribute: decl.Attribute{Type: original.Type, Description: original.Description}, Parent: parent, Source: original.Source, Schema: original.Schema}
		parent.Attributes = append(parent.Attributes, a)
	}
	a.Slashes, a.Sensitive, a.SecrecyGiven = original.Slashes, original.Sensitive, original.Type.Scalar()
	a.Name, a.NamedAt, a.Mode = original.Name, s.File.Pos, decl.Required
	return a
}
