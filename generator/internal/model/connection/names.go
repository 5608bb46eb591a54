package connection

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// commonArguments are those that the engine gives every provider.
var commonArguments = []string{"ca_certificate", "client_certificate", "client_key", "headers", "insecure"}

// builtInArguments points at the names of the arguments that the endpoints and the ways to log in have.
func builtInArguments(p *model.Provider) []*string {
	paths := []*string{&p.Endpoint.Argument}
	for i := range p.Endpoints {
		paths = append(paths, &p.Endpoints[i].Argument)
	}
	for i := range p.Auth {
		auth := &p.Auth[i]
		paths = append(paths, &auth.Login.Argument)
		for j := range auth.Credentials {
			paths = append(paths, &auth.Credentials[j].Argument)
		}
	}
	return slices.DeleteFunc(paths, func(path *string) bool { return *path == "" })
}

// hasBuiltIn reports whether one of builtInArguments has the name, or lies in an object that has.
func hasBuiltIn(p *model.Provider, name string) bool {
	return slices.ContainsFunc(builtInArguments(p), func(path *string) bool { return *path == name || strings.HasPrefix(*path, name+".") })
}

// named is what the mapping calls an argument that tfsmith adds.
func (b *Builder) named(usual string) string {
	given, _ := b.File.Provider.Names.Get(usual)
	b.InEffect(given.Pos)
	return b.argument(given, usual)
}

// freeArgument names an argument that follows from the spec, and so has to yield to all others.
func (b *Builder) freeArgument(wanted, prefix string) string {
	taken := func(name string) bool {
		sharesVariable := slices.ContainsFunc(builtInArguments(b.Provider), func(path *string) bool { return strings.HasSuffix(*path, "."+name) })
		return sharesVariable || hasBuiltIn(b.Provider, name) || b.Provider.Argument(name) != nil || slices.Contains(commonArguments, name) ||
			slices.Contains(attributes.ProviderArguments, name) || name == "terraform_timeout" || !keys.BlockName.MatchString(name)
	}
	name := b.named(wanted)
	if taken(name) {
		name = b.named(prefix + "_" + wanted)
	}
	for n := 2; taken(name); n++ {
		name = prefix + "_" + strconv.Itoa(n)
	}
	return name
}

func (b *Builder) renameArguments() {
	for _, path := range builtInArguments(b.Provider) {
		*path = b.named(*path)
	}
}

// FinishProviderBlock settles what depends on the mapped operations.
func (b *Builder) FinishProviderBlock() {
	b.settleSecurity()
	b.checkAPIs()
	p := b.Provider
	var known []string
	for _, path := range builtInArguments(p) {
		known = append(known, *path)
	}
	for _, a := range p.Arguments {
		a.Each(func(below *model.Attribute) {
			if below.Type == decl.String && (below == a || below.Parent == a) && below.Name != "" {
				known = append(known, below.Path())
			}
		})
	}
	for _, usual := range commonArguments {
		known = append(known, b.nameCommon(usual, known))
	}
	for _, entry := range b.File.Provider.Names {
		b.RefuseUnless(false, entry.Value.Pos, "tfsmith adds no argument %s; %s", entry.Key.Value, mapping.Suggest(entry.Key.Value, known))
	}
	headers := cmp.Or(p.Names["headers"], "headers")
	b.environment(slices.DeleteFunc(known, func(name string) bool { return name == headers && p.Argument(name) == nil }))
}

// nameCommon names one of commonArguments, which must not take the place of another.
func (b *Builder) nameCommon(usual string, taken []string) string {
	p, name := b.Provider, b.named(usual)
	if name == usual {
		return name
	}
	if slices.Contains(taken, name) || p.Argument(name) != nil || hasBuiltIn(p, name) || strings.Contains(name, ".") {
		given, _ := b.File.Provider.Names.Get(usual)
		b.Found.Errorf(given.Pos, "%s cannot be called %s; choose a name without a dot that no other argument has", usual, name)
	}
	if p.Names == nil {
		p.Names = map[string]string{}
	}
	p.Names[usual] = name
	return name
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// environment takes the names of the string arguments.
func (b *Builder) environment(known []string) {
	p := b.Provider
	for _, entry := range b.File.Provider.Env {
		name := entry.Key
		if !slices.Contains(known, name.Value) {
			b.Found.Errorf(name.Pos, "the provider block has no string argument %s; %s", name.Value, mapping.Suggest(name.Value, known))
		}
		for _, variable := range entry.Value {
			if !variableName.MatchString(variable.Value) {
				b.Found.Errorf(variable.Pos, "%q cannot name an environment variable; use letters, digits and underscores", variable.Value)
			}
		}
		p.Env = slices.DeleteFunc(p.Env, func(env decl.Env) bool { return env.Argument == name.Value })
		p.Env = append(p.Env, decl.Env{Argument: name.Value, Variables: mapping.Values(entry.Value)})
	}
}
