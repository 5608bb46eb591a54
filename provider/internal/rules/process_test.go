package rules

import (
	"context"
	"maps"
	"net/http"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/tfsmith/tfsmith/provider/engine"
)

const typeName = "fake_thing"

// entry is one object in state, or a plan for one.
type entry struct {
	value    any
	private  []byte
	identity *tfprotov6.ResourceIdentityData
	replaces bool
}

// process is one configured provider. Its calls report whether they went without an error.
type process struct {
	w      *world
	ctx    context.Context
	server tfprotov6.ProviderServer
	schema *tfprotov6.Schema
	ready  bool
}

func (w *world) start() *process {
	p := &process{w: w, ctx: tflogtest.RootLogger(w.ctx, &w.log), server: must(w.provider.FactoryIn(engine.Process{Transport: &http.Transport{DialContext: w.dial}}, "test")())}
	schemas := must(p.server.GetProviderSchema(p.ctx, &tfprotov6.GetProviderSchemaRequest{}))
	p.schema = schemas.ResourceSchemas[typeName]
	block := mergePatch(object{"endpoint": "http://" + ownHost}, members(parse(w.block)))
	configured := must(p.server.ConfigureProvider(p.ctx, &tfprotov6.ConfigureProviderRequest{Config: encode(schemas.Provider, block)}))
	p.ready = p.passes(schemas.Diagnostics) && p.passes(configured.Diagnostics)
	return p
}

func (p *process) passes(diagnostics []*tfprotov6.Diagnostic) bool {
	ok := true
	for _, d := range diagnostics {
		_, _ = p.w.messages.Write([]byte(d.Summary + ": " + d.Detail + "\n"))
		ok = ok && d.Severity != tfprotov6.DiagnosticSeverityError
	}
	return ok
}

func (p *process) encode(v any) *tfprotov6.DynamicValue { return encode(p.schema, v) }

func (p *process) decode(v *tfprotov6.DynamicValue) any {
	if v == nil {
		return nil
	}
	return fromTerraform(must(v.Unmarshal(p.schema.ValueType())))
}

func (p *process) validate(config any) bool {
	return p.passes(must(p.server.ValidateResourceConfig(p.ctx, &tfprotov6.ValidateResourceConfigRequest{
		TypeName: typeName, Config: p.encode(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})).Diagnostics)
}

func (p *process) upgrade(version int64, state string) bool {
	return p.passes(must(p.server.UpgradeResourceState(p.ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: typeName, Version: version, RawState: &tfprotov6.RawState{JSON: []byte(state)},
	})).Diagnostics)
}

func (p *process) read(e entry) (entry, bool) {
	if e.value == nil {
		return e, true
	}
	r := must(p.server.ReadResource(p.ctx, &tfprotov6.ReadResourceRequest{
		TypeName: typeName, CurrentState: p.encode(e.value), Private: e.private, CurrentIdentity: e.identity,
	}))
	if !p.passes(r.Diagnostics) {
		return e, false
	}
	if p.decode(r.NewState) == nil {
		return entry{}, true
	}
	return entry{value: p.decode(r.NewState), private: r.Private, identity: r.NewIdentity}, true
}

func (p *process) plan(prior entry, config any) (entry, bool) {
	proposed := maps.Clone(members(config))
	for _, a := range p.schema.Block.Attributes {
		if proposed != nil && a.Computed && proposed[a.Name] == nil {
			proposed[a.Name] = members(prior.value)[a.Name]
		}
	}
	request := &tfprotov6.PlanResourceChangeRequest{
		TypeName: typeName, PriorState: p.encode(prior.value), PriorPrivate: prior.private, PriorIdentity: prior.identity,
		Config: p.encode(config), ProposedNewState: p.encode(nil),
	}
	if config != nil {
		request.ProposedNewState = p.encode(proposed)
	}
	r := must(p.server.PlanResourceChange(p.ctx, request))
	return entry{p.decode(r.PlannedState), r.PlannedPrivate, r.PlannedIdentity, len(r.RequiresReplace) > 0}, p.passes(r.Diagnostics)
}

// change plans and applies. A nil config destroys. typed is config without the effect of ignore_changes.
func (p *process) change(prior entry, config, typed any) (entry, bool) {
	planned, ok := p.plan(prior, config)
	if !ok {
		return prior, false
	}
	r := must(p.server.ApplyResourceChange(p.ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: typeName, PriorState: p.encode(prior.value), Config: p.encode(typed),
		PlannedState: p.encode(planned.value), PlannedPrivate: planned.private, PlannedIdentity: planned.identity,
	}))
	result, ok := entry{value: p.decode(r.NewState), private: r.Private, identity: r.NewIdentity}, p.passes(r.Diagnostics)
	if strings.Contains(show(result.value), show(unknown)) || ok && !keepsKnown(planned.value, result.value) {
		p.w.t.Errorf("Terraform would refuse the result %s of the plan %s", show(result.value), show(planned.value))
	}
	if result.value == nil {
		return entry{}, ok
	}
	return result, ok
}

func (p *process) create(config string) (entry, bool) {
	return p.change(entry{}, parse(config), parse(config))
}

func (p *process) destroy(e entry) (entry, bool) { return p.change(e, nil, nil) }

func (p *process) importObject(id string) (entry, bool) {
	r := must(p.server.ImportResourceState(p.ctx, &tfprotov6.ImportResourceStateRequest{TypeName: typeName, ID: id}))
	if !p.passes(r.Diagnostics) {
		return entry{}, false
	}
	stub := r.ImportedResources[0]
	return p.read(entry{value: p.decode(stub.State), private: stub.Private, identity: stub.Identity})
}
