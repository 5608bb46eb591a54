package resources

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// stepCall is one call of a step, on its way from the mapping to the model.
type stepCall struct {
	*model.Operation
	mapped *mapping.Operation
	// view is what a write sends of the object. It is nil if the body has only parts.
	view *api.Schema
	// concerns lists what an update call is there to change, apart from its view.
	concerns []*model.Attribute
}

// step builds the calls of a step, and gives the first, which leads to the others.
func (r *resourceScope) step(mapped mapping.Step, first, further calls.Role) (head *model.Operation, all []*stepCall) {
	as := first
	for i := range mapped {
		if op := r.Call(&mapped[i], as); op != nil {
			op.ChangesObject = first == calls.AsUpdate || first == calls.AsDelete || first == calls.AsCreate && (i > 0 || mapped[i].Items.Given())
			all = append(all, &stepCall{Operation: op, mapped: &mapped[i]})
		} else if i == 0 && first != further {
			return nil, nil
		}
		as = further
	}
	if all == nil {
		return nil, nil
	}
	for _, c := range all[1:] {
		all[0].Then = append(all[0].Then, c.Operation)
	}
	return all[0].Operation, all
}

// hasOnlyParts reports a call whose body the mapping spells out.
func (c *stepCall) hasOnlyParts() bool {
	m := c.mapped
	return m.Body != nil && !m.From.Given() || m.EachAdded.Given() || m.EachRemoved.Given()
}

// isPlain reports a call of which the mapping says neither what it sends nor when.
func (c *stepCall) isPlain() bool {
	m := c.mapped
	return !c.hasOnlyParts() && len(keys.BodyPath(m.From)) == 0 && m.When.Pos.Line == 0 && m.Changed == nil
}

// findViews takes the object out of each message, and joins what the calls of a step have of it.
func (r *resourceScope) findViews() {
	v, create := &r.views, r.creates[0]
	noun := cmp.Or(shape.Noun(r.Read.Path), r.Name)
	v.Read = r.answerView(r.reads[0], noun, guess.Object(r.Create.API.Body, noun))
	v.Create = r.requestView(create, noun)
	further := slices.Concat(r.updates, r.creates[1:])
	if len(r.updates) > 0 && r.updates[0].isPlain() {
		r.addUpdateView(further[0], noun, true)
		further = further[1:]
	}
	v.Answer = r.unwrapAnswer(r.Create, create.mapped, noun)
	if v.Read == nil && !shape.Scalar(r.Read.ItemSchema()) {
		v.Read = cmp.Or(v.Answer, v.Create)
	}
	r.addFurtherReads()
	for _, c := range further {
		r.addUpdateView(c, noun, false)
	}
}

func (r *resourceScope) addFurtherReads() {
	v := &r.views
	for _, c := range r.reads[1:] {
		c.Part = keys.Trimmed(keys.BodyPath(c.mapped.Into))
		part := r.answerView(c, "", shape.At(v.Create, c.Part))
		switch {
		case c.Part != nil:
			v.Read = calls.WithProperty(v.Read, c.Part, cmp.Or(part, &api.Schema{Pos: c.API.Pos}))
		case shape.Structured(part) || part == nil || shape.FreeForm(part):
			v.Read = calls.Joined(v.Read, part)
		default:
			r.Found.Errorf(c.mapped.Path.Pos, "%s %s does not answer with an object; name the property that its answer becomes with into", c.Method, c.Path)
		}
	}
}

// answerView is what a read gives: an element of an array, the array, or the object in the answer.
func (r *resourceScope) answerView(c *stepCall, noun string, like *api.Schema) (view *api.Schema) {
	m, isFirst := c.mapped, c.Operation == r.Read
	if m.Items.Given() || m.Match != nil || m.Paging != nil && !isFirst {
		c.Listing = r.Listing(c.Operation, m, true)
		r.RefuseGiven(m.ResponseEnvelope.Pos, "items leads to the array from the whole body; remove response_envelope")
		view = c.ItemSchema()
		switch {
		case !isFirst && m.Match == nil:
			return shape.At(shape.BodySchema(c.API.Response), c.Listing.Items)
		case isFirst && shape.Scalar(view):
			return nil
		}
		return view
	}
	if m.Paging != nil {
		r.Lenient(m.Paging.Pos, "paging has no effect on the read of one object; add items, or remove it")
	}
	c.Receipt = isFirst && c.API.Response == nil
	return r.Unwrap(c.Operation, m, noun, like)
}

// requestView is the object as a write sends it, or the part of it that from names.
func (r *resourceScope) requestView(c *stepCall, noun string) (view *api.Schema) {
	if c.mapped.Items.Given() {
		return r.elementView(c)
	}
	c.Part = keys.Trimmed(keys.BodyPath(c.mapped.From))
	if c.Part != nil {
		noun = c.Part[len(c.Part)-1]
	}
	guessed := guess.RequestEnvelopes(c.API, noun, shape.At(r.views.Read, c.Part))
	c.RequestEnvelope, view = r.Envelope(c.API.Body, c.mapped.RequestEnvelope, guessed)
	return calls.WithoutParts(view, c.RequestEnvelope, c.mapped)
}

