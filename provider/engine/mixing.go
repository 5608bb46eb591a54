package engine

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsmith/tfsmith/provider/engine/internal/guest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

type (
	// Connection is what generated and hand-written code share: an API's address, and a client that is logged in.
	Connection = overlay.Connection
	// Handwritten is code for the plugin framework, which [Provider.Include] takes.
	Handwritten = overlay.Handwritten
)

// Include has the provider serve hand-written code beside its own. Call it once.
func (p *Provider) Include(code Handwritten) { overlay.Include(p.declared(), code) }

// Embedded is generated code inside a hand-written provider, whose block and login it uses in place of its own.
type Embedded struct{ guest *guest.Guest }

// Embed prepares the resources and data sources for one instance of a hand-written provider. Its error is that of [Provider.Check].
func (p *Provider) Embed() (*Embedded, error) {
	compiled := lifecycle.Prepare(p.declared())
	if err := plugin.Check(compiled); err != nil {
		return nil, err
	}
	return &Embedded{guest.New(compiled)}, nil
}

// Connect belongs in the hand-written provider's Configure. Until then, every call to the API fails.
func (e *Embedded) Connect(connection Connection) error { return e.guest.Connect(connection) }

// Resources is what the hand-written provider adds to its own.
func (e *Embedded) Resources(context.Context) []func() resource.Resource {
	return e.guest.Resources()
}

// DataSources is what the hand-written provider adds to its own.
func (e *Embedded) DataSources(context.Context) []func() datasource.DataSource {
	return e.guest.DataSources()
}
