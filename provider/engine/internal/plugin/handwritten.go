package plugin

import (
	"context"
	"os"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
)

// handwritten is a provider for the plugin framework that has only the code which an overlay has included.
type handwritten struct {
	owner *Server
	code  overlay.Handwritten
}

func serveHandwritten(s *Server) protocol {
	return providerserver.NewProtocol6(handwritten{s, overlay.HooksOfProvider(s.compiled.Decl).Handwritten})().(protocol)
}

// quietFramework turns off the framework's own log lines, whose paths spell out the keys of maps and whole elements of sets.
// It makes its logger anew for each call, and takes no setting but this one.
func quietFramework(compiled *lifecycle.Provider) {
	if !compiled.LogsValues() || compiled.HasSecretInPaths() {
		_ = os.Setenv("TF_LOG_SDK_FRAMEWORK", "off") // the name is valid
	}
}

var spelledElement = regexp.MustCompile(`\[Value\(.*\)\]|(duplicate values of): (?s:.*)`)

// hideElements takes the elements of sets out of the framework's diagnostics, which are logged too.
func hideElements(all []*tfprotov6.Diagnostic) {
	for _, d := range all {
		d.Detail = spelledElement.ReplaceAllString(d.Detail, "$1[***]")
		steps := d.Attribute.Steps()
		if i := slices.IndexFunc(steps, func(step tftypes.AttributePathStep) bool { _, is := step.(tftypes.ElementKeyValue); return is }); i >= 0 {
			d.Attribute = tftypes.NewAttributePathWithSteps(steps[:i])
		}
	}
}

func (h handwritten) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = h.owner.compiled.Decl.Name, h.owner.version
}

func (handwritten) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure lends the session's login.
func (h handwritten) Configure(ctx context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	connection := h.owner.session.Load().Connection()
	var data any = connection
	if h.code.ProviderData != nil {
		var err error
		if data, err = h.code.ProviderData(ctx, connection); err != nil {
			resp.Diagnostics.AddError("Cannot configure the provider", err.Error())
		}
	}
	resp.ResourceData, resp.DataSourceData = data, data
	if h.owner.deferred.Load() != nil {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
}

func (h handwritten) Resources(context.Context) []func() resource.Resource { return h.code.Resources }

func (h handwritten) DataSources(context.Context) []func() datasource.DataSource {
	return h.code.DataSources
}

func (h handwritten) Functions(context.Context) []func() function.Function { return h.code.Functions }
