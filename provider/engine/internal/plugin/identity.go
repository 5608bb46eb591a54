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
		n := r.Root.Find(at)
		resp.IdentitySchema.Attributes[lifecycle.IdentityName(at)] = identityschema.StringAttribute{
			RequiredForImport: n.Fallback == "", OptionalForImport: n.Fallback != "", Description: tree.AsSentence(n.Description)}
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

// parseIdentity starts the state of an import. The provider block gives the parts that fall back to it.
func (t *resourceAdapter) parseIdentity(o *lifecycle.Instance, identity *tfsdk.ResourceIdentity) error {
	var members map[string]tftypes.Value
	_ = identity.Raw.As(&members) // an identity is an object of strings
	o.State = tree.ObjectOf(nil)
	o.CompleteIdentity()
	for _, path := range t.Decl.Identity {
		n, name := t.Root.Find(path), lifecycle.IdentityName(path)
		given := tfschema.FromTerraform(&tree.Node{}, members[name])
		switch part := tree.Decode(n, given.Text); {
		case given.Text == transport.Concealed && n.Secret:
			return fmt.Errorf("%s is sensitive, so lists give a mask for it; put its value into the import block", name)
		case part.Text != "":
			o.State = o.State.With(path, tree.ScalarOf(part.Text))
		case given.Known() || n.Fallback == "":
			return fmt.Errorf("the identity has no valid %s", name)
		case o.State.At(path).Null():
			return fmt.Errorf("the identity has no %s; set it there, or %s in the provider block", name, n.Fallback)
		}
	}
	return nil
}
