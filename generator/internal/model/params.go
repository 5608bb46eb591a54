package model

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var locations = map[string]decl.Location{"path": decl.InPath, "query": decl.InQuery, "header": decl.InHeader, "cookie": decl.InCookie}

// binding decides what fills a parameter that the mapping says nothing of. A nil attribute leaves it out.
type binding func(p api.Param) *Attribute

// bindParams gives op its parameters, and the parts of its body. skip names those that the engine fills itself.
func (s *scope) bindParams(op *Operation, mapped *mapping.Operation, bind binding, skip ...string) {
	s.addFiles(op)
	for _, p := range op.API.Params {
		from := bind
		if p.In == "cookie" {
			from = s.cookieArgument
		}
		if param, filled := s.bindParam(op, p, mapped, from, slices.Contains(skip, p.Name)); filled {
			op.Params = append(op.Params, param)
			if param.In == decl.InPath {
				s.noteInPath(param)
			}
		}
	}
	s.checkParams(op, mapped)
	s.bindServer(op)
	s.bindBody(op, mapped)
}

// bindParam reports false for a parameter that requests leave out.
func (s *scope) bindParam(op *Operation, p api.Param, mapped *mapping.Operation, bind binding, enginesOwn bool) (Param, bool) {
	in := locations[p.In]
	param := styled(p, in)
	given, explicit := mapped.Params.Get(p.Name)
	switch {
	case in == decl.InCookie && s.suppliedHeader("Cookie"):
		return param, false
	case given.Value.Given():
		param.Value = given.Value.Value
	case explicit:
		param.Attribute = Ref{s.explicitParam(op, p, given.Property)}
	case enginesOwn:
		return param, in == decl.InPath
	case in == decl.InHeader && s.suppliedHeader(p.Name):
		return param, false
	case s.managed && isPrecondition(op, p):
		return s.bindETag(param, p, bind), true
	case p.Required && in != decl.InPath && constantOf(p) != "":
		param.Value = constantOf(p)
	case !p.Required && s.ignored(s.alias(p)):
		s.usedAliases[p.Name] = true
		return param, false
	default:
		param.Attribute = Ref{bind(p)}
		return param, param.Attribute.Attribute != nil
	}
	return param, true
}

func isPrecondition(op *Operation, p api.Param) bool {
	return op.changesObject && p.In == "header" && strings.EqualFold(p.Name, "If-Match")
}

// bindETag has the engine fill If-Match. A required one keeps the argument that released mappings gave it.
func (s *scope) bindETag(param Param, p api.Param, bind binding) Param {
	param.ETag, param.Attribute = true, Ref{bind(p)}
	if a := param.Attribute.Attribute; a != nil && a.Wire == "" {
		a.Mode, a.Deprecated = decl.Optional, "Leave it out: the provider sends the entity tag of its latest read."
	}
	return param
}

// parentParamName tells a parent's parameter with a name such as "id" from the object's own.
func parentParamName(path string, p api.Param) string {
	return cmp.Or(shape.Noun(shape.Prefix(path, p.Name)), "parent") + "_" + shape.Snake(p.Name)
}

// suppliedHeader reports whether the provider sets a header on every request.
func (b *builder) suppliedHeader(name string) bool {
	known := []string{"Authorization", "Accept", "Content-Type", "Content-Length", "User-Agent", "Host"}
	for header := range b.provider.Headers {
		known = append(known, header)
	}
	for _, auth := range b.provider.Auth {
		known = append(known, auth.Header)
	}
	return slices.ContainsFunc(known, func(header string) bool { return strings.EqualFold(header, name) })
}

// constantOf is the value of a required parameter that leaves no real choice, such as an API's version.
func constantOf(p api.Param) string {
	switch {
	case p.Schema == nil:
	case len(p.Schema.Enum) == 1:
		return api.LiteralText(p.Schema.Enum[0])
	case shape.Scalar(p.Schema) && p.Schema.Default != nil && strings.Contains(shape.Fold(p.Name), "version"):
		return api.LiteralText(p.Schema.Default)
	}
	return ""
}

// explicitParam makes the attribute if the mapping gives a plain name that nothing has.
func (s *scope) explicitParam(op *Operation, p api.Param, property mapping.Text) *Attribute {
	path := mapping.SplitPath(property.Value)
	if a, _ := s.at(path); a != nil || len(path) != 1 || s.misspelt(path[0], p) {
		return s.callRef(op, property).Attribute
	}
	a := s.add(paramAttribute(p))
	a.source, a.Replace = path[0], s.managed
	return a
}

func (s *scope) misspelt(name string, p api.Param) bool {
	var known []string
	for _, a := range s.root.Attributes {
		known = append(known, a.source)
	}
	return shape.Fold(name) != shape.Fold(p.Name) && len(name) > 4 && mapping.Nearest(name, known) != ""
}

