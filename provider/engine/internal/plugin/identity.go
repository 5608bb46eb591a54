package plugin

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// identifiedResource is a type of its own because the framework asks by interface.
type identifiedResource struct{ resourceAdapter }

func (r *identifiedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Version = r.Decl.Version
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{}
	for _, at := range r.Decl.Identity {
		resp.IdentitySchema.Attributes[lifecycle.IdentityName(at)] = identityschema.StringAttribute{RequiredForImport: true, Description: tree.AsSentence(r.Root.Find(at).Description)}
	}
}

// UpgradeIdentity blanks an earlier identity. The next read takes it from the upgraded state.
func (r *identifiedResource) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	upgraders := map[int64]resource.IdentityUpgrader{}
	for from := range r.Decl.Version {
		upgraders[from] = resource.IdentityUpgrader{
			IdentityUpgrader: func(_ context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
				resp.Identity.Raw = r.identityOf(tree.Value{})
			},
		}
	}
	return upgraders
}

func (t *resourceAdapter) storeIdentity(identity *tfsdk.ResourceIdentity, state tree.Value) {
	if identity != nil && t.Addressed(state) {
		identity.Raw = t.identityOf(state)
	}
}

// identityOf has strings whatever the attributes' types, so that a change of type leaves it as it is.
// Nothing in an identity can be sensitive, so it has a mask in place of a secret.
func (t *resourceAdapter) identityOf(state tree.Value) tftypes.Value {
	members, types := map[string]tftypes.Value{}, map[string]tftypes.Type{}
	for _, path := range t.Decl.Identity {
		name := lifecycle.IdentityName(path)
		part := state.At(path)
		if t.Root.Find(path).Reference == nil {
			part.Text = part.Sent()
		}
		if t.Root.Find(path).Secret && part.Known() {
			part = tree.ScalarOf(transport.Concealed)
		}
		members[name], types[name] = tfschema.ToTerraform(&tree.Node{}, part, tftypes.String), tftypes.String
	}
	return tftypes.NewValue(tftypes.Object{AttributeTypes: types}, members)
}

func (t *resourceAdapter) parseIdentity(identity *tfsdk.ResourceIdentity) (tree.Value, error) {
	var members map[string]tftypes.Value
	_ = identity.Raw.As(&members) // an identity is an object of strings
	stub := tree.ObjectOf(nil)
	for _, path := range t.Decl.Identity {
		text := tfschema.FromTerraform(&tree.Node{}, members[lifecycle.IdentityName(path)]).Text
		if text == transport.Concealed && t.Root.Find(path).Secret {
			return tree.Value{}, fmt.Errorf("%s is sensitive, so lists give a mask for it; put its value into the import block", lifecycle.IdentityName(path))
		}
		part := tree.Decode(t.Root.Find(path), text)
		if part.Text == "" {
			return tree.Value{}, fmt.Errorf("the identity has no valid %s", lifecycle.IdentityName(path))
		}
		stub = stub.With(path, tree.ScalarOf(part.Text))
	}
	return stub, nil
}
