package plugin

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// report adds to the diagnostics of a response.
type report struct{ diagnostics *[]*tfprotov6.Diagnostic }

func reportTo(diagnostics *[]*tfprotov6.Diagnostic) report { return report{diagnostics} }

func (r report) add(severity tfprotov6.DiagnosticSeverity, summary, detail string, at *tftypes.AttributePath) {
	*r.diagnostics = append(*r.diagnostics, &tfprotov6.Diagnostic{Severity: severity, Summary: summary, Detail: detail, Attribute: at})
}

// failed adds the error, if there is one.
func (r report) failed(summary string, err error) bool {
	if err != nil {
		r.add(tfprotov6.DiagnosticSeverityError, summary, err.Error(), nil)
	}
	return err != nil
}

func (r report) warn(warnings []lifecycle.Warning) {
	for _, w := range warnings {
		r.add(tfprotov6.DiagnosticSeverityWarning, w.Summary, w.Detail, nil)
	}
}

// recover is deferred by every entry point, because a crash would lose the state of all that runs beside it.
func (r report) recover() {
	if cause := recover(); cause != nil {
		r.failed("The provider failed", transport.PanicError(cause))
	}
}

func (r report) decode(root *tree.Node, encoded *tfprotov6.DynamicValue) (v tree.Value, ok bool) {
	v, err := tfschema.Decode(root, encoded)
	return v, !r.failed("The provider failed", err)
}
