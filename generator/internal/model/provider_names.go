package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// commonArguments are those that the engine gives every provider.
var commonArguments = []string{"ca_certificate", "client_certificate", "client_key", "headers"}

// builtInArguments points at the names of the arguments that the endpoints and the ways to log in have.
func (p *Provider) builtInArguments() []*string {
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
func (p *Provider) hasBuiltIn(name string) bool {
	return slices.ContainsFunc(p.builtInArguments(), func(path *string) bool { return *path == name || strings.HasPrefix(*path, name+".") })
}

// argument finds one of the further arguments by its attribute path.
func (p *Provider) argument(path string) *Attribute {
	a := &Attribute{Attributes: p.Arguments}
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(a.Attributes, func(child *Attribute) bool { return child.Name == name })
		if i < 0 {
			return nil
		}
		a = a.Attributes[i]
	}
	return a
}

// named is what the mapping calls an argument that tfsmith adds.
func (b *builder) named(usual string) string {
	given, _ := b.file.Provider.Names.Get(usual)
	b.inEffect(given.Pos)
	return b.argument(given, usual)
}

// freeArgument names an argument that follows from the spec, and so has to yield to all others.
func (b *builder) freeArgument(wanted, prefix string) string {
	taken := func(name string) bool {
		sharesVariable := slices.ContainsFunc(b.provider.builtInArguments(), func(path *string) bool { return strings.HasSuffix(*path, "."+name) })
		return sharesVariable || b.provider.hasBuiltIn(name) || b.provider.argument(name) != nil || slices.Contains(commonArguments, name) ||
			slices.Contains(providerArguments, name) || name == "terraform_timeout" || !blockName.MatchString(name)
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

func (b *builder) renameArguments() {
	for _, path := range b.provider.builtInArguments() {
		*path = b.named(*path)
	}
}

// finishProviderBlock settles what depends on the mapped operations.
func (b *builder) finishProviderBlock() {
	b.settleSecurity()
	b.checkAPIs()
	p := b.provider
	var known []string
	for _, path := range p.builtInArguments() {
		known = append(known, *path)
	}
	for _, a := range p.Arguments {
		a.each(func(below *Attribute) {
			if below.Type == decl.String && (below == a || below.parent == a) && below.Name != "" {
				known = append(known, below.Path())
			}
		})
	}
	for _, usual := range commonArguments {
		known = append(known, b.nameCommon(usual, known))
	}
	for _, entry := range b.file.Provider.Names {
		b.refuseUnless(false, entry.Value.Pos, "tfsmith adds no argument %s; %s", entry.Key.Value, mapping.Suggest(entry.Key.Value, known))
	}
	headers := cmp.Or(p.Names["headers"], "headers")
	b.environment(slices.DeleteFunc(known, func(name string) bool { return name == headers && p.argument(name) == nil }))
}

// nameCommon names one of commonArguments, which must not take the place of another.
func (b *builder) nameCommon(usual string, taken []string) string {
	p, name := b.provider, b.named(usual)
	if name == usual {
		return name
	}
	if slices.Contains(taken, name) || p.argument(name) != nil || p.hasBuiltIn(name) || strings.Contains(name, ".") {
		given, _ := b.file.Provider.Names.Get(usual)
		b.found.Errorf(given.Pos, "%s cannot be called %s; choose a name without a dot that no other argument has", usual, name)
	}
	if p.Names == nil {
		p.Names = map[string]string{}
	}
	p.Names[usual] = name
	return name
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// environment takes the names of the string arguments.
func (b *builder) environment(known []string) {
	p := b.provider
	for _, entry := range b.file.Provider.Env {
		name := entry.Key
		if !slices.Contains(known, name.Value) {
			b.found.Errorf(name.Pos, "the provider block has no string argument %s; %s", name.Value, mapping.Suggest(name.Value, known))
		}
		for _, variable := range entry.Value {
			if !variableName.MatchString(variable.Value) {
				b.found.Errorf(variable.Pos, "%q cannot name an environment variable; use letters, digits and underscores", variable.Value)
			}
		}
		p.Env = slices.DeleteFunc(p.Env, func(env decl.Env) bool { return env.Argument == name.Value })
		p.Env = append(p.Env, decl.Env{Argument: name.Value, Variables: mapping.Values(entry.Value)})
	}
}
