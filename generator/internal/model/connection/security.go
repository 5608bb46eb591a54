package connection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// placeOf is where the credentials go, as the engine's Operation.Security spells it.
func placeOf(a model.Auth) string {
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

func covers(p *model.Provider, place string) bool {
	return slices.ContainsFunc(p.Auth, func(a model.Auth) bool { return placeOf(a) == place })
}

func coversAll(p *model.Provider, ways []model.Auth) bool {
	return !slices.ContainsFunc(ways, func(a model.Auth) bool { return !covers(p, placeOf(a)) })
}

// alternatives has the sets of ways to log in that an operation takes.
func (b *Builder) alternatives(op *api.Operation) (sets [][]model.Auth) {
	schemes := b.specWith(op).Security
	for _, requirements := range op.Security {
		var set []model.Auth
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
func (b *Builder) settleSecurity() {
	p := b.Provider
	specified := map[string]bool{}
	for _, op := range p.Operations {
		b.completeWays(op)
		for _, way := range slices.Concat(b.alternatives(op)...) {
			specified[placeOf(way)] = true
		}
		for i := range p.Auth {
			b.addScopes(&p.Auth[i], op)
		}
		b.warnOfUnmetSecurity(op)
	}
	for _, call := range b.Calls {
		call.Security = b.security(call.API, specified)
	}
}

// addScopes takes those of the first alternative that has the way's scheme, which another spec may name otherwise.
func (b *Builder) addScopes(a *model.Auth, op *api.Operation) {
	all, spec := slices.Concat(op.Security...), b.specWith(op)
	own, _ := schemeNamed(b.Spec, a.Scheme)
	i := slices.IndexFunc(all, func(r api.Requirement) bool {
		theirs, _ := schemeNamed(spec, r.Scheme)
		return r.Scheme == a.Scheme || theirs.Kind == api.ClientCredentials && theirs.TokenURL == own.TokenURL
	})
	if i < 0 || a.Scheme == "" {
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
func (b *Builder) warnOfUnmetSecurity(op *api.Operation) {
	if b.File.Provider.Auth != nil {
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
		b.Found.Warnf(op.Pos, "%s %s needs the security scheme %s, which no way to log in sends; list the ways under auth, or sign requests in an overlay", op.Method, op.Path, unmet)
	}
}

// sends reports whether the provider can satisfy a scheme. One that is no way to log in may be the client certificate.
func (b *Builder) sends(spec *api.Spec, name string) bool {
	scheme, known := schemeNamed(spec, name)
	if !known {
		return spec.MutualTLS
	}
	wanted := authOfScheme(scheme)
	return slices.ContainsFunc(b.Provider.Auth, func(a model.Auth) bool {
		return placeOf(a) == placeOf(wanted) && (wanted.Kind != decl.ClientCredentials || a.Login.Default == wanted.Login.Default)
	})
}

// completeWays adds the keys that an operation needs beside, or in place of, the first of each kind.
// A mapping that lists its ways only gets a warning.
func (b *Builder) completeWays(op *api.Operation) {
	p, sets := b.Provider, b.alternatives(op)
	served := slices.ContainsFunc(sets, func(set []model.Auth) bool { return coversAll(p, set) })
	for _, set := range sets {
		begun := slices.ContainsFunc(set, func(a model.Auth) bool { return covers(p, placeOf(a)) })
		if b.File.Provider.Auth == nil && (begun || !served) {
			b.addKeys(set)
			served = served || coversAll(p, set)
		} else if begun && !served {
			b.warnOfMissingWays(set)
		}
	}
}

func (b *Builder) addKeys(set []model.Auth) {
	for _, way := range set {
		if way.Kind == decl.APIKey && !covers(b.Provider, placeOf(way)) {
			name := strings.TrimPrefix(shape.Snake(way.Header+way.Query+way.Cookie), "x_")
			way.Credentials[0].Argument = b.freeArgument(name, "auth")
			b.Provider.Auth = append(b.Provider.Auth, way)
		}
	}
}

func (b *Builder) warnOfMissingWays(set []model.Auth) {
	for _, way := range set {
		if !covers(b.Provider, placeOf(way)) && !b.SuppliedHeader(way.Header) && way.Kind == decl.APIKey {
			b.WarnUnless(false, b.File.Provider.Auth[0].Pos, "mapped operations also need a key in the %s, which no way to log in sends; add one to auth", placeOf(way))
		}
	}
}

// security is nil where any one of the provider's ways will do. A way that no operation specifies does for all.
func (b *Builder) security(op *api.Operation, specified map[string]bool) (all [][]string) {
	add := func(places ...string) {
		if !slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, places) }) {
			all = append(all, places)
		}
	}
	for _, set := range b.alternatives(op) {
		var places []string
		for _, way := range set {
			if covers(b.Provider, placeOf(way)) && !slices.Contains(places, placeOf(way)) {
				places = append(places, placeOf(way))
			}
		}
		if places == nil {
			continue
		}
		add(places...)
		for _, place := range standIns(b.Provider, set, specified) {
			add(append(slices.Clip(places), place)...)
		}
	}
	if all == nil {
		return nil
	}
	places := map[string]bool{}
	for _, way := range b.Provider.Auth {
		places[placeOf(way)] = true
		if !specified[placeOf(way)] {
			add(placeOf(way))
		}
	}
	if len(all) == len(places) && len(slices.Concat(all...)) == len(all) {
		return nil
	}
	return all
}

// standIns are the places of the mapping's own ways, if a set has a login that none sends as the spec says.
func standIns(p *model.Provider, set []model.Auth, specified map[string]bool) (places []string) {
	if !slices.ContainsFunc(set, func(a model.Auth) bool { return a.Kind != decl.APIKey && !covers(p, placeOf(a)) }) {
		return nil
	}
	for _, way := range p.Auth {
		if !specified[placeOf(way)] {
			places = append(places, placeOf(way))
		}
	}
	return places
}
