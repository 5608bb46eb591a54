package model

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// stepCall is one call of a step, on its way from the mapping to the model.
type stepCall struct {
	*Operation
	mapped *mapping.Operation
	// view is what a write sends of the object. It is nil if the body has only parts.
	view *api.Schema
	// concerns lists what an update call is there to change, apart from its view.
	concerns []*Attribute
}

// step builds the calls of a step, and gives the first, which leads to the others.
func (b *builder) step(mapped mapping.Step, first, further role) (head *Operation, calls []*stepCall) {
	as := first
	for i := range mapped {
		if op := b.call(&mapped[i], as); op != nil {
			op.changesObject = first == asUpdate || first == asDelete || first == asCreate && (i > 0 || mapped[i].Items.Given())
			calls = append(calls, &stepCall{Operation: op, mapped: &mapped[i]})
		} else if i == 0 && first != further {
			return nil, nil
		}
		as = further
	}
	if calls == nil {
		return nil, nil
	}
	for _, c := range calls[1:] {
		calls[0].Then = append(calls[0].Then, c.Operation)
	}
	return calls[0].Operation, calls
}

// hasOnlyParts reports a call whose body the mapping spells out.
func (c *stepCall) hasOnlyParts() bool {
	m := c.mapped
	return m.Body != nil && !m.From.Given() || m.EachAdded.Given() || m.EachRemoved.Given()
}

// isPlain reports a call of which the mapping says neither what it sends nor when.
func (c *stepCall) isPlain() bool {
	m := c.mapped
	return !c.hasOnlyParts() && len(bodyPath(m.From)) == 0 && m.When.Pos.Line == 0 && m.Changed == nil
}

// findViews takes the object out of each message, and joins what the calls of a step have of it.
func (r *resourceScope) findViews() {
	v, create := &r.views, r.creates[0]
	noun := cmp.Or(shape.Noun(r.Read.Path), r.Name)
	v.read = r.answerView(r.reads[0], noun, guess.Object(r.Create.API.Body, noun))
	v.create = r.requestView(create, noun)
	further := slices.Concat(r.updates, r.creates[1:])
	if len(r.updates) > 0 && r.updates[0].isPlain() {
		r.addUpdateView(further[0], noun, true)
		further = further[1:]
	}
	v.answer = r.unwrapAnswer(r.Create, create.mapped, noun)
	if v.read == nil && !shape.Scalar(r.Read.itemSchema()) {
		v.read = cmp.Or(v.answer, v.create)
	}
	r.addFurtherReads()
	for _, c := range further {
		r.addUpdateView(c, noun, false)
	}
}

func (r *resourceScope) addFurtherReads() {
	v := &r.views
	for _, c := range r.reads[1:] {
		c.Part = trimmed(bodyPath(c.mapped.Into))
		part := r.answerView(c, "", shape.At(v.create, c.Part))
		switch {
		case c.Part != nil:
			v.read = withProperty(v.read, c.Part, cmp.Or(part, &api.Schema{Pos: c.API.Pos}))
		case shape.Structured(part) || part == nil || shape.FreeForm(part):
			v.read = joined(v.read, part)
		default:
			r.found.Errorf(c.mapped.Path.Pos, "%s %s does not answer with an object; name the property that its answer becomes with into", c.Method, c.Path)
		}
	}
}

// answerView is what a read gives: an element of an array, the array, or the object in the answer.
func (r *resourceScope) answerView(c *stepCall, noun string, like *api.Schema) (view *api.Schema) {
	m, isFirst := c.mapped, c.Operation == r.Read
	if m.Items.Given() || m.Match != nil || m.Paging != nil && !isFirst {
		c.Listing = r.listing(c.Operation, m, true)
		r.refuseGiven(m.ResponseEnvelope.Pos, "items leads to the array from the whole body; remove response_envelope")
		view = c.itemSchema()
		switch {
		case !isFirst && m.Match == nil:
			return shape.At(shape.BodySchema(c.API.Response), c.Listing.Items)
		case isFirst && shape.Scalar(view):
			return nil
		}
		return view
	}
	if m.Paging != nil {
		r.lenient(m.Paging.Pos, "paging has no effect on the read of one object; add items, or remove it")
	}
	c.Receipt = isFirst && c.API.Response == nil
	return r.unwrap(c.Operation, m, noun, like)
}

