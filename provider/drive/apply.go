package drive

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Split gives the halves of a replacement, for a caller that orders them itself, as create_before_destroy does.
func (c Change) Split() (remove, create Change) {
	// Terraform passes the successor's private state to the delete.
	remove = Change{Action: Delete, Prior: c.Prior, Planned: Object{Private: c.Planned.Private, Identity: c.Prior.Identity}}
	return remove, Change{Action: Create, Planned: c.Planned, config: c.config}
}

// Apply carries out a saved plan, with the configuration now wholly known. A replacement deletes first.
// The result is what Terraform would store, also after an error.
func (r *Resource) Apply(ctx context.Context, saved Change, config cty.Value) (Object, Diagnostics) {
	switch saved.Action {
	case NoOp:
		return saved.Prior, nil
	case Delete:
		return r.askToApply(ctx, saved, r.null())
	case Replace:
		remove, create := saved.Split()
		left, ds := r.Apply(ctx, remove, config)
		if ds.Failed() {
			return left, ds
		}
		made, more := r.Apply(ctx, create, config)
		return made, append(ds, more...)
	}
	final, ds := r.FinalPlan(ctx, saved, config)
	if ds.Failed() {
		return saved.Prior, ds
	}
	result, more := r.ApplyFinal(ctx, final)
	return result, append(ds, more...)
}

// FinalPlan is the first half of [Resource.Apply] for a create or an update: it plans again, and holds that to the saved plan.
func (r *Resource) FinalPlan(ctx context.Context, saved Change, config cty.Value) (Change, Diagnostics) {
	config, ds := r.configuration(config)
	switch {
	case ds.Failed():
	case !config.IsWhollyKnown():
		ds = failure("Invalid configuration", firstUnknown(config))
	case !config.RawEquals(saved.config):
		ds = r.validate(ctx, config)
	}
	if ds.Failed() {
		return saved, ds
	}
	final, more := r.plan(ctx, saved.Prior, config, Options{IgnoreChanges: saved.ignoreChanges})
	if ds = append(ds, more...); ds.Failed() {
		return saved, ds
	}
	err := compatible(saved.Planned.Value, final.Planned.Value)
	// What was unknown may turn out to be the prior value.
	if final.Action != saved.Action && (saved.Action != Update || final.Action != NoOp) {
		err = fmt.Errorf("the action has changed from %s to %s", saved.Action, final.Action)
	}
	return final, append(ds, SameFinalPlan.check(err)...)
}

// ApplyFinal is the second half. The provider gets the configuration without the effect of ignore_changes.
func (r *Resource) ApplyFinal(ctx context.Context, final Change) (Object, Diagnostics) {
	if final.Action == NoOp {
		return final.Prior, nil
	}
	return r.askToApply(ctx, final, final.config)
}

func (r *Resource) askToApply(ctx context.Context, c Change, config cty.Value) (Object, Diagnostics) {
	var e encoder
	answer, err := send(ctx, &e, r.server.ApplyResourceChange, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: r.name, PriorState: e.encode(r.Schema, c.Prior.Value), Config: e.encode(r.Schema, config),
		PlannedState: e.encode(r.Schema, c.Planned.Value), PlannedPrivate: c.Planned.Private, PlannedIdentity: r.encodeIdentity(&e, c.Planned.Identity),
	})
	if err != nil {
		return c.Prior, callFailed(err)
	}
	result, broken := r.state(answer.NewState, answer.Private, answer.NewIdentity)
	ds := append(diagnosticsOf(answer.Diagnostics), broken...)
	if !ds.Failed() {
		ds = append(ds, SameResult.check(keepsPlan(c.Planned, result))...)
	}
	if ds.Failed() && !result.Exists() || slices.ContainsFunc(broken, func(d Diagnostic) bool { return d.Broken == NoWriteOnly }) {
		return c.Prior, ds
	}
	result.Tainted = result.Exists() && (c.Prior.Tainted || c.Action == Create && ds.Failed())
	return result, ds
}

func keepsPlan(planned, result Object) error {
	switch {
	case planned.Exists():
		return compatible(planned.Value, result.Value)
	case result.Exists():
		return errors.New("the object is still there after its delete")
	}
	return nil
}
