package connection

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// authOfSchemes takes the most used scheme of each kind, since the kinds have fixed arguments.
func authOfSchemes(schemes []api.SecurityScheme) []model.Auth {
	// Where several keys are declared, those that only qualify a login go last.
	schemes = slices.Clone(schemes)
	slices.SortStableFunc(schemes, func(a, b api.SecurityScheme) int { return keyRank(a) - keyRank(b) })
	var ways []model.Auth
	for _, scheme := range schemes {
		auth := authOfScheme(scheme)
		if !slices.ContainsFunc(ways, func(other model.Auth) bool { return other.Kind == auth.Kind }) {
			ways = append(ways, auth)
		}
	}
	// Most servers that issue tokens also take one that was issued elsewhere.
	if !slices.ContainsFunc(ways, func(a model.Auth) bool { return a.Kind == decl.Bearer }) && slices.ContainsFunc(ways, func(a model.Auth) bool { return a.Kind == decl.ClientCredentials }) {
		ways = append(ways, authOfScheme(api.SecurityScheme{Kind: api.Bearer}))
	}
	return ways
}

func keyRank(scheme api.SecurityScheme) int {
	name := shape.Fold(scheme.Param)
	switch {
	case scheme.Kind != api.APIKey || name == "authorization":
		return 0
	case !strings.Contains(name, "key") && !strings.Contains(name, "token") && !strings.Contains(name, "auth"):
		return 3
	case scheme.In == "header":
		return 1
	}
	return 2
}

func authOfScheme(scheme api.SecurityScheme) model.Auth {
	switch scheme.Kind {
	case api.APIKey:
		auth := model.Auth{Auth: decl.Auth{Kind: decl.APIKey, Credentials: []decl.Credential{{Argument: "api_key"}}}}
		*cmp.Or(map[string]*string{"query": &auth.Query, "cookie": &auth.Cookie}[scheme.In], &auth.Header) = scheme.Param
		return auth
	case api.Basic:
		return model.Auth{Auth: decl.Auth{Kind: decl.Basic, Credentials: []decl.Credential{{Argument: "username", Public: true}, {Argument: "password"}}}}
	case api.ClientCredentials:
		return model.Auth{Auth: decl.Auth{Kind: decl.ClientCredentials, Credentials: []decl.Credential{{Argument: "client_id", Public: true}, {Argument: "client_secret"}}, Login: decl.Endpoint{Argument: "token_url", Default: scheme.TokenURL}},
			Scheme: scheme.Name}
	}
	return model.Auth{Auth: decl.Auth{Kind: decl.Bearer, Credentials: []decl.Credential{{Argument: "token"}}}}
}

var securityKinds = map[string]api.SecurityKind{"bearer": api.Bearer, "api_key": api.APIKey, "basic": api.Basic, "client_credentials": api.ClientCredentials}

func (b *Builder) auth(given mapping.Auth) model.Auth {
	auth := authOfScheme(b.scheme(given))
	if given.Type.Value == "token_exchange" {
		auth = b.exchange(given)
	}
	b.checkAuth(auth.Kind, given)
	if auth.Kind != decl.Bearer && auth.Kind != decl.Basic {
		b.placeToken(&auth, given)
	}
	switch auth.Kind {
	case decl.APIKey, decl.Bearer:
		credential := &auth.Credentials[0]
		credential.File = given.File.Value
		if credential.File {
			credential.Argument += "_file"
		}
		credential.Argument = b.argument(given.Argument, credential.Argument)
	case decl.ClientCredentials, decl.TokenExchange:
		b.tokenRequest(&auth, given)
	}
	return auth
}

// exchange sends a user name and a password by basic authentication, unless the mapping lists other credentials.
func (b *Builder) exchange(given mapping.Auth) model.Auth {
	auth := decl.Auth{Kind: decl.TokenExchange, Login: decl.Endpoint{Argument: "token_url"}, Method: given.Method.Value, AsBasic: len(given.Credentials) == 0,
		Token: keys.BodyPath(given.Token.Path), TokenHeader: given.Token.Header.Value, ExpiresIn: keys.BodyPath(given.ExpiresIn)}
	b.CheckHeaderName(given.Token.Header)
	if auth.AsBasic {
		auth.Credentials = authOfScheme(api.SecurityScheme{Kind: api.Basic}).Credentials
	} else if auth.Method == http.MethodGet {
		b.Found.Errorf(given.Method.Pos, "a GET has no body for credentials; remove credentials, to send username and password by basic authentication")
	}
	return model.Auth{Auth: auth}
}