// requestView is the object as a write sends it, or the part of it that from names.
func (r *resourceScope) requestView(c *stepCall, noun string) (view *api.Schema) {
	if c.mapped.Items.Given() {
		return r.elementView(c)
	}
	c.Part = trimmed(bodyPath(c.mapped.From))
	if c.Part != nil {
		noun = c.Part[len(c.Part)-1]
	}
	guessed := guess.RequestEnvelopes(c.API, noun, shape.At(r.views.read, c.Part))
	c.RequestEnvelope, view = r.envelope(c.API.Body, c.mapped.RequestEnvelope, guessed)
	return withoutParts(view, c.RequestEnvelope, c.mapped)
}

// addUpdateView adds what a call on an existing object sends. isWhole says that its body can only be the object.
func (r *resourceScope) addUpdateView(c *stepCall, noun string, isWhole bool) {
	v := &r.views
	c.Receipt = true
	if m := c.mapped; c.hasOnlyParts() {
		r.refuseGiven(cmp.Or(m.RequestEnvelope.Pos, m.ResponseEnvelope.Pos, m.Items.Pos, m.From.Pos),
			"this has no effect on a call that sends only what its body names; remove it")
		return
	}
	view := r.updateView(c, noun, isWhole)
	switch {
	case c.Part != nil && view != nil:
		c.view, v.update = withProperty(nil, c.Part, view), withProperty(v.update, c.Part, view)
		return
	case c.Part != nil:
		r.found.Errorf(c.mapped.From.Pos, "%s %s takes no body; remove from, or give the operation a body with a spec patch", c.Method, c.Path)
		return
	case isWhole || v.update == nil && c.mapped.From.Given():
		c.view, v.update = view, view
	case c.mapped.From.Given() || r.isAboutObject(view):
		c.view, v.update = view, joined(v.update, view)
	default:
		return
	}
	if c.changesObject {
		c.Receipt = false
		v.reissue = cmp.Or(v.reissue, r.unwrapAnswer(c.Operation, c.mapped, noun))
	}
}

// updateView takes the create's schema for a body that the spec leaves open, as it often does a patch.
func (r *resourceScope) updateView(c *stepCall, noun string, isWhole bool) *api.Schema {
	view := r.requestView(c, noun)
	openObject := shape.FreeForm(view) && (isWhole || c.Part != nil)
	openPatch := view != nil && !shape.Structured(view) && c.Method == http.MethodPatch
	if created := shape.At(r.views.create, c.Part); shape.Structured(created) && (openObject || openPatch) {
		return created
	}
	return view
}

// isAboutObject tells a body with values of the object from one with the options of a call, such as a start.
func (r *resourceScope) isAboutObject(body *api.Schema) bool {
	return slices.ContainsFunc(shape.Properties(body), func(p api.Property) bool {
		return p.Required && len(p.Schema.Enum) != 1 || shape.Property(r.views.create, p.Name) != nil || shape.Property(r.views.read, p.Name) != nil
	})
}

// bindCall fills the parameters, the body and the condition of a call on an object that exists.
func (r *resourceScope) bindCall(c *stepCall, skip ...string) {
	c.EachAdded, c.EachRemoved = r.collectionRef(c.mapped.EachAdded), r.collectionRef(c.mapped.EachRemoved)
	if c.mapped.EachAdded.Given() && c.mapped.EachRemoved.Given() {
		r.found.Errorf(c.mapped.EachRemoved.Pos, "a call either adds or removes a member; make two calls of it")
	}
	r.bindParams(c.Operation, c.mapped, r.bindOther(c.Operation), append(skip, c.pagingParams()...)...)
	c.When = r.conditions(c.mapped.When)
	if c.view == nil && c.Match == nil && !c.mapped.Items.Given() || c.Method == http.MethodGet {
		r.fillMember(c)
		r.fillRequired(c.Operation, c.mapped, r.ownID())
	}
	if each := c.collection(); each != nil && !slices.Contains(c.named(), each) {
		r.found.Errorf(c.mapped.Path.Pos, "%s %s does not say which member of %s it is for; name that under params or body", c.Method, c.Path, each.source)
	}
}

