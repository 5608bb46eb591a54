package rest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// outline is a request's path and query without their values. It is empty for a request that an overlay makes.
func (c *Caller) outline(r *Request) string {
	if r.Operation.Method == "" {
		return ""
	}
	names := slices.Collect(maps.Keys(r.Query))
	for _, param := range r.Operation.Params {
		if param.In == decl.InQuery && r.paramValue(param) != nil {
			names = append(names, param.Name)
		}
	}
	base := strings.TrimSuffix(c.HTTP.Server.EscapedPath(), "/")
	return base + cmp.Or(r.Operation.Path, "/"+transport.Concealed) + transport.QueryOutline(names)
}

// loggedBody also tells the concealer of the secrets as they are sent.
func (c *Caller) loggedBody(r *Request) string {
	secret, whole := tree.SecretProperties(r.Root)
	for _, name := range r.structuralNames() {
		if !secret[name] {
			secret[name] = false // declared, whatever its name suggests
		}
	}
	if whole {
		return transport.Concealed
	}
	body := c.HTTP.Secrets.MaskedBody(r.Body, secret)
	if c.HTTP.Quiet {
		return ""
	}
	if !c.HTTP.LogsValues {
		return jsonv.Text(transport.BodyOutline(r.Body, r.withPartNames(secret)))
	}
	for _, at := range r.renamedSecrets(secret) {
		if jsonv.Find(r.Body, at) != nil {
			body = jsonv.Put(body, at, transport.Concealed)
		}
	}
	return c.HTTP.Secrets.Conceal(jsonv.Text(body))
}

// structuralNames are the properties that hold attributes, or tell their alternatives apart.
func (r *Request) structuralNames() []string {
	names := slices.Clone(r.Operation.RequestEnvelope)
	r.Root.Each(func(n *tree.Node) {
		for _, holder := range n.Within {
			names = append(names, holder.Wire)
		}
		if n.Variant != nil {
			names = append(names, n.Variant.Property)
		}
	})
	return names
}

// withPartNames adds the properties that the operation's parts fill, and those of a JSON Patch.
func (r *Request) withPartNames(declared map[string]bool) map[string]bool {
	for _, part := range r.Operation.Body {
		for _, name := range part.At {
			declared[name] = true
		}
	}
	if strings.Contains(r.Operation.ContentType, "json-patch") {
		maps.Copy(declared, map[string]bool{"op": true, "path": true, "value": true})
	}
	return declared
}

// renamedSecrets lists the places in the body where a secret may stand under another name than its own.
func (r *Request) renamedSecrets(secret map[string]bool) (places []decl.Path) {
	if from := r.Operation.Part; len(from) > 0 && secret[from[len(from)-1]] {
		places = append(places, r.Operation.RequestEnvelope)
	}
	for _, part := range r.Operation.Body {
		if part.Attribute == "" {
			continue
		}
		if n := r.Root.Find(part.Attribute); n.Secret || n.Hidden() {
			places = append(places, part.At)
		}
	}
	return places
}
