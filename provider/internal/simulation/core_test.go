package simulation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/drive"
)

const (
	noOp    = drive.NoOp
	create  = drive.Create
	update  = drive.Update
	replace = drive.Replace
	destroy = drive.Delete
)

// state is Terraform's state of one instance. An entry without a value is none.
type state struct {
	current entry
	deposed []entry
}

func (s state) entries() []entry {
	return slices.DeleteFunc(append([]entry{s.current}, s.deposed...), func(e entry) bool { return e.value == nil })
}

type options struct {
	skipRefresh, replace, destroy bool
	// veiled is the configuration as the plan sees it, if a part of it is unknown.
	veiled any
}

// plan is a saved plan.
type plan struct {
	block
	change  drive.Change
	action  drive.Action
	prior   state
	planned entry
}

func (p plan) String() string {
	if p.action != update && p.action != replace {
		return string(p.action)
	}
	var changes []string
	prior, planned := p.prior.current.value, p.planned.value
	for _, name := range differences(prior, planned) {
		changes = append(changes, fmt.Sprintf("%s %s => %s", name, show(members(prior)[name]), show(members(planned)[name])))
	}
	return fmt.Sprintf("%s: %s", p.action, strings.Join(changes, "; "))
}

// makePlan is the plan phase. It stores nothing.
func (p *plugin) makePlan(s state, b block, o options) (plan, bool) {
	ok := true
	if !o.skipRefresh {
		s, ok = p.refresh(s)
	}
	if !ok {
		return plan{block: b, prior: s, action: noOp}, false
	}
	var config any = b.arguments
	switch {
	case o.destroy:
		config = nil
	case o.veiled != nil:
		config = o.veiled
	}
	lifecycle := drive.Options{Replace: o.replace}
	for _, name := range b.ignoreChanges {
		lifecycle.IgnoreChanges = append(lifecycle.IgnoreChanges, cty.GetAttrPath(name))
	}
	change, ds := p.resource.Plan(p.ctx, s.current.Object, p.config(config), lifecycle)
	for _, old := range s.deposed { // Terraform plans their destruction now, too
		_, more := p.resource.Plan(p.ctx, old.Object, p.config(nil), drive.Options{})
		ds = append(ds, more...)
	}
	return plan{b, change, change.Action, s, entryOf(change.Planned)}, p.passes(ds)
}

func (p *plugin) refresh(s state) (fresh state, ok bool) {
	if fresh.current, ok = p.result(p.resource.Refresh(p.ctx, s.current.Object)); !ok {
		return s, false
	}
	for _, old := range s.deposed {
		e, ok := p.result(p.resource.Refresh(p.ctx, old.Object))
		if !ok {
			return s, false
		}
		if e.value != nil {
			fresh.deposed = append(fresh.deposed, e)
		}
	}
	return fresh, true
}

// applying is the apply phase of one plan.
type applying struct {
	*plugin
	saved plan
	state
	// watch wraps the destruction of an entry for the judge. live is the entry that stays, if any does.
	watch func(old, live entry, destroy func() bool)
}

func (a *applying) run() bool {
	a.state = state{a.saved.prior.current, slices.Clone(a.saved.prior.deposed)}
	remove, successor := a.saved.change.Split()
	ok := true
	switch {
	case a.saved.action == noOp:
	case a.saved.action == destroy:
		a.current, ok = a.destroy(a.current, entry{}, a.saved.change)
	case a.saved.action != replace:
		ok = a.write(a.saved.change)
	case a.saved.createBeforeDestroy:
		ok = a.createFirst(successor)
	default:
		count("replace: destroy first")
		a.current, ok = a.destroy(a.current, entry{}, remove)
		ok = ok && a.write(successor)
	}
	return ok && a.destroyDeposed()
}

func (a *applying) createFirst(successor drive.Change) bool {
	count("replace: create first")
	old := a.current
	a.current = entry{}
	ok := a.write(successor)
	if a.current.value == nil {
		a.current = old
	} else {
		a.deposed = append(a.deposed, old)
	}
	return ok
}

// write keeps the final plan, in which every argument is known, for the judge.
func (a *applying) write(saved drive.Change) (ok bool) {
	final, ds := a.resource.FinalPlan(a.ctx, saved, a.config(a.saved.arguments))
	if !a.passes(ds) {
		return false
	}
	a.saved.planned = entryOf(final.Planned)
	if final.Action == noOp {
		return true
	}
	a.current, ok = a.apply(final)
	return ok
}

func (a *applying) apply(final drive.Change) (entry, bool) {
	time.Sleep(time.Millisecond) // so that an instance which has waited for its turn goes first
	if a.ctx.Err() != nil {
		return entryOf(final.Prior), false // after an interrupt, Terraform starts nothing new
	}
	return a.result(a.resource.ApplyFinal(a.ctx, final))
}

func (a *applying) destroyDeposed() bool {
	var left []entry
	for _, old := range a.deposed {
		change, ds := a.resource.Plan(a.ctx, old.Object, a.config(nil), drive.Options{})
		ok := a.passes(ds)
		if ok {
			old, ok = a.destroy(old, a.current, change)
		}
		if !ok {
			left = append(left, old)
		}
	}
	a.deposed = left
	return left == nil
}

func (a *applying) destroy(old, live entry, change drive.Change) (left entry, ok bool) {
	a.watch(old, live, func() bool {
		left, ok = a.apply(change)
		return ok
	})
	return left, ok
}

// importObject is terraform import. Its entry has no value if the import failed.
func (p *plugin) importObject(id string) entry {
	e, _ := p.result(p.resource.Import(p.ctx, id))
	return e
}
