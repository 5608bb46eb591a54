package model

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// bindBody gives op the parts that the mapping spells out.
func (s *scope) bindBody(op *Operation, mapped *mapping.Operation) {
	for _, entry := range mapped.Body {
		given := entry.Value
		if !given.Property.Given() && !given.Value.Given() {
			s.found.Errorf(entry.Key.Pos, "nothing fills %s; give a property path, or {value: CONSTANT}", entry.Key.Value)
		}
		s.checkBodyPath(entry.Key, shape.BodySchema(op.API.Body))
		op.Body = append(op.Body, BodyPart{BodyPart: decl.BodyPart{At: trimmed(bodyPath(entry.Key)), Value: string(given.Value.Value)}, Attribute: s.callRef(op, given.Property)})
	}
}

// callRef is ref, but also enters the collection for whose members op is made.
func (s *scope) callRef(op *Operation, path mapping.Text) Ref {
	a, _ := s.at(mapping.SplitPath(path.Value))
	if each := op.collection(); a != nil && each != nil && a.outermostCollection() == each && !a.inside(func(up *Attribute) bool { return up != each && up.Element != nil }) {
		return Ref{a}
	}
	return s.ref(path)
}

// collection is the one for whose members op is made, or nil.
func (op *Operation) collection() *Attribute {
	return cmp.Or(op.EachAdded.Attribute, op.EachRemoved.Attribute)
}

// outermostCollection is the attribute itself, if no collection holds it.
func (a *Attribute) outermostCollection() *Attribute {
	for a.inCollection() {
		a = a.parent
	}
	return a
}

func (op *Operation) sends(a *Attribute) bool {
	return slices.ContainsFunc(op.Body, func(part BodyPart) bool { return part.Attribute.Attribute == a })
}

// spells reports whether a part fills a place, or something in or around it.
func (op *Operation) spells(at decl.Path) bool {
	return slices.ContainsFunc(op.Body, func(part BodyPart) bool {
		shared := min(len(at), len(part.At))
		return slices.Equal(at[:shared], part.At[:shared])
	})
}

// fillRequired fills the properties that a body needs and the mapping leaves out, as it would parameters. id may be nil.
func (s *scope) fillRequired(op *Operation, mapped *mapping.Operation, id *Attribute) {
	if _, supported := ContentType(op.API); supported {
		if s.fillObject(op, mapped, nil, id); op.Body != nil {
			op.sendBody()
		}
		return
	}
	needed := func(p api.Property) bool { return p.Required && !p.Schema.ReadOnly }
	if mapped.Body == nil && slices.ContainsFunc(shape.Properties(shape.BodySchema(op.API.Body)), needed) {
		s.found.Warnf(mapped.Path.Pos, "nothing fills the required properties of %s %s, which takes %s; name them under body, with a spec patch if the API takes JSON too",
			op.Method, op.Path, op.API.Body.MediaType)
	}
}

func (s *scope) fillObject(op *Operation, mapped *mapping.Operation, at decl.Path, id *Attribute) {
	const deepestPart = 2
	for _, p := range shape.Properties(shape.At(shape.BodySchema(op.API.Body), at)) {
		place := append(slices.Clone(at), p.Name)
		if !p.Required || p.Schema.ReadOnly || op.spells(place) || op.pagesAt(place) {
			continue
		}
		switch part, found := s.partFor(p, place, id); {
		case found:
			op.Body = append(op.Body, part)
		case shape.Structured(p.Schema) && len(place) < deepestPart:
			s.fillObject(op, mapped, place, id)
		default:
			s.found.Warnf(mapped.Path.Pos, "nothing fills the required property %s of %s %s; name its property, or a constant, under body",
				mapping.JoinPath(place), op.Method, op.Path)
		}
	}
}

// partFor finds what fills a property: its only value, its namesake, or the id, alone or as a list of one.
func (s *scope) partFor(p api.Property, at decl.Path, id *Attribute) (part BodyPart, found bool) {
	if len(p.Schema.Enum) == 1 {
		return BodyPart{BodyPart: decl.BodyPart{At: at, Value: string(p.Schema.Enum[0])}}, true
	}
	name := p.Name
	if a := childNamed(s.root, name); a != nil && a.Type.Scalar() == shape.Scalar(p.Schema) {
		return BodyPart{BodyPart: decl.BodyPart{At: at}, Attribute: Ref{a}}, true
	}
	if p.Schema.Kind == api.Array && shape.Scalar(p.Schema.Items) {
		name, at = shape.Singular(name), append(at, shape.FirstElement)
	} else if !shape.Scalar(p.Schema) {
		return part, false
	}
	a := s.namesake(api.Param{Name: name})
	if words := shape.Words(name); a == nil && len(words) > 0 && shape.ID(words[len(words)-1]) && !s.namesAnother(words) {
		a = id
	}
	return BodyPart{BodyPart: decl.BodyPart{At: at}, Attribute: Ref{a}}, a != nil
}

// namesAnother reports the words of a name such as zoneId, unless they are about the block itself.
func (s *scope) namesAnother(words []string) bool {
	return len(words) > 1 && !slices.Contains(shape.Words(s.owner), words[len(words)-2])
}

// withoutParts is a request's object less the places that the mapping fills, which are no arguments.
func withoutParts(object *api.Schema, envelope decl.Path, mapped *mapping.Operation) *api.Schema {
	for _, entry := range mapped.Body {
		at := bodyPath(entry.Key)
		if len(at) < len(envelope) || !slices.Equal(at[:len(envelope)], envelope) {
			continue
		}
		// A place that its namesake fills stays an argument.
		at = at[len(envelope):]
		if !slices.Equal(at, bodyPath(entry.Value.Property)) {
			object = withProperty(object, at, nil)
		}
	}
	return object
}

// withProperty is a copy of s with another schema at a path. A nil one takes the property out.
func withProperty(s *api.Schema, path decl.Path, member *api.Schema) *api.Schema {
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
	changed.Properties[i].Schema = withProperty(changed.Properties[i].Schema, path[1:], member)
	changed.Properties = slices.DeleteFunc(changed.Properties, func(p api.Property) bool { return p.Schema == nil })
	if member == nil && len(changed.Properties)+len(changed.Variants) == 0 {
		return nil
	}
	return &changed
}

// joined is a view with the properties of a further one that it lacks, as optional ones.
func joined(view, further *api.Schema) *api.Schema {
	for _, p := range shape.Properties(further) {
		if known := shape.Property(view, p.Name); known == nil || known.Schema.ReadOnly {
			view = withProperty(view, decl.Path{p.Name}, p.Schema)
		}
	}
	return view
}
