package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// GetProviderSchema announces GenerateResourceConfig, which the framework serves without saying so.
func (s server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.frameworkServer.GetProviderSchema(ctx, req)
	if err == nil && resp.ServerCapabilities != nil {
		resp.ServerCapabilities.GenerateResourceConfig = true
	}
	return resp, err
}

// GenerateResourceConfig serves -generate-config-out. The framework only leaves out what is computed, deprecated or an empty string.
func (s server) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	resp, err := s.frameworkServer.GenerateResourceConfig(ctx, req)
	block := s.compiled.Find(description.ResourceKind, req.TypeName)
	if err != nil || block == nil || resp.Config == nil {
		return resp, err
	}
	config, err := resp.Config.Unmarshal(tfschema.Type(ctx, block.Root))
	if err != nil {
		return nil, err
	}
	valid := block.Configurable(tfschema.FromTerraform(block.Root, config))
	*resp.Config, err = tfprotov6.NewDynamicValue(config.Type(), tfschema.ToTerraform(block.Root, valid, config.Type()))
	return resp, err
}
