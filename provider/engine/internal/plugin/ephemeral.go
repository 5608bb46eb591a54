package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// openedKey holds the result of an open, for its renewals and its close. Terraform keeps it in memory only.
const openedKey = "tfsmith_opened"

type ephemeralAdapter struct {
	*lifecycle.EphemeralType
	owner *providerAdapter
}

func (e *ephemeralAdapter) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = e.TypeName()
}

func (e *ephemeralAdapter) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: e.Description, DeprecationMessage: e.Deprecated,
		Attributes: tfschema.Attributes[schema.Attribute](e.Root), Blocks: tfschema.Blocks[schema.Block](e.Root),
	}
}

func (e *ephemeralAdapter) ValidateConfig(ctx context.Context, req ephemeral.ValidateConfigRequest, resp *ephemeral.ValidateConfigResponse) {
	validateBlock(ctx, e.Block, req.Config.Raw, &resp.Diagnostics)
}

func (e *ephemeralAdapter) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	defer recoverInto(&resp.Diagnostics)
	result, renewIn, err := e.EphemeralType.Open(ctx, e.owner.session.Load(), tfschema.FromTerraform(e.Root, req.Config.Raw))
	if err == nil {
		resp.Result.Raw, resp.RenewAt = tfschema.ToTerraform(e.Root, result, req.Config.Raw.Type()), timeAfter(renewIn)
		var packed []byte
		packed, err = pack(resp.Result.Raw)
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, openedKey, packed)...)
	}
	addError(&resp.Diagnostics, "Cannot open "+e.TypeName(), err)
}

func (e *ephemeralAdapter) Renew(ctx context.Context, req ephemeral.RenewRequest, resp *ephemeral.RenewResponse) {
	defer recoverInto(&resp.Diagnostics)
	opened, err := e.opened(ctx, req.Private)
	if err == nil {
		var renewIn time.Duration
		renewIn, err = e.EphemeralType.Renew(ctx, e.owner.session.Load(), opened)
		resp.RenewAt = timeAfter(renewIn)
	}
	addError(&resp.Diagnostics, "Cannot renew "+e.TypeName(), err)
}

func (e *ephemeralAdapter) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	defer recoverInto(&resp.Diagnostics)
	opened, err := e.opened(ctx, req.Private)
	if err == nil {
		err = e.EphemeralType.Close(ctx, e.owner.session.Load(), opened)
	}
	addError(&resp.Diagnostics, "Cannot close "+e.TypeName(), err)
}

// timeAfter is the zero time, which Terraform takes for never, for no duration.
func timeAfter(d time.Duration) time.Time {
	if d <= 0 {
		return time.Time{}
	}
	return time.Now().Add(d)
}

// pack gives JSON, which is all that private data takes.
func pack(result tftypes.Value) ([]byte, error) {
	encoded, err := tfprotov6.NewDynamicValue(result.Type(), result)
	if err != nil {
		return nil, err
	}
	return json.Marshal(encoded.MsgPack)
}

func (e *ephemeralAdapter) opened(ctx context.Context, private privateStore) (tree.Value, error) {
	var encoded tfprotov6.DynamicValue
	data, _ := private.GetKey(ctx, openedKey) // fails only for a reserved key
	if err := json.Unmarshal(data, &encoded.MsgPack); err != nil {
		return tree.Value{}, fmt.Errorf("the private data of its open is missing or damaged: %w", err)
	}
	result, err := encoded.Unmarshal(tfschema.Type(ctx, e.Root))
	if err != nil {
		return tree.Value{}, fmt.Errorf("the private data of its open is damaged: %w", err)
	}
	return tfschema.FromTerraform(e.Root, result), nil
}

func (p *providerAdapter) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	var all []func() ephemeral.EphemeralResource
	for _, t := range p.Ephemerals {
		all = append(all, func() ephemeral.EphemeralResource { return &ephemeralAdapter{t, p} })
	}
	return all
}

func (s server) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	resp, err := s.frameworkServer.ValidateEphemeralResourceConfig(ctx, req)
	if err == nil {
		resp.Diagnostics = s.mended(ctx, description.EphemeralKind, req.TypeName, req.Config, resp.Diagnostics)
	}
	return resp, err
}
