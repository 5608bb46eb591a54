package simulation

import "slices"

// The only reasons for which an apply without a fault may fail, or leave a plan that is not empty.

// nameIsTaken reports whether a create has reason to refuse.
func (w *world) nameIsTaken(p plan) bool {
	if w.api.addressing == assignedID || p.action != create && p.action != replace {
		return false
	}
	return slices.ContainsFunc(keys(w.server.things), func(id string) bool {
		goesFirst := id == w.idOf(p.prior.current) && !p.createBeforeDestroy
		return !goesFirst && equal(w.server.valuesOf(id)["name"], p.arguments["name"])
	})
}

func (w *world) updateMayFail(p plan) bool {
	if p.action != update {
		return false
	}
	v := versions{prior: p.prior.current.value, planned: p.planned.value}
	return slices.ContainsFunc(w.removalsOf(p), func(r removal) bool { return w.api.resists(r, w.before) }) ||
		slices.ContainsFunc(w.api.root.children, func(f *field) bool {
			changes := !equal(v.member(f.name).prior, v.member(f.name).planned)
			return changes && f.has(w.obstructs) || w.wouldDropSecret(p, f, changes)
		})
}

// wouldDropSecret reports a write that includes the field, in which a read shows a secret that the configuration cannot supply.
func (w *world) wouldDropSecret(p plan, f *field, changes bool) bool {
	if w.api.saysKeepsSecrets || w.api.updating != put && !changes {
		return false
	}
	given := p.arguments[f.name]
	if given == nil {
		given = p.arguments[f.name+writeOnlySuffix]
	}
	if slices.Contains(p.ignoreChanges, f.name) {
		// State may be out of date, so its secret is not one to send.
		return f.has(func(f *field) bool { return f.habit.hides() || f.habit == masksMember })
	}
	return f.hasUnmanagedSecret(given, w.before[f.name])
}

func (f *field) hasUnmanagedSecret(given, held any) bool {
	if f.kind == group {
		return slices.ContainsFunc(f.children, func(child *field) bool {
			return child.hasUnmanagedSecret(members(given)[child.name], members(held)[child.name])
		})
	}
	shown := f.render(held)
	return given == nil && (isMask(asText(shown)) || members(shown)[password] == stars)
}

// obstructs reports whether a habit of the API may keep the field from its configured value.
func (w *world) obstructs(f *field) bool {
	keepsNulls := f.kind == document && w.api.updating == shallowPatch
	return w.everSet[f] && (f.habit.obstructs() || keepsNulls)
}
