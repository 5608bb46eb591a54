package model

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// DataSource is a data source.
type DataSource struct {
	engine.DataSource
	Read, List *Operation
	Lookup     *Lookup
	Rules      []Rule
	Attributes []*Attribute

	Pos         diag.Pos
	Subcategory string
}

func (d *DataSource) block() Block {
	return Block{description.DataSourceKind, d.Name, d.Subcategory, d.Attributes}
}

func (b *builder) dataSource(name mapping.Text, m *mapping.DataSource) *DataSource {
	read := b.call(m.Read, asDataRead)
	if !b.validName(name) || read == nil {
		return nil
	}
	d := &DataSource{DataSource: engine.DataSource{Name: name.Value, Deprecated: m.Deprecated.Value}, Pos: name.Pos, Read: read, Subcategory: m.Subcategory.Value}
	s := b.newScope("data source "+name.Value, blockKind{sent: read.API.Body != nil, read: true}, m.Schema)
	s.nouns = []string{name.Value, shape.Noun(read.Path)}
	s.takesBlocks = true
	v := s.unfoldAnswer(d, m.Read)
	s.addAttributes(m.Schema.Attributes.Add)
	s.name(s.root, false)
	s.bindParams(read, m.Read, func(p api.Param) *Attribute { return s.bindArgument(read, v.read, p) }, read.pagingParams()...)
	d.Rules = s.bindByName(d, m)
	s.checkAliases(read, d.List)
	s.applyOverrides()
	d.Rules = append(d.Rules, s.rules(m.Rules)...)
	s.listed = d.List.itemSchema()
	if params := read.API.PathParams(); d.List != nil {
		s.checkListed(d.List, m.List, "the read", read.Params[len(params)-1].Attribute)
	}
	s.checkLookup(d.Lookup, m.Lookup, d.List, m.List)
	d.Attributes, d.Description = s.finish(), summary(m.Description, read.about(), "Reads `"+read.Path+"`.")
	s.warnOfMadeSecret(read, m.Read)
	return d
}

// warnOfMadeSecret is for a call that may make a new secret on each plan.
func (s *scope) warnOfMadeSecret(read *Operation, mapped *mapping.Operation) {
	if secret := givenSecret(s.root); secret != nil && read.Method != http.MethodGet {
		s.found.Warnf(mapped.Method.Pos, "%s sends a %s on every plan, and stores the secret %s in state; map it under ephemeral_resources, or ignore that property",
			s.owner, read.Method, mapping.JoinPath(secret.PropertyPath()))
	}
}

// givenSecret finds a secret that users do not set.
func givenSecret(holder *Attribute) *Attribute {
	for _, a := range holder.Members() {
		if (a.Sensitive || a.innermost().Sensitive) && !a.settable() {
			return a
		}
		if secret := givenSecret(a); secret != nil {
			return secret
		}
	}
	return nil
}

// unfoldAnswer gives a data source the attributes of its request and of its answer.
func (s *scope) unfoldAnswer(d *DataSource, mapped *mapping.Operation) views {
	read := d.Read
	read.RequestEnvelope = trimmed(bodyPath(mapped.RequestEnvelope))
	read.Listing = s.listing(read, mapped, false)
	v := views{create: shape.At(shape.BodySchema(read.API.Body), read.RequestEnvelope), read: shape.BodySchema(read.API.Response)}
	v.create = withoutParts(v.create, read.RequestEnvelope, mapped)
	s.checkBodyPath(mapped.RequestEnvelope, shape.BodySchema(read.API.Body))
	s.wholeLabel = "items"
	if read.Listing == nil {
		s.wholeLabel = "value"
		v.read = s.unwrap(read, mapped, shape.Noun(read.Path))
	} else if len(bodyPath(mapped.ResponseEnvelope)) > 0 {
		s.lenient(mapped.ResponseEnvelope.Pos, "%s %s answers with a list, which keeps its envelope; remove response_envelope", read.Method, read.Path)
	}
	if !s.file.Strict() {
		s.wholeLabel = d.Name // as HashiCorp's generator names it
	}
	if v.read == nil {
		v.read = &api.Schema{Pos: read.API.Pos}
	}
	s.unfold(v)
	if read.alwaysJoinsPages(mapped) {
		s.root.Attributes = slices.DeleteFunc(s.root.Attributes, func(a *Attribute) bool {
			aboutOnePage := guess.PagingProperty(a.source) || slices.Equal(read.Listing.Next, decl.Path{a.source})
			return !a.Input() && a.Element == nil && aboutOnePage
		})
	}
	return v
}

