package guest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

type dataSource struct {
	block  *lifecycle.Block
	server *plugin.Server
}

func (d dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.block.TypeName()
}

func (d dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	block := plugin.SchemaOf(d.block).Block
	resp.Schema = schema.Schema{MarkdownDescription: block.Description, DeprecationMessage: block.DeprecationMessage,
		Attributes: attributes[schema.Attribute](block.Attributes), Blocks: blocks[schema.Block](block.BlockTypes)}
}

func (d dataSource) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	c := call{&resp.Diagnostics}
	c.report(plugin.Validate(ctx, d.block, c.encode(req.Config.Raw)))
}

func (d dataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	c := call{&resp.Diagnostics}
	read, _ := d.server.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{TypeName: d.block.TypeName(), Config: c.encode(req.Config.Raw)})
	c.report(read.Diagnostics)
	c.decode(read.State, &resp.State.Raw)
}
