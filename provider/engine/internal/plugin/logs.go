package plugin

import (
	"os"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
)

// The framework's paths spell out the keys of maps and whole elements of sets, whatever is sensitive in them.

// quietFramework turns off the framework's own log lines. It makes its logger anew for each call, and takes no setting but this one.
func quietFramework(compiled *lifecycle.Provider) {
	if !compiled.LogsValues() || compiled.HasSecretInPaths() {
		_ = os.Setenv("TF_LOG_SDK_FRAMEWORK", "off") // the name is valid
	}
}

var spelledElement = regexp.MustCompile(`\[Value\(.*\)\]|(duplicate values of): (?s:.*)`)

// withoutElements takes the elements of sets out of the framework's diagnostics, which are logged too.
func withoutElements(all []*tfprotov6.Diagnostic) []*tfprotov6.Diagnostic {
	for _, d := range all {
		d.Detail = spelledElement.ReplaceAllString(d.Detail, "$1[***]")
		steps := d.Attribute.Steps()
		if i := slices.IndexFunc(steps, func(step tftypes.AttributePathStep) bool { _, is := step.(tftypes.ElementKeyValue); return is }); i >= 0 {
			d.Attribute = tftypes.NewAttributePathWithSteps(steps[:i])
		}
	}
	return all
}
