package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

type dataSourceAdapter struct {
	*lifecycle.DataSourceType
	owner *providerAdapter
}

func (d *dataSourceAdapter) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.TypeName()
}

func (d *dataSourceAdapter) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: d.Description, DeprecationMessage: d.Deprecated,
		Attributes: tfschema.Attributes[schema.Attribute](d.Root), Blocks: tfschema.Blocks[schema.Block](d.Root),
	}
}

func (d *dataSourceAdapter) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	validateBlock(ctx, d.Block, req.Config.Raw, &resp.Diagnostics)
}

func (d *dataSourceAdapter) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	defer recoverInto(&resp.Diagnostics)
	state, warnings, err := d.ReadData(ctx, d.owner.session.Load(), tfschema.FromTerraform(d.Root, req.Config.Raw))
	addWarnings(&resp.Diagnostics, warnings)
	addError(&resp.Diagnostics, "Cannot read "+d.TypeName(), err)
	if err == nil {
		resp.State.Raw = tfschema.ToTerraform(d.Root, state, req.Config.Raw.Type())
	}
}

func (p *providerAdapter) DataSources(context.Context) []func() datasource.DataSource {
	var all []func() datasource.DataSource
	for _, t := range p.Provider.DataSources {
		all = append(all, func() datasource.DataSource { return &dataSourceAdapter{t, p} })
	}
	return append(all, p.handwritten().DataSources...)
}

func (s server) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	resp, err := s.frameworkServer.ValidateDataResourceConfig(ctx, req)
	if err == nil {
		resp.Diagnostics = s.mended(ctx, description.DataSourceKind, req.TypeName, req.Config, resp.Diagnostics)
	}
	return resp, err
}