// addUpdateView adds what a call on an existing object sends. isWhole says that its body can only be the object.
func (r *resourceScope) addUpdateView(c *stepCall, noun string, isWhole bool) {
	v := &r.views
	c.Receipt = true
	if c.mapped.Into.Given() {
		c.Receipt, c.Issues, c.ResponseEnvelope = false, keys.BodyPath(c.mapped.Into), keys.Trimmed(keys.BodyPath(c.mapped.ResponseEnvelope))
		r.RefuseUnless(c.mapped.Changed != nil && shape.At(v.Answer, c.Issues) != nil, c.mapped.Into.Pos,
			"on an update, into goes with changed, and names a property of the create's answer; correct it, or remove it")
		return
	}
	if m := c.mapped; c.hasOnlyParts() {
		r.RefuseGiven(cmp.Or(m.RequestEnvelope.Pos, m.ResponseEnvelope.Pos, m.Items.Pos, m.From.Pos),
			"this has no effect on a call that sends only what its body names; remove it")
		r.readReissued(c, noun)
		return
	}
	view := r.updateView(c, noun, isWhole)
	switch {
	case c.Part != nil && view != nil:
		c.view, v.Update = calls.WithProperty(nil, c.Part, view), calls.WithProperty(v.Update, c.Part, view)
		return
	case c.Part != nil:
		r.Found.Errorf(c.mapped.From.Pos, "%s %s takes no body; remove from, or give the operation a body with a spec patch", c.Method, c.Path)
		return
	case isWhole || v.Update == nil && c.mapped.From.Given():
		c.view, v.Update = view, view
	case c.mapped.From.Given() || r.isAboutObject(view):
		c.view, v.Update = view, calls.Joined(v.Update, view)
	default:
		r.readReissued(c, noun)
		return
	}
	if c.ChangesObject {
		c.Receipt = false
		v.Reissue = cmp.Or(v.Reissue, r.unwrapAnswer(c.Operation, c.mapped, noun))
	}
}

// readReissued is for a call that sends nothing of the object, and whose answer has a secret that the create's has too.
func (r *resourceScope) readReissued(c *stepCall, noun string) {
	answer := guess.Object(c.API.Response, noun, r.views.Answer)
	if c.ChangesObject && c.mapped.Changed != nil && slices.ContainsFunc(shape.Properties(answer), func(p api.Property) bool {
		return jsonv.NamesSecret(p.Name) && shape.Property(r.views.Answer, p.Name) != nil
	}) {
		c.Receipt = false
		r.Unwrap(c.Operation, c.mapped, noun, r.views.Answer)
	}
}

// updateView takes the create's schema for a body that the spec leaves open, as it often does a patch.
func (r *resourceScope) updateView(c *stepCall, noun string, isWhole bool) *api.Schema {
	view := r.requestView(c, noun)
	openObject := shape.FreeForm(view) && (isWhole || c.Part != nil)
	openPatch := view != nil && (!shape.Structured(view) || c.API.Body.Steps != api.NoSteps) && c.Method == http.MethodPatch
	if created := shape.At(r.views.Create, c.Part); shape.Structured(created) && (openObject || openPatch) {
		return created
	}
	return view
}

// isAboutObject tells a body with values of the object from one with the options of a call, such as a start.
func (r *resourceScope) isAboutObject(body *api.Schema) bool {
	return slices.ContainsFunc(shape.Properties(body), func(p api.Property) bool {
		return p.Required && len(p.Schema.Enum) != 1 || shape.Property(r.views.Create, p.Name) != nil || shape.Property(r.views.Read, p.Name) != nil
	})
}

// bindCall fills the parameters, the body and the condition of a call on an object that exists.
func (r *resourceScope) bindCall(c *stepCall, skip ...string) {
	c.EachAdded, c.EachRemoved = r.CollectionRef(c.mapped.EachAdded), r.CollectionRef(c.mapped.EachRemoved)
	if c.mapped.EachAdded.Given() && c.mapped.EachRemoved.Given() {
		r.Found.Errorf(c.mapped.EachRemoved.Pos, "a call either adds or removes a member; make two calls of it")
	}
	r.BindParams(c.Operation, c.mapped, r.bindOther(c.Operation), append(skip, c.PagingParams()...)...)
	c.When = r.Conditions(c.mapped.When)
	if c.view == nil && c.Match == nil && !c.mapped.Items.Given() || c.Method == http.MethodGet {
		r.fillMember(c)
		r.FillRequired(c.Operation, c.mapped, r.ownID())
	}
	if each := c.Collection(); each != nil && !slices.Contains(c.Named(), each) {
		r.Found.Errorf(c.mapped.Path.Pos, "%s %s does not say which member of %s it is for; name that under params or body", c.Method, c.Path, each.Source)
	}
}

