package simulation

import "slices"

// The judge of removals: one that the API does not carry out fails the apply, and stays in the plan.

// removal is an argument, an entry, a member or a property of an old alternative that a plan takes away.
type removal struct {
	place
	field *field
	// whole says that the field itself goes, and not a part of it.
	whole bool
}

// place leads from an object's values to one of them.
type place struct {
	name string
	// argument is the top-level one.
	argument string
	in       func(values any) any
}

func (p place) below(name string, part func(any) any) place {
	return place{p.name + "." + name, p.argument, func(values any) any { return part(p.in(values)) }}
}

func memberOf(key string) func(any) any { return func(v any) any { return members(v)[key] } }

// unremoved is a removal that the server has not carried out, with the argument and the value as they were then.
type unremoved struct {
	removal
	given, value any
}

func (w *world) removalsOf(p plan) (removals []removal) {
	if p.action != update {
		return nil
	}
	root := versions{prior: p.prior.current.value, planned: p.planned.value}
	for _, f := range w.api.root.children {
		at, v := place{f.name, f.name, memberOf(f.name)}, root.member(f.name)
		// No plan shows a write-only value, and so none shows its removal.
		if p.arguments[f.name+writeOnlySuffix] == nil {
			removals = append(removals, w.removalsIn(f, at, p.arguments[f.name], v)...)
		}
	}
	return removals
}

func (w *world) removalsIn(f *field, at place, given any, v versions) (removals []removal) {
	switch {
	case v.prior == nil || equal(v.prior, v.planned):
	case given == nil:
		if w.everSet[f] && (v.planned == nil || isUnknown(v.planned) || equal(v.planned, f.fallback())) {
			return []removal{{at, f, true}}
		}
	case f.kind == group:
		return w.removalsAmong(f.children, at, given, v)
	case f.isUnion() && f.chosen(given) == f.chosen(v.prior):
		child := f.chosen(given)
		return w.removalsAmong(child.children, at, members(given)[child.name], v.member(child.name))
	default:
		return w.removedMembers(f, at, given, v)
	}
	return nil
}

func (w *world) removalsAmong(children []*field, at place, given any, v versions) (removals []removal) {
	for _, child := range children {
		removals = append(removals, w.removalsIn(child, at.below(child.name, memberOf(child.name)), members(given)[child.name], v.member(child.name))...)
	}
	return removals
}

func (w *world) removedMembers(f *field, at place, given any, v versions) (removals []removal) {
	wanted := f.byKey(f.onWire(given))
	for _, key := range keys(f.byKey(f.onWire(v.prior))) {
		member := func(v any) any { return f.byKey(v)[key] }
		switch {
		case key == system && f.kind == labels: // nothing tells an entry that stays from one that the API puts back
		case wanted[key] == nil:
			removals = append(removals, removal{at.below(key, member), f, false})
		case f.kind == rules:
			removals = append(removals, w.removalsAmong(f.children, at.below(key, member), wanted[key], v.each(member))...)
		}
	}
	return removals
}

func (r removal) stays(values any) bool {
	if r.whole {
		return !r.field.cleared(r.in(values))
	}
	return !isZero(r.in(values))
}

func (f *field) cleared(v any) bool {
	if f.kind == group {
		return !slices.ContainsFunc(f.children, func(child *field) bool { return !child.cleared(members(v)[child.name]) })
	}
	if elements(v) != nil || members(v) != nil {
		return !slices.ContainsFunc(keys(f.byKey(v)), func(key string) bool { return key != system && key != theirs && f.byKey(v)[key] != nil })
	}
	return isZero(v) || equal(v, f.fallback())
}

// resists reports whether the API has no way to carry out the removal, or none to show that it did.
func (a *api) resists(r removal, before any) bool {
	f := r.field
	if !r.whole {
		return f.habit.keepsMembers()
	}
	return f.habit.obstructs() || f.createOnly || f.route == ownURL || f.route == switchCalls || f.habit.hides() && !a.dropsSecrets ||
		f.habit == hiddenDefault && equal(r.in(before), f.fallback())
}

// isOwed is false where no request could carry the removal out or no read show that it failed, and for a value that the plan
// only leaves open, long after it was removed.
func (w *world) isOwed(r removal, f fault) bool {
	unseen := r.field.habit.unread() && (!w.api.dropsSecrets || f.swallows())
	return !unseen && !r.field.createOnly && w.lastSet[r.field]
}

// judgeRemovals takes the server's values after an update, and whether that succeeded.
func (w *world) judgeRemovals(p plan, f fault, after object, ok bool) {
	for _, r := range w.removalsOf(p) {
		if !w.isOwed(r, f) || slices.Contains(p.ignoreChanges, r.argument) {
			continue
		}
		count("judged: a removal")
		switch {
		case !r.stays(after):
		case ok:
			w.violate("4: a removal was not carried out, and the apply succeeded", "%s is %s", r.name, show(r.in(after)))
		default:
			w.unremoved = append(w.unremoved, unremoved{r, p.arguments[r.argument], r.in(after)})
		}
	}
}

// forgetRemovals drops those that the user or somebody else has since made pointless.
func (w *world) forgetRemovals() {
	values := w.server.valuesOf(w.idOf(w.state.current))
	w.unremoved = slices.DeleteFunc(w.unremoved, func(u unremoved) bool {
		reconfigured := !equal(u.given, w.block.arguments[u.argument]) || w.block.arguments[u.argument+writeOnlySuffix] != nil
		return reconfigured || slices.Contains(w.block.ignoreChanges, u.argument) || !equal(u.value, u.in(values))
	})
}
