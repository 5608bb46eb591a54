package drive

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Action is what a plan does to one object.
type Action string

const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Options are what a plan takes besides the block's arguments.
type Options struct {
	// IgnoreChanges is the lifecycle argument. An empty path stands for all.
	IgnoreChanges []cty.Path
	// Replace is the flag -replace.
	Replace bool
}

// Change is the saved plan for one object.
type Change struct {
	Action         Action
	Prior, Planned Object
	// ReplacedBy has the attributes whose change forces a replacement.
	ReplacedBy []cty.Path

	config        cty.Value
	ignoreChanges []cty.Path
}

// Plan validates a configuration, which may hold unknown values, and plans it. A null one plans to delete. It does not refresh.
func (r *Resource) Plan(ctx context.Context, prior Object, config cty.Value, o Options) (Change, Diagnostics) {
	config, ds := r.configuration(config)
	if !ds.Failed() && !config.IsNull() {
		ds = r.validate(ctx, config)
	}
	if ds.Failed() {
		return Change{Action: NoOp, Prior: prior}, ds
	}
	change, more := r.plan(ctx, prior, config, o)
	return change, append(ds, more...)
}

func (r *Resource) plan(ctx context.Context, prior Object, config cty.Value, o Options) (c Change, ds Diagnostics) {
	c = Change{Action: NoOp, Prior: prior, config: config, ignoreChanges: o.IgnoreChanges}
	switch {
	case config.IsNull() && !prior.Exists():
	case config.IsNull():
		c.Action = Delete
		c.Planned, _, ds = r.askForPlan(ctx, prior, config)
	case !prior.Exists(), prior.Tainted:
		if c.Action = Create; prior.Exists() {
			c.Action = Replace
		}
		c.Planned, _, ds = r.askForPlan(ctx, Object{}, config)
	default:
		c.Planned, c.ReplacedBy, ds = r.askForPlan(ctx, prior, r.root.ignoring(prior.Value, config, o.IgnoreChanges))
		if !ds.Failed() && (o.Replace || len(c.ReplacedBy) > 0) {
			// The successor owes nothing to the prior values, so ignore_changes does not apply to it.
			successor, _, more := r.askForPlan(ctx, Object{Private: c.Planned.Private}, config)
			c.Action, c.Planned, ds = Replace, successor, append(ds, more...)
		} else if !c.Planned.Value.RawEquals(prior.Value) {
			c.Action = Update
		}
	}
	return c, ds
}

func (r *Resource) askForPlan(ctx context.Context, prior Object, config cty.Value) (planned Object, replacedBy []cty.Path, ds Diagnostics) {
	var e encoder
	answer, err := send(ctx, &e, r.server.PlanResourceChange, &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.name, Config: e.encode(r.Schema, config), ProposedNewState: e.encode(r.Schema, r.root.propose(prior.Value, config)),
		PriorState: e.encode(r.Schema, prior.Value), PriorPrivate: prior.Private, PriorIdentity: r.encodeIdentity(&e, prior.Identity),
	})
	if err != nil {
		return Object{Value: r.null()}, nil, callFailed(err)
	}
	planned, broken := r.object(answer.PlannedState, answer.PlannedPrivate, answer.PlannedIdentity)
	if ds = diagnosticsOf(answer.Diagnostics); ds.Failed() {
		return planned, nil, ds
	}
	if !broken.Failed() {
		broken = ValidPlan.check(r.root.validPlan(prior.Value, config, planned.Value))
	}
	if broken.Failed() || !prior.Exists() || config.IsNull() {
		return planned, nil, append(ds, broken...)
	}
	for _, given := range answer.RequiresReplace {
		path := pathOf(given)
		changes, err := changesAt(path, prior.Value, planned.Value)
		if ds = append(ds, ValidPlan.check(err)...); changes {
			replacedBy = append(replacedBy, path)
		}
	}
	return planned, replacedBy, ds
}

// changesAt decides whether a path that the provider names forces a replacement. Unknown counts as a change.
func changesAt(path cty.Path, prior, planned cty.Value) (bool, error) {
	was, hadIt := follow(path, prior)
	now, hasIt := follow(path, planned)
	switch {
	case !hadIt && !hasIt:
		return false, path.NewError(errors.New("it requires a replacement, but is in neither the state nor the plan"))
	case was.IsNull() || now.IsNull():
		return was.IsNull() != now.IsNull(), nil
	}
	return !was.RawEquals(now), nil
}

func follow(path cty.Path, v cty.Value) (_ cty.Value, ok bool) {
	for _, step := range path {
		if !v.IsKnown() {
			break
		}
		if v, ok = part(v, keyOf(step)); !ok {
			return v, false
		}
	}
	return v, true
}
