package model

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	providerName    = regexp.MustCompile(`^[a-z][a-z0-9]{0,63}$`)
	providerAddress = regexp.MustCompile(`^[a-z0-9.:-]+/[A-Za-z0-9-]+/[a-z0-9-]+$`)
	argumentPath    = regexp.MustCompile(`^[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)?$`)
)

// ValidName reports whether a provider can have the name.
func ValidName(name string) bool { return providerName.MatchString(name) }

func (b *builder) providerBlock() {
	m, p := b.file.Provider, b.provider
	p.Name = m.Name.Value
	if m.Name.Given() && !ValidName(p.Name) {
		b.found.Errorf(m.Name.Pos, "%q cannot name a provider; use lower-case letters and digits, with a letter first", p.Name)
	}
	p.Address = m.Address.Or("registry.terraform.io/" + p.Name + "/" + p.Name)
	if m.Address.Given() && !providerAddress.MatchString(p.Address) {
		b.found.Errorf(m.Address.Pos, "%q is not a source address; write it as HOST/NAMESPACE/%s", p.Address, p.Name)
	}
	p.Description = summary(m.Description, firstParagraph(b.spec.Description), b.spec.Title)
	p.Endpoint = Endpoint{Argument: b.argument(m.Endpoint.Argument, "endpoint"), Default: m.Endpoint.Default.Value}
	if server, err := url.Parse(b.spec.Server); !m.Endpoint.Default.Given() && err == nil && server.Host != "" {
		p.Endpoint.Default = b.spec.Server
	}
	p.Headers, p.RequestsPerSecond = mapping.Strings(m.Headers), m.RequestsPerSecond.Value
	for _, header := range m.Headers {
		if !httpguts.ValidHeaderFieldName(header.Key.Value) || !httpguts.ValidHeaderFieldValue(header.Value.Value) {
			b.found.Errorf(header.Key.Pos, "this is not a valid HTTP header; remove spaces from its name and line breaks from its value")
		}
	}
	for _, given := range m.Auth {
		p.Auth = append(p.Auth, b.auth(given))
	}
	if m.Auth == nil {
		p.Auth = authOfSchemes(b.spec.Security)
	}
	b.arguments()
}

func firstParagraph(text string) string {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		if paragraph != "" && !strings.HasPrefix(paragraph, "#") {
			return paragraph
		}
	}
	return ""
}

func (b *builder) argument(given mapping.Text, fallback string) string {
	if given.Given() && (!argumentPath.MatchString(given.Value) || slices.Contains(providerArguments, given.Value)) {
		b.found.Errorf(given.Pos, "%q cannot name an argument; use lower-case letters, digits and underscores, and no name that Terraform reserves", given.Value)
	}
	return given.Or(fallback)
}

func (b *builder) arguments() {
	m := b.file.Provider
	s := b.newScope("the provider", mapping.Schema{Ignores: m.Ignores})
	s.reserved = providerArguments
	if ref := m.SchemaRef; ref.Given() {
		name := ref.Value[strings.LastIndex(ref.Value, "/")+1:]
		if schema := b.spec.Schemas[name]; schema != nil {
			s.unfold(views{create: schema})
			s.applyOverrides()
		} else {
			var known []string
			for name := range b.spec.Schemas {
				known = append(known, name)
			}
			b.found.Errorf(ref.Pos, "the spec has no schema %s; %s", name, mapping.Suggest(name, known))
		}
	}
	s.addAttributes(m.Arguments)
	b.provider.Arguments = s.finish()
}

