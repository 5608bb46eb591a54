package overlay

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Provider declares a whole provider.
type Provider struct {
	Name        string
	Description string
	// Address is the provider's source address, with its host.
	Address  string
	Endpoint decl.Endpoint
	// Endpoints are further base URLs, which share the login.
	Endpoints []decl.Endpoint
	// Auth lists the ways to log in. The first whose arguments are all set, and which the operation takes, is used.
	Auth []decl.Auth
	// Arguments go into the provider block beside those that Endpoint and Auth
	// add. One that has the name of such an argument is ignored.
	Arguments []decl.Attribute
	// Names renames the arguments that every provider has, such as ca_certificate.
	Names map[string]string
	Env   []decl.Env
	// Headers go with every request, and may replace the User-Agent.
	Headers map[string]string
	// RequestsPerSecond is unlimited when zero.
	RequestsPerSecond float64

	Resources   []*Resource
	DataSources []*DataSource
	Actions     []*Action

	EphemeralResources []*EphemeralResource

	hooks ProviderHooks
}

// KeepReadings drops every block that is no resource, but for the named ones that tfsmith verify reads.
func KeepReadings(p *Provider, names []string) {
	p.DataSources = slices.DeleteFunc(p.DataSources, func(d *DataSource) bool { return !slices.Contains(names, d.Name) })
	p.EphemeralResources = slices.DeleteFunc(p.EphemeralResources, func(e *EphemeralResource) bool { return !slices.Contains(names, e.Name) })
	p.Actions = nil
}

// ProviderHooks is what overlays have added to a provider.
type ProviderHooks struct {
	Authenticate func(context.Context, Values, *http.Request) error
	RetriedReads []int
	Problems     []error
	Handwritten  Handwritten
	includes     bool
}

// HooksOfProvider is for the engine, since overlays must not see the field.
func HooksOfProvider(p *Provider) *ProviderHooks { return &p.hooks }

// FindBlock finds a block by its name. A miss is recorded, and gives an empty one.
func FindBlock[B any](p *Provider, kind string, blocks []*B, name string, nameOf func(*B) string) *B {
	if i := slices.IndexFunc(blocks, func(b *B) bool { return nameOf(b) == name }); i >= 0 {
		return blocks[i]
	}
	p.hooks.Problems = append(p.hooks.Problems, fmt.Errorf("an overlay names the %s %s, which the mapping lacks", kind, name))
	return new(B)
}

// ArgumentField is a string argument of the provider block.
func ArgumentField(p *Provider, name string) Field[string] {
	findAttribute(&p.hooks.Problems, p.Arguments, name, decl.String)
	return Field[string]{name, func(v tree.Value) string { return v.Text }}
}