// named lists the attributes that fill the call's parameters and parts. A collection stands for what is in it.
func (op *Operation) named() (named []*Attribute) {
	var refs []Ref
	for _, p := range op.Params {
		if !p.ETag {
			refs = append(refs, p.Attribute)
		}
	}
	for _, part := range op.Body {
		refs = append(refs, part.Attribute)
	}
	for _, ref := range refs {
		if ref.Attribute != nil && !slices.Contains(named, ref.outermostCollection()) {
			named = append(named, ref.outermostCollection())
		}
	}
	return named
}

func (s *scope) collectionRef(path mapping.Text) Ref {
	ref := s.ref(path)
	if ref.Attribute != nil && ref.Type != decl.List && ref.Type != decl.Set {
		s.found.Errorf(path.Pos, "%s is no list and no set; name a property that is", path.Value)
		return Ref{}
	}
	return ref
}

// memberFor is what a member of a collection has for a parameter, or nil.
func memberFor(collection *Attribute, name string) *Attribute {
	if collection.Element.Type.Scalar() {
		return collection
	}
	for _, fits := range []func(*Attribute) bool{
		func(a *Attribute) bool { return shape.Fold(a.source) == shape.Fold(name) },
		func(a *Attribute) bool { return shape.ID(a.source) },
	} {
		if i := slices.IndexFunc(collection.Members(), fits); i >= 0 {
			return collection.Members()[i]
		}
	}
	return nil
}

// fillMember puts the member into the body, if nothing else says which one a call is for.
func (r *resourceScope) fillMember(c *stepCall) {
	each, body := c.collection(), shape.BodySchema(c.API.Body)
	if each == nil || body == nil {
		return
	}
	if slices.Contains(c.named(), each) {
		c.fillFromMember(each, body)
		return
	}
	c.sendBody()
	one := shape.Find(body, shape.Anything, each.source, shape.Singular(each.source))
	switch {
	case one != nil && one.Schema.Kind == api.Array:
		c.Body = append(c.Body, BodyPart{BodyPart: decl.BodyPart{At: decl.Path{one.Name, shape.FirstElement}}, Attribute: Ref{each}})
	case one != nil:
		c.Body = append(c.Body, BodyPart{BodyPart: decl.BodyPart{At: decl.Path{one.Name}}, Attribute: Ref{each}})
	case body.Kind == api.Array:
		c.Body = append(c.Body, BodyPart{BodyPart: decl.BodyPart{At: decl.Path{shape.FirstElement}}, Attribute: Ref{each}})
	case guess.Resembles(body, each.Element.Schema):
		c.Body = slices.Insert(c.Body, 0, BodyPart{Attribute: Ref{each}})
	}
}

// fillFromMember sends the properties of a member that the URL names, unless the mapping spells the body out.
func (c *stepCall) fillFromMember(each *Attribute, body *api.Schema) {
	if c.mapped.Body != nil {
		return
	}
	for _, a := range each.Members() {
		if p := shape.Property(body, a.Wire); p != nil && !p.Schema.ReadOnly {
			c.sendBody()
			c.Body = append(c.Body, BodyPart{BodyPart: decl.BodyPart{At: decl.Path{p.Name}}, Attribute: Ref{a}})
		}
	}
}

func (s *scope) conditions(given mapping.When) (all []Condition) {
	if given.Property.Given() {
		return []Condition{{Attribute: s.ref(given.Property)}}
	}
	for _, entry := range given.Values {
		if len(entry.Value) == 0 {
			all = append(all, Condition{Condition: decl.Condition{Values: []string{""}}, Attribute: s.ref(entry.Key)})
			continue
		}
		c := Condition{Condition: decl.Condition{Values: mapping.Values(entry.Value)}, Attribute: s.scalarRef(entry.Key)}
		if c.Attribute.Attribute != nil {
			s.checkValues(entry.Key.Value, c.Attribute.possibleValues(), entry.Value)
		}
		all = append(all, c)
	}
	return all
}

// possibleValues is nil if the attribute can have any.
func (a *Attribute) possibleValues() []string {
	if a.Type == decl.Bool {
		return []string{"true", "false"}
	}
	return a.Limits.OneOf
}
