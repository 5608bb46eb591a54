package drive

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Mode is a command of Terraform's.
type Mode int

const (
	Plan Mode = iota
	Apply
	// RefreshOnly is apply -refresh-only.
	RefreshOnly
	// Destroy is apply -destroy -refresh=false.
	Destroy
)

// Command is one run over a whole configuration.
type Command struct {
	Mode   Mode
	Config string
	// Replace has the addresses for the flag -replace.
	Replace []string
	// Parallel lets a CLI write several objects at once. This driver always writes one at a time.
	Parallel bool
}

// Outcome is what a command reported.
type Outcome struct {
	Diagnostics Diagnostics
	// Changes has the plan by address, less the objects that stay as they are.
	Changes map[string]Change
	// Read has the addresses of the data sources that were read, and of the ephemeral resources that were opened and closed.
	Read []string
}

// run is one command in progress.
type run struct {
	*Provider
	Command
	Outcome
	config *config
	values scope
	// failed has the addresses of the blocks that had an error, or need one that had.
	failed map[string]bool
	// objects has those of the configuration in its order, and then those that only the state has.
	objects []*managed
}

// managed is a resource with its plan. Its block has no body if the object is to go.
type managed struct {
	*block
	*Resource
	change Change
}

// Run carries out a command, one object at a time. Like Terraform, it goes on with what does not depend on a failure, and applies only a whole plan.
func (p *Provider) Run(ctx context.Context, state State, c Command) Outcome {
	parsed, err := parseConfig(c.Config)
	if err != nil {
		return Outcome{Diagnostics: failure("Invalid configuration", err)}
	}
	r := &run{Provider: p, Command: c, Outcome: Outcome{Changes: map[string]Change{}}, config: parsed, values: scope{}, failed: map[string]bool{}}
	if r.configure(ctx) {
		r.plan(ctx, state)
	}
	if c.Mode == Plan || r.Diagnostics.Failed() {
		return r.Outcome
	}
	for _, m := range r.objects {
		r.note(m.address, state.store(m.address, m.Resource, m.change.Prior, state[m.address].Dependencies))
	}
	if len(r.Changes) > 0 && r.configure(ctx) {
		r.applyDeletes(ctx, state)
		r.applyWrites(ctx, state)
	}
	return r.Outcome
}

// note reports whether all went well.
func (r *run) note(address string, ds Diagnostics) bool {
	for _, d := range ds {
		d.Address = address
		r.Diagnostics = append(r.Diagnostics, d)
	}
	r.failed[address] = r.failed[address] || ds.Failed()
	return !r.failed[address]
}

// mayStart is false after an interrupt, and after a failure of the block itself or of one that it has to wait for.
func (r *run) mayStart(ctx context.Context, address string, awaited []string) bool {
	if ctx.Err() != nil && !r.Diagnostics.Failed() {
		r.note("", failure("Interrupted", ctx.Err()))
	}
	r.failed[address] = r.failed[address] || ctx.Err() != nil || slices.ContainsFunc(awaited, func(other string) bool { return r.failed[other] })
	return !r.failed[address]
}

func (r *run) configure(ctx context.Context) bool {
	value, ds := scope{}.evaluate(r.config.provider, r.Schema)
	return r.note("", ds) && r.note("", r.Configure(ctx, value))
}

func (r *run) plan(ctx context.Context, state State) {
	orphans := maps.Clone(state)
	for _, b := range r.config.blocks {
		if r.Mode == Destroy {
			break
		}
		switch delete(orphans, b.address); {
		case !r.mayStart(ctx, b.address, b.needs):
		case b.keyword == "resource":
			r.note(b.address, r.planResource(ctx, b, state))
		default:
			r.note(b.address, r.read(ctx, b))
		}
	}
	for _, address := range slices.Sorted(maps.Keys(orphans)) {
		if typeName, _, _ := strings.Cut(address, "."); r.mayStart(ctx, address, nil) {
			r.note(address, r.planResource(ctx, &block{typeName: typeName, address: address}, state))
		}
	}
}

