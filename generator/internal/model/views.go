package model

import (
	"cmp"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// Views are the schemas that one value has in each message. Any may be nil.
type Views struct {
	Create, Update, Read *api.Schema
	// Answer is that of the answer to a create, which may hold what reads do not.
	Answer *api.Schema
	// Reissue is that of the answer to an update. It adds no attribute.
	Reissue *api.Schema
}

func (v Views) Written() *api.Schema { return cmp.Or(v.Create, v.Update) }

// Primary gives the attribute its shape.
func (v Views) Primary() *api.Schema { return cmp.Or(v.Create, v.Update, v.Read, v.Answer) }

func (v Views) All() []*api.Schema { return []*api.Schema{v.Create, v.Update, v.Read, v.Answer} }

func (v Views) Each(step func(*api.Schema) *api.Schema) Views {
	apply := func(s *api.Schema) *api.Schema {
		if s == nil {
			return nil
		}
		return step(s)
	}
	return Views{apply(v.Create), apply(v.Update), apply(v.Read), apply(v.Answer), apply(v.Reissue)}
}

// Member is a property as all views have it.
type Member struct {
	Name string
	Views
	RequiredOnCreate, RequiredOnUpdate bool
}

func (v Views) Member(name string) Member {
	m := Member{Name: name}
	if p := shape.Property(v.Create, name); p != nil && !p.Schema.ReadOnly {
		m.Create, m.RequiredOnCreate = p.Schema, p.Required
	}
	if p := shape.Property(v.Update, name); p != nil && !p.Schema.ReadOnly {
		m.Update, m.RequiredOnUpdate = p.Schema, p.Required
	}
	// An update that takes any property takes this one too.
	if open := v.Update; m.Create != nil && open != nil && !shape.Structured(open) && (shape.FreeForm(open) || open.Values != nil) {
		m.Update = m.Create
	}
	m.Read, m.Answer = returned(v.Read, v.Written(), name), returned(v.Answer, nil, name)
	m.Reissue = returned(v.Reissue, nil, name)
	return m
}

// returned finds a property in an answer. One that the spec leaves free-form is
// taken to return what was written.
func returned(answer, written *api.Schema, name string) *api.Schema {
	if shape.FreeForm(answer) {
		answer = written
	}
	if p := shape.Property(answer, name); p != nil && !p.Schema.WriteOnly {
		return p.Schema
	}
	return nil
}