// bindArgument makes a parameter an argument, and one attribute with the property that repeats it.
func (s *scope) bindArgument(op *Operation, object *api.Schema, p api.Param) *Attribute {
	if !p.Required && p.In != "query" {
		return nil
	}
	argument := paramAttribute(p)
	argument.source = s.alias(p)
	a := s.namesake(p)
	if p.In == "path" && !s.aliased(p) && shape.EndsInParam(op.Path) {
		own := op.Listing == nil && isOwnID(op.API, p)
		if own && a == nil {
			a, _ = s.at(guess.Namesakes(op.Path, p, object).Best())
		}
		if !own && shape.Generic(p.Name) {
			a, argument.source = nil, parentParamName(op.Path, p)
		}
	}
	if !op.canShare(a, argument) {
		return s.add(argument)
	}
	a.Mode, a.Limits, a.Description = argument.Mode, argument.Limits, cmp.Or(a.Description, argument.Description)
	if a.Type != argument.Type {
		a.Type = decl.String
	}
	if argument.Mode == decl.Required {
		s.require(a)
	}
	return a
}

// canShare reports whether a property's attribute can stand for a parameter's argument too.
func (op *Operation) canShare(a, argument *Attribute) bool {
	if a == nil || op.fills(a) || !argument.Type.Scalar() || !a.Type.Scalar() {
		return false
	}
	return op.Listing == nil || a.Input()
}

// bindByName lets users give a name, and what it takes to list, in place of the id.
func (s *scope) bindByName(d *DataSource, m *mapping.DataSource) []Rule {
	if m.Lookup == nil && m.List == nil {
		return nil
	}
	params := d.Read.API.PathParams()
	if m.Lookup == nil || m.List == nil && m.Lookup.Read == nil || len(params) == 0 {
		s.found.Errorf(m.Pos, "finding an object by name takes list, lookup, and a read whose path has the id; add what is missing")
		return nil
	}
	d.List, d.Lookup = s.call(m.List, asList), s.lookup(m.Lookup, d.Read)
	id := d.Read.Params[len(params)-1].Attribute
	if d.Lookup.Attribute.Attribute == nil || id.Attribute == nil {
		return nil
	}
	if d.List != nil {
		s.bindNameList(d, m)
	}
	for _, scope := range refs(m.Lookup.Within, s.scalarRef) {
		s.allow(scope.Attribute)
	}
	s.allow(id.Attribute)
	s.allow(d.Lookup.Attribute.Attribute)
	return []Rule{{Rule: decl.Rule{Kind: decl.ExactlyOneOf}, Attributes: []Ref{id, d.Lookup.Attribute}}}
}

// allow makes an attribute, and the objects around it, arguments that users may give.
func (s *scope) allow(a *Attribute) {
	for ; a != nil && a != s.root; a = a.parent {
		a.Mode = decl.Optional
	}
}

func (s *scope) bindNameList(d *DataSource, m *mapping.DataSource) {
	d.List.Listing = s.listing(d.List, m.List, true)
	s.bindParams(d.List, m.List, func(p api.Param) *Attribute {
		if !p.Required {
			return nil
		}
		if a := paramOf(d.List.Path, p, d.Read); a != nil {
			return a
		}
		a := s.namesake(p)
		if a == nil {
			a = s.newParam(p)
		}
		a.Mode = decl.Optional
		return a
	}, d.List.pagingParams()...)
}
