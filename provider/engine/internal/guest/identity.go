package guest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

// identified is a type of its own because the framework asks by interface.
type identified struct{ managed }

func (r identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	schema := plugin.IdentitySchemaOf(r.t)
	resp.IdentitySchema = identityschema.Schema{Version: schema.Version, Attributes: map[string]identityschema.Attribute{}}
	for _, a := range schema.IdentityAttributes {
		resp.IdentitySchema.Attributes[a.Name] = identityschema.StringAttribute{RequiredForImport: a.RequiredForImport, OptionalForImport: a.OptionalForImport, Description: a.Description}
	}
}

func (r identified) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	upgraders := map[int64]resource.IdentityUpgrader{}
	for from := range r.t.Decl.Version {
		upgraders[from] = resource.IdentityUpgrader{IdentityUpgrader: func(ctx context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			upgraded, _ := r.server.UpgradeResourceIdentity(ctx, &tfprotov6.UpgradeResourceIdentityRequest{TypeName: r.t.TypeName(), Version: from})
			call{&resp.Diagnostics}.decodeIdentity(ctx, upgraded.UpgradedIdentity, resp.Identity)
		}}
	}
	return upgraders
}
