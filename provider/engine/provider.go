package engine

import (
	"context"
	"net/http"
	"os"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

// Provider declares a whole provider.
type Provider overlay.Provider

func (p *Provider) declared() *overlay.Provider { return (*overlay.Provider)(p) }

// Clone copies the declarations, so that an overlay can change the copy. The two share nothing.
func (p Provider) Clone() *Provider { return (*Provider)(overlay.Clone(overlay.Provider(p))) }

// CloneUnlessServed is Clone for a provider without an overlay. In a process that a CLI has started, nothing will change
// its attributes, so they are not copied. For a large provider that would take longer than the plan.
func (p Provider) CloneUnlessServed() *Provider {
	if os.Getenv(plugin.CookieVariable) == "" {
		return p.Clone()
	}
	return (*Provider)(overlay.CloneWithoutAttributes(overlay.Provider(p)))
}

// Check reports every fault in the declarations and the overlays, and each schema that Terraform would refuse.
func (p *Provider) Check() error { return plugin.Check(lifecycle.Prepare(p.declared())) }

// Resource finds a resource by its name without the provider's prefix. Like
// every lookup of an overlay, a miss fails generation and [Provider.Check].
func (p *Provider) Resource(name string) *Resource {
	return overlay.FindBlock(p.declared(), "resource", p.Resources, name, func(r *Resource) string { return r.Name })
}

// DataSource finds a data source, as Resource does.
func (p *Provider) DataSource(name string) *DataSource {
	return overlay.FindBlock(p.declared(), "data source", p.DataSources, name, func(d *DataSource) string { return d.Name })
}

// Action finds an action, as Resource does.
func (p *Provider) Action(name string) *Action {
	return overlay.FindBlock(p.declared(), "action", p.Actions, name, func(a *Action) string { return a.Name })
}

// EphemeralResource finds an ephemeral resource, as Resource does.
func (p *Provider) EphemeralResource(name string) *EphemeralResource {
	return overlay.FindBlock(p.declared(), "ephemeral resource", p.EphemeralResources, name, func(e *EphemeralResource) string { return e.Name })
}

// Authenticate has sign called on each request to the API's own host, after the
// mapping's login. config holds the provider block.
func (p *Provider) Authenticate(sign func(ctx context.Context, config Values, request *http.Request) error) {
	overlay.HooksOfProvider(p.declared()).Authenticate = sign
}

// RetryReads has a GET that meets one of the statuses tried a few more times.
func (p *Provider) RetryReads(statuses ...int) {
	added := overlay.HooksOfProvider(p.declared())
	added.RetriedReads = append(added.RetriedReads, statuses...)
}

// Argument is a string argument of the provider block.
func (p *Provider) Argument(name string) Field[string] {
	return overlay.ArgumentField(p.declared(), name)
}
