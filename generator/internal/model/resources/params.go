package resources

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// bindAll fills the parameters of every operation. Those of the create are
// arguments; those of the read may also come from the object.
func (r *resourceScope) bindAll() {
	m, create, read := r.mapped, r.creates[0], r.reads[0]
	r.Singleton = m.Singleton.Or(shape.Template(r.Create.Path) == shape.Template(r.Read.Path) && !shape.EndsInParam(r.Read.Path) && !r.picks())
	r.BindParams(r.Create, create.mapped, r.bindCreate, m.IdempotencyHeader.Value)
	for _, p := range r.Create.Params {
		if a := p.Attribute.Attribute; a != nil && p.In == decl.InPath {
			r.Require(a)
			r.pin(a)
		}
	}
	r.BindParams(r.Read, read.mapped, r.bindRead, r.Read.PagingParams()...)
	r.settleName()
	r.FillRequired(r.Read, read.mapped, r.ownID())
	if r.picks() {
		r.bindMatch()
	}
	r.warnOfListAsRead()
	r.Task(r.Create, r.TaskOf(create.mapped, m.Task), true, r.bindOther)
	r.bindWrites()
	for _, c := range r.reads[1:] {
		r.bindCall(c)
		c.Match = r.givenMatch(c)
	}
	if r.List != nil {
		r.bindList()
	}
	r.CheckAliases(r.Operations()...)
}

// bindWrites is for those that follow the first call of the create.
func (r *resourceScope) bindWrites() {
	m := r.mapped
	var mask string
	if r.UpdateMask != nil {
		mask = r.UpdateMask.Param
	}
	transitions := []*stepCall{{Operation: r.Lifecycle.Suspend, mapped: m.Lifecycle.Suspend}, {Operation: r.Lifecycle.Resume, mapped: m.Lifecycle.Resume}}
	for _, c := range slices.Concat(r.updates, r.deletes, transitions, r.creates[1:]) {
		if c.Operation != nil {
			r.bindCall(c, mask)
			r.Task(c.Operation, r.TaskOf(c.mapped, m.Task), false, r.bindOther)
		}
	}
	for _, c := range r.deletes {
		if c.mapped.Items.Given() {
			r.elementView(c)
		}
	}
	for _, c := range slices.Concat(r.creates, r.updates, r.deletes) {
		if c.Listing != nil {
			c.Match = r.Read.Match
		}
	}
}

// ownID is the attribute that tells the object from its siblings, as far as that is known. It may be nil.
func (r *resourceScope) ownID() *model.Attribute {
	parts := attributes.Refs(r.mapped.Identity, r.ScalarRef)
	if parts == nil {
		parts = address(r.Read)
	}
	if len(parts) == 0 {
		return r.Namesake(api.Param{Name: "id"})
	}
	return parts[len(parts)-1].Attribute
}

// pin makes a change replace the object. An update still repeats the value if its body has it.
func (r *resourceScope) pin(a *model.Attribute) { a.Replace = a.Input() }

func (r *resourceScope) bindCreate(p api.Param) *model.Attribute {
	standsForBody := p.In == "query" && (r.Create.API.Body == nil || r.choosesID(p.Name))
	if !p.Required && !standsForBody {
		return nil
	}
	var a *model.Attribute
	if p.In == "path" {
		a = r.createPathAttribute(p)
	} else {
		a = r.unusedNamesake(r.Create, p)
	}
	calls.TakeLimits(a, p)
	if p.Required {
		r.Require(a)
	} else if !a.Input() {
		a.Mode = decl.Optional
	}
	a.Description = cmp.Or(a.Description, strings.TrimSpace(p.Description))
	r.pin(a)
	return a
}

// unusedNamesake adds an argument unless a property has the parameter's name and fills no other.
func (r *resourceScope) unusedNamesake(op *model.Operation, p api.Param) *model.Attribute {
	if a := r.Namesake(p); a != nil && !op.Fills(a) {
		return a
	}
	return r.NewParam(p)
}

