package engine

import (
	"cmp"
	"slices"
)

// origin is why a collection has a member that was not written.
type origin uint8

const (
	addedByAPI       origin = iota
	addedFromOutside        // since the plan: the next one shows it
	notRemoved
)

func originOf(n *node, v versions, print string, wasInState, wasThere bool) origin {
	// A list that an earlier release compared as a whole has no mark for each member.
	knownAddition := slices.Contains(v.prior.added, print) || readsBackAs(n, v.prior, v.before)
	switch {
	case n.Normalized:
		return addedByAPI
	case wasInState && wasThere:
		return notRemoved
	case wasThere && !knownAddition:
		return addedFromOutside
	}
	return addedByAPI
}

// apiKeyOf is the key under which the API has an entry of ours.
func apiKeyOf(key string, entry value) string { return cmp.Or(entry.apiKey, key) }

// respelledKey finds the API's spelling of a key that it does not have as it was written.
func respelledKey(key string, written, actual value) string {
	if _, exact := actual.fields[key]; exact {
		return ""
	}
	for _, other := range actual.sortedKeys() {
		if _, ours := written.fields[other]; !ours && spelling(other) == spelling(key) {
			return other
		}
	}
	return ""
}

// apiKeysOf gives a map's entries under the API's keys.
func apiKeysOf(v value) map[string]value {
	entries := make(map[string]value, len(v.fields))
	for key, entry := range v.fields {
		entries[apiKeyOf(key, entry)] = entry
	}
	return entries
}

func (l *learner) learnMap(n *node, v versions, at place) value {
	written := v.written
	written.changed, written.readBack, written.added = false, "", nil
	written.fields = make(map[string]value, len(v.written.fields))
	for _, key := range v.written.sortedKeys() {
		entry := v.field(key)
		if entry.written.hasChange() {
			entry.written.apiKey = respelledKey(key, v.written, v.actual)
		}
		apiKey := apiKeyOf(key, entry.written)
		entry.before, entry.actual = v.before.fields[apiKey], v.actual.fields[apiKey]
		written.fields[key] = l.learn(n.element, entry, at.key(key))
	}
	return l.learnOtherEntries(n, v, written, at)
}

func (l *learner) learnOtherEntries(n *node, v versions, written value, at place) value {
	ours, inState := apiKeysOf(written), apiKeysOf(v.prior)
	// An entry that reads lack may be there under another key, whose value then counts.
	renamed := written.any(func(entry value) bool { return entry.readBack == readAbsent }) && n.Normalized
	for _, key := range v.actual.sortedKeys() {
		if _, isOurs := ours[key]; isOurs {
			continue
		}
		entry, print := v.actual.fields[key], fingerprint(n.element, key)
		old, wasThere := v.before.fields[key]
		if renamed {
			print = fingerprint(n.element, key, entry)
		}
		switch originOf(n, v, print, inState[key].known(), wasThere && sameValue(n.element, old, entry)) {
		case addedByAPI:
			written.added = append(written.added, print)
		case notRemoved:
			written = l.reject(written, at.key(key))
		}
	}
	answered, _ := v.actual.raw.(Document)
	for key := range inState {
		_, isOurs := ours[key]
		if member, present := answered[key]; present && member == nil && !isOurs {
			l.survived = append(l.survived, at)
		}
	}
	return written
}

func (l *learner) learnItems(n *node, v versions, at place) value {
	if !n.innermost().isScalar() || !n.Normalized {
		return l.learnEachItem(n, v, at)
	}
	// Nothing says which member became which, so the whole list is remembered.
	written := withoutReadBack(n, v.written)
	if !stillHolds(n, written, v.actual) {
		written.readBack = fingerprint(n, "", written, v.actual)
	}
	return written
}

func (l *learner) learnEachItem(n *node, v versions, at place) value {
	inActual := pair(n, v.written.items, v.actual.items)
	if n.Ordered && !inActual.inOrder() && !n.Normalized {
		return l.reject(v.written, at)
	}
	if n.Normalized || !n.element.isScalar() {
		inActual = inActual.completed(len(v.actual.items))
	}
	inPrior, inBefore := pairEdited(n, v.written.items, v.prior.items), pair(n, v.prior.items, v.before.items)
	written := v.written
	written.changed, written.readBack = false, ""
	written.items = make([]value, len(v.written.items))
	for i, item := range v.written.items {
		switch {
		case inActual[i] >= 0:
			member := versions{v.prior.item(inPrior[i]), item, v.before.item(inBefore.at(inPrior[i])), v.actual.items[inActual[i]]}
			written.items[i] = l.learn(n.element, member, at.index(i))
		case n.Normalized || isRepeat(n, v.written, i, inActual):
			written.items[i] = withMark(unchanged(n.element, item), readAbsent)
		default:
			written.items[i] = l.reject(item, at.index(i))
		}
	}
	return l.learnOtherItems(n, v, written, inActual, at)
}

// isRepeat reports a scalar that the API kept once, although it was written twice.
func isRepeat(n *node, written value, index int, inActual pairing) bool {
	for i, other := range written.items {
		if n.element.isScalar() && inActual[i] >= 0 && respelled(n.element, other, written.items[index]) {
			return true
		}
	}
	return false
}

func (l *learner) learnOtherItems(n *node, v versions, written value, inActual pairing, at place) value {
	// Where one of ours is missing, another member may be what the API has in its place.
	complete := n.Normalized || !slices.ContainsFunc(written.items, value.hasChange)
	written.added = nil
	if !complete {
		written.added = v.prior.added
		return written
	}
	others := inActual.unpaired(len(v.actual.items))
	if len(others) == 0 {
		return written
	}
	wasThere, wasInState := map[string]bool{}, map[string]bool{}
	for j, partner := range pair(n, v.prior.items, v.before.items).inverse(len(v.before.items)) {
		print := fingerprint(n.element, "", v.before.items[j])
		wasThere[print], wasInState[print] = true, wasInState[print] || partner >= 0
	}
	for _, j := range others {
		print := fingerprint(n.element, "", v.actual.items[j])
		switch originOf(n, v, print, wasInState[print], wasThere[print]) {
		case addedByAPI:
			written.added = append(written.added, print)
		case notRemoved:
			if !written.changed {
				written = l.reject(written, at)
			}
		}
	}
	return written
}
