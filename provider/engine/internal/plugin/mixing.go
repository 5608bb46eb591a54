package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
)

func (p *providerAdapter) handwritten() overlay.Handwritten {
	return overlay.HooksOfProvider(p.Decl).Handwritten
}

func (p *providerAdapter) Functions(context.Context) []func() function.Function {
	return p.handwritten().Functions
}

// lend hands the session's login to the hand-written resources and data sources.
func (p *providerAdapter) lend(ctx context.Context, s *lifecycle.Session, resp *provider.ConfigureResponse) {
	var data any = s.Connection()
	if convert := p.handwritten().ProviderData; convert != nil {
		var err error
		data, err = convert(ctx, s.Connection())
		addError(&resp.Diagnostics, "Cannot configure the provider", err)
	}
	resp.ResourceData, resp.DataSourceData = data, data
}

// Guest has the adapters that a hand-written provider serves.
type Guest struct{ providerAdapter }

func NewGuest(compiled *lifecycle.Provider) *Guest {
	quietFramework(compiled)
	return &Guest{providerAdapter{Provider: compiled}}
}

// Connect takes the place of Configure.
func (g *Guest) Connect(connection overlay.Connection) error {
	s, err := lifecycle.BorrowSession(g.Provider, connection)
	if err == nil {
		g.session.Store(s)
	}
	return err
}
