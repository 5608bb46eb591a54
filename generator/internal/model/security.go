package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// place is where the credentials go, as the engine's Operation.Security spells it.
func (a Auth) place() string {
	switch {
	case a.Kind == decl.Basic:
		return "basic"
	case a.Query != "":
		return "query " + a.Query
	case a.Cookie != "":
		return "cookie " + a.Cookie
	case a.Header != "":
		return "header " + strings.ToLower(a.Header)
	}
	return "bearer"
}

func (p *Provider) covers(place string) bool {
	return slices.ContainsFunc(p.Auth, func(a Auth) bool { return a.place() == place })
}

func (p *Provider) coversAll(ways []Auth) bool {
	return !slices.ContainsFunc(ways, func(a Auth) bool { return !p.covers(a.place()) })
}

// alternatives has the sets of ways to log in that an operation takes.
func (b *builder) alternatives(op *api.Operation) (sets [][]Auth) {
	schemes := b.specWith(op).Security
	for _, requirements := range op.Security {
		var set []Auth
		for _, scheme := range schemes {
			if slices.ContainsFunc(requirements, func(r api.Requirement) bool { return r.Scheme == scheme.Name }) {
				set = append(set, authOfScheme(scheme))
			}
		}
		if set != nil {
			sets = append(sets, set)
		}
	}
	return sets
}

// settleSecurity fits the ways to log in to the mapped operations.
func (b *builder) settleSecurity() {
	p := b.provider
	specified := map[string]bool{}
	for _, op := range p.Operations {
		b.completeWays(op)
		for _, way := range slices.Concat(b.alternatives(op)...) {
			specified[way.place()] = true
		}
		for i := range p.Auth {
			b.addScopes(&p.Auth[i], op)
		}
		b.warnOfUnmetSecurity(op)
	}
	for _, call := range b.calls {
		call.Security = b.security(call.API, specified)
	}
}

// addScopes takes those of the first alternative that has the way's scheme, which another spec may name otherwise.
func (b *builder) addScopes(a *Auth, op *api.Operation) {
	all, spec := slices.Concat(op.Security...), b.specWith(op)
	own, _ := schemeNamed(b.spec, a.scheme)
	i := slices.IndexFunc(all, func(r api.Requirement) bool {
		theirs, _ := schemeNamed(spec, r.Scheme)
		return r.Scheme == a.scheme || theirs.Kind == api.ClientCredentials && theirs.TokenURL == own.TokenURL
	})
	if i < 0 || a.scheme == "" {
		return
	}
	for _, scope := range all[i].Scopes {
		if !slices.Contains(a.Scopes, scope) {
			a.Scopes = append(a.Scopes, scope)
		}
	}
}

func schemeNamed(spec *api.Spec, name string) (api.SecurityScheme, bool) {
	if i := slices.IndexFunc(spec.Security, func(s api.SecurityScheme) bool { return s.Name == name }); i >= 0 {
		return spec.Security[i], true
	}
	return api.SecurityScheme{}, false
}

// warnOfUnmetSecurity trusts a mapping that lists its ways.
func (b *builder) warnOfUnmetSecurity(op *api.Operation) {
	if b.file.Provider.Auth != nil {
		return
	}
	var unmet string
	for _, set := range op.Security {
		i := slices.IndexFunc(set, func(r api.Requirement) bool { return !b.sends(b.specWith(op), r.Scheme) })
		if i < 0 {
			return
		}
		unmet = cmp.Or(unmet, set[i].Scheme)
	}
	if unmet != "" {
		b.found.Warnf(op.Pos, "%s %s needs the security scheme %s, which no way to log in sends; list the ways under auth, or sign requests in an overlay", op.Method, op.Path, unmet)
	}
}

// sends reports whether the provider can satisfy a scheme. One that is no way to log in may be the client certificate.
func (b *builder) sends(spec *api.Spec, name string) bool {
	scheme, known := schemeNamed(spec, name)
	if !known {
		return spec.MutualTLS
	}
	wanted := authOfScheme(scheme)
	return slices.ContainsFunc(b.provider.Auth, func(a Auth) bool {
		return a.place() == wanted.place() && (wanted.Kind != decl.ClientCredentials || a.Login.Default == wanted.Login.Default)
	})
}

// completeWays adds the keys that an operation needs beside, or in place of, the first of each kind.
// A mapping that lists its ways only gets a warning.
func (b *builder) completeWays(op *api.Operation) {
	p, sets := b.provider, b.alternatives(op)
	served := slices.ContainsFunc(sets, p.coversAll)
	for _, set := range sets {
		begun := slices.ContainsFunc(set, func(a Auth) bool { return p.covers(a.place()) })
		if b.file.Provider.Auth == nil && (begun || !served) {
			b.addKeys(set)
			served = served || p.coversAll(set)
		} else if begun && !served {
			b.warnOfMissingWays(set)
		}
	}
}

func (b *builder) addKeys(set []Auth) {
	for _, way := range set {
		if way.Kind == decl.APIKey && !b.provider.covers(way.place()) {
			name := strings.TrimPrefix(shape.Snake(way.Header+way.Query+way.Cookie), "x_")
			way.Credentials[0].Argument = b.freeArgument(name, "auth")
			b.provider.Auth = append(b.provider.Auth, way)
		}
	}
}

func (b *builder) warnOfMissingWays(set []Auth) {
	for _, way := range set {
		if !b.provider.covers(way.place()) && !b.suppliedHeader(way.Header) && way.Kind == decl.APIKey {
			b.warnUnless(false, b.file.Provider.Auth[0].Pos, "mapped operations also need a key in the %s, which no way to log in sends; add one to auth", way.place())
		}
	}
}

// security is nil where any one of the provider's ways will do. A way that no operation specifies does for all.
func (b *builder) security(op *api.Operation, specified map[string]bool) (all [][]string) {
	add := func(places ...string) {
		if !slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, places) }) {
			all = append(all, places)
		}
	}
	for _, set := range b.alternatives(op) {
		var places []string
		for _, way := range set {
			if b.provider.covers(way.place()) && !slices.Contains(places, way.place()) {
				places = append(places, way.place())
			}
		}
		if places == nil {
			continue
		}
		add(places...)
		for _, place := range b.provider.standIns(set, specified) {
			add(append(slices.Clip(places), place)...)
		}
	}
	if all == nil {
		return nil
	}
	places := map[string]bool{}
	for _, way := range b.provider.Auth {
		places[way.place()] = true
		if !specified[way.place()] {
			add(way.place())
		}
	}
	if len(all) == len(places) && len(slices.Concat(all...)) == len(all) {
		return nil
	}
	return all
}

// standIns are the places of the mapping's own ways, if a set has a login that none sends as the spec says.
func (p *Provider) standIns(set []Auth, specified map[string]bool) (places []string) {
	if !slices.ContainsFunc(set, func(a Auth) bool { return a.Kind != decl.APIKey && !p.covers(a.place()) }) {
		return nil
	}
	for _, way := range p.Auth {
		if !specified[way.place()] {
			places = append(places, way.place())
		}
	}
	return places
}
