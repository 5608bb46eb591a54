package simulation

import "slices"

// The judge of guarantee 1: what the plan did not change, the update did not change.

// versions has one value four times: as the plan showed it, and as the server held it around the apply.
type versions struct{ prior, planned, before, after any }

func (v versions) each(part func(any) any) versions {
	return versions{part(v.prior), part(v.planned), part(v.before), part(v.after)}
}

func (v versions) member(key string) versions {
	return v.each(func(whole any) any { return members(whole)[key] })
}

func (w *world) judgeUpdate(p plan, before, after object) {
	v := versions{p.prior.current.value, p.planned.value, before, after}
	w.mustStay(carriedProperty, v.member(carriedProperty))
	for _, f := range w.api.root.children {
		// A write-only value is in no plan, and may be sent at any time.
		given := p.arguments[f.name+writeOnlySuffix]
		sent := given != nil && equal(given, after[f.name])
		// Its removal shows only in its version.
		removed := given == nil && v.member(f.name+versionSuffix).prior != nil && isZero(after[f.name])
		switch {
		case sent || removed:
		case given != nil:
			w.mustStay(f.name, v.member(f.name))
		default:
			w.judgeValue(f, f.name, v.member(f.name))
		}
	}
}

func (w *world) mustStay(at string, v versions) {
	count("judged: an unchanged value")
	if !equal(v.before, v.after) {
		w.violate("1: changed a value that the plan did not", "%s was %s and is %s", at, show(v.before), show(v.after))
	}
}

func (w *world) judgeValue(f *field, at string, v versions) {
	if isUnknown(v.planned) && !w.everSet[f] {
		v.planned = v.prior // "known after apply" is no leave to change what was never the user's
	}
	unchanged := equal(v.prior, v.planned)
	switch {
	case f.excusesSecret(v):
	case f.kind == group && v.before != nil && v.after != nil && (unchanged || members(v.planned) != nil):
		for _, child := range f.children {
			w.judgeValue(child, at+"."+child.name, v.member(child.name))
		}
	case unchanged:
		w.judgeUnchanged(f, at, v)
	default:
		w.judgeMembers(f, at, v)
	}
}

func (w *world) judgeUnchanged(f *field, at string, v versions) {
	switch {
	case v.before == nil && isZero(v.after) && equal(v.planned, v.after):
		// To a client, an absent value may be a zero that the API omits, and leaving that out could bring a default.
	case w.hasMissedWrite() && w.holds(f, v.planned, v.after) && (v.before == nil || f.kind == labels):
		// The API has swallowed the value, which no read could tell from one that it omits, and now it has arrived.
	case f.isUnion():
		w.mustStay(at, versions{before: withoutZeros(v.before), after: withoutZeros(v.after)})
	default:
		w.mustStay(at, v)
	}
}

// excusesSecret allows for a secret that cannot be read, and so can only be repeated from state, and for the loss of one
// that neither state nor any read shows to be there.
func (f *field) excusesSecret(v versions) bool {
	repeated := (f.habit.hides() || f.writeOnly) && v.planned != nil && equal(v.planned, v.after)
	return repeated || f.habit == withholds && v.planned == nil && v.after == nil
}

// judgeMembers looks at the rest of a collection that the plan changes.
func (w *world) judgeMembers(f *field, at string, v versions) {
	switch {
	case v.planned == nil || isUnknown(v.planned):
	case f.isUnion():
		w.judgeAlternative(f, at, v)
	case f.kind == labels:
		w.judgeEntries(at, v)
	case f.kind == rules:
		for _, element := range slices.Concat(elements(v.before), elements(v.after)) {
			key := f.keyOf(element)
			w.judgeRule(f, at+"["+show(key)+"]", v.each(func(list any) any { return f.find(list, key) }))
		}
	case f.kind == words, f.kind == wordSet:
		for _, member := range slices.Concat(elements(v.before), elements(v.after)) {
			present := v.each(func(list any) any { return contains(elements(list), member) })
			if present.prior == false && present.planned == false {
				w.mustStay(at+" having "+show(member), present)
			}
		}
	}
}

func (w *world) judgeEntries(at string, v versions) {
	for _, key := range slices.Concat(keys(members(v.before)), keys(members(v.after))) {
		entry := v.member(key)
		mayBeOmitted := entry.before == nil && isZero(entry.after) && equal(entry.planned, entry.after)
		if equal(entry.prior, entry.planned) && !mayBeOmitted {
			w.mustStay(at+"."+key, entry)
		}
	}
}

func (w *world) judgeRule(f *field, at string, v versions) {
	switch {
	case v.prior == nil && v.planned == nil:
		w.mustStay(at, v)
	case v.planned == nil || v.after == nil:
	case v.before != nil:
		for _, child := range f.children {
			w.judgeValue(child, at+"."+child.name, v.member(child.name))
		}
	default:
		count("judged: a new element")
		for _, child := range f.children {
			c := v.member(child.name)
			if unset := c.planned == nil || isUnknown(c.planned); unset && !equal(c.after, child.fallback()) {
				w.violate("1: a new element has a value that the plan did not show", "%s.%s is %s", at, child.name, show(c.after))
			}
		}
	}
}

func withoutZeros(alternative any) object {
	rest := object{}
	for name, member := range members(alternative) {
		if !isZero(member) {
			rest[name] = member
		}
	}
	return rest
}

func (w *world) hasMissedWrite() bool {
	t := w.server.things[w.idOf(w.state.current)]
	return t != nil && t.missedWrite
}
