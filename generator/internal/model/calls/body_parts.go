package calls

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// bindBody gives op the parts that the mapping spells out.
func (s *Binder) bindBody(op *model.Operation, mapped *mapping.Operation) {
	for _, entry := range mapped.Body {
		given := entry.Value
		if !given.Property.Given() && !given.Value.Given() {
			s.Found.Errorf(entry.Key.Pos, "nothing fills %s; give a property path, or {value: CONSTANT}", entry.Key.Value)
		}
		s.CheckBodyPath(entry.Key, shape.BodySchema(op.API.Body))
		op.Body = append(op.Body, model.BodyPart{BodyPart: decl.BodyPart{At: keys.Trimmed(keys.BodyPath(entry.Key)), Value: string(given.Value.Value)}, Attribute: s.callRef(op, given.Property)})
	}
}

// callRef is ref, but also enters the collection for whose members op is made.
func (s *Binder) callRef(op *model.Operation, path mapping.Text) model.Ref {
	a, _ := s.At(mapping.SplitPath(path.Value))
	if each := op.Collection(); a != nil && each != nil && a.OutermostCollection() == each && !a.Inside(func(up *model.Attribute) bool { return up != each && up.Element != nil }) {
		return model.Ref{Attribute: a}
	}
	return s.Ref(path)
}

// spells reports whether a part fills a place, or something in or around it.
func spells(op *model.Operation, at decl.Path) bool {
	return slices.ContainsFunc(op.Body, func(part model.BodyPart) bool {
		shared := min(len(at), len(part.At))
		return slices.Equal(at[:shared], part.At[:shared])
	})
}

// FillRequired fills the properties that a body needs and the mapping leaves out, as it would parameters. id may be nil.
func (s *Binder) FillRequired(op *model.Operation, mapped *mapping.Operation, id *model.Attribute) {
	if _, supported := model.ContentType(op.API); supported {
		if s.fillObject(op, mapped, nil, id); op.Body != nil {
			SendBody(op)
		}
		return
	}
	needed := func(p api.Property) bool { return p.Required && !p.Schema.ReadOnly }
	if mapped.Body == nil && slices.ContainsFunc(shape.Properties(shape.BodySchema(op.API.Body)), needed) {
		s.Found.Warnf(mapped.Path.Pos, "nothing fills the required properties of %s %s, which takes %s; name them under body, with a spec patch if the API takes JSON too",
			op.Method, op.Path, op.API.Body.MediaType)
	}
}

func (s *Binder) fillObject(op *model.Operation, mapped *mapping.Operation, at decl.Path, id *model.Attribute) {
	const deepestPart = 2
	for _, p := range shape.Properties(shape.At(shape.BodySchema(op.API.Body), at)) {
		place := append(slices.Clone(at), p.Name)
		if !p.Required || p.Schema.ReadOnly || spells(op, place) || pagesAt(op, place) {
			continue
		}
		switch part, found := s.partFor(p, place, id); {
		case found:
			op.Body = append(op.Body, part)
		case shape.Structured(p.Schema) && len(place) < deepestPart:
			s.fillObject(op, mapped, place, id)
		default:
			s.Found.Warnf(mapped.Path.Pos, "nothing fills the required property %s of %s %s; name its property, or a constant, under body",
				mapping.JoinPath(place), op.Method, op.Path)
		}
	}
}

// partFor finds what fills a property: its only value, its namesake, or the id, alone or as a list of one.
func (s *Binder) partFor(p api.Property, at decl.Path, id *model.Attribute) (part model.BodyPart, found bool) {
	if len(p.Schema.Enum) == 1 {
		return model.BodyPart{BodyPart: decl.BodyPart{At: at, Value: string(p.Schema.Enum[0])}}, true
	}
	name := p.Name
	if a := s.Root.ChildNamed(name); a != nil && a.Type.Scalar() == shape.Scalar(p.Schema) {
		return model.BodyPart{BodyPart: decl.BodyPart{At: at}, Attribute: model.Ref{Attribute: a}}, true
	}
	if p.Schema.Kind == api.Array && shape.Scalar(p.Schema.Items) {
		name, at = shape.Singular(name), append(at, shape.FirstElement)
	} else if !shape.Scalar(p.Schema) {
		return part, false
	}
	a := s.Namesake(api.Param{Name: name})
	if words := shape.Words(name); a == nil && len(words) > 0 && shape.ID(words[len(words)-1]) && !s.namesAnother(words) {
		a = id
	}
	return model.BodyPart{BodyPart: decl.BodyPart{At: at}, Attribute: model.Ref{Attribute: a}}, a != nil
}

// namesAnother reports the words of a name such as zoneId, unless they are about the block itself.
func (s *Binder) namesAnother(words []string) bool {
	return len(words) > 1 && !slices.Contains(shape.Words(s.Owner), words[len(words)-2])
}

// WithoutParts is a request's object less the places that the mapping fills, which are no arguments.
func WithoutParts(object *api.Schema, envelope decl.Path, mapped *mapping.Operation) *api.Schema {
	for _, entry := range mapped.Body {
		at := keys.BodyPath(entry.Key)
		if len(at) < len(envelope) || !slices.Equal(at[:len(envelope)], envelope) {
			continue
		}
		// A place that its namesake fills stays an argument.
		at = at[len(envelope):]
		if !slices.Equal(at, keys.BodyPath(entry.Value.Property)) {
			object = WithProperty(object, at, nil)
		}
	}
	return object
}

// WithProperty is a copy of s with another schema at a path. A nil one takes the property out.
func WithProperty(s *api.Schema, path decl.Path, member *api.Schema) *api.Schema {
	switch {
	case len(path) == 0:
		return member
	case member == nil && (s == nil || s.Property(path[0]) == nil):
		return s
	}
	changed := *cmp.Or(s, &api.Schema{})
	changed.Kind, changed.Properties = api.Object, slices.Clone(changed.Properties)
	changed.Origin = cmp.Or(changed.Origin, &changed)
	if changed.Property(path[0]) == nil {
		changed.Properties = append(changed.Properties, api.Property{Name: path[0]})
	}
	i := slices.IndexFunc(changed.Properties, func(p api.Property) bool { return p.Name == path[0] })
	changed.Properties[i].Schema = WithProperty(changed.Properties[i].Schema, path[1:], member)
	changed.Properties = slices.DeleteFunc(changed.Properties, func(p api.Property) bool { return p.Schema == nil })
	if member == nil && len(changed.Properties)+len(changed.Variants) == 0 {
		return nil
	}
	return &changed
}

// Joined is a view with the properties of a further one that it lacks, as optional ones.
func Joined(view, further *api.Schema) *api.Schema {
	for _, p := range shape.Properties(further) {
		if known := shape.Property(view, p.Name); known == nil || known.Schema.ReadOnly {
			view = WithProperty(view, decl.Path{p.Name}, p.Schema)
		}
	}
	return view
}

func (s *Binder) CollectionRef(path mapping.Text) model.Ref {
	ref := s.Ref(path)
	if ref.Attribute != nil && ref.Type != decl.List && ref.Type != decl.Set {
		s.Found.Errorf(path.Pos, "%s is no list and no set; name a property that is", path.Value)
		return model.Ref{}
	}
	return ref
}
