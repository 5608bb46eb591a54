package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// EndpointNamed gives the provider's own endpoint for any name that no other has.
func (p *Provider) EndpointNamed(name string) *decl.Endpoint {
	if i := slices.IndexFunc(p.Endpoints, func(e decl.Endpoint) bool { return e.Name == name }); i >= 0 {
		return &p.Endpoints[i]
	}
	return &p.Endpoint
}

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

// Related lists the named resources, with their parents and those that they refer to.
func (p *Provider) Related(names ...string) (all []*Resource) {
	names = slices.Clone(names)
	for i := 0; i < len(names); i++ {
		r := p.Resource(names[i])
		if r == nil || slices.Contains(all, r) {
			continue
		}
		if all = append(all, r); r.Parent != nil {
			names = append(names, r.Parent.Resource)
		}
		for _, top := range r.Attributes {
			top.Each(func(a *Attribute) {
				if reference := cmp.Or(a.Reference, a.Innermost().Reference); reference != nil {
					names = append(names, reference.Resource)
				}
			})
		}
	}
	return all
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
	// Scheme names the security scheme whose scopes are asked for, if the mapping lists none.
	Scheme string
}

var (
	providerName    = regexp.MustCompile(`^[a-z][a-z0-9]{0,63}$`)
	ProviderAddress = regexp.MustCompile(`^[a-z0-9.:-]+/[A-Za-z0-9-]+/[a-z0-9-]+$`)
	ArgumentPath    = regexp.MustCompile(`^[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)?$`)
)

// ValidName reports whether a provider can have the name.
func ValidName(name string) bool { return providerName.MatchString(name) }

// Argument finds one of the further arguments by its attribute path.
func (p *Provider) Argument(path string) (a *Attribute) {
	among := p.Arguments
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(among, func(child *Attribute) bool { return child.Name == name })
		if i < 0 {
			return nil
		}
		a, among = among[i], among[i].Attributes
	}
	return a
}

// Inputs are what a provider is made from, beside its mapping.
type Inputs struct {
	Spec *api.Spec
	// Others has the specs of the further APIs that have their own, by name.
	Others map[string]*api.Spec
	// Earlier gives the provider as it was last generated, or nil. Only an error needs it, and it may be left out.
	Earlier func() *description.Provider
}
