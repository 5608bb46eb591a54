package plugin

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// New serves a compiled provider through the plugin framework.
func New(compiled *lifecycle.Provider, version string) tfprotov6.ProviderServer {
	quietFramework(compiled)
	inner := providerserver.NewProtocol6(&providerAdapter{Provider: compiled, version: version})()
	return server{inner.(frameworkServer), compiled}
}

type frameworkServer interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
}

// server mends faults of the framework, such as that it takes the required attributes of an unknown element for missing.
type server struct {
	frameworkServer
	compiled *lifecycle.Provider
}

func (s server) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	resp, err := s.frameworkServer.ValidateResourceConfig(ctx, req)
	if err == nil {
		resp.Diagnostics = s.mended(ctx, description.ResourceKind, req.TypeName, req.Config, resp.Diagnostics)
	}
	return resp, err
}

func (s server) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	resp, err := s.frameworkServer.ValidateProviderConfig(ctx, req)
	if err == nil {
		resp.Diagnostics = withoutElements(resp.Diagnostics)
	}
	return resp, err
}

// mended drops the diagnostics about something inside a value that is not known yet, or inside a block that is left out.
// The others lose the elements of sets.
func (s server) mended(ctx context.Context, kind lifecycle.Kind, typeName string, config *tfprotov6.DynamicValue, all []*tfprotov6.Diagnostic) []*tfprotov6.Diagnostic {
	block := s.compiled.Find(kind, typeName)
	if len(all) == 0 || block == nil || config == nil {
		return withoutElements(all)
	}
	whole, err := config.Unmarshal(tfschema.Type(ctx, block.Root))
	return withoutElements(slices.DeleteFunc(all, func(d *tfprotov6.Diagnostic) bool {
		for at := d.Attribute; err == nil && len(at.Steps()) > 1; {
			at = at.WithoutLastStep()
			found, _, _ := tftypes.WalkAttributePath(whole, at)
			if enclosing, isValue := found.(tftypes.Value); isValue && (!enclosing.IsKnown() || enclosing.IsNull()) {
				return true
			}
		}
		return false
	}))
}
