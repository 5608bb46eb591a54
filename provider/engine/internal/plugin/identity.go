package plugin

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// IdentitySchemaOf is nil for a resource that has no identity.
func IdentitySchemaOf(t *lifecycle.ResourceType) *tfprotov6.ResourceIdentitySchema {
	if t.IdentityRoot == nil {
		return nil
	}
	schema := &tfprotov6.ResourceIdentitySchema{Version: t.Decl.Version}
	for _, at := range t.Decl.Identity {
		n := t.Root.Find(at)
		schema.IdentityAttributes = append(schema.IdentityAttributes, &tfprotov6.ResourceIdentitySchemaAttribute{Name: lifecycle.IdentityName(at), Type: tftypes.String,
			RequiredForImport: n.Fallback == "", OptionalForImport: n.Fallback != "", Description: tree.AsSentence(n.Description)})
	}
	return schema
}

// UpgradeResourceIdentity blanks an earlier identity. The next read takes it from the upgraded state.
func (s *Server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	if t := s.compiled.Resources.Find(req.TypeName); t != nil {
		return &tfprotov6.UpgradeResourceIdentityResponse{UpgradedIdentity: identityOf(t, tree.Value{})}, nil
	}
	return s.protocol.UpgradeResourceIdentity(ctx, req)
}

// identityOf has a mask in place of a secret, since nothing in an identity can be sensitive.
func identityOf(t *lifecycle.ResourceType, state tree.Value) *tfprotov6.ResourceIdentityData {
	if t.IdentityRoot == nil {
		return nil
	}
	parts := map[string]tree.Value{}
	for _, path := range t.Decl.Identity {
		n, part := t.Root.Find(path), state.At(path)
		if n.Reference == nil {
			part.Text = part.Sent()
		}
		if n.Secret && part.Known() {
			part = tree.ScalarOf(transport.Concealed)
		}
		parts[lifecycle.IdentityName(path)] = part
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: tfschema.Encode(t.IdentityRoot, tree.ObjectOf(parts))}
}

// parseIdentity starts the state of an import. The provider block gives the parts that fall back to it.
func parseIdentity(o *lifecycle.Instance, encoded *tfprotov6.ResourceIdentityData) error {
	identity, err := tfschema.Decode(o.IdentityRoot, encoded.IdentityData)
	if err != nil {
		return err
	}
	o.State = tree.ObjectOf(nil)
	o.CompleteIdentity()
	for _, path := range o.Decl.Identity {
		n, name := o.Root.Find(path), lifecycle.IdentityName(path)
		given := identity.Fields[name]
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
