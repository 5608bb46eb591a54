package plugin

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// providerAdapter presents the engine to the plugin framework.
type providerAdapter struct {
	*lifecycle.Provider
	version string
	// session is nil until Terraform configures the provider.
	session atomic.Pointer[lifecycle.Session]
}

func (p *providerAdapter) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = p.Decl.Name, p.version
}

func (p *providerAdapter) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: p.Decl.Description,
		Attributes: tfschema.Attributes[schema.Attribute](p.Arguments), Blocks: tfschema.Blocks[schema.Block](p.Arguments)}
}

func (p *providerAdapter) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	validateBlock(ctx, p.ProviderBlock, req.Config.Raw, &resp.Diagnostics)
}

func (p *providerAdapter) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	defer recoverInto(&resp.Diagnostics)
	userAgent := fmt.Sprintf("terraform-provider-%s/%s Terraform/%s tfsmith", p.Decl.Name, p.version, req.TerraformVersion)
	s, err := lifecycle.NewSession(p.Provider, tfschema.FromTerraform(p.Arguments, req.Config.Raw), userAgent)
	if err != nil {
		addError(&resp.Diagnostics, "Cannot configure the provider", err)
		return
	}
	p.session.Store(s)
	p.lend(ctx, s, resp)
	if req.ClientCapabilities.DeferralAllowed && !req.Config.Raw.IsFullyKnown() {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
}

func (p *providerAdapter) Resources(context.Context) []func() resource.Resource {
	var all []func() resource.Resource
	for _, t := range p.Provider.Resources {
		all = append(all, func() resource.Resource {
			if len(t.Decl.Identity) == 0 {
				return &resourceAdapter{t, p}
			}
			return &identifiedResource{resourceAdapter{t, p}}
		})
	}
	return append(all, p.handwritten().Resources...)
}

func (p *providerAdapter) ListResources(context.Context) []func() list.ListResource {
	var all []func() list.ListResource
	for _, t := range p.Provider.Resources {
		if t.ListBlock != nil {
			all = append(all, func() list.ListResource { return &listAdapter{resourceAdapter{t, p}} })
		}
	}
	return all
}