// memberFor is what a member of a collection has for a parameter, or nil.
func memberFor(collection *model.Attribute, name string) *model.Attribute {
	if collection.Element.Type.Scalar() {
		return collection
	}
	for _, fits := range []func(*model.Attribute) bool{
		func(a *model.Attribute) bool { return shape.Fold(a.Source) == shape.Fold(name) },
		func(a *model.Attribute) bool { return shape.ID(a.Source) },
	} {
		if i := slices.IndexFunc(collection.Members(), fits); i >= 0 {
			return collection.Members()[i]
		}
	}
	return nil
}

// fillMember puts the member into the body, if nothing else says which one a call is for.
func (r *resourceScope) fillMember(c *stepCall) {
	each, body := c.Collection(), shape.BodySchema(c.API.Body)
	if each == nil || body == nil {
		return
	}
	if slices.Contains(c.Named(), each) {
		c.fillFromMember(each, body)
		return
	}
	calls.SendBody(c.Operation)
	one := shape.Find(body, shape.Anything, each.Source, shape.Singular(each.Source))
	switch {
	case one != nil && one.Schema.Kind == api.Array:
		c.Body = append(c.Body, model.BodyPart{BodyPart: decl.BodyPart{At: decl.Path{one.Name, shape.FirstElement}}, Attribute: model.Ref{Attribute: each}})
	case one != nil:
		c.Body = append(c.Body, model.BodyPart{BodyPart: decl.BodyPart{At: decl.Path{one.Name}}, Attribute: model.Ref{Attribute: each}})
	case body.Kind == api.Array:
		c.Body = append(c.Body, model.BodyPart{BodyPart: decl.BodyPart{At: decl.Path{shape.FirstElement}}, Attribute: model.Ref{Attribute: each}})
	case guess.Resembles(body, each.Element.Schema):
		c.Body = slices.Insert(c.Body, 0, model.BodyPart{Attribute: model.Ref{Attribute: each}})
	}
}

// fillFromMember sends the properties of a member that the URL names, unless the mapping spells the body out.
func (c *stepCall) fillFromMember(each *model.Attribute, body *api.Schema) {
	if c.mapped.Body != nil {
		return
	}
	for _, a := range each.Members() {
		if p := shape.Property(body, a.Wire); p != nil && !p.Schema.ReadOnly {
			calls.SendBody(c.Operation)
			c.Body = append(c.Body, model.BodyPart{BodyPart: decl.BodyPart{At: decl.Path{p.Name}}, Attribute: model.Ref{Attribute: a}})
		}
	}
}

// unwrapAnswer returns nil if the answer to a write is not the object.
func (r *resourceScope) unwrapAnswer(op *model.Operation, mapped *mapping.Operation, noun string) *api.Schema {
	object := r.Unwrap(op, mapped, noun, r.views.Read, r.views.Create)
	hasTask := mapped.Task != nil && !mapped.Task.Enabled.Given() || mapped.Task == nil && r.mapped.Task != nil
	somethingElse := object != nil && !shape.FreeForm(object) && !guess.Resembles(object, r.views.Read, r.views.Create)
	switch {
	case mapped.ResponseEnvelope.Given():
	case r.answersWithParent(op) || hasTask || somethingElse && (guess.TaskLike(object) || !shape.Structured(object)):
		op.Receipt, op.ResponseEnvelope = true, nil
		return nil
	case op.API.Response == nil:
		op.ResponseEnvelope = r.Read.ResponseEnvelope // servers often send what their spec leaves out
	}
	if !shape.Structured(object) {
		return nil
	}
	return object
}

func (r *resourceScope) findUpdateMask() {
	if r.Update == nil {
		return
	}
	r.UpdateMask = r.updateMask()
	if r.UpdateMask != nil && r.UpdateMask.Property != "" && r.Update.RequestEnvelope == nil {
		r.Ignores[r.UpdateMask.Property] = true
	}
}

func (r *resourceScope) updateMask() *decl.UpdateMask {
	if given := r.mapped.UpdateMask; given != nil {
		if given.Param.Given() == given.Property.Given() {
			r.Found.Errorf(given.Pos, "an update mask goes into a query parameter or into the body; give one of param and property")
		}
		return &decl.UpdateMask{Param: given.Param.Value, Property: given.Property.Value, SnakeCase: given.SnakeCase.Value}
	}
	for _, p := range r.Update.API.Params {
		if p.In == "query" && shape.UpdateMask(p.Name) && p.Schema != nil && p.Schema.Kind == api.String {
			return &decl.UpdateMask{Param: p.Name}
		}
	}
	for _, p := range shape.Properties(shape.BodySchema(r.Update.API.Body)) {
		if shape.UpdateMask(p.Name) && p.Schema.Kind == api.String {
			return &decl.UpdateMask{Property: p.Name}
		}
	}
	return nil
}
