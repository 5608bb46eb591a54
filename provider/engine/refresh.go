package engine

import "slices"

// refreshed merges what the API has into state. It keeps the prior spelling of
// a value that means the same, and takes everything else as drift.
func refreshed(n *node, prior, actual value) value {
	return merger{}.merge(n, prior, actual)
}

// imported is refreshed for a state that holds only the object's identity.
func imported(n *node, stub, actual value) value {
	return merger{importing: true}.merge(n, stub, actual)
}

// stillHolds reports whether a refresh would leave ours as it is.
func stillHolds(n *node, ours, actual value) bool {
	ours = withoutUnknowns(n, ours)
	return ours.known() && sameValue(n, ours, refreshed(n, ours, actual))
}

type merger struct {
	importing bool
	// inKnownMember is set inside a member that state already has, and whose
	// inputs are asWritten: one that was left unset has to stay null.
	inKnownMember bool
}

func (m merger) merge(n *node, prior, actual value) value {
	switch {
	case m.ignoresAnswer(n, prior, actual):
		return prior
	case actual.null():
		return m.mergeAbsent(n, prior, actual)
	}
	var merged value
	switch n.Type {
	case Object:
		merged = m.mergeObject(n, prior, actual)
	case Map:
		merged = m.mergeMap(n, prior, actual)
	case List, Set:
		merged = m.mergeItems(n, prior, actual)
	default:
		merged = mergeScalar(n, prior, actual)
	}
	merged.varies, merged.apiKey = prior.varies, prior.apiKey
	if n.secret && n.Mode == Computed && !isZero(n, actual) {
		merged.readBack = readPresent
	}
	return merged
}

func (m merger) ignoresAnswer(n *node, prior, actual value) bool {
	switch {
	case n.local || n.Unread || actual.masked || prior.writeOnly:
		return true
	case prior.known():
		return n.identity && (n.Mode == Computed || actual.null())
	case n.Mode != Optional || n.Variant != nil:
		return false
	}
	// A secret that may have been given as write-only stays out of state.
	return n.WriteOnly || m.inKnownMember || isEmptyShell(n, actual)
}

// isEmptyShell reports an object without values, which its required children would make invalid.
func isEmptyShell(n *node, actual value) bool {
	return n.Type == Object && isZero(n, actual) &&
		slices.ContainsFunc(n.children, func(child *node) bool { return child.Mode == Required && child.Type == String })
}

func mergeScalar(n *node, prior, actual value) value {
	whole := actual
	if n.Type == JSON && n.Mode != Computed {
		actual = comparableJSON(n, prior, actual)
	}
	drifted := scalar(actual.text).withMarks(marks{configured: prior.configured, added: prior.added})
	switch {
	case !prior.known():
		return drifted
	case sameScalar(n, prior, actual):
		return readExactly(n, prior)
	case keepsScalar(n, prior, actual) || readsBackAs(n, prior, whole):
		return prior
	}
	if n.WriteOnly {
		drifted.readBack = readPresent
	}
	return drifted
}

// readExactly forgets other forms of a value, now that a read has given it as it was written.
func readExactly(n *node, prior value) value {
	if n.WriteOnly {
		return withMark(prior, readPresent)
	}
	if prior.readBack != readPresent && prior.readBack != readAssumed {
		prior.readBack = ""
	}
	return prior
}

func keepsScalar(n *node, prior, actual value) bool {
	blanked := isZero(n, actual) && (prior.readBack == readAbsent || n.secret && !prior.configured)
	neverSent := prior.configured && n.inert() && !n.identity
	if blanked || neverSent || prior.readBack == readOpaque || neverReadBack(n, prior) {
		return true
	}
	if prior.readBack == readRespelled {
		return respelled(n, prior, actual) || n.Type == JSON && holdsOurJSON(n, prior, actual)
	}
	return equivalent(n, prior, actual) || readsBackAs(n, prior, actual)
}

func holdsOurJSON(n *node, ours, theirs value) bool {
	wanted, has := documentOf(ours), documentOf(theirs)
	return jsonComparison{ordered: n.Ordered}.holds(has, wanted) && !hasForeignMember(wanted, has)
}

// neverReadBack reports the plain form of a write-only secret from a release that did not compare it with reads.
func neverReadBack(n *node, prior value) bool { return n.WriteOnly && prior.readBack == "" }

// readsBackAs reports whether actual is what the API made of ours when it was written.
func readsBackAs(n *node, ours, actual value) bool {
	return len(ours.readBack) == fingerprintLength && ours.readBack == fingerprint(n, "", ours, actual)
}

// mergeAbsent handles a value that the answer lacks.
func (m merger) mergeAbsent(n *node, prior, actual value) value {
	switch {
	case prior.null():
		if m.importing && n.Mode == Required && n.returned() && slices.Contains([]Type{Bool, Integer, Number, List, Set, Map}, n.Type) {
			return zeroOf(n).withMarks(marks{readBack: readAssumed})
		}
		return prior
	case mayBeAbsent(n, prior):
		return prior
	case actual.unfit() && (prior.configured || n.Mode == Required):
	default:
		if rest := m.withoutAnswer(n, prior); rest.known() {
			return rest
		}
	}
	return value{}.withMarks(marks{configured: prior.configured, apiKey: prior.apiKey})
}