// authOfSchemes takes the most used scheme of each kind, since the kinds have fixed arguments.
func authOfSchemes(schemes []api.SecurityScheme) []Auth {
	// Where several keys are declared, those that only qualify a login go last.
	schemes = slices.Clone(schemes)
	slices.SortStableFunc(schemes, func(a, b api.SecurityScheme) int { return keyRank(a) - keyRank(b) })
	var ways []Auth
	for _, scheme := range schemes {
		auth := authOfScheme(scheme)
		if !slices.ContainsFunc(ways, func(other Auth) bool { return other.Kind == auth.Kind }) {
			ways = append(ways, auth)
		}
	}
	// Most servers that issue tokens also take one that was issued elsewhere.
	if !slices.ContainsFunc(ways, func(a Auth) bool { return a.Kind == Bearer }) && slices.ContainsFunc(ways, func(a Auth) bool { return a.Kind == ClientCredentials }) {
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

func authOfScheme(scheme api.SecurityScheme) Auth {
	switch scheme.Kind {
	case api.APIKey:
		auth := Auth{Kind: APIKey, Credentials: []Credential{{Argument: "api_key"}}}
		*cmp.Or(map[string]*string{"query": &auth.Query, "cookie": &auth.Cookie}[scheme.In], &auth.Header) = scheme.Param
		return auth
	case api.Basic:
		return Auth{Kind: Basic, Credentials: []Credential{{Argument: "username", Public: true}, {Argument: "password"}}}
	case api.ClientCredentials:
		return Auth{Kind: ClientCredentials, Credentials: []Credential{{Argument: "client_id", Public: true}, {Argument: "client_secret"}},
			Login: Endpoint{Argument: "token_url", Default: scheme.TokenURL}, Scopes: scheme.Scopes}
	}
	return Auth{Kind: Bearer, Credentials: []Credential{{Argument: "token"}}}
}

var securityKinds = map[string]api.SecurityKind{"bearer": api.Bearer, "api_key": api.APIKey, "basic": api.Basic, "client_credentials": api.ClientCredentials}

func (b *builder) auth(given mapping.Auth) Auth {
	auth := authOfScheme(b.scheme(given))
	if given.Type.Value == "token_exchange" {
		auth = Auth{Kind: TokenExchange, Login: Endpoint{Argument: "token_url"}, Token: bodyPath(given.Token), ExpiresIn: bodyPath(given.ExpiresIn)}
		for _, c := range given.Credentials {
			auth.Credentials = append(auth.Credentials, Credential{Argument: b.argument(c.Argument, ""), Wire: c.Property.Value, Public: c.Public.Value})
		}
		if auth.Credentials == nil {
			b.found.Errorf(given.Pos, "a token exchange posts credentials; list them under credentials")
			return auth
		}
	}
	switch auth.Kind {
	case APIKey:
		if given.Header.Given() || given.Query.Given() || given.Cookie.Given() {
			auth.Header, auth.Query, auth.Cookie = given.Header.Value, given.Query.Value, given.Cookie.Value
		}
		auth.Prefix = given.Prefix.Value
		if auth.Header+auth.Query+auth.Cookie == "" {
			b.found.Errorf(given.Pos, "an API key has to go somewhere; add header, query or cookie")
		}
		fallthrough
	case Bearer:
		auth.Credentials[0].Argument = b.argument(given.Argument, auth.Credentials[0].Argument)
	case ClientCredentials, TokenExchange:
		auth.Login = Endpoint{Argument: b.argument(given.Login.Argument, auth.Login.Argument), Default: given.Login.Default.Or(auth.Login.Default)}
		auth.LoginPath = given.Login.Path.Value
		if given.Scopes != nil {
			auth.Scopes = mapping.Values(given.Scopes)
		}
	}
	return auth
}

func (b *builder) scheme(given mapping.Auth) api.SecurityScheme {
	var known []string
	for _, scheme := range b.spec.Security {
		known = append(known, scheme.Name)
		if given.Scheme.Given() && scheme.Name == given.Scheme.Value {
			return scheme
		}
	}
	if given.Scheme.Given() {
		b.found.Errorf(given.Scheme.Pos, "the spec uses no security scheme %s; %s", given.Scheme.Value, mapping.Suggest(given.Scheme.Value, known))
	} else if !given.Type.Given() {
		b.found.Errorf(given.Pos, "a way to log in needs a type or a scheme; add one")
	}
	return api.SecurityScheme{Kind: securityKinds[given.Type.Value]}
}
