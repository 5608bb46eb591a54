package model

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// apis gives each further API its endpoint.
func (b *builder) apis() {
	p := b.provider
	for _, entry := range b.file.APIs {
		name := entry.Key
		if name.Value == p.Name {
			b.found.Errorf(name.Pos, "%s names the provider's own API; choose another name", name.Value)
		}
		spec := cmp.Or(b.others[name.Value], &api.Spec{})
		b.found.Add(spec.Warnings...)
		if b.validName(name) {
			e := b.endpoint(entry.Value.Endpoint, name.Value+"_endpoint", spec)
			e.Name = name.Value
			p.Endpoints = append(p.Endpoints, e)
		}
	}
}

// checkAPIs reports the APIs that nothing calls, and the blocks that name one in vain.
func (b *builder) checkAPIs() {
	for _, entry := range b.file.APIs {
		b.warnUnless(false, entry.Key.Pos, "no operation calls the API %s; name it as the api of one, or remove it", entry.Key.Value)
	}
	for _, entry := range b.file.Resources {
		b.refuseUnless(false, entry.Value.API.Pos, "no operation of %s takes its api; remove it", entry.Key.Value)
	}
}

// specOf is the spec in which the operations of an API are looked for.
func (b *builder) specOf(name mapping.Text) *api.Spec {
	known := []string{b.provider.Name}
	for _, entry := range b.file.APIs {
		known = append(known, entry.Key.Value)
		if entry.Key.Value == name.Value {
			b.inEffect(entry.Key.Pos)
		}
	}
	b.inEffect(name.Pos)
	if name.Given() && !slices.Contains(known, name.Value) {
		b.found.Errorf(name.Pos, "the mapping has no API %s under apis; %s", name.Value, mapping.Suggest(name.Value, known))
	}
	return cmp.Or(b.others[name.Value], b.spec)
}

func (b *builder) specWith(op *api.Operation) *api.Spec {
	for _, spec := range b.others {
		if slices.Contains(spec.Operations, op) {
			return spec
		}
	}
	return b.spec
}

// endpointNamed gives the provider's own endpoint for any name that no other has.
func (p *Provider) endpointNamed(name string) *decl.Endpoint {
	if i := slices.IndexFunc(p.Endpoints, func(e decl.Endpoint) bool { return e.Name == name }); i >= 0 {
		return &p.Endpoints[i]
	}
	return &p.Endpoint
}

// route chooses the endpoint of a call. Naming an API without a spec of its own overrules the operation's server.
func (b *builder) route(op *Operation, mapped *mapping.Operation) {
	b.calls = append(b.calls, op)
	e := b.provider.endpointNamed(mapped.API.Value)
	if overruled := mapped.API.Given() && b.others[e.Name] == nil; op.API.Server != nil && !overruled {
		e = b.provider.endpointNamed(b.ownServer(op.API, *e))
	}
	op.Endpoint, op.Anonymous = e.Name, op.API.Anonymous && e.Follows != ""
	if at := b.provider.OperationsAt; e.Name != "" && !slices.Contains(at[e.Name], op.API) {
		at[e.Name] = append(at[e.Name], op.API)
	}
}

// ownServer names the endpoint for an operation's own server. It follows that of the operation's
// API, so that credentials for a test system or a proxy do not go to the spec's host.
func (b *builder) ownServer(op *api.Operation, leader decl.Endpoint) string {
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
		b.found.Warnf(server.Pos, "this operation has its own server, %s, but is sent to %s, since the mapping replaces the spec's server; "+
			"to send it elsewhere, give it an api", server.URL, leader.Argument)
		return leader.Name
	}
	name := serverName(server.URL)
	e := decl.Endpoint{Argument: b.freeArgument(name+"_endpoint", "server"), Follows: leader.Argument, Default: b.template(server)}
	e.Name = strings.TrimSuffix(e.Argument, "_endpoint")
	if b.provider.endpointNamed(e.Name).Name != "" {
		e.Name = "server " + e.Argument
	}
	b.provider.Endpoints, b.servers[key] = append(b.provider.Endpoints, e), e.Name
	return e.Name
}

// serverName is the first label of a URL's host, or else its path.
func serverName(address string) string {
	if _, host, absolute := strings.Cut(address, "://"); absolute {
		address = host[:strings.IndexAny(host+".", ".:/")]
	}
	return cmp.Or(shape.Snake(address), "root")
}

func (b *builder) givenEndpoint(name string) mapping.Endpoint {
	if other, found := b.file.APIs.Get(name); found {
		return other.Endpoint
	}
	return b.file.Provider.Endpoint
}