func (r *run) prior(ctx context.Context, m *managed, state State) (Object, Diagnostics) {
	stored, isStored := state[m.address]
	if id, imports := r.config.imports[m.address]; imports && !isStored {
		return m.Import(ctx, id)
	} else if !isStored {
		return Object{}, nil
	}
	prior, ds := m.load(ctx, stored)
	if ds.Failed() || r.Mode == Destroy {
		return prior, ds
	}
	prior, more := m.Refresh(ctx, prior)
	return prior, append(ds, more...)
}

func (r *run) planResource(ctx context.Context, b *block, state State) Diagnostics {
	resource, err := r.Resource(b.typeName)
	if err != nil {
		return failure("Invalid resource type", err)
	}
	m := &managed{block: b, Resource: resource}
	prior, ds := r.prior(ctx, m, state)
	m.change, r.objects = Change{Action: NoOp, Prior: prior}, append(r.objects, m)
	if !r.note(b.address, ds) || r.Mode == RefreshOnly {
		return nil
	}
	config := cty.NilVal
	if b.body != nil {
		if config, ds = r.values.evaluate(b.body, m.Schema); ds.Failed() {
			return ds
		}
	}
	m.change, ds = m.Plan(ctx, prior, config, Options{IgnoreChanges: b.ignoreChanges, Replace: slices.Contains(r.Replace, b.address)})
	if r.values[b.address] = m.change.Planned.Value; m.change.Action != NoOp && !ds.Failed() {
		r.Changes[b.address] = m.change
	}
	return ds
}

// read passes over a block that Terraform would leave for the apply.
func (r *run) read(ctx context.Context, b *block) Diagnostics {
	schemas := r.Schemas.DataSourceSchemas
	if b.keyword == "ephemeral" {
		schemas = r.Schemas.EphemeralResourceSchemas
	}
	k, err := r.kind(schemas, b.keyword+" block", b.typeName)
	if err != nil {
		return failure("Invalid block type", err)
	}
	config, ds := r.values.evaluate(b.body, k.Schema)
	switch {
	case ds.Failed() || !config.IsWhollyKnown():
		return ds
	case b.keyword == "ephemeral":
		ephemeral := &Ephemeral{k}
		var lease Lease
		if lease, ds = ephemeral.Open(ctx, config); !ds.Failed() {
			ds = append(ds, ephemeral.Close(context.WithoutCancel(ctx), lease)...)
		}
	case slices.ContainsFunc(b.needs, func(address string) bool { return r.Changes[address].Action != "" }):
		return nil
	default:
		_, ds = (&DataSource{k}).Read(ctx, config)
	}
	if !ds.Failed() {
		r.Read = append(r.Read, b.address)
	}
	return ds
}

// applyDeletes takes each object before those that it depends on.
func (r *run) applyDeletes(ctx context.Context, state State) {
	var remove func(m *managed)
	remove = func(m *managed) {
		if m.change.Action != Delete && m.change.Action != Replace {
			return
		}
		change, rest := m.change, Change{Action: NoOp}
		if change.Action == Replace {
			change, rest = change.Split()
		}
		m.change = rest
		var dependants []string
		for _, other := range r.objects {
			if slices.Contains(state[other.address].Dependencies, m.address) {
				dependants = append(dependants, other.address)
				remove(other)
			}
		}
		if r.mayStart(ctx, m.address, dependants) {
			left, ds := m.Apply(ctx, change, cty.NilVal)
			r.note(m.address, append(ds, state.store(m.address, m.Resource, left, state[m.address].Dependencies)...))
		}
	}
	for _, m := range r.objects {
		remove(m)
	}
}

func (r *run) applyWrites(ctx context.Context, state State) {
	for _, m := range r.objects {
		if m.change.Action == NoOp || !r.mayStart(ctx, m.address, m.needs) {
			continue
		}
		config, ds := r.values.evaluate(m.body, m.Schema)
		if !r.note(m.address, ds) {
			continue
		}
		result, ds := m.Apply(ctx, m.change, config)
		r.values[m.address] = result.Value
		r.note(m.address, append(ds, state.store(m.address, m.Resource, result, m.needs)...))
	}
}
