package decl

// Endpoint is a base URL that users can set. Like every string argument of the
// provider block, it falls back to an environment variable: the provider's name
// and the last part of Argument, in upper case.
type Endpoint struct {
	// Argument is "NAME" or "OBJECT.NAME".
	Argument string
	Default  string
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
	ClientCredentials                 // the OAuth2 client id and secret
	TokenExchange                     // any number, posted as JSON for a bearer token
)

// Auth is one way to log in.
type Auth struct {
	Kind        AuthKind
	Credentials []Credential

	// An APIKey goes, after Prefix, into one of Header, Query and Cookie.
	Header, Query, Cookie string
	Prefix                string

	// Login, with LoginPath appended, is where tokens come from. A Default that
	// is empty or has no host is taken relative to the API's endpoint.
	Login     Endpoint
	LoginPath string
	Scopes    []string
	// Token and ExpiresIn are where the answer to a TokenExchange holds the token
	// and its life in seconds. They default to access_token and expires_in.
	Token, ExpiresIn Path
}

// Credential is one argument of the provider block that an Auth needs.
type Credential struct {
	Argument string
	// Wire is its property in the body of a TokenExchange.
	Wire string
	// Public marks a value that is no secret, such as a user name.
	Public bool
}
