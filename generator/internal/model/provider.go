package model

import (
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Provider is a whole provider.
type Provider struct {
	engine.Provider
	Auth               []Auth
	Arguments          []*Attribute
	Resources          []*Resource
	DataSources        []*DataSource
	Actions            []*Action
	EphemeralResources []*EphemeralResource

	// Operations are the mapped ones, each once.
	Operations []*api.Operation
	// OperationsAt has those that go to an endpoint other than the provider's own, by its name.
	OperationsAt map[string][]*api.Operation
	// Exceptions are the inputs that have no attribute of their own type.
	Exceptions []Exception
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

// Auth is one way to log in.
type Auth struct {
	decl.Auth
	// scheme names the security scheme whose scopes are asked for, if the mapping lists none.
	scheme string
}
