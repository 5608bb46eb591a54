package drive

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

// nesting is one way to hold objects in the field x.
type nesting struct {
	name string
	// around is the HCL around one object, and two that around two.
	around, two string
	attribute   tfprotov6.SchemaObjectNestingMode
	block       tfprotov6.SchemaNestedBlockNestingMode
}

var nestings = []nesting{
	{name: "single attribute", around: "@", attribute: tfprotov6.SchemaObjectNestingModeSingle},
	{name: "list attribute", around: "[@]", two: "[@, #]", attribute: tfprotov6.SchemaObjectNestingModeList},
	{name: "set attribute", around: "[@]", two: "[@, #]", attribute: tfprotov6.SchemaObjectNestingModeSet},
	{name: "map attribute", around: "{k = @}", two: "{k = @, l = #}", attribute: tfprotov6.SchemaObjectNestingModeMap},
	{name: "single block", around: "@", block: tfprotov6.SchemaNestedBlockNestingModeSingle},
	{name: "group block", around: "@", block: tfprotov6.SchemaNestedBlockNestingModeGroup},
	{name: "list block", around: "[@]", two: "[@, #]", block: tfprotov6.SchemaNestedBlockNestingModeList},
	{name: "set block", around: "[@]", two: "[@, #]", block: tfprotov6.SchemaNestedBlockNestingModeSet},
	{name: "map block", around: "{k = @}", two: "{k = @, l = #}", block: tfprotov6.SchemaNestedBlockNestingModeMap},
}

// holding writes a resource whose x has one object or two.
func (n nesting) holding(objects ...string) string {
	if len(objects) == 2 {
		return "{x = " + strings.NewReplacer("@", objects[0], "#", objects[1]).Replace(n.two) + "}"
	}
	return "{x = " + strings.Replace(n.around, "@", objects[0], 1) + "}"
}

func (n nesting) schema() *tfprotov6.Schema {
	leaves := []*tfprotov6.SchemaAttribute{
		{Name: "in", Type: tftypes.String, Optional: true},
		{Name: "out", Type: tftypes.String, Computed: true},
		{Name: "secret", Type: tftypes.String, Optional: true, WriteOnly: true},
		{Name: "labels", Type: tftypes.Map{ElementType: tftypes.String}, Optional: true},
	}
	root := &tfprotov6.SchemaBlock{Attributes: leaves}
	if n.block != 0 {
		root.BlockTypes = []*tfprotov6.SchemaNestedBlock{{TypeName: "x", Nesting: n.block, Block: &tfprotov6.SchemaBlock{Attributes: leaves}}}
	} else {
		root.Attributes = append(root.Attributes, &tfprotov6.SchemaAttribute{
			Name: "x", Optional: true, Computed: true, NestedType: &tfprotov6.SchemaObject{Nesting: n.attribute, Attributes: leaves},
		})
	}
	return &tfprotov6.Schema{Version: 1, Block: root}
}

// stub is a provider that says what it is told to.
type stub struct {
	tfprotov6.ProviderServer
	*Schema
	t *testing.T
	// answers are the values of the next calls. When none is left, a plan is the proposal and an apply gives the plan.
	answers  []string
	replaces []*tftypes.AttributePath
	// fails makes applies and reads report an error.
	fails   bool
	plans   []*tfprotov6.PlanResourceChangeRequest
	applies []*tfprotov6.ApplyResourceChangeRequest
	closed  string

	provider *Provider
	resource *Resource
}

func newStub(t *testing.T, n nesting, answers ...string) *stub {
	s := &stub{Schema: newSchema(n.schema()), t: t, answers: answers}
	var ds Diagnostics
	s.provider, ds = Open(t.Context(), s)
	s.passes(ds)
	var err error
	if s.resource, err = s.provider.Resource("thing"); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *stub) loose(text string) cty.Value {
	s.t.Helper()
	expression, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	v, more := expression.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"unknown": cty.DynamicVal}})
	if problems = append(problems, more...); problems.HasErrors() {
		s.t.Fatal(problems)
	}
	return v
}

func (s *stub) value(text string) cty.Value {
	s.t.Helper()
	v, err := s.Conform(s.loose(text))
	if err != nil {
		s.t.Fatal(err)
	}
	return v
}

func (s *stub) plan(prior, config string, o Options) (Change, Diagnostics) {
	return s.resource.Plan(s.t.Context(), Object{Value: s.value(prior)}, s.loose(config), o)
}

