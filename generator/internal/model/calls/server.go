package calls

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/connection"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// bindServer gives the block an argument for each placeholder of the operation's endpoint that is a fallback.
func (s *Binder) bindServer(op *model.Operation) {
	e := s.Provider.EndpointNamed(op.Endpoint)
	names := connection.PlaceholdersOf(e)
	if e.Follows != "" {
		names = append(names, connection.PlaceholdersOf(leaderOf(s.Provider, e))...)
	}
	for i, name := range names {
		given, isFallback := s.Fallback(name)
		argument := s.Provider.Argument(name)
		if !isFallback || argument == nil || slices.Contains(names[:i], name) || s.Ignored(name) {
			continue
		}
		if argument.Limits.OneOf == nil && !staysInDomain(e.Default, name) {
			s.Found.Errorf(given.Pos, "%s could lead an object to any host of the form %s; put a fixed domain after it, or give the argument one_of", name, e.Default)
		}
		op.Params = append(op.Params, model.Param{Param: decl.Param{Name: name, In: decl.InServer}, Attribute: model.Ref{Attribute: s.serverAttribute(argument, given)}})
	}
}

func leaderOf(p *model.Provider, e *decl.Endpoint) *decl.Endpoint {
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
func (s *Binder) serverAttribute(argument *model.Attribute, given mapping.Text) *model.Attribute {
	a := s.Root.ChildNamed(argument.Name)
	if a == nil {
		a = s.Add(&model.Attribute{Attribute: decl.Attribute{Type: argument.Type, Description: "Where the object is. It is part of the API's address."}, Source: argument.Name})
	}
	if a.Type != argument.Type {
		s.Found.Errorf(given.Pos, "%s has a property %s of another type than the provider's argument; rename the argument, or add the property to ignores", s.Owner, argument.Name)
	}
	if a.Mode == decl.Computed {
		a.Unread = true // an answer's spelling must not change the address
	}
	if argument.Limits.OneOf != nil {
		a.Limits.OneOf = argument.Limits.OneOf
	}
	a.Mode, a.Stable, a.Replace, a.Fallback = decl.Required, false, s.Managed, argument.Name
	return a
}
