package engine

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// frameworkProvider presents the engine to the plugin framework.
type frameworkProvider struct {
	*compiled
	version string
	// session is nil until Terraform configures the provider.
	session atomic.Pointer[session]
}

func (p *frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = p.decl.Name, p.version
}

func (p *frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{MarkdownDescription: p.decl.Description, Attributes: frameworkAttributes[schema.Attribute](p.arguments)}
}

func (p *frameworkProvider) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	p.validate(ctx, p.arguments, nil, nil, req.Config.Raw, &resp.Diagnostics)
}

func (p *frameworkProvider) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	defer recoverInto(&resp.Diagnostics)
	userAgent := fmt.Sprintf("terraform-provider-%s/%s Terraform/%s tfsmith", p.decl.Name, p.version, req.TerraformVersion)
	s, err := newSession(p.compiled, fromTerraform(p.arguments, req.Config.Raw), userAgent)
	if err == nil {
		_, err = p.timeLimit("read", Timeouts{}, value{})
	}
	if err != nil {
		addError(&resp.Diagnostics, "Cannot configure the provider", err)
		return
	}
	p.session.Store(s)
}

func (p *frameworkProvider) Resources(context.Context) []func() resource.Resource {
	var all []func() resource.Resource
	for _, t := range p.resources {
		all = append(all, func() resource.Resource {
			if len(t.decl.Identity) == 0 {
				return &frameworkResource{t, p}
			}
			return &identifiedResource{frameworkResource{t, p}}
		})
	}
	return all
}

func (p *frameworkProvider) DataSources(context.Context) []func() datasource.DataSource {
	var all []func() datasource.DataSource
	for _, t := range p.dataSources {
		all = append(all, func() datasource.DataSource { return &frameworkDataSource{t, p} })
	}
	return all
}

func (p *frameworkProvider) ListResources(context.Context) []func() list.ListResource {
	var all []func() list.ListResource
	for _, t := range p.resources {
		if t.listRoot != nil {
			all = append(all, func() list.ListResource { return &frameworkList{frameworkResource{t, p}} })
		}
	}
	return all
}

func (p *frameworkProvider) Actions(context.Context) []func() action.Action {
	var all []func() action.Action
	for _, t := range p.actions {
		all = append(all, func() action.Action { return &frameworkAction{t, p} })
	}
	return all
}

// validate checks a configuration within the time limit of a read.
func (c *compiled) validate(ctx context.Context, root *node, rules []Rule, checks []func(Values) error, raw tftypes.Value, diagnostics *diag.Diagnostics) {
	defer recoverInto(diagnostics)
	config := fromTerraform(root, raw)
	addProblems(diagnostics, root, validate(root, rules, config))
	for _, check := range checks {
		s := &session{provider: c}
		s.secrets.addAll(root, config)
		addError(diagnostics, "Invalid configuration", c.whilePlanning(ctx, s, func(ctx context.Context) error {
			return untilDone(ctx, func() error { return check(Values{config}) })
		}))
	}
}

// recoverInto is deferred by every entry point, because a crash would lose the state of all that runs beside it.
func recoverInto(diagnostics *diag.Diagnostics) {
	if cause := recover(); cause != nil {
		diagnostics.AddError("The provider failed", panicError(cause).Error())
	}
}

func addError(diagnostics *diag.Diagnostics, summary string, err error) {
	if err != nil {
		diagnostics.AddError(summary, err.Error())
	}
}

func addProblems(diagnostics *diag.Diagnostics, root *node, problems []problem) {
	for _, p := range problems {
		if p.at == "" {
			diagnostics.AddError("Invalid configuration", "This block "+p.text)
		} else {
			diagnostics.AddAttributeError(frameworkPath(root, p.at), "Invalid configuration", p.text)
		}
	}
}

// frameworkPath leads as far toward a place as names and list indexes go.
func frameworkPath(n *node, at place) path.Path {
	result := path.Empty()
	for part := range strings.SplitSeq(string(at), ".") {
		name, index, indexed := strings.Cut(part, "[")
		if n = n.child(name); n == nil {
			break
		}
		result = result.AtName(name)
		if indexed {
			position, err := strconv.Atoi(strings.TrimSuffix(index, "]"))
			if err != nil || n.Type != List {
				break
			}
			result, n = result.AtListIndex(position), n.element
		}
	}
	return result
}
