package drive

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// terraformVersion is the release whose behaviour drive follows.
const terraformVersion = "1.15.5"

// Provider is one provider process. Terraform starts a new one for each plan and each apply.
type Provider struct {
	// Schema is that of the provider block.
	*Schema
	// Schemas has every kind of block, as the provider gave it.
	Schemas    *tfprotov6.GetProviderSchemaResponse
	server     Server
	identities map[string]*tfprotov6.ResourceIdentitySchema
}

// Open reads the schemas. The provider is nil after an error.
func Open(ctx context.Context, server Server) (*Provider, Diagnostics) {
	schemas, err := send(ctx, &encoder{}, server.GetProviderSchema, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, callFailed(err)
	}
	identities, err := send(ctx, &encoder{}, server.GetResourceIdentitySchemas, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return nil, callFailed(err)
	}
	ds := append(diagnosticsOf(schemas.Diagnostics), diagnosticsOf(identities.Diagnostics)...)
	if ds.Failed() {
		return nil, ds
	}
	return &Provider{Schema: newSchema(schemas.Provider), Schemas: schemas, server: server, identities: identities.IdentitySchemas}, ds
}

// Configure validates the provider block, and then passes it on. Null stands for an empty block.
func (p *Provider) Configure(ctx context.Context, config cty.Value) Diagnostics {
	if config.IsNull() {
		config = cty.EmptyObjectVal
	}
	config, ds := p.configuration(config)
	if ds.Failed() {
		return ds
	}
	var e encoder
	encoded := e.encode(p.Schema, config)
	valid, err := send(ctx, &e, p.server.ValidateProviderConfig, &tfprotov6.ValidateProviderConfigRequest{Config: encoded})
	if err != nil {
		return callFailed(err)
	}
	if ds = diagnosticsOf(valid.Diagnostics); ds.Failed() {
		return ds
	}
	answer, err := send(ctx, &e, p.server.ConfigureProvider, &tfprotov6.ConfigureProviderRequest{TerraformVersion: terraformVersion, Config: encoded})
	if err != nil {
		return append(ds, callFailed(err)...)
	}
	return append(ds, diagnosticsOf(answer.Diagnostics)...)
}

// kind is one type of resource, data source or ephemeral resource.
type kind struct {
	*Schema
	name   string
	server Server
}

func (p *Provider) kind(schemas map[string]*tfprotov6.Schema, what, name string) (kind, error) {
	if schemas[name] == nil {
		return kind{}, fmt.Errorf("the provider has no %s %q", what, name)
	}
	return kind{newSchema(schemas[name]), name, p.server}, nil
}