// placeToken says where a key or a token goes.
func (b *Builder) placeToken(auth *model.Auth, given mapping.Auth) {
	if given.Header.Given() || given.Query.Given() || given.Cookie.Given() {
		auth.Header, auth.Query, auth.Cookie = given.Header.Value, given.Query.Value, given.Cookie.Value
	}
	placed := auth.Header+auth.Query+auth.Cookie != ""
	auth.Prefix = given.Prefix.Value
	switch {
	case placed:
	case auth.Kind == decl.APIKey:
		b.Found.Errorf(given.Pos, "an API key has to go somewhere; add header, query or cookie")
	case given.Prefix.Given():
		auth.Header = "Authorization"
	}
}

func (b *Builder) tokenRequest(auth *model.Auth, given mapping.Auth) {
	auth.Login = decl.Endpoint{Argument: b.argument(given.Login.Argument, auth.Login.Argument), Default: given.Login.Default.Or(auth.Login.Default)}
	auth.LoginPath, auth.Params = given.Login.Path.Value, mapping.Strings(given.Params)
	if given.Scopes != nil {
		auth.Scopes, auth.Scheme = mapping.Values(given.Scopes), ""
	}
	if len(given.Credentials) > 0 {
		auth.Credentials = nil
	}
	for _, c := range given.Credentials {
		credential := decl.Credential{Argument: b.argument(c.Argument, ""), Wire: c.Property.Value, Public: c.Public.Value, File: c.File.Value}
		if _, renamed := b.File.Provider.Names.Get(c.Argument.Value); renamed || auth.Kind == decl.ClientCredentials {
			credential.Wire = c.Property.Or(c.Argument.Value)
		}
		auth.Credentials = append(auth.Credentials, credential)
	}
}

// authKinds has the type of each way to log in, and the keys that it takes beside that.
var authKinds = map[decl.AuthKind]struct{ name, keys string }{
	decl.Bearer:            {"bearer", "scheme argument file"},
	decl.APIKey:            {"api_key", "scheme argument header query cookie prefix file"},
	decl.Basic:             {"basic", "scheme"},
	decl.ClientCredentials: {"client_credentials", "scheme login scopes params credentials header query cookie prefix"},
	decl.TokenExchange:     {"token_exchange", "login method credentials token expires_in params header query cookie prefix"},
}

func (b *Builder) checkAuth(kind decl.AuthKind, given mapping.Auth) {
	login := authKinds[kind]
	present := mapping.Given(&given)
	delete(present, "type")
	b.TakeOnly(login.keys, "a login of the type "+login.name, present)
	b.RefuseUnless(given.Type.Value == login.name, given.Type.Pos, "the scheme %s is of the type %s; remove type or scheme", given.Scheme.Value, login.name)
	places := slices.DeleteFunc([]mapping.Text{given.Query, given.Cookie, given.Header}, func(place mapping.Text) bool { return !place.Given() })
	if kind != decl.Bearer && kind != decl.Basic && len(places) > 1 {
		b.Lenient(places[1].Pos, "a key or a token goes into one place; keep one of header, query and cookie")
	}
}

func (b *Builder) scheme(given mapping.Auth) api.SecurityScheme {
	var known []string
	for _, scheme := range b.Spec.Security {
		known = append(known, scheme.Name)
		if given.Scheme.Given() && scheme.Name == given.Scheme.Value {
			return scheme
		}
	}
	if given.Scheme.Given() {
		b.Found.Errorf(given.Scheme.Pos, "the spec uses no security scheme %s; %s", given.Scheme.Value, mapping.Suggest(given.Scheme.Value, known))
	} else if !given.Type.Given() {
		b.Found.Errorf(given.Pos, "a way to log in needs a type or a scheme; add one")
	}
	return api.SecurityScheme{Kind: securityKinds[given.Type.Value]}
}
