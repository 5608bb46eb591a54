package guest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/plugin"
)

// call converts the values of one call, and collects its diagnostics.
type call struct{ diagnostics *diag.Diagnostics }

func (c call) fail(err error) {
	if err != nil {
		c.diagnostics.AddError("The provider failed", err.Error())
	}
}

// encode is for what the framework has just decoded. Should that fail all the same, the server refuses the empty value.
func (c call) encode(v tftypes.Value) *tfprotov6.DynamicValue {
	encoded, err := tfprotov6.NewDynamicValue(v.Type(), v)
	c.fail(err)
	return &encoded
}

// decode leaves the target as it is if the response has no value.
func (c call) decode(encoded *tfprotov6.DynamicValue, target *tftypes.Value) {
	if encoded == nil {
		return
	}
	v, err := encoded.Unmarshal(target.Type())
	if c.fail(err); err == nil {
		*target = v
	}
}

func (c call) encodeIdentity(identity *tfsdk.ResourceIdentity) *tfprotov6.ResourceIdentityData {
	if identity == nil {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: c.encode(identity.Raw)}
}

func (c call) decodeIdentity(ctx context.Context, encoded *tfprotov6.ResourceIdentityData, target *tfsdk.ResourceIdentity) {
	if encoded != nil && target != nil {
		target.Raw = tftypes.NewValue(target.Schema.Type().TerraformType(ctx), nil)
		c.decode(encoded.IdentityData, &target.Raw)
	}
}

// privateStore is the framework's, whose own type cannot be imported.
type privateStore interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

func encodePrivate(ctx context.Context, store privateStore) []byte {
	state, _ := store.GetKey(ctx, plugin.StateKey) // fails only for a reserved key
	note, _ := store.GetKey(ctx, plugin.NoteKey)
	return plugin.Private{State: state, Note: note}.Bytes()
}

func (c call) decodePrivate(ctx context.Context, data []byte, store privateStore) {
	private := plugin.ParsePrivate(data)
	c.diagnostics.Append(store.SetKey(ctx, plugin.StateKey, private.State)...)
	c.diagnostics.Append(store.SetKey(ctx, plugin.NoteKey, private.Note)...)
}

func (c call) report(all []*tfprotov6.Diagnostic) {
	for _, d := range all {
		var converted diag.Diagnostic = diag.NewErrorDiagnostic(d.Summary, d.Detail)
		if d.Severity == tfprotov6.DiagnosticSeverityWarning {
			converted = diag.NewWarningDiagnostic(d.Summary, d.Detail)
		}
		if d.Attribute != nil {
			converted = diag.WithPath(pathOf(d.Attribute), converted)
		}
		c.diagnostics.Append(converted)
	}
}

// pathOf knows the two kinds of step that the server's paths have.
func pathOf(at *tftypes.AttributePath) path.Path {
	result := path.Empty()
	for _, step := range at.Steps() {
		switch typed := step.(type) {
		case tftypes.AttributeName:
			result = result.AtName(string(typed))
		case tftypes.ElementKeyInt:
			result = result.AtListIndex(int(typed))
		}
	}
	return result
}
