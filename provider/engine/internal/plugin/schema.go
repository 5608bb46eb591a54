package plugin

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// SchemaOf has no version.
func SchemaOf(b *lifecycle.Block) *tfprotov6.Schema {
	return &tfprotov6.Schema{Block: tfschema.Block(b.Root, b.Description, b.Deprecated)}
}

// schemas are the one thing that needs every type. A CLI asks for them in only one of the processes that it starts.
type schemas struct {
	blocks      map[description.Kind]map[string]*tfprotov6.Schema
	identities  map[string]*tfprotov6.ResourceIdentitySchema
	diagnostics []*tfprotov6.Diagnostic
}

func schemasOf(compiled *lifecycle.Provider) (all schemas) {
	all.blocks, all.identities = map[description.Kind]map[string]*tfprotov6.Schema{}, map[string]*tfprotov6.ResourceIdentitySchema{}
	report := reportTo(&all.diagnostics)
	defer report.recover()
	report.failed("The provider's declarations are faulty", compiled.Survey(func(b *lifecycle.Block, t *lifecycle.ResourceType) {
		if all.blocks[b.Kind] == nil {
			all.blocks[b.Kind] = map[string]*tfprotov6.Schema{}
		}
		schema := SchemaOf(b)
		if all.blocks[b.Kind][b.TypeName()] = schema; t != nil {
			schema.Version = t.Decl.Version
		}
		if t != nil && t.IdentityRoot != nil {
			all.identities[b.TypeName()] = IdentitySchemaOf(t)
		}
	}))
	return all
}

func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.protocol.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	all := s.schemas()
	resp.ServerCapabilities.GenerateResourceConfig = true // the framework serves it without saying so
	resp.Provider, resp.Diagnostics = SchemaOf(s.compiled.ProviderBlock), append(resp.Diagnostics, all.diagnostics...)
	maps.Copy(resp.ResourceSchemas, all.blocks[description.ResourceKind])
	maps.Copy(resp.DataSourceSchemas, all.blocks[description.DataSourceKind])
	maps.Copy(resp.EphemeralResourceSchemas, all.blocks[description.EphemeralKind])
	maps.Copy(resp.ListResourceSchemas, all.blocks[description.ListKind])
	for name, schema := range all.blocks[description.ActionKind] {
		resp.ActionSchemas[name] = &tfprotov6.ActionSchema{Schema: schema}
	}
	return resp, nil
}

func (s *Server) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	resp, err := s.protocol.GetResourceIdentitySchemas(ctx, req)
	if err == nil {
		maps.Copy(resp.IdentitySchemas, s.schemas().identities)
	}
	return resp, err
}

// GetMetadata is for servers that combine several providers.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	resp, err := s.protocol.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	all := s.schemas()
	resp.ServerCapabilities.GenerateResourceConfig, resp.Diagnostics = true, append(resp.Diagnostics, all.diagnostics...)
	resp.Resources = withNames(resp.Resources, all.blocks[description.ResourceKind])
	resp.DataSources = withNames(resp.DataSources, all.blocks[description.DataSourceKind])
	resp.EphemeralResources = withNames(resp.EphemeralResources, all.blocks[description.EphemeralKind])
	resp.ListResources = withNames(resp.ListResources, all.blocks[description.ListKind])
	resp.Actions = withNames(resp.Actions, all.blocks[description.ActionKind])
	return resp, nil
}

func withNames[M ~struct{ TypeName string }](metadata []M, types map[string]*tfprotov6.Schema) []M {
	for name := range types {
		metadata = append(metadata, M{TypeName: name})
	}
	return metadata
}
