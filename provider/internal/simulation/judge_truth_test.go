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
		return (actual != nil || isZero(wanted)) && w.holdsChildren(f, wanted, actual)
	case f.isUnion():
		return f.holdsAlternative(wanted, actual)
	case f.kind == text:
		return strings.EqualFold(strings.TrimSpace(asText(wanted)), strings.TrimSpace(asText(actual)))
	case f.kind == document:
		return w.holdsDocument(f, f.onWire(wanted), actual)
	case slices.Contains([]kind{words, wordSet, labels, rules}, f.kind):
		return w.holdsMembers(f, wanted, actual)
	}
	return equal(wanted, actual) || actual == nil && isZero(wanted)
}

func (w *world) holdsChildren(f *field, wanted, actual any) bool {
	return !slices.ContainsFunc(f.children, func(child *field) bool {
		held := members(actual)[child.name]
		return !w.holds(child, members(wanted)[child.name], held) && (held != nil || !w.looksUnreturned(child, f.name+"."+child.name))
	})
}

func (w *world) holdsMembers(f *field, wanted, actual any) bool {
	want, have := f.byKey(wanted), f.byKey(actual)
	for key, member := range want {
		isOmitted := f.kind == labels && have[key] == nil && isZero(member)
		if !equal(member, have[key]) && !isOmitted && (f.kind != rules || !w.holdsChildren(f, member, have[key])) {
			return false
		}
	}
	return w.mayHaveMore(f) || !slices.ContainsFunc(keys(have), func(key string) bool { return want[key] == nil && key != system })
}

func (w *world) holdsDocument(f *field, wanted, actual any) bool {
	return equal(wanted, with(actual, theirs, nil)) || w.mayHaveMore(f) && equal(mergePatch(actual, wanted), actual)
}

// mayHaveMore reports a create-only value that the create did not give, in which nothing tells who added a member.
func (w *world) mayHaveMore(f *field) bool { return f.createOnly && w.createdWith[f.name] == nil }

// byKey gives the members of a collection, or of a JSON object.
func (f *field) byKey(v any) object {
	if members(v) != nil {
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
	for _, u := range w.unremoved {
		w.violate("4: a removal that failed has left the plan", "%s is %s", u.name, show(u.value))
	}
	for _, f := range w.api.root.children {
		if !slices.Contains(p.ignoreChanges, f.name) && !w.looksUnreturned(f, f.name) && !w.holds(f, p.arguments[f.name], t.values[f.name]) {
			w.violate("4: the plan is empty, but the server differs", "%s is %s, not %s", f.name, show(t.values[f.name]), show(p.arguments[f.name]))
		}
	}
}

// looksUnreturned reports a value that the API has ignored and that no read has shown. No client can tell it from one that is never returned.
func (w *world) looksUnreturned(f *field, path string) bool {
	t := w.server.things[w.idOf(w.state.current)]
	return t != nil && !t.returned[path] && (t.missedWrite || f.habit == skipsOnCreate || (f.createOnly || f.habit == ignoresUpdate) && w.imported)
}

// judgeSilentApply looks at what no later plan can show: secrets that were not sent.
func (w *world) judgeSilentApply(p plan, after object, swallowed bool) {
	prior := p.prior.current.value
	if p.action != update {
		prior = nil
	}
	v := versions{prior: prior, planned: p.planned.value, after: after}
	for _, f := range w.api.root.children {
		version, given := v.member(f.name+versionSuffix), p.arguments[f.name+writeOnlySuffix]
		if swallowed && (f.kind == group || f.habit.hides() || after[f.name] == nil) {
			continue // reads may be unable to show whether it arrived
		}
		if given == nil {
			w.judgeDelivery(f, p.arguments[f.name], v.member(f.name))
		} else if !equal(version.prior, version.planned) && !slices.Contains(p.ignoreChanges, f.name) {
			count("judged: a write-only secret")
			w.judgeDelivery(f, given, versions{planned: given, after: after[f.name]})
		}
	}
}

func (w *world) judgeDelivery(f *field, given any, v versions) {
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
	}
}

func (w *world) judgeFreshness() {
	t := w.server.things[w.idOf(w.state.current)]
	if stored := members(w.state.current.value)[revisionProperty]; t != nil && !equal(stored, float64(t.revision)) {
		w.violate("4: a computed value is stale after a write", "the revision is %d, and state has %s", t.revision, show(stored))
	}
}
