package decl

// Endpoint is a base URL that users can set. Like every string argument of the
// provider block, it falls back to an environment variable: the provider's name
// and the last part of Argument, in upper case.
type Endpoint struct {
	// Name is what operations call an endpoint other than the provider's own.
	Name string
	// Argument is "NAME" or "OBJECT.NAME".
	Argument string
	// Default, like the argument, may have placeholders such as {zone}. Each is
	// filled by the call's InServer parameter, or else the provider's argument, of that name.
	Default string
	// Follows is the Argument of an earlier endpoint. Unless this one's is set, calls go
	// there if that one's is, or if Default has no host. A Default that is a path replaces its path.
	Follows string
	// Path is appended to the URL, whoever gives that.
	Path string
}

// Env gives an argument of the provider block other environment variables than its usual one.
type Env struct {
	Argument string
	// Variables are tried in order. There may be none.
	Variables []string
}

// AuthKind is a way to log in.
type AuthKind uint8

// The ways to log in, each with the Credentials that it takes.
const (
	Bearer            AuthKind = iota // the token
	APIKey                            // the key
	Basic                             // the user name and the password
	ClientCredentials                 // the OAuth2 client id and secret, or any that have a Wire
	TokenExchange                     // any number, posted as JSON for a token; with AsBasic, those of Basic
)

// Auth is one way to log in.
type Auth struct {
	Kind        AuthKind
	Credentials []Credential

	// A key or a token goes, after Prefix, into one of Header, Query and Cookie.
	// Without any, it is a bearer token.
	Header, Query, Cookie string
	Prefix                string

	// Login, with LoginPath appended, is where tokens come from. A Default that
	// is empty or has no host is taken relative to the API's endpoint.
	Login     Endpoint
	LoginPath string
	Scopes    []string
	// Params are constants that a request for a token also has.
	Params map[string]string
	// Token and ExpiresIn are where the answer to a TokenExchange holds the token
	// and its life in seconds. They default to access_token and expires_in.
	Token, ExpiresIn Path
	// TokenHeader names a header that holds the token instead.
	TokenHeader string
	// AsBasic sends the two credentials of a TokenExchange by basic authentication. Method, which defaults to POST, may then be GET.
	AsBasic bool
	Method  string
}

// Credential is one argument of the provider block that an Auth needs.
type Credential struct {
	Argument string
	// Wire is its name in a request for a token.
	Wire string
	// Public marks a value that is no secret, such as a user name.
	Public bool
	// File makes the argument the path of a file that holds the value, and is read again on each renewal.
	File bool
}
