package engine_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// unsetBlock has every argument null, except those given.
func unsetBlock(t *testing.T, schema *tfprotov6.Schema, given map[string]tftypes.Value) *tfprotov6.DynamicValue {
	members := map[string]tftypes.Value{}
	for name, kind := range schema.ValueType().(tftypes.Object).AttributeTypes {
		members[name] = tftypes.NewValue(kind, nil)
		if value, isGiven := given[name]; isGiven {
			members[name] = value
		}
	}
	encoded, err := tfprotov6.NewDynamicValue(schema.ValueType(), tftypes.NewValue(schema.ValueType(), members))
	acctest.Equal(t, "the encoding's error", err, nil)
	return &encoded
}

// TestUnknownProviderBlockDefers speaks the protocol, since only experimental builds of Terraform offer to defer.
func TestUnknownProviderBlockDefers(t *testing.T) {
	for _, offered := range []bool{true, false} {
		p := &engine.Provider{Name: "fake", DataSources: []*engine.DataSource{{Name: "thing", Read: &engine.Operation{Method: "GET", Path: "/thing"}}}}
		server, err := p.Factory("test")()
		acctest.Equal(t, "the server's error", err, nil)
		schemas, _ := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		configured, _ := server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{
			Config:             unsetBlock(t, schemas.Provider, map[string]tftypes.Value{"endpoint": tftypes.NewValue(tftypes.String, tftypes.UnknownValue)}),
			ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{DeferralAllowed: offered},
		})
		acctest.Equal(t, "the errors of configuring", len(configured.Diagnostics), 0)
		read, _ := server.ReadDataSource(t.Context(), &tfprotov6.ReadDataSourceRequest{
			TypeName: "fake_thing", Config: unsetBlock(t, schemas.DataSourceSchemas["fake_thing"], nil),
			ClientCapabilities: &tfprotov6.ReadDataSourceClientCapabilities{DeferralAllowed: offered},
		})
		acctest.Equal(t, "whether the read is deferred", read.Deferred != nil, offered)
		acctest.Equal(t, "whether the read fails", len(read.Diagnostics) > 0, !offered)
	}
}
