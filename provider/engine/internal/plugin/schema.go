package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

const faultyDeclarations = "The provider's declarations are faulty"

// SchemaOf has no version.
func SchemaOf(b *lifecycle.Block) *tfprotov6.Schema {
	return &tfprotov6.Schema{Block: tfschema.Block(b.Root, b.Description, b.Deprecated)}
}

// GetProviderSchema is the one call that needs every type. A CLI makes it in only one of the processes that it starts.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.protocol.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	if reportTo(&resp.Diagnostics).failed(faultyDeclarations, s.compiled.CompileAll()) {
		return resp, nil
	}
	resp.ServerCapabilities.GenerateResourceConfig = true // the framework serves it without saying so
	resp.Provider = SchemaOf(s.compiled.ProviderBlock)
	byKind := map[description.Kind]map[string]*tfprotov6.Schema{
		description.ResourceKind: resp.ResourceSchemas, description.DataSourceKind: resp.DataSourceSchemas,
		description.EphemeralKind: resp.EphemeralResourceSchemas, description.ListKind: resp.ListResourceSchemas,
	}
	for b := range s.compiled.Blocks() {
		if b.Kind == description.ActionKind {
			resp.ActionSchemas[b.TypeName()] = &tfprotov6.ActionSchema{Schema: SchemaOf(b)}
		} else {
			byKind[b.Kind][b.TypeName()] = SchemaOf(b)
		}
	}
	for t := range s.compiled.Resources.All() {
		resp.ResourceSchemas[t.TypeName()].Version = t.Decl.Version
	}
	return resp, nil
}

func (s *Server) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	resp, err := s.protocol.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	resp.ServerCapabilities.GenerateResourceConfig = true
	for b := range s.compiled.Blocks() {
		switch name := b.TypeName(); b.Kind {
		case description.ResourceKind:
			resp.Resources = append(resp.Resources, tfprotov6.ResourceMetadata{TypeName: name})
		case description.DataSourceKind:
			resp.DataSources = append(resp.DataSources, tfprotov6.DataSourceMetadata{TypeName: name})
		case description.EphemeralKind:
			resp.EphemeralResources = append(resp.EphemeralResources, tfprotov6.EphemeralResourceMetadata{TypeName: name})
		case description.ListKind:
			resp.ListResources = append(resp.ListResources, tfprotov6.ListResourceMetadata{TypeName: name})
		case description.ActionKind:
			resp.Actions = append(resp.Actions, tfprotov6.ActionMetadata{TypeName: name})
		}
	}
	return resp, nil
}