// change plans, which must succeed, and applies.
func (s *stub) change(prior, config string) (Object, Diagnostics) {
	s.t.Helper()
	c, ds := s.plan(prior, config, Options{})
	s.passes(ds)
	return s.resource.Apply(s.t.Context(), c, s.loose(config))
}

func (s *stub) passes(ds Diagnostics) {
	s.t.Helper()
	if len(ds) > 0 {
		s.t.Fatalf("got %v", ds)
	}
}

func (s *stub) breaks(ds Diagnostics, rule Rule, at string) {
	s.t.Helper()
	if len(ds) != 1 || ds[0].Broken != rule || !ds.Failed() || !strings.HasPrefix(PathString(ds[0].Path), at) {
		s.t.Fatalf("got %v, want %q at %s", ds, rule, at)
	}
}

func (s *stub) is(got cty.Value, want string) {
	s.t.Helper()
	if !got.RawEquals(s.value(want)) {
		s.t.Fatalf("got %#v, want %s", got, want)
	}
}

func (s *stub) sent(got *tfprotov6.DynamicValue, want string) {
	s.t.Helper()
	v, ds := s.decode(got)
	s.passes(ds)
	s.is(v, want)
}

func (s *stub) next(otherwise *tfprotov6.DynamicValue) *tfprotov6.DynamicValue {
	if len(s.answers) == 0 {
		return otherwise
	}
	v := s.value(s.answers[0])
	s.answers = s.answers[1:]
	return new(encoder).encode(s.Schema, v)
}

func (s *stub) diagnostics() []*tfprotov6.Diagnostic {
	if s.fails {
		return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: "refused"}}
	}
	return nil
}

func (s *stub) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	all := map[string]*tfprotov6.Schema{"thing": s.Declared}
	return &tfprotov6.GetProviderSchemaResponse{ResourceSchemas: all, DataSourceSchemas: all, EphemeralResourceSchemas: all}, nil
}

func (s *stub) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{IdentitySchemas: map[string]*tfprotov6.ResourceIdentitySchema{
		"thing": {IdentityAttributes: []*tfprotov6.ResourceIdentitySchemaAttribute{{Name: "id", Type: tftypes.String, RequiredForImport: true}}},
	}}, nil
}

func (s *stub) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (s *stub) PlanResourceChange(_ context.Context, r *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	s.plans = append(s.plans, r)
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState: s.next(r.ProposedNewState), RequiresReplace: s.replaces, PlannedPrivate: []byte(string(r.PriorPrivate) + "p"), PlannedIdentity: r.PriorIdentity,
	}, nil
}

func (s *stub) ApplyResourceChange(_ context.Context, r *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	s.applies = append(s.applies, r)
	return &tfprotov6.ApplyResourceChangeResponse{
		NewState: s.next(r.PlannedState), Private: []byte(string(r.PlannedPrivate) + "a"), NewIdentity: r.PlannedIdentity, Diagnostics: s.diagnostics(),
	}, nil
}

func (s *stub) ReadResource(_ context.Context, r *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{
		NewState: s.next(r.CurrentState), Private: []byte(string(r.Private) + "r"), NewIdentity: r.CurrentIdentity, Diagnostics: s.diagnostics(),
	}, nil
}

func (s *stub) ImportResourceState(_ context.Context, r *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return &tfprotov6.ImportResourceStateResponse{ImportedResources: []*tfprotov6.ImportedResource{{State: s.next(nil), Private: []byte("i"), Identity: r.Identity}}}, nil
}

func (s *stub) UpgradeResourceState(_ context.Context, r *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: s.next(&tfprotov6.DynamicValue{JSON: r.RawState.JSON})}, nil
}

func (s *stub) ValidateDataResourceConfig(context.Context, *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return &tfprotov6.ValidateDataResourceConfigResponse{}, nil
}

func (s *stub) ReadDataSource(_ context.Context, r *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return &tfprotov6.ReadDataSourceResponse{State: s.next(r.Config)}, nil
}

func (s *stub) ValidateEphemeralResourceConfig(context.Context, *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return &tfprotov6.ValidateEphemeralResourceConfigResponse{}, nil
}

func (s *stub) OpenEphemeralResource(_ context.Context, r *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return &tfprotov6.OpenEphemeralResourceResponse{Result: s.next(r.Config), Private: []byte("o")}, nil
}

func (s *stub) RenewEphemeralResource(_ context.Context, r *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	return &tfprotov6.RenewEphemeralResourceResponse{Private: []byte(string(r.Private) + "n")}, nil
}

func (s *stub) CloseEphemeralResource(_ context.Context, r *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	s.closed = string(r.Private)
	return &tfprotov6.CloseEphemeralResourceResponse{}, nil
}
