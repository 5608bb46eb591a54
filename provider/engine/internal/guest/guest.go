package guest

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

// Guest has the generated blocks of one instance of a hand-written provider.
type Guest struct {
	compiled *lifecycle.Provider
	server   *plugin.Server
}

func New(compiled *lifecycle.Provider) *Guest { return &Guest{compiled, plugin.New(compiled, "")} }

// Connect takes the place of Configure.
func (g *Guest) Connect(connection overlay.Connection) error {
	session, err := lifecycle.BorrowSession(g.compiled, connection)
	if err == nil {
		g.server.Connect(session)
	}
	return err
}

func (g *Guest) Resources() (all []func() resource.Resource) {
	for t := range g.compiled.Resources.All() {
		all = append(all, func() resource.Resource {
			if t.IdentityRoot == nil {
				return managed{t, g.server}
			}
			return identified{managed{t, g.server}}
		})
	}
	return append(all, overlay.HooksOfProvider(g.compiled.Decl).Handwritten.Resources...)
}

func (g *Guest) DataSources() (all []func() datasource.DataSource) {
	for t := range g.compiled.DataSources.All() {
		all = append(all, func() datasource.DataSource { return dataSource{t.Block, g.server} })
	}
	return append(all, overlay.HooksOfProvider(g.compiled.Decl).Handwritten.DataSources...)
}