func (s *scope) alias(p api.Param) string {
	alias, _ := s.schema.Attributes.Aliases.Get(p.Name)
	return alias.Or(p.Name)
}

func (s *scope) aliased(p api.Param) bool { return s.alias(p) != p.Name }

func (s *scope) checkAliases(operations ...*Operation) {
	var names []string
	for _, op := range operations {
		if op != nil {
			for _, p := range op.API.Params {
				names = append(names, p.Name)
			}
		}
	}
	for _, entry := range s.schema.Attributes.Aliases {
		name := entry.Key
		if !slices.Contains(names, name.Value) {
			s.lenient(name.Pos, "the operations of %s have no parameter %s; %s", s.owner, name.Value, mapping.Suggest(name.Value, names))
			continue
		}
		bound := slices.ContainsFunc(operations, func(op *Operation) bool { return s.followsAlias(op, name.Value) })
		s.refuseUnless(bound || s.usedAliases[name.Value], name.Pos,
			"%s does not fill the parameter %s from %s; bind it under the operation's params, and remove the alias", s.owner, name.Value, entry.Value.Value)
	}
}

// followsAlias reports whether op fills a parameter from the attribute that its alias names.
func (s *scope) followsAlias(op *Operation, name string) bool {
	param := api.Param{Name: name}
	return op != nil && slices.ContainsFunc(op.Params, func(p Param) bool {
		a := p.Attribute.Attribute
		return p.Name == name && a != nil && (a.source == s.alias(param) || a == s.namesake(param))
	})
}

// paramAttribute is an argument that only fills a parameter.
func paramAttribute(p api.Param) *Attribute {
	a := &Attribute{Attribute: decl.Attribute{Mode: decl.Optional, Type: decl.String}, source: p.Name}
	if p.Required || p.In == "path" {
		a.Mode = decl.Required
	}
	if s := p.Schema; s != nil {
		describe(a, views{create: s})
		if s.Kind == api.Array {
			a.Type, a.Element = decl.List, &Attribute{Attribute: decl.Attribute{Type: scalarTypes[s.Items.Kind]}, parent: a}
		} else {
			a.Type = scalarTypes[s.Kind]
		}
		if s.Kind == api.Object || s.Kind == api.Union {
			a.Limits = decl.Limits{}
		}
	}
	a.Description = cmp.Or(strings.TrimSpace(p.Description), a.Description)
	return a
}

// takeLimits gives a property that fills a parameter what only the parameter says of its values.
func takeLimits(a *Attribute, p api.Param) {
	given := paramAttribute(p)
	if given.Type == a.Type && (!a.Input() || reflect.ValueOf(a.Limits).IsZero()) {
		a.Limits, a.Format = given.Limits, cmp.Or(a.Format, given.Format)
	}
}

// namesake finds the scalar at the root that has a parameter's name, in any spelling.
func (s *scope) namesake(p api.Param) *Attribute {
	name := s.alias(p)
	if a, _ := s.at(mapping.SplitPath(name)); a != nil && a.Type.Scalar() && !a.inCollection() && !a.yields {
		return a
	}
	folded := shape.Fold(name)
	for _, a := range s.root.Attributes {
		if a.Type.Scalar() && !a.yields && shape.Fold(a.source) == folded {
			return a
		}
	}
	return nil
}

// newParam adds an argument for a parameter, under its alias if it has one.
func (s *scope) newParam(p api.Param) *Attribute {
	a := s.add(paramAttribute(p))
	a.source = s.alias(p)
	return a
}

// require makes an attribute, and the objects around it, arguments that users must give.
func (s *scope) require(a *Attribute) {
	for ; a != s.root; a = a.parent {
		a.Mode, a.Stable = decl.Required, false
	}
}

// paramOf finds the attribute that fills the parameter at the same place of a path, or else of the same name.
func paramOf(path string, p api.Param, operations ...*Operation) *Attribute {
	for _, same := range []func(*Operation, Param) bool{
		func(op *Operation, other Param) bool {
			return p.In == "path" && other.In == decl.InPath && shape.Prefix(op.Path, other.Name) == shape.Prefix(path, p.Name)
		},
		func(_ *Operation, other Param) bool { return shape.Fold(other.Name) == shape.Fold(p.Name) },
	} {
		for _, op := range operations {
			if op == nil {
				continue
			}
			for _, other := range op.Params {
				if other.Attribute.Attribute != nil && same(op, other) {
					return other.Attribute.Attribute
				}
			}
		}
	}
	return nil
}

func (op *Operation) fills(a *Attribute) bool {
	return op != nil && slices.ContainsFunc(op.Params, func(p Param) bool { return p.Attribute.Attribute == a })
}
