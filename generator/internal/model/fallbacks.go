package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func (b *builder) fallback(name string) (mapping.Text, bool) {
	for _, given := range b.file.Provider.Fallbacks {
		if given.Value == name {
			return given, true
		}
	}
	return mapping.Text{}, false
}

func (b *builder) isFallback(name string) bool {
	_, found := b.fallback(name)
	return found
}

// checkFallbacks also adds the arguments that the mapping names nowhere else.
func (b *builder) checkFallbacks() {
	p := b.provider
	for _, given := range b.file.Provider.Fallbacks {
		name := b.argument(given, "")
		switch a := p.argument(name); {
		case p.hasBuiltIn(name) || strings.Contains(name, ".") || a != nil && (a.Sensitive || !a.Type.Scalar()):
			b.found.Errorf(given.Pos, "%s cannot be a fallback, whose value goes into state; name a string, a number or a boolean that is no credential and no endpoint", name)
		case a == nil:
			p.Arguments = append(p.Arguments, &Attribute{Attribute: decl.Attribute{Name: name, Type: decl.String, Mode: decl.Optional, Description: "The `" + name + "` of whatever does not set its own."},
				source: name})
		}
		b.refuseUnless(false, given.Pos, "nothing has an argument %s that could fall back; correct the name, or remove it", name)
	}
}

// bindServer gives the block an argument for each placeholder of the operation's endpoint that is a fallback.
func (s *scope) bindServer(op *Operation) {
	e := s.provider.endpointNamed(op.Endpoint)
	names := placeholdersOf(e)
	if e.Follows != "" {
		names = append(names, placeholdersOf(s.provider.leaderOf(e))...)
	}
	for i, name := range names {
		given, isFallback := s.fallback(name)
		argument := s.provider.argument(name)
		if !isFallback || argument == nil || slices.Contains(names[:i], name) || s.ignored(name) {
			continue
		}
		if argument.Limits.OneOf == nil && !staysInDomain(e.Default, name) {
			s.found.Errorf(given.Pos, "%s could lead an object to any host of the form %s; put a fixed domain after it, or give the argument one_of", name, e.Default)
		}
		op.Params = append(op.Params, Param{Param: decl.Param{Name: name, In: decl.InServer}, Attribute: Ref{s.serverAttribute(argument, given)}})
	}
}

func (p *Provider) leaderOf(e *decl.Endpoint) *decl.Endpoint {
	if i := slices.IndexFunc(p.Endpoints, func(other decl.Endpoint) bool { return other.Argument == e.Follows }); i >= 0 && e.Follows != p.Endpoint.Argument {
		return &p.Endpoints[i]
	}
	return &p.Endpoint
}

var fixedDomain = regexp.MustCompile(`\.[\w-]+\.[\w-]+(:\d+)?$`)

// staysInDomain reports whether a placeholder lies in the path, or before two fixed labels of the host.
func staysInDomain(template, name string) bool {
	if _, rest, hasScheme := strings.Cut(template, "://"); hasScheme {
		template = rest
	}
	host, _, _ := strings.Cut(template, "/")
	return !strings.Contains(host, "{"+name+"}") || fixedDomain.MatchString(host)
}

// serverAttribute finds or adds the attribute that says where an object lives.
func (s *scope) serverAttribute(argument *Attribute, given mapping.Text) *Attribute {
	a := childNamed(s.root, argument.Name)
	if a == nil {
		a = s.add(&Attribute{Attribute: decl.Attribute{Type: argument.Type, Description: "Where the object is. It is part of the API's address."}, source: argument.Name})
	}
	if a.Type != argument.Type {
		s.found.Errorf(given.Pos, "%s has a property %s of another type than the provider's argument; rename the argument, or add the property to ignores", s.owner, argument.Name)
	}
	if a.Mode == decl.Computed {
		a.Unread = true // an answer's spelling must not change the address
	}
	if argument.Limits.OneOf != nil {
		a.Limits.OneOf = argument.Limits.OneOf
	}
	a.Mode, a.Stable, a.Replace, a.Fallback = decl.Required, false, s.managed, argument.Name
	return a
}

// withServerParts puts what fills the endpoint before an identity that lacks it.
func (op *Operation) withServerParts(identity []Ref) []Ref {
	var parts []Ref
	for _, p := range op.Params {
		if p.In == decl.InServer && !slices.Contains(identity, p.Attribute) {
			parts = append(parts, p.Attribute)
		}
	}
	return append(parts, identity...)
}

// settleFallbacks links each argument of a block to the provider's fallback of the same name.
func (s *scope) settleFallbacks() {
	for _, a := range s.root.Attributes {
		given, isFallback := s.fallback(a.Name)
		argument := s.provider.argument(a.Name)
		if isFallback && argument != nil && a.Input() && a.Default == "" && !a.onlyFilters && !a.WriteOnly {
			if a.Type == argument.Type {
				a.Fallback = a.Name
			} else {
				s.found.Warnf(given.Pos, "%s of %s has another type than the provider's argument, and does not fall back to it; give both one type", a.Name, s.owner)
			}
		}
		if used, found := s.fallback(a.Fallback); found {
			s.inEffect(used.Pos)
		}
	}
}
