package connection

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// apis gives each further API its endpoint.
func (b *Builder) apis() {
	p := b.Provider
	for _, entry := range b.File.APIs {
		name := entry.Key
		if name.Value == p.Name {
			b.Found.Errorf(name.Pos, "%s names the provider's own API; choose another name", name.Value)
		}
		spec := cmp.Or(b.Others[name.Value], &api.Spec{})
		b.Found.Add(spec.Warnings...)
		if b.ValidName(name) {
			e := b.endpoint(entry.Value.Endpoint, name.Value+"_endpoint", spec)
			e.Name = name.Value
			p.Endpoints = append(p.Endpoints, e)
		}
	}
}

// checkAPIs reports the APIs that nothing calls, and the blocks that name one in vain.
func (b *Builder) checkAPIs() {
	for _, entry := range b.File.APIs {
		b.WarnUnless(false, entry.Key.Pos, "no operation calls the API %s; name it as the api of one, or remove it", entry.Key.Value)
	}
	for _, entry := range b.File.Resources {
		b.RefuseUnless(false, entry.Value.API.Pos, "no operation of %s takes its api; remove it", entry.Key.Value)
	}
}

// SpecOf is the spec in which the operations of an API are looked for.
func (b *Builder) SpecOf(name mapping.Text) *api.Spec {
	known := []string{b.Provider.Name}
	for _, entry := range b.File.APIs {
		known = append(known, entry.Key.Value)
		if entry.Key.Value == name.Value {
			b.InEffect(entry.Key.Pos)
		}
	}
	b.InEffect(name.Pos)
	if name.Given() && !slices.Contains(known, name.Value) {
		b.Found.Errorf(name.Pos, "the mapping has no API %s under apis; %s", name.Value, mapping.Suggest(name.Value, known))
	}
	return cmp.Or(b.Others[name.Value], b.Spec)
}

func (b *Builder) specWith(op *api.Operation) *api.Spec {
	for _, spec := range b.Others {
		if slices.Contains(spec.Operations, op) {
			return spec
		}
	}
	return b.Spec
}

// Route chooses the endpoint of a call. Naming an API without a spec of its own overrules the operation's server.
func (b *Builder) Route(op *model.Operation, mapped *mapping.Operation) {
	b.Calls = append(b.Calls, op)
	e := b.Provider.EndpointNamed(mapped.API.Value)
	if overruled := mapped.API.Given() && b.Others[e.Name] == nil; op.API.Server != nil && !overruled {
		e = b.Provider.EndpointNamed(b.ownServer(op.API, *e))
	}
	op.Endpoint, op.Anonymous = e.Name, op.API.Anonymous && e.Follows != ""
	if at := b.Provider.OperationsAt; e.Name != "" && !slices.Contains(at[e.Name], op.API) {
		at[e.Name] = append(at[e.Name], op.API)
	}
}

// ownServer names the endpoint for an operation's own server. It follows that of the operation's
// API, so that credentials for a test system or a proxy do not go to the spec's host.
func (b *Builder) ownServer(op *api.Operation, leader decl.Endpoint) string {
	key := leader.Name + " " + op.Server.URL
	if name, known := b.servers[key]; known {
		return name
	}
	server, spec := *op.Server, b.specWith(op)
	if usual, err := url.Parse(spec.Server); err == nil && usual.Host != "" {
		if path, sameHost := strings.CutPrefix(server.URL+"/", usual.Scheme+"://"+usual.Host+"/"); sameHost {
			server.URL = "/" + strings.TrimSuffix(path, "/")
		}
	}
	given := b.givenEndpoint(leader.Name).Default
	if given.Given() && given.Value != spec.Server && !strings.HasPrefix(server.URL, "/") {
		b.Found.Warnf(server.Pos, "this operation has its own server, %s, but is sent to %s, since the mapping replaces the spec's server; "+
			"to send it elsewhere, give it an api", server.URL, leader.Argument)
		return leader.Name
	}
	name := serverName(server.URL)
	e := decl.Endpoint{Argument: b.freeArgument(name+"_endpoint", "server"), Follows: leader.Argument, Default: b.template(server)}
	e.Name = strings.TrimSuffix(e.Argument, "_endpoint")
	if b.Provider.EndpointNamed(e.Name).Name != "" {
		e.Name = "server " + e.Argument
	}
	b.Provider.Endpoints, b.servers[key] = append(b.Provider.Endpoints, e), e.Name
	return e.Name
}

// serverName is the first label of a URL's host, or else its path.
func serverName(address string) string {
	if _, host, absolute := strings.Cut(address, "://"); absolute {
		address = host[:strings.IndexAny(host+".", ".:/")]
	}
	return cmp.Or(shape.Snake(address), "root")
}

func (b *Builder) givenEndpoint(name string) mapping.Endpoint {
	if other, found := b.File.APIs.Get(name); found {
		return other.Endpoint
	}
	return b.File.Provider.Endpoint
}
