package connection

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var fixedPath = regexp.MustCompile(`^(/[\w~:@-][\w.~:@-]*)+$`)

func (b *Builder) endpoint(given mapping.Endpoint, argument string, spec *api.Spec) decl.Endpoint {
	e := decl.Endpoint{Argument: b.argument(given.Argument, argument), Default: given.Default.Value, Path: strings.TrimSuffix(given.Path.Value, "/")}
	if given.Path.Given() && !fixedPath.MatchString(e.Path) {
		b.Found.Errorf(given.Path.Pos, "%q is not a plain path; write one such as /v1", given.Path.Value)
	}
	if server, err := url.Parse(spec.Server); !given.Default.Given() && err == nil && server.Host != "" {
		e.Default = strings.TrimSuffix(spec.Server, e.Path)
	}
	return e
}

var placeholder = regexp.MustCompile(`\{([a-z_][a-z0-9_]*)\}`)

func PlaceholdersOf(e *decl.Endpoint) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(e.Default, -1) {
		names = append(names, match[1])
	}
	return names
}

// openEndpoints gives each placeholder of an endpoint its argument. It runs once the mapping's arguments have their names.
func (b *Builder) openEndpoints() {
	p := b.Provider
	b.openEndpoint(&p.Endpoint, b.Spec)
	for i := range p.Endpoints {
		e := &p.Endpoints[i]
		b.openEndpoint(e, cmp.Or(b.Others[e.Name], &api.Spec{}))
		if e.Argument == p.Endpoint.Argument {
			e.Default = cmp.Or(e.Default, p.Endpoint.Default)
		}
	}
}

func (b *Builder) openEndpoint(e *decl.Endpoint, spec *api.Spec) {
	given := b.givenEndpoint(e.Name).Default
	if !given.Given() && e.Default != "" && spec.Template.Variables != nil {
		e.Default = strings.TrimSuffix(b.template(spec.Template), e.Path)
	}
	for _, name := range PlaceholdersOf(e) {
		a := b.Provider.Argument(name)
		switch {
		case !given.Given():
		case a == nil && !hasBuiltIn(b.Provider, name) && !slices.Contains(attributes.ProviderArguments, name):
			b.addArgument(name, api.ServerVariable{})
		case a == nil || a.Sensitive || !a.Type.Scalar():
			b.Found.Errorf(given.Pos, "{%s} cannot be part of a URL; name an argument that is a string or a number, and no credential", name)
		}
	}
}

// template turns a server's variables into arguments, and gives its URL with their names.
func (b *Builder) template(server api.Server) string {
	var replacements []string
	for _, variable := range server.Variables {
		replacements = append(replacements, "{"+variable.Name+"}", "{"+b.variableArgument(variable)+"}")
	}
	return strings.NewReplacer(replacements...).Replace(server.URL)
}

// variableArgument takes over one of the mapping's arguments, or a usual environment variable,
// only for a fallback. Either may be set already, for another purpose, and would move every object.
func (b *Builder) variableArgument(variable api.ServerVariable) string {
	key := variable.Name + "=" + variable.Default
	if name, known := b.variables[key]; known {
		return name
	}
	name := b.named(shape.Snake(variable.Name))
	switch {
	case !b.IsFallback(name) || hasBuiltIn(b.Provider, name):
		name = b.freeArgument(shape.Snake(variable.Name), "server")
		b.Provider.Env = append(b.Provider.Env, decl.Env{Argument: name})
		b.addArgument(name, variable)
	case b.Provider.Argument(name) == nil:
		b.addArgument(name, variable)
	}
	b.variables[key] = name
	return name
}

func (b *Builder) addArgument(name string, variable api.ServerVariable) {
	a := &model.Attribute{Attribute: decl.Attribute{Name: name, Type: decl.String, Mode: decl.Optional, Limits: decl.Limits{OneOf: variable.Enum}, Description: cmp.Or(strings.TrimSpace(variable.Description), "A part of the API's address.")},
		Source: name}
	if variable.Name != "" {
		a.Default = strconv.Quote(variable.Default)
	}
	if variable.Enum != nil && !slices.Contains(variable.Enum, variable.Default) {
		a.Limits.OneOf = append(slices.Clip(variable.Enum), variable.Default)
	}
	b.Provider.Arguments = append(b.Provider.Arguments, a)
}
