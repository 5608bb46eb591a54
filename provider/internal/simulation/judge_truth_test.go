package simulation

import (
	"slices"
	"strings"
)

// The judge of guarantee 4: an empty plan is true, and so is an apply that has nothing to say.

// holds reports whether the server has what is wanted, in any spelling, and beside it only what others put there.
// An absent value passes for a zero, since no client can tell whether an API omits zeros.
func (w *world) holds(f *field, wanted, actual any) bool {
	switch {
	case wanted == nil, f.habit.hides():
		return true
	case f.kind == group:
		return actual != nil && w.holdsChildren(f, wanted, actual)
	case f.kind == text:
		return strings.EqualFold(strings.TrimSpace(asText(wanted)), strings.TrimSpace(asText(actual)))
	case f.kind == document:
		return equal(f.onWire(wanted), with(actual, theirs, nil))
	case slices.Contains([]kind{words, wordSet, labels, rules}, f.kind):
		return w.holdsMembers(f, wanted, actual)
	}
	return equal(wanted, actual) || actual == nil && isZero(wanted)
}

func (w *world) holdsChildren(f *field, wanted, actual any) bool {
	return !slices.ContainsFunc(f.children, func(child *field) bool {
		return !w.holds(child, members(wanted)[child.name], members(actual)[child.name])
	})
}

func (w *world) holdsMembers(f *field, wanted, actual any) bool {
	want, have := f.byKey(wanted), f.byKey(actual)
	for key, member := range want {
		if !equal(member, have[key]) && (f.kind != rules || !w.holdsChildren(f, member, have[key])) {
			return false
		}
	}
	// In an imported create-only value, nothing tells who added a member.
	trusted := f.createOnly && w.imported
	return trusted || !slices.ContainsFunc(keys(have), func(key string) bool { return want[key] == nil && key != system && key != theirs })
}

func (f *field) byKey(v any) object {
	if f.kind == labels {
		return members(v)
	}
	result := object{}
	for _, element := range elements(v) {
		key := element
		if f.kind == rules {
			key = f.keyOf(element)
		}
		result[asText(key)] = element
	}
	return result
}

func (w *world) judgeEmptyPlan(p plan) {
	count("judged: an empty plan")
	t := w.server.things[w.idOf(p.prior.current)]
	if t == nil {
		w.violate("4: the plan is empty, but there is no object", "")
		return
	}
	for _, f := range w.api.root.children {
		neverReturned := !t.returned[f.name] && (f.habit == skipsOnCreate || (f.createOnly || f.habit == ignoresUpdate) && w.imported)
		if !slices.Contains(p.ignoreChanges, f.name) && !neverReturned && !w.holds(f, p.arguments[f.name], t.values[f.name]) {
			w.violate("4: the plan is empty, but the server differs", "%s is %s, not %s", f.name, show(t.values[f.name]), show(p.arguments[f.name]))
		}
	}
}

// judgeSilentApply looks at what no later plan can show: secrets that were not sent, and removed arguments that stayed.
func (w *world) judgeSilentApply(p plan, after object) {
	prior := p.prior.current.value
	if p.action != update {
		prior = nil
	}
	v := versions{prior: prior, planned: p.planned.value, after: after}
	for _, f := range w.api.root.children {
		version, given := v.member(f.name+versionSuffix), p.arguments[f.name+writeOnlySuffix]
		if given == nil {
			w.judgeDelivery(f, p.arguments[f.name], v.member(f.name))
		} else if !equal(version.prior, version.planned) && !slices.Contains(p.ignoreChanges, f.name) {
			count("judged: a write-only secret")
			w.judgeDelivery(f, given, versions{planned: given, after: after[f.name]})
		}
	}
}

func (w *world) judgeDelivery(f *field, given any, v versions) {
	removed := given == nil && v.prior != nil && (v.planned == nil || isUnknown(v.planned))
	switch {
	case equal(v.prior, v.planned):
	case f.kind == secret && given != nil && !equal(v.planned, v.after):
		w.violate("4: a secret did not arrive, without a warning", "%s", f.name)
	case f.kind == group:
		for _, child := range f.children {
			if given != nil {
				w.judgeDelivery(child, members(given)[child.name], v.member(child.name))
			}
		}
	case removed && w.everSet[f] && !f.habit.hides():
		count("judged: a removed argument")
		if !f.cleared(v.after) {
			w.violate("4: a removed argument stayed, without a warning", "%s is %s", f.name, show(v.after))
		}
	}
}

func (f *field) cleared(v any) bool {
	if elements(v) != nil || members(v) != nil {
		rest := f.byKey(v)
		if f.kind == document {
			rest = members(v)
		}
		return len(with(with(rest, system, nil), theirs, nil)) == 0
	}
	return isZero(v) || equal(v, f.fallback())
}

// obstructed reports whether a habit of the API may keep the configuration from being reached.
func (w *world) obstructed() bool {
	return w.api.root.has(func(f *field) bool {
		keepsNulls := f.kind == document && w.api.updating == shallowPatch
		return w.everSet[f] && (f.habit.obstructs() || keepsNulls)
	})
}

func (w *world) judgeFreshness() {
	t := w.server.things[w.idOf(w.state.current)]
	if stored := members(w.state.current.value)[revisionProperty]; t != nil && !equal(stored, float64(t.revision)) {
		w.violate("4: a computed value is stale after a write", "the revision is %d, and state has %s", t.revision, show(stored))
	}
}
