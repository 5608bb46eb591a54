package infer

import (
	"net/http"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// findLogin looks for the call that takes basic authentication, and gives the token that the other calls need in its place.
func (in *inferrer) findLogin() {
	schemes := in.spec.Security
	basic := slices.IndexFunc(schemes, func(s api.SecurityScheme) bool { return s.Kind == api.Basic })
	other := slices.IndexFunc(schemes, func(s api.SecurityScheme) bool { return s.Kind == api.Bearer || s.Kind == api.APIKey })
	if len(schemes) != 2 || basic < 0 || other < 0 {
		return
	}
	takers := slices.DeleteFunc(slices.Clone(in.spec.Operations), func(op *api.Operation) bool { return !takesScheme(op, schemes[basic].Name) })
	if slices.ContainsFunc(takers, func(op *api.Operation) bool { return in.used[op] || isList(op) }) {
		return // the objects take basic authentication themselves
	}
	for _, op := range takers {
		if token := tokenPlace(op, schemes[other]); token != nil && needsNothing(op) && in.login == nil {
			in.login, in.loginCall, in.used[op] = loginKeys(op, schemes[other], token), op, true
		}
	}
}

func takesScheme(op *api.Operation, name string) bool {
	return slices.ContainsFunc(slices.Concat(op.Security...), func(r api.Requirement) bool { return r.Scheme == name })
}

func needsNothing(op *api.Operation) bool {
	return (op.Method == http.MethodGet || op.Method == http.MethodPost) && required(op) == nil && op.Server == nil &&
		!slices.ContainsFunc(op.Params, func(p api.Param) bool { return p.Required })
}

// tokenPlace has the keys that say where an answer holds a token, or nil.
func tokenPlace(op *api.Operation, scheme api.SecurityScheme) keys {
	body := shape.BodySchema(op.Response)
	for _, envelope := range guess.Envelopes(body, "token") {
		holder := shape.At(body, envelope)
		token := shape.Find(holder, shape.Is(api.String), "accesstoken", "token", "authtoken", "sessiontoken", "bearertoken", "jwt", "idtoken", "sessionid", scheme.Param)
		if token == nil {
			continue
		}
		place := fill("token", append(slices.Clone(envelope), token.Name)...)
		if life := shape.Find(holder, shape.Scalar, "expiresin", "expiresinseconds", "ttl"); life != nil {
			return place.or(fill("expires_in", append(slices.Clone(envelope), life.Name)...))
		}
		return place
	}
	for _, header := range op.ResponseHeaders {
		if strings.EqualFold(header, scheme.Param) || shape.EndsIn(header, []string{"token"}) {
			return flow("token", text("header", header))
		}
	}
	isLogin := shape.AnyOf(shape.Words(op.Path), strings.Fields("token login session authenticate auth jwt"))
	return text("token", ".").when(isLogin && body != nil && body.Kind == api.String)
}

// loginKeys also keeps the way in for those who have a token already.
func loginKeys(op *api.Operation, scheme api.SecurityScheme, token keys) keys {
	sent := text(scheme.In, scheme.Param)
	if strings.EqualFold(scheme.Param, "Authorization") && strings.Contains(strings.ToLower(scheme.Name+scheme.Description), "bearer") {
		sent = sent.or(text("prefix", "Bearer "))
	}
	exchange := mapOf(yaml.FlowStyle, text("type", "token_exchange"), text("method", op.Method).when(op.Method != http.MethodPost), flow("login", text("path", op.Path)), token, sent)
	return keyIf(true, "auth", &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{mapOf(yaml.FlowStyle, text("scheme", scheme.Name)), exchange}})
}