// createPathAttribute finds or adds what fills a path parameter of the create.
func (r *resourceScope) createPathAttribute(p api.Param) *model.Attribute {
	readParams := r.Read.API.PathParams()
	own := shape.EndsInParam(r.Read.Path) && !r.picks() && r.samePlace(p.Name, readParams[len(readParams)-1].Name)
	// An alias names a parameter of the read, which the create may spell otherwise.
	for _, other := range readParams {
		if !r.Aliased(p) && r.Aliased(other) && r.samePlace(p.Name, other.Name) {
			p.Name = other.Name
		}
	}
	switch {
	case r.Aliased(p):
	case own && r.Namesake(p) == nil:
		if a, _ := r.At(guess.Namesakes(r.Create.Path, p, r.views.All()...).Best()); a != nil && !r.Create.Fills(a) {
			return a
		}
	case !own && shape.Generic(p.Name):
		return r.genericParent(p)
	}
	return r.unusedNamesake(r.Create, p)
}

// genericParent fills a parameter of the create that picks a parent under a name such as "id".
func (r *resourceScope) genericParent(p api.Param) *model.Attribute {
	if a := r.Namesake(p); r.Singleton && a != nil && !r.Create.Fills(a) {
		return a
	}
	a := r.NewParam(p)
	a.Source = calls.ParentParamName(r.Create.Path, p)
	known := r.Namesake(api.Param{Name: a.Source})
	if known != a {
		r.Remove(a)
	}
	return known
}

// samePlace reports whether a parameter of the create's path and one of the read's pick the same thing.
func (r *resourceScope) samePlace(ofCreate, ofRead string) bool {
	return shape.Prefix(r.Create.Path, ofCreate) == shape.Prefix(r.Read.Path, ofRead)
}

func (r *resourceScope) bindRead(p api.Param) *model.Attribute {
	if !p.Required {
		return nil
	}
	own := calls.IsOwnID(r.Read.API, p) && !r.Singleton && !r.picks()
	if a := calls.ParamOf(r.Read.Path, p, r.Create); a != nil && !r.Read.Fills(a) {
		samePlace := slices.ContainsFunc(r.Create.Params, func(other model.Param) bool { return other.In == decl.InPath && r.samePlace(other.Name, p.Name) })
		if !own || samePlace || !shape.Generic(p.Name) {
			return a
		}
	}
	if a := r.idInName(p); a != nil {
		return a
	}
	if own {
		return r.bindOwnID(r.Read, p)
	}
	return r.bindReadParent(p)
}

// bindReadParent fills a parameter of the read that the create has neither at the same place nor under the same name.
func (r *resourceScope) bindReadParent(p api.Param) *model.Attribute {
	// The create may reach the same parent under another name.
	for _, other := range r.Create.Params {
		a := other.Attribute.Attribute
		if p.In == "path" && other.In == decl.InPath && a != nil && !r.readNeeds(a) {
			return a
		}
	}
	var a *model.Attribute
	if p.In == "path" && shape.Generic(p.Name) {
		a = r.NewParam(p)
	} else {
		a = r.unusedNamesake(r.Read, p)
	}
	if a.Input() {
		r.Require(a)
		r.pin(a)
	}
	return a
}

// readNeeds reports whether an attribute fills a parameter of the read, or is going to.
func (r *resourceScope) readNeeds(a *model.Attribute) bool {
	return r.Read.Fills(a) || slices.ContainsFunc(r.Read.API.Params, func(p api.Param) bool {
		genericOwnID := calls.IsOwnID(r.Read.API, p) && !r.picks() && shape.Generic(p.Name)
		return calls.ParamOf(r.Read.Path, p, r.Create) == a && !genericOwnID
	})
}

// bindOwnID fills the parameter by which op picks the object.
func (r *resourceScope) bindOwnID(op *model.Operation, p api.Param) *model.Attribute {
	aliased := r.Aliased(p)
	path := guess.IDs(op.Path, p, writable(r.views.Create), r.views.Read, r.views.Answer).Best()
	if link := r.Create.LinkTo(op); link != nil {
		path = link.Path[min(len(r.Create.ResponseEnvelope), len(link.Path)):]
	}
	a, _ := r.At(path)
	if aliased {
		a, path = r.Namesake(p), mapping.SplitPath(r.Alias(p))
	} else if a != nil && (!a.Type.Scalar() || a.InCollection() || r.Read.Fills(a)) {
		a, path = nil, nil
	}
	if a != nil {
		return a
	}
	a = r.NewParam(p)
	if len(path) == 1 && shape.At(writable(r.views.Create), path) != nil {
		// The mapping ignores the property, but nothing can be read without it.
		a.Source, a.Wire, a.Send, a.Replace = path[0], path[0], decl.OnCreate, true
		return a
	}
	a.Mode, a.Limits, a.Deprecated = decl.Computed, decl.Limits{}, ""
	if !aliased && r.Root.ChildNamed("id") == nil {
		a.Label = "id"
	}
	return a
}

