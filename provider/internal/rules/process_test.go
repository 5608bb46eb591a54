package rules

import (
	"context"
	"maps"
	"net/http"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/fake"
)

const typeName = "fake_thing"

// entry is one object in state, or a plan for one. It is never tainted, as if the user ran terraform untaint after each failure.
type entry struct {
	value, identity any
	private         []byte
	replaces        bool

	exact drive.Object
}

func entryOf(o drive.Object) entry {
	return entry{value: form.JSON(o.Value), identity: form.JSON(o.Identity), private: o.Private, exact: o}
}

func (e entry) object() drive.Object {
	return drive.Object{Value: e.exact.Value, Identity: e.exact.Identity, Private: e.private}
}

// process is one configured provider, spoken to in plain values. Its calls report whether they went without an error.
type process struct {
	*drive.Provider
	w     *world
	ctx   context.Context
	thing *drive.Resource
	ready bool
}

func (w *world) start() *process {
	p := &process{w: w, ctx: tflogtest.RootLogger(w.ctx, &w.log)}
	server := must(w.provider.FactoryIn(engine.Process{Transport: &http.Transport{DialContext: w.dial}}, "test")())
	provider, ds := drive.Open(p.ctx, server)
	p.Provider = must(provider, ds.Err())
	p.thing = must(p.Resource(typeName))
	block := fake.Merged(object{"endpoint": "http://" + ownHost}, members(parse(w.block)))
	p.ready = p.passes(append(ds, p.Configure(p.ctx, form.Value(p.Type(), block))...))
	return p
}

func (p *process) passes(ds drive.Diagnostics) bool {
	for _, d := range ds {
		_, _ = p.w.messages.Write([]byte(d.String() + "\n"))
		if d.Broken != "" {
			p.w.t.Errorf("Terraform would refuse this: %s", d)
		}
	}
	return !ds.Failed()
}

func (p *process) result(o drive.Object, ds drive.Diagnostics) (entry, bool) {
	return entryOf(o), p.passes(ds)
}

func (p *process) config(v any) cty.Value { return form.Value(p.thing.Type(), v) }

func (p *process) validate(config any) bool {
	return p.passes(p.thing.Validate(p.ctx, p.config(config)))
}

func (p *process) upgrade(version int64, state string) bool {
	_, ds := p.thing.Upgrade(p.ctx, version, []byte(state))
	return p.passes(ds)
}

func (p *process) read(e entry) (entry, bool) { return p.result(p.thing.Refresh(p.ctx, e.object())) }

func (p *process) importObject(id string) (entry, bool) { return p.result(p.thing.Import(p.ctx, id)) }

// save plans typed, and has ignore_changes name each argument in which config differs from it.
func (p *process) save(prior entry, config, typed any) (drive.Change, bool) {
	var o drive.Options
	both := object{}
	maps.Copy(both, members(config))
	maps.Copy(both, members(typed))
	for name := range both {
		if show(members(config)[name]) != show(members(typed)[name]) {
			o.IgnoreChanges = append(o.IgnoreChanges, cty.GetAttrPath(name))
		}
	}
	change, ds := p.thing.Plan(p.ctx, prior.object(), p.config(typed), o)
	return change, p.passes(ds)
}

func plannedBy(c drive.Change) entry {
	planned := entryOf(c.Planned)
	planned.replaces = c.Action == drive.Replace
	return planned
}

func (p *process) plan(prior entry, config any) (entry, bool) {
	change, ok := p.save(prior, config, config)
	return plannedBy(change), ok
}

// change is the apply phase alone, which plans once more and then applies. A nil config destroys.
func (p *process) change(prior entry, config, typed any) (entry, bool) {
	final, ok := p.save(prior, config, typed)
	if !ok {
		return prior, false
	}
	return p.result(p.thing.ApplyFinal(p.ctx, final))
}

func (p *process) create(config string) (entry, bool) {
	return p.change(entry{}, parse(config), parse(config))
}

func (p *process) destroy(e entry) (entry, bool) { return p.change(e, nil, nil) }
