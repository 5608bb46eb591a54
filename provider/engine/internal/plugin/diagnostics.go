package plugin

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// recoverInto is deferred by every entry point, because a crash would lose the state of all that runs beside it.
func recoverInto(diagnostics *diag.Diagnostics) {
	if cause := recover(); cause != nil {
		diagnostics.AddError("The provider failed", transport.PanicError(cause).Error())
	}
}

func addError(diagnostics *diag.Diagnostics, summary string, err error) {
	if err != nil {
		diagnostics.AddError(summary, err.Error())
	}
}

func addWarnings(diagnostics *diag.Diagnostics, warnings []lifecycle.Warning) {
	for _, w := range warnings {
		diagnostics.AddWarning(w.Summary, w.Detail)
	}
}

func validateBlock(ctx context.Context, b *lifecycle.Block, config tftypes.Value, diagnostics *diag.Diagnostics) {
	defer recoverInto(diagnostics)
	for _, p := range b.Validate(ctx, tfschema.FromTerraform(b.Root, config)) {
		if p.At == "" {
			diagnostics.AddError("Invalid configuration", p.Text)
		} else {
			diagnostics.AddAttributeError(tfschema.Path(b.Root, p.At), "Invalid configuration", p.Text)
		}
	}
}
