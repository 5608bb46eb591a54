package drive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

// Rule is a demand that Terraform makes of every provider. Its text is the summary of the error.
type Rule string

const (
	// ValidPlan demands that a plan keeps what the configuration says.
	ValidPlan Rule = "Provider produced invalid plan"
	// SameFinalPlan demands that the plan made during the apply keeps the action and the known values of the saved plan.
	SameFinalPlan Rule = "Provider produced inconsistent final plan"
	// SameResult demands that an apply keeps the known values of its plan.
	SameResult Rule = "Provider produced inconsistent result after apply"
	// KnownResult demands that nothing is unknown after an apply or a read.
	KnownResult Rule = "Provider returned an unknown value"
	// NoWriteOnly demands that a write-only attribute is null in every plan and state.
	NoWriteOnly Rule = "Provider returned a write-only value"
	// ValidObject demands that an answer has a value of the schema's type.
	ValidObject Rule = "Provider produced invalid object"
)

// Diagnostic is an error or a warning, from the provider or about it.
type Diagnostic struct {
	Warning         bool
	Summary, Detail string
	// Address is the block concerned, in the outcome of a whole configuration.
	Address string
	// Path is the attribute concerned. It ends at a set.
	Path cty.Path
	// Broken is empty unless the provider broke a rule. The detail then holds no value, since that may be a secret.
	Broken Rule
}

func (d Diagnostic) String() string { return d.Summary + ": " + d.Detail }

// Diagnostics are in the order in which they arose.
type Diagnostics []Diagnostic

// Failed reports whether there is an error.
func (ds Diagnostics) Failed() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return !d.Warning })
}

// Err joins the errors, and is nil without any.
func (ds Diagnostics) Err() error {
	var all []error
	for _, d := range ds {
		if !d.Warning {
			all = append(all, errors.New(d.String()))
		}
	}
	return errors.Join(all...)
}

func failure(summary string, err error) Diagnostics {
	d := Diagnostic{Summary: summary, Detail: err.Error()}
	if located, ok := errors.AsType[cty.PathError](err); ok && len(located.Path) > 0 {
		d.Path, d.Detail = located.Path, PathString(located.Path)+": "+d.Detail
	}
	return Diagnostics{d}
}

func callFailed(err error) Diagnostics { return failure("Plugin error", err) }

// check gives nothing for a nil error.
func (r Rule) check(err error) Diagnostics {
	if err == nil {
		return nil
	}
	ds := failure(string(r), err)
	ds[0].Broken = r
	return ds
}

func diagnosticsOf(given []*tfprotov6.Diagnostic) (ds Diagnostics) {
	for _, d := range given {
		ds = append(ds, Diagnostic{
			Warning: d.Severity == tfprotov6.DiagnosticSeverityWarning, Summary: d.Summary, Detail: d.Detail, Path: pathOf(d.Attribute),
		})
	}
	return ds
}

func pathOf(given *tftypes.AttributePath) (path cty.Path) {
	for _, step := range given.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			path = path.GetAttr(string(step))
		case tftypes.ElementKeyString:
			path = path.IndexString(string(step))
		case tftypes.ElementKeyInt:
			path = path.IndexInt(int(step))
		default:
			return path // the wire has no step into a set
		}
	}
	return path
}

// PathString writes a path as HCL does: rules[0].labels["a"].
func PathString(path cty.Path) string {
	var text strings.Builder
	for _, step := range path {
		switch key := keyOf(step); {
		case isAttribute(step):
			text.WriteString("." + key.AsString())
		case key.Type() == cty.String:
			fmt.Fprintf(&text, "[%q]", key.AsString())
		case key.Type() == cty.Number:
			fmt.Fprintf(&text, "[%s]", key.AsBigFloat().String())
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
