package simulation

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
)

// entry is one object in state, or a plan for one.
type entry struct {
	value    any
	private  []byte
	identity *tfprotov6.ResourceIdentityData
	tainted  bool
}

// plugin is one provider process, spoken to in plain values. Its calls report whether they went without an error.
type plugin struct {
	*record
	ctx     context.Context
	server  tfprotov6.ProviderServer
	schemas map[string]*tfprotov6.Schema
	// The calls are for the instance who, of this type.
	who, resourceType string
	schema            *tfprotov6.Schema
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func startPlugin(ctx context.Context, factory func() (tfprotov6.ProviderServer, error), r *record) *plugin {
	server := must(factory())
	schemas := must(server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
	config := object{"endpoint": "http://" + serverAddress, "token": secretMark + "-token\n"}
	configured := must(server.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{
		TerraformVersion: "1.15.5", Config: encode(schemas.Provider.ValueType(), config),
	}))
	if !r.takeDiagnostics("", append(schemas.Diagnostics, configured.Diagnostics...)) {
		r.violate("core: the provider cannot be configured", "")
	}
	return &plugin{record: r, ctx: ctx, server: server, schemas: schemas.ResourceSchemas}
}

// runPlugin runs a newly configured provider, and judges its log.
func runPlugin(factory func() (tfprotov6.ProviderServer, error), r *record, do func(p *plugin, interrupt func())) {
	var logs lockedBuffer
	ctx, cancel := context.WithTimeout(tflogtest.RootLogger(context.Background(), &logs), 12*time.Hour)
	defer cancel()
	r.errors, r.warnings = nil, nil
	do(startPlugin(ctx, factory, r), cancel)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		r.violate("core: a call has no deadline", "")
	}
	if logs.text.Len() > 0 {
		count("judged: a log")
	}
	r.judgeText("the log", logs.text.String())
}

type lockedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

// of gives the same process, for the calls of one instance.
func (p plugin) of(who, resourceType string) *plugin {
	p.who, p.resourceType, p.schema = who, resourceType, p.schemas[resourceType]
	p.ctx = context.WithValue(p.ctx, instanceKey{}, who)
	return &p
}

func (p *plugin) diagnosed(diagnostics []*tfprotov6.Diagnostic) bool {
	return p.takeDiagnostics(p.who, diagnostics)
}

func (p *plugin) encode(v any) *tfprotov6.DynamicValue { return encode(p.schema.ValueType(), v) }

func (p *plugin) entry(v *tfprotov6.DynamicValue, private []byte, identity *tfprotov6.ResourceIdentityData) entry {
	e := entry{private: private, identity: identity}
	if v != nil {
		e.value = fromTerraform(must(v.Unmarshal(p.schema.ValueType())))
	}
	p.judgeExposure(p.schema.Block.Attributes, e)
	return e
}

func (p *plugin) validate(config any) bool {
	r := must(p.server.ValidateResourceConfig(p.ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: p.resourceType, Config: p.encode(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}))
	return p.diagnosed(r.Diagnostics)
}

func (p *plugin) read(e entry) (entry, bool) {
	r := must(p.server.ReadResource(p.ctx, &tfprotov6.ReadResourceRequest{
		TypeName: p.resourceType, CurrentState: p.encode(e.value), Private: e.private, CurrentIdentity: e.identity,
	}))
	fresh := p.entry(r.NewState, r.Private, r.NewIdentity)
	fresh.tainted = e.tainted && fresh.value != nil
	return fresh, p.diagnosed(r.Diagnostics)
}

func (p *plugin) plan(prior entry, config any) (entry, []*tftypes.AttributePath, bool) {
	r := must(p.server.PlanResourceChange(p.ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: p.resourceType, PriorState: p.encode(prior.value), PriorPrivate: prior.private, PriorIdentity: prior.identity,
		Config: p.encode(config), ProposedNewState: p.encode(propose(p.schema.Block.Attributes, prior.value, config)),
	}))
	planned, ok := p.entry(r.PlannedState, r.PlannedPrivate, r.PlannedIdentity), p.diagnosed(r.Diagnostics)
	if at := invalidPlan(p.schema.Block.Attributes, prior.value, config, planned.value); ok && at != "" {
		p.violate("core: invalid plan", "at %s of %s", at, show(planned.value))
	}
	return planned, r.RequiresReplace, ok
}