func mayBeAbsent(n *node, prior value) bool {
	shownOnce := n.secret && !prior.configured
	return !n.returned() || prior.readBack == readAbsent || prior.configured && n.inert() || shownOnce || neverReadBack(n, prior)
}

// withoutAnswer is what is left of a value that the API may leave out because it is empty.
func (m merger) withoutAnswer(n *node, prior value) value {
	switch {
	case n.Variant != nil:
	case n.Type == Object:
		merged := m.mergeObject(n, prior, value{})
		if n.has(func(c *node) bool { return c.identity }) || sameValue(n, merged, prior) {
			return merged
		}
	case n.Type == Map:
		if merged := m.mergeMap(n, prior, value{}); len(merged.fields) > 0 || len(prior.fields) == 0 {
			return merged
		}
	case isZero(n, prior) && prior.readBack != readPresent:
		return prior
	}
	return value{}
}

func (m merger) mergeObject(n *node, prior, actual value) value {
	actual = alignVariant(n, prior, actual)
	variant := variantOf(n, actual)
	fields := make(map[string]value, len(n.children))
	for _, child := range n.children {
		nowAnother := child.Variant != nil && variant != nil && child != variant
		if !nowAnother {
			fields[child.Name] = m.merge(child, prior.fields[child.Name], actual.fields[child.Name])
		}
	}
	return object(fields).withMarks(marks{configured: prior.configured})
}

func (m merger) mergeMap(n *node, prior, actual value) value {
	if prior.readBack == readAbsent && len(actual.fields) == 0 {
		return prior
	}
	fields := map[string]value{}
	m.inKnownMember = n.element.asWritten
	for key, field := range prior.fields {
		entry, listed := actual.fields[apiKeyOf(key, field)]
		if !listed && n.Mode == Computed && len(actual.fields) > 0 {
			continue // the API does show this map, so the entry is no secret that was shown once
		}
		if merged := m.merge(n.element, field, entry); merged.known() || field.null() {
			fields[key] = merged
		}
	}
	ours := apiKeysOf(prior)
	for key, entry := range actual.fields {
		if _, isOurs := ours[key]; !isOurs && !entry.masked && !isAddedEntry(n, prior, key, entry) {
			fields[key] = merger{importing: m.importing}.merge(n.element, value{}, entry)
		}
	}
	return object(fields).withMarks(marks{configured: prior.configured, added: prior.added})
}

// isAddedEntry reports whether the API itself put the entry into our map.
func isAddedEntry(n *node, ours value, key string, entry value) bool {
	return len(ours.added) > 0 &&
		(slices.Contains(ours.added, fingerprint(n.element, key)) || slices.Contains(ours.added, fingerprint(n.element, key, entry)))
}

func (m merger) mergeItems(n *node, prior, actual value) value {
	switch {
	case readsBackAs(n, prior, actual):
		return withMemberMarks(n, prior, actual)
	case hidesItems(n, prior, actual):
		return prior
	}
	known, fresh := m, merger{importing: m.importing}
	known.inKnownMember = n.element.asWritten
	partners := pair(n, prior.items, actual.items)
	inPrior := partners.inverse(len(actual.items))
	theirOrder := n.Ordered && !partners.inOrder()
	var items []value
	for i, item := range prior.items {
		if partners[i] >= 0 && !theirOrder {
			items = append(items, known.merge(n.element, item, actual.items[partners[i]]))
		} else if partners[i] < 0 && item.readBack == readAbsent {
			items = append(items, item)
		}
	}
	for j, item := range actual.items {
		if inPrior[j] >= 0 && theirOrder {
			items = append(items, known.merge(n.element, prior.items[inPrior[j]], item))
		} else if inPrior[j] < 0 && !isAddedItem(n, prior, item) {
			items = append(items, fresh.merge(n.element, value{}, item))
		}
	}
	return sequence(items).withMarks(marks{configured: prior.configured, added: prior.added})
}

func hidesItems(n *node, prior, actual value) bool {
	masked := n.element.isScalar() && len(actual.items) == len(prior.items) && actual.any(func(v value) bool { return v.masked })
	return masked || prior.readBack == readOpaque || prior.readBack == readAbsent && len(actual.items) == 0
}

func isAddedItem(n *node, ours, item value) bool {
	return len(ours.added) > 0 && slices.Contains(ours.added, fingerprint(n.element, "", item))
}

// withMemberMarks gives a list that an earlier release remembered as a whole a mark for each member, where it can.
func withMemberMarks(n *node, prior, actual value) value {
	l := learner{creating: true}
	marked := l.learnItems(n, versions{written: allChanged(n, prior), actual: actual}, "")
	if l.untaken != nil {
		return prior
	}
	return marked
}

func allChanged(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		v.changed = v.changed || v.known()
		return v
	})
}

// withUnsentShown makes the next plan differ wherever a value never reached the API.
func withUnsentShown(root *node, state value) value {
	return rewrite(root, state, "", func(n *node, v value, _ place) value {
		if v.known() && v.readBack == readUnsent {
			return value{}.withMarks(marks{configured: true})
		}
		for _, child := range n.children {
			// State has nothing of a write-only value but its version.
			if stored := v.fields[child.Name]; child.WriteOnly && stored.null() && stored.readBack == readUnsent {
				v = v.with(child.Name+writeOnlySuffix+versionSuffix, scalar(unsentVersion))
			}
		}
		return v
	})
}

const unsentVersion = "-1"
