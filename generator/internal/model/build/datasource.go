package build

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/calls"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func (b *builder) dataSource(name mapping.Text, m *mapping.DataSource) *model.DataSource {
	read := b.Call(m.Read, calls.AsDataRead)
	if !b.ValidName(name) || read == nil {
		return nil
	}
	d := &model.DataSource{DataSource: engine.DataSource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Read: read, Subcategory: m.Subcategory.Value}
	s := block{b.NewBinder("data source "+name.Value, attributes.BlockKind{Sent: read.API.Body != nil, Read: true}, m.Schema)}
	s.Nouns = []string{name.Value, shape.Noun(read.Path)}
	s.TakesBlocks = true
	v := s.unfoldAnswer(d, m.Read)
	s.AddAttributes(m.Schema.Attributes.Add)
	s.NameMembers(s.Root, false)
	s.BindParams(read, m.Read, func(p api.Param) *model.Attribute { return s.bindArgument(read, v.Read, p) }, read.PagingParams()...)
	d.Rules = s.bindByName(d, m)
	s.CheckAliases(read, d.List)
	s.ApplyOverrides()
	d.Rules = append(d.Rules, s.BuildRules(m.Rules)...)
	s.Listed = d.List.ItemSchema()
	if params := read.API.PathParams(); d.List != nil {
		s.CheckListed(d.List, m.List, "the read", read.Params[len(params)-1].Attribute)
	}
	s.CheckLookup(d.Lookup, m.Lookup, d.List, m.List)
	d.Attributes = s.Finish()
	d.Description = keys.Summary(m.Description, read.About(), dataSourceDescription(d))
	s.warnOfMadeSecret(read, m.Read)
	return d
}

// warnOfMadeSecret is for a call that may make a new secret on each plan.
func (s *block) warnOfMadeSecret(read *model.Operation, mapped *mapping.Operation) {
	if secret := givenSecret(s.Root); secret != nil && read.Method != http.MethodGet {
		s.Found.Warnf(mapped.Method.Pos, "%s sends a %s on every plan, and stores the secret %s in state; map it under ephemeral_resources, or ignore that property",
			s.Owner, read.Method, mapping.JoinPath(secret.PropertyPath()))
	}
}

// givenSecret finds a secret that users do not set.
func givenSecret(holder *model.Attribute) *model.Attribute {
	for _, a := range holder.Members() {
		if (a.Sensitive || a.Innermost().Sensitive) && !a.Settable() {
			return a
		}
		if secret := givenSecret(a); secret != nil {
			return secret
		}
	}
	return nil
}

// unfoldAnswer gives a data source the attributes of its request and of its answer.
func (s *block) unfoldAnswer(d *model.DataSource, mapped *mapping.Operation) model.Views {
	read := d.Read
	read.RequestEnvelope = keys.Trimmed(keys.BodyPath(mapped.RequestEnvelope))
	read.Listing = s.Listing(read, mapped, false)
	v := model.Views{Create: shape.At(shape.BodySchema(read.API.Body), read.RequestEnvelope), Read: shape.BodySchema(read.API.Response)}
	v.Create = calls.WithoutParts(v.Create, read.RequestEnvelope, mapped)
	s.CheckBodyPath(mapped.RequestEnvelope, shape.BodySchema(read.API.Body))
	s.WholeLabel = "items"
	if read.Listing == nil {
		s.WholeLabel = "value"
		v.Read = s.Unwrap(read, mapped, shape.Noun(read.Path))
	} else if len(keys.BodyPath(mapped.ResponseEnvelope)) > 0 {
		s.Lenient(mapped.ResponseEnvelope.Pos, "%s %s answers with a list, which keeps its envelope; remove response_envelope", read.Method, read.Path)
	}
	if !s.File.Strict() {
		s.WholeLabel = d.Name // as HashiCorp's generator names it
	}
	if v.Read == nil {
		v.Read = &api.Schema{Pos: read.API.Pos}
	}
	s.Unfold(v)
	if read.AlwaysJoinsPages(mapped) {
		s.Root.Attributes = slices.DeleteFunc(s.Root.Attributes, func(a *model.Attribute) bool {
			aboutOnePage := guess.PagingProperty(a.Source) || slices.Equal(read.Listing.Next, decl.Path{a.Source})
			return !a.Input() && a.Element == nil && aboutOnePage
		})
	}
	return v
}