func (p *plugin) apply(prior any, planned entry, config any) (entry, bool) {
	time.Sleep(time.Millisecond) // so that an instance which has waited for its turn goes first
	if p.ctx.Err() != nil {
		return entry{}, false // after an interrupt, Terraform starts nothing new
	}
	r := must(p.server.ApplyResourceChange(p.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: p.resourceType, PriorState: p.encode(prior), Config: p.encode(config),
		PlannedState: p.encode(planned.value), PlannedPrivate: planned.private, PlannedIdentity: planned.identity,
	}))
	result, ok := p.entry(r.NewState, r.Private, r.NewIdentity), p.diagnosed(r.Diagnostics)
	if hasUnknown(result.value) {
		p.violate("core: unknown value after apply", "%s", show(result.value))
	}
	if ok && !compatible(planned.value, result.value) {
		p.violate("core: inconsistent result after apply", "planned %s, got %s", show(planned.value), show(result.value))
	}
	return result, ok
}

func (p *plugin) importStub(id string) (entry, bool) {
	r := must(p.server.ImportResourceState(p.ctx, &tfprotov6.ImportResourceStateRequest{TypeName: p.resourceType, ID: id}))
	if !p.diagnosed(r.Diagnostics) {
		return entry{}, false
	}
	stub := r.ImportedResources[0]
	return p.entry(stub.State, stub.Private, stub.Identity), true
}

func encode(t tftypes.Type, v any) *tfprotov6.DynamicValue {
	return new(must(tfprotov6.NewDynamicValue(t, toTerraform(t, v))))
}

func toTerraform(t tftypes.Type, v any) tftypes.Value {
	if v == nil {
		return tftypes.NewValue(t, nil)
	}
	if isUnknown(v) {
		return tftypes.NewValue(t, tftypes.UnknownValue)
	}
	named, listed := map[string]tftypes.Value{}, []tftypes.Value{}
	var elementType tftypes.Type
	switch t := t.(type) {
	case tftypes.Object:
		for name, memberType := range t.AttributeTypes {
			named[name] = toTerraform(memberType, members(v)[name])
		}
		return tftypes.NewValue(t, named)
	case tftypes.Map:
		for key, member := range members(v) {
			named[key] = toTerraform(t.ElementType, member)
		}
		return tftypes.NewValue(t, named)
	case tftypes.List:
		elementType = t.ElementType
	case tftypes.Set:
		elementType = t.ElementType
	default:
		return tftypes.NewValue(t, v)
	}
	for _, element := range elements(v) {
		listed = append(listed, toTerraform(elementType, element))
	}
	return tftypes.NewValue(t, listed)
}

func as[T any](v tftypes.Value) (result T) {
	err := v.As(&result)
	return must(result, err)
}

func fromTerraform(v tftypes.Value) any {
	switch t := v.Type(); {
	case !v.IsKnown():
		return unknown{}
	case v.IsNull():
		return nil
	case t.Is(tftypes.String):
		return as[string](v)
	case t.Is(tftypes.Bool):
		return as[bool](v)
	case t.Is(tftypes.Number):
		n, _ := new(as[big.Float](v)).Float64()
		return n
	case t.Is(tftypes.Object{}), t.Is(tftypes.Map{}):
		result := object{}
		for name, member := range as[map[string]tftypes.Value](v) {
			if !member.IsNull() || t.Is(tftypes.Map{}) {
				result[name] = fromTerraform(member)
			}
		}
		return result
	}
	list := []any{}
	for _, element := range as[[]tftypes.Value](v) {
		list = append(list, fromTerraform(element))
	}
	if v.Type().Is(tftypes.Set{}) {
		return sorted(list)
	}
	return list
}
