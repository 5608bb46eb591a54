package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Declared is the provider as the engine takes it, and as generated code has it. Each link has become a path or a value.
func (p *Provider) Declared() *engine.Provider {
	d := p.Provider
	d.Auth = each(p.Auth, func(a Auth) decl.Auth { return a.Auth })
	d.Arguments = declareAttributes(p.Arguments)
	d.Resources = each(p.Resources, (*Resource).declared)
	d.DataSources = each(p.DataSources, (*DataSource).declared)
	d.Actions = each(p.Actions, (*Action).declared)
	d.EphemeralResources = each(p.EphemeralResources, (*EphemeralResource).declared)
	return &d
}

func each[From, To any](all []From, convert func(From) To) (converted []To) {
	converted = slices.Grow(converted, len(all))
	for _, one := range all {
		converted = append(converted, convert(one))
	}
	return converted
}

// Paths gives the attribute path of each.
func Paths(refs []Ref) []string { return each(refs, Ref.Path) }

func (r *Resource) declared() *engine.Resource {
	d := r.Resource
	d.Attributes, d.ListArguments, d.Rules = declareAttributes(r.Attributes), declareAttributes(r.ListArguments), each(r.Rules, Rule.declared)
	d.Identity, d.Serialize = Paths(r.Identity), Paths(r.Serialize)
	d.Create, d.Read, d.Update, d.Delete = r.Create.declared(), r.Read.declared(), r.Update.declared(), r.Delete.declared()
	d.List, d.Lookup, d.Lifecycle = r.List.declared(), r.Lookup.declared(), r.Lifecycle.Lifecycle
	d.Lifecycle.Suspend, d.Lifecycle.Resume = r.Lifecycle.Suspend.declared(), r.Lifecycle.Resume.declared()
	if r.Parent != nil {
		d.Parent = new(r.Parent.Parent)
		d.Parent.Attributes, d.Parent.ChildID = Paths(r.Parent.Attributes), r.Parent.ChildID.Path()
	}
	if r.Status != nil {
		d.Status = new(r.Status.Status)
		d.Status.Attribute, d.Status.Reason = r.Status.Attribute.Path(), r.Status.Reason.Path()
	}
	return &d
}

func (s *DataSource) declared() *engine.DataSource {
	d := s.DataSource
	d.Attributes, d.Rules = declareAttributes(s.Attributes), each(s.Rules, Rule.declared)
	d.Read, d.List, d.Lookup = s.Read.declared(), s.List.declared(), s.Lookup.declared()
	return &d
}

func (a *Action) declared() *engine.Action {
	d := a.Action
	d.Attributes, d.Rules, d.Call = declareAttributes(a.Attributes), each(a.Rules, Rule.declared), a.Call.declared()
	return &d
}

func (e *EphemeralResource) declared() *engine.EphemeralResource {
	d := e.EphemeralResource
	d.Attributes, d.Rules, d.ExpiresIn = declareAttributes(e.Attributes), each(e.Rules, Rule.declared), e.ExpiresIn.Path()
	d.Open, d.Renew, d.Close = e.Open.declared(), e.Renew.declared(), e.Close.declared()
	return &d
}

func declareAttributes(all []*Attribute) []decl.Attribute { return each(all, (*Attribute).declared) }

func (a *Attribute) declared() decl.Attribute {
	d := a.Attribute
	d.Attributes, d.Within = declareAttributes(a.Attributes), declareAttributes(a.Within)
	d.ChangesWith = Paths(a.ChangesWith)
	if a.Element != nil {
		d.Element = new(a.Element.declared())
	}
	if a.File != nil {
		d.File = new(a.File.File)
		d.File.Content, d.File.Path = a.File.Content.Path(), a.File.Path.Path()
	}
	return d
}

func (r Rule) declared() decl.Rule {
	d := r.Rule
	d.Attributes, d.When, d.Needs = Paths(r.Attributes), each(r.When, Condition.declared), each(r.Needs, Condition.declared)
	if r.Cases != nil {
		d.Cases = map[string]string{}
	}
	for value, needed := range r.Cases {
		d.Cases[value] = needed.Path()
	}
	return d
}

func (c Condition) declared() decl.Condition {
	c.Condition.Attribute = c.Attribute.Path()
	return c.Condition
}

func (l *Lookup) declared() *decl.Lookup {
	if l == nil {
		return nil
	}
	d := l.Lookup
	d.Attribute, d.Read = l.Attribute.Path(), l.Read.declared()
	return &d
}

func (op *Operation) declared() *decl.Operation {
	if op == nil {
		return nil
	}
	d := op.Operation
	d.Params = each(op.Params, func(p Param) decl.Param { p.Param.Attribute = p.Attribute.Path(); return p.Param })
	d.Match = each(op.Match, func(m Match) decl.Match { m.Match.Attribute = m.Attribute.Path(); return m.Match })
	d.Body = each(op.Body, func(b BodyPart) decl.BodyPart { b.BodyPart.Attribute = b.Attribute.Path(); return b.BodyPart })
	d.When = each(op.When, Condition.declared)
	d.Changed, d.Carries, d.EachAdded, d.EachRemoved = Paths(op.Changed), Paths(op.Carries), op.EachAdded.Path(), op.EachRemoved.Path()
	d.Then = each(op.Then, func(further *Operation) decl.Operation { return *further.declared() })
	if op.Task != nil {
		d.Task = new(op.Task.Task)
		d.Task.Poll = op.Task.Poll.declared()
	}
	return &d
}
