package model

import (
	"encoding/json"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Provider is a whole provider.
type Provider struct {
	Name, Description, Address string
	Endpoint                   Endpoint
	Endpoints                  []Endpoint
	Auth                       []Auth
	Arguments                  []*Attribute
	Names                      map[string]string
	Env                        []Env
	Headers                    map[string]string
	RequestsPerSecond          json.Number

	Resources   []*Resource
	DataSources []*DataSource
	Actions     []*Action

	EphemeralResources []*EphemeralResource

	// Operations are the mapped ones, each once. The client has them, but for those in OutsideClient.
	Operations    []*api.Operation `emit:"-"`
	OutsideClient []*api.Operation `emit:"-"`
	// Exceptions are the inputs that have no attribute of their own type.
	Exceptions []Exception `emit:"-"`
}

// Resource finds a resource by its name without the prefix. It returns nil if there is none.
func (p *Provider) Resource(name string) *Resource {
	for _, r := range p.Resources {
		if r.Name == name {
			return r
		}
	}
	return nil
}

// Exception is an input that users write as JSON, or cannot write.
type Exception struct {
	Pos diag.Pos
	// Owner is such as "resource shelf", and Path a property path within it.
	Owner, Path string
	Reason      Reason
}

// Reason says why an input is an Exception.
type Reason string

// The reasons.
const (
	Recursive  Reason = "is recursive, so it is a JSON string"
	FreeForm   Reason = "is free-form, so it is a JSON string"
	TooDeep    Reason = "is nested too deeply in a very large schema, so it is a JSON string"
	OpenObject Reason = "also takes undeclared properties, which need the override type: json"
)

// Endpoint is a base URL that users can set.
type Endpoint struct {
	Name, Argument, Default, Follows, Path string

	// Operations are the mapped ones that go to an endpoint other than the provider's own.
	Operations []*api.Operation `emit:"-"`
}

// Env gives an argument other environment variables than its usual one.
type Env struct {
	Argument  string
	Variables []string
}

// AuthKind is a way to log in. Like the values of every such type here, its
// values are the names of the engine's constants.
type AuthKind string

// The ways to log in.
const (
	Bearer            AuthKind = "Bearer"
	APIKey            AuthKind = "APIKey"
	Basic             AuthKind = "Basic"
	ClientCredentials AuthKind = "ClientCredentials"
	TokenExchange     AuthKind = "TokenExchange"
)

// Auth is one way to log in.
type Auth struct {
	Kind                          AuthKind
	Credentials                   []Credential
	Header, Query, Cookie, Prefix string
	Login                         Endpoint
	LoginPath                     string
	Scopes                        []string
	Params                        map[string]string
	Token, ExpiresIn              Path

	// scheme names the security scheme whose scopes are asked for, if the mapping lists none.
	scheme string
}

// Credential is one argument of the provider block that an Auth needs.
type Credential struct {
	Argument, Wire string
	Public, File   bool
}
