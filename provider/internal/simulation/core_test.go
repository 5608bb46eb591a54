package simulation

import (
	"fmt"
	"slices"
	"strings"
)

type action string

const (
	noOp    action = "no-op"
	create  action = "create"
	update  action = "update"
	replace action = "replace"
	destroy action = "destroy"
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
	action  action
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
	var config any = b.arguments
	if o.veiled != nil {
		config = o.veiled
	}
	ok := b.arguments == nil || p.validate(config) // a block that was removed has none
	if ok && !o.skipRefresh {
		s, ok = p.refresh(s)
	}
	result := plan{block: b, prior: s, action: noOp}
	switch {
	case !ok:
	case !o.destroy:
		result.action, result.planned, ok = p.diff(s.current, config, b.ignoreChanges, o.replace)
	case s.current.value != nil:
		result.action = destroy
		result.planned, _, ok = p.plan(s.current, nil)
	}
	return result, ok
}

func (p *plugin) refresh(s state) (fresh state, ok bool) {
	if s.current.value != nil {
		if fresh.current, ok = p.read(s.current); !ok {
			return s, false
		}
	}
	for _, old := range s.deposed {
		e, ok := p.read(old)
		if !ok {
			return s, false
		}
		if e.value != nil {
			fresh.deposed = append(fresh.deposed, e)
		}
	}
	return fresh, true
}

// diff plans one object, in both phases.
func (p *plugin) diff(prior entry, config any, ignoreChanges []string, force bool) (action, entry, bool) {
	if prior.value == nil || prior.tainted {
		planned, _, ok := p.plan(entry{}, config)
		if prior.value != nil {
			return replace, planned, ok
		}
		return create, planned, ok
	}
	ignoring := config
	for _, name := range ignoreChanges {
		ignoring = with(ignoring, name, members(prior.value)[name])
	}
	planned, paths, ok := p.plan(prior, ignoring)
	switch {
	case ok && (force || forcesReplacement(paths, prior.value, planned.value)):
		planned, _, ok = p.plan(entry{private: planned.private}, config)
		return replace, planned, ok
	case equal(prior.value, planned.value):
		return noOp, planned, ok
	}
	return update, planned, ok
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
	ok := true
	switch {
	case a.saved.action == noOp:
	case a.saved.action == destroy:
		ok = a.destroyCurrent()
	case a.saved.action != replace:
		ok = a.write()
	case a.saved.createBeforeDestroy:
		ok = a.createFirst()
	default:
		count("replace: destroy first")
		ok = a.destroyCurrent() && a.write()
	}
	return ok && a.destroyDeposed()
}

func (a *applying) createFirst() bool {
	count("replace: create first")
	old := a.current
	a.current = entry{}
	ok := a.write()
	if a.current.value == nil {
		a.current = old
	} else {
		a.deposed = append(a.deposed, old)
	}
	return ok
}

// write plans again with every value known, and then creates or updates. The apply gets the configuration without ignore_changes.
func (a *applying) write() bool {
	action, planned, ok := a.diff(a.current, a.saved.arguments, a.saved.ignoreChanges, false)
	switch {
	case !ok:
		return false
	case action == replace:
		a.violate("core: an update became a replacement", "%s", show(planned.value))
		return false
	case !compatible(a.saved.planned.value, planned.value):
		a.violate("core: inconsistent final plan", "first %s, then %s", show(a.saved.planned.value), show(planned.value))
		return false
	}
	a.saved.planned = planned
	if action == noOp {
		return true
	}
	result, ok := a.apply(a.current.value, planned, a.saved.arguments)
	if result.value != nil {
		result.tainted = !ok && action == create
		a.current = result
	}
	return ok
}

// destroyCurrent passes on the private state of the saved plan, as Terraform does. For a tainted entry that is its successor's.
func (a *applying) destroyCurrent() bool {
	ok := a.destroy(a.current, entry{}, entry{private: a.saved.planned.private, identity: a.current.identity})
	if ok {
		a.current = entry{}
	}
	return ok
}

func (a *applying) destroyDeposed() bool {
	var left []entry
	for _, old := range a.deposed {
		planned, _, ok := a.plan(old, nil)
		if !ok || !a.destroy(old, a.current, planned) {
			left = append(left, old)
		}
	}
	a.deposed = left
	return left == nil
}

func (a *applying) destroy(old, live, planned entry) (ok bool) {
	a.watch(old, live, func() bool {
		_, ok = a.apply(old.value, planned, nil)
		return ok
	})
	return ok
}

// importObject is terraform import. Its entry has no value if the import failed.
func (p *plugin) importObject(id string) entry {
	e, ok := p.importStub(id)
	if ok {
		e, ok = p.read(e)
	}
	if !ok {
		return entry{}
	}
	return e
}
