package calls

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Binder fills the parameters and the bodies of a block's calls from its attributes.
type Binder struct {
	*attributes.Scope
	*Caller
	// usedAliases has the parameters that an alias has left out.
	usedAliases map[string]bool
}

// NewBinder starts a block without attributes.
func (b *Caller) NewBinder(owner string, kind attributes.BlockKind, schema mapping.Schema) *Binder {
	return &Binder{attributes.NewScope(b.Checker, b.Provider, b.Earlier, owner, kind, schema), b, map[string]bool{}}
}

var locations = map[string]decl.Location{"path": decl.InPath, "query": decl.InQuery, "header": decl.InHeader, "cookie": decl.InCookie}

// Binding decides what fills a parameter that the mapping says nothing of. A nil attribute leaves it out.
type Binding func(p api.Param) *model.Attribute

// BindParams gives op its parameters, and the parts of its body. skip names those that the engine fills itself.
func (s *Binder) BindParams(op *model.Operation, mapped *mapping.Operation, bind Binding, skip ...string) {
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
func (s *Binder) bindParam(op *model.Operation, p api.Param, mapped *mapping.Operation, bind Binding, enginesOwn bool) (model.Param, bool) {
	in := locations[p.In]
	param := styled(p, in)
	given, explicit := mapped.Params.Get(p.Name)
	switch {
	case in == decl.InCookie && s.SuppliedHeader("Cookie"):
		return param, false
	case given.Value.Given():
		param.Value = given.Value.Value
	case explicit:
		param.Attribute = model.Ref{Attribute: s.ExplicitParam(op, p, given.Property)}
	case enginesOwn:
		return param, in == decl.InPath
	case in == decl.InHeader && s.SuppliedHeader(p.Name):
		return param, false
	case s.Managed && isPrecondition(op, p):
		param.ETag, param.WeakETag = true, p.Required
	case p.Required && in != decl.InPath && constantOf(p) != "":
		param.Value = constantOf(p)
	case !p.Required && s.Ignored(s.Alias(p)):
		s.usedAliases[p.Name] = true
		return param, false
	default:
		param.Attribute = model.Ref{Attribute: bind(p)}
		return param, param.Attribute.Attribute != nil
	}
	return param, true
}

func isPrecondition(op *model.Operation, p api.Param) bool {
	return op.ChangesObject && p.In == "header" && strings.EqualFold(p.Name, "If-Match")
}

// ParentParamName tells a parent's parameter with a name such as "id" from the object's own.
func ParentParamName(path string, p api.Param) string {
	return cmp.Or(shape.Noun(shape.Prefix(path, p.Name)), "parent") + "_" + shape.Snake(p.Name)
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

// ExplicitParam makes the attribute if the mapping gives a plain name that nothing has.
func (s *Binder) ExplicitParam(op *model.Operation, p api.Param, property mapping.Text) *model.Attribute {
	path := mapping.SplitPath(property.Value)
	if a, _ := s.At(path); a != nil || len(path) != 1 || s.misspelt(path[0], p) {
		return s.callRef(op, property).Attribute
	}
	a := s.Add(ParamAttribute(p))
	a.Source, a.Replace = path[0], s.Managed
	return a
}

func (s *Binder) misspelt(name string, p api.Param) bool {
	var known []string
	for _, a := range s.Root.Attributes {
		known = append(known, a.Source)
	}
	return shape.Fold(name) != shape.Fold(p.Name) && len(name) > 4 && mapping.Nearest(name, known) != ""
}

func (s *Binder) Alias(p api.Param) string {
	alias, _ := s.Schema.Attributes.Aliases.Get(p.Name)
	return alias.Or(p.Name)
}

func (s *Binder) Aliased(p api.Param) bool { return s.Alias(p) != p.Name }

func (s *Binder) CheckAliases(operations ...*model.Operation) {
	var names []string
	for _, op := range operations {
		if op != nil {
			for _, p := range op.API.Params {
				names = append(names, p.Name)
			}
		}
	}
	for _, entry := range s.Schema.Attributes.Aliases {
		name := entry.Key
		if !slices.Contains(names, name.Value) {
			s.Lenient(name.Pos, "the operations of %s have no parameter %s; %s", s.Owner, name.Value, mapping.Suggest(name.Value, names))
			continue
		}
		bound := slices.ContainsFunc(operations, func(op *model.Operation) bool { return s.followsAlias(op, name.Value) })
		s.RefuseUnless(bound || s.usedAliases[name.Value], name.Pos,
			"%s does not fill the parameter %s from %s; bind it under the operation's params, and remove the alias", s.Owner, name.Value, entry.Value.Value)
	}
}

// followsAlias reports whether op fills a parameter from the attribute that its alias names.
func (s *Binder) followsAlias(op *model.Operation, name string) bool {
	param := api.Param{Name: name}
	return op != nil && slices.ContainsFunc(op.Params, func(p model.Param) bool {
		a := p.Attribute.Attribute
		return p.Name == name && a != nil && (a.Source == s.Alias(param) || a == s.Namesake(param))
	})
}

// ParamAttribute is an argument that only fills a parameter.
func ParamAttribute(p api.Param) *model.Attribute {
	a := &model.Attribute{Attribute: decl.Attribute{Mode: decl.Optional, Type: decl.String}, Source: p.Name}
	if p.Required || p.In == "path" {
		a.Mode = decl.Required
	}
	if s := p.Schema; s != nil {
		attributes.Describe(a, model.Views{Create: s})
		if s.Kind == api.Array {
			a.Type, a.Element = decl.List, &model.Attribute{Attribute: decl.Attribute{Type: attributes.ScalarTypes[s.Items.Kind]}, Parent: a}
		} else {
			a.Type = attributes.ScalarTypes[s.Kind]
		}
		if s.Kind == api.Object || s.Kind == api.Union {
			a.Limits = decl.Limits{}
		}
	}
	a.Description = cmp.Or(strings.TrimSpace(p.Description), a.Description)
	return a
}

// TakeLimits gives a property that fills a parameter what only the parameter says of its values.
func TakeLimits(a *model.Attribute, p api.Param) {
	given := ParamAttribute(p)
	if given.Type == a.Type && (!a.Input() || reflect.ValueOf(a.Limits).IsZero()) {
		a.Limits, a.Format = given.Limits, cmp.Or(a.Format, given.Format)
	}
}

// Namesake finds the scalar at the root that has a parameter's name, in any spelling.
func (s *Binder) Namesake(p api.Param) *model.Attribute {
	name := s.Alias(p)
	isAnswer := func(a *model.Attribute) bool { return a.Whole && !a.Input() }
	if a, _ := s.At(mapping.SplitPath(name)); a != nil && a.Type.Scalar() && !a.InCollection() && !isAnswer(a) {
		return a
	}
	folded := shape.Fold(name)
	for _, a := range s.Root.Attributes {
		if a.Type.Scalar() && !isAnswer(a) && shape.Fold(a.Source) == folded {
			return a
		}
	}
	return nil
}

// NewParam adds an argument for a parameter, under its alias if it has one.
func (s *Binder) NewParam(p api.Param) *model.Attribute {
	a := s.Add(ParamAttribute(p))
	a.Source = s.Alias(p)
	return a
}

// Require makes an attribute, and the objects around it, arguments that users must give.
func (s *Binder) Require(a *model.Attribute) {
	for ; a != s.Root; a = a.Parent {
		a.Mode, a.Stable = decl.Required, false
	}
}

// ParamOf finds the attribute that fills the parameter at the same place of a path, or else of the same name.
func ParamOf(path string, p api.Param, operations ...*model.Operation) *model.Attribute {
	for _, same := range []func(*model.Operation, model.Param) bool{
		func(op *model.Operation, other model.Param) bool {
			return p.In == "path" && other.In == decl.InPath && shape.Prefix(op.Path, other.Name) == shape.Prefix(path, p.Name)
		},
		func(_ *model.Operation, other model.Param) bool { return shape.Fold(other.Name) == shape.Fold(p.Name) },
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

// IsOwnID reports whether a path parameter picks the object itself, and not a parent.
func IsOwnID(op *api.Operation, p api.Param) bool {
	return p.In == "path" && op.OwnParam().Name == p.Name
}