// bindArgument makes a parameter an argument, and one attribute with the property that repeats it.
func (s *block) bindArgument(op *model.Operation, object *api.Schema, p api.Param) *model.Attribute {
	if !p.Required && p.In != "query" {
		return nil
	}
	argument := calls.ParamAttribute(p)
	argument.Source = s.Alias(p)
	a := s.Namesake(p)
	if p.In == "path" && !s.Aliased(p) && shape.EndsInParam(op.Path) {
		own := op.Listing == nil && calls.IsOwnID(op.API, p)
		if own && a == nil {
			a, _ = s.At(guess.Namesakes(op.Path, p, object).Best())
		}
		if !own && shape.Generic(p.Name) {
			a, argument.Source = nil, calls.ParentParamName(op.Path, p)
		}
	}
	if !canShare(op, a, argument) {
		return s.Add(argument)
	}
	a.Mode, a.Limits, a.Description = argument.Mode, argument.Limits, cmp.Or(a.Description, argument.Description)
	if a.Type != argument.Type {
		a.Type = decl.String
	}
	if argument.Mode == decl.Required {
		s.Require(a)
	}
	return a
}

// canShare reports whether a property's attribute can stand for a parameter's argument too.
func canShare(op *model.Operation, a, argument *model.Attribute) bool {
	if a == nil || op.Fills(a) || !argument.Type.Scalar() || !a.Type.Scalar() {
		return false
	}
	return op.Listing == nil || a.Input()
}

// bindByName lets users give a name, and what it takes to list, in place of the id.
func (s *block) bindByName(d *model.DataSource, m *mapping.DataSource) []model.Rule {
	if m.Lookup == nil && m.List == nil {
		return nil
	}
	params := d.Read.API.PathParams()
	if m.Lookup == nil || m.List == nil && m.Lookup.Read == nil || len(params) == 0 {
		s.Found.Errorf(m.Pos, "finding an object by name takes list, lookup, and a read whose path has the id; add what is missing")
		return nil
	}
	d.List, d.Lookup = s.Call(m.List, calls.AsList), s.BindLookup(m.Lookup, d.Read)
	id := d.Read.Params[len(params)-1].Attribute
	if d.Lookup.Attribute.Attribute == nil || id.Attribute == nil {
		return nil
	}
	if d.List != nil {
		s.bindNameList(d, m)
	}
	for _, scope := range attributes.Refs(m.Lookup.Within, s.ScalarRef) {
		s.allow(scope.Attribute)
	}
	s.allow(id.Attribute)
	s.allow(d.Lookup.Attribute.Attribute)
	return []model.Rule{{Rule: decl.Rule{Kind: decl.ExactlyOneOf}, Attributes: []model.Ref{id, d.Lookup.Attribute}}}
}

// allow makes an attribute, and the objects around it, arguments that users may give.
func (s *block) allow(a *model.Attribute) {
	for ; a != nil && a != s.Root; a = a.Parent {
		a.Mode = decl.Optional
	}
}

func (s *block) bindNameList(d *model.DataSource, m *mapping.DataSource) {
	d.List.Listing = s.Listing(d.List, m.List, true)
	s.BindParams(d.List, m.List, func(p api.Param) *model.Attribute {
		if !p.Required {
			return nil
		}
		if a := calls.ParamOf(d.List.Path, p, d.Read); a != nil {
			return a
		}
		a := s.Namesake(p)
		if a == nil {
			a = s.NewParam(p)
		}
		a.Mode = decl.Optional
		return a
	}, d.List.PagingParams()...)
}