func writable(s *api.Schema) *api.Schema {
	if s == nil {
		return nil
	}
	return &api.Schema{Kind: api.Object, Properties: slices.DeleteFunc(slices.Clone(shape.Properties(s)), func(p api.Property) bool { return p.Schema.ReadOnly })}
}

// bindOther fills the parameters of an operation on an object that exists.
func (r *resourceScope) bindOther(op *model.Operation) calls.Binding {
	return func(p api.Param) *model.Attribute {
		if !p.Required {
			return nil
		}
		for _, a := range []*model.Attribute{r.memberParam(op, p), calls.ParamOf(op.Path, p, r.Read, r.Create), r.Namesake(p), r.idParam(op, p)} {
			if a != nil && !op.Fills(a) {
				return a
			}
		}
		return r.NewParam(p)
	}
}

// memberParam is nil unless a parameter picks the member that op is made for.
func (r *resourceScope) memberParam(op *model.Operation, p api.Param) *model.Attribute {
	addressesObject := slices.ContainsFunc(r.Read.API.PathParams(), func(other api.Param) bool {
		return shape.Prefix(r.Read.Path, other.Name) == shape.Prefix(op.Path, p.Name)
	})
	each := op.Collection()
	if each == nil || p.In != "path" || addressesObject || slices.Contains(op.Named(), each) || !shape.Generic(p.Name) && calls.ParamOf(op.Path, p, r.Read) != nil {
		return nil
	}
	return memberFor(each, p.Name)
}

// idParam is nil unless a parameter picks the object itself.
func (r *resourceScope) idParam(op *model.Operation, p api.Param) *model.Attribute {
	n := len(r.Read.API.PathParams())
	switch {
	case !calls.IsOwnID(op.API, p):
		return nil
	case r.Read.Match != nil:
		return r.Read.Match[len(r.Read.Match)-1].Attribute.Attribute
	case n > 0:
		return r.Read.Params[n-1].Attribute.Attribute
	}
	return nil
}

// bindList also makes the arguments of the list resource.
func (r *resourceScope) bindList() {
	r.List.Listing = r.Listing(r.List, r.mapped.List, true)
	r.BindParams(r.List, r.mapped.List, func(p api.Param) *model.Attribute {
		if !p.Required && p.In != "query" {
			return nil
		}
		if p.Required {
			if a := cmp.Or(calls.ParamOf(r.List.Path, p, r.Create, r.Read), r.Namesake(p)); a != nil {
				return a
			}
		}
		argument := calls.ParamAttribute(p)
		r.ListArguments = append(r.ListArguments, argument)
		return argument
	}, append(r.List.PagingParams(), r.List.Listing.SizeParam)...)
}

// nameListArguments runs once the resource's attributes have their names, which the arguments share.
func (r *resourceScope) nameListArguments() {
	if r.List == nil {
		return
	}
	arguments := r.NewBinder(r.Owner, attributes.BlockKind{}, mapping.Schema{})
	for _, p := range r.List.Params {
		if a := p.Attribute.Attribute; a != nil && !slices.Contains(r.ListArguments, a) {
			name := strings.ReplaceAll(a.Path(), ".", "_")
			argument := arguments.Add(&model.Attribute{Attribute: decl.Attribute{Name: name, Type: a.Type, Mode: decl.Required, Description: a.Description, Fallback: a.Fallback, Slashes: a.Slashes, Collection: a.Collection}, NamedAt: r.Pos, Element: a.Element, Schema: a.Schema})
			if p.In == decl.InCookie {
				argument.Mode = decl.Optional
			}
		}
	}
	for _, a := range r.ListArguments {
		a.OnlyFilters = true
		arguments.Add(a)
	}
	arguments.GuessSecrets()
	r.ListArguments = arguments.Finish()
}
