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

type merger struct {
	importing bool
	// inKnownMember is set inside a member that state already has, and whose
	// inputs are asWritten: one that was left unset has to stay null.
	inKnownMember bool
}

func (m merger) merge(n *node, prior, actual value) value {
	switch {
	case n.local || n.Unread || actual.masked:
		return prior
	case n.identity && prior.known() && (n.Mode == Computed || actual.null()):
		return prior
	case prior.null() && m.inKnownMember && n.Mode == Optional && n.Variant == nil:
		return prior
	case actual.null():
		return m.mergeAbsent(n, prior)
	case prior.null() && n.Mode == Optional && n.Type == Object && n.Variant == nil && isZero(n, actual) &&
		slices.ContainsFunc(n.children, func(child *node) bool { return child.Mode == Required && child.Type == String }):
		return prior // an empty shell, which its required children would make invalid
	}
	switch n.Type {
	case Object:
		return m.mergeObject(n, prior, actual)
	case Map:
		return m.mergeMap(n, prior, actual)
	case List, Set:
		return m.mergeItems(n, prior, actual)
	}
	if prior.known() && keepsScalar(n, prior, actual) {
		return prior
	}
	return scalar(actual.text).withMarks(marks{configured: prior.configured})
}

func keepsScalar(n *node, prior, actual value) bool {
	blankedSecret := n.secret && isZero(n, actual) && (prior.echo == echoAbsent || !prior.configured)
	neverSent := prior.configured && n.inert() && !n.identity
	return blankedSecret || neverSent || prior.echo == echoOpaque || equivalent(n, prior, actual) || echoes(n, prior, actual)
}

// echoes reports whether actual is what the API made of ours when it was written.
func echoes(n *node, ours, actual value) bool {
	return ours.echo != "" && ours.echo == fingerprint(n, "", ours, actual)
}

// mergeAbsent handles a value that the answer lacks.
func (m merger) mergeAbsent(n *node, prior value) value {
	gone := value{}.withMarks(marks{configured: prior.configured})
	switch {
	case prior.null():
		if m.importing && n.Mode == Required && n.returned() && slices.Contains([]Type{Bool, Integer, Number, List, Set, Map}, n.Type) {
			return zeroOf(n).withMarks(marks{echo: echoAssumed})
		}
		return prior
	case !n.returned() || prior.echo == echoAbsent || prior.configured && n.inert():
		return prior
	case n.secret && !prior.configured:
		return prior // a secret that is shown once
	case n.Type == Object && n.Variant == nil:
		if merged := m.mergeObject(n, prior, value{}); n.has(func(c *node) bool { return c.identity }) || sameValue(n, merged, prior) {
			return merged
		}
	case n.Type == Map:
		if merged := m.mergeMap(n, prior, value{}); len(merged.fields) > 0 || len(prior.fields) == 0 {
			return merged
		}
	case isZero(n, prior) && prior.echo != echoPresent && n.Variant == nil:
		return prior
	}
	return gone
}

func (m merger) mergeObject(n *node, prior, actual value) value {
	actual = alignVariant(n, prior, actual)
	fields := make(map[string]value, len(n.children))
	for _, child := range n.children {
		field := actual.fields[child.Name]
		if child.Variant != nil && field.null() && slices.ContainsFunc(n.variants(), func(v *node) bool { return actual.fields[v.Name].known() }) {
			continue // the object is now another alternative
		}
		fields[child.Name] = m.merge(child, prior.fields[child.Name], field)
	}
	return object(fields).withMarks(marks{configured: prior.configured})
}

func (m merger) mergeMap(n *node, prior, actual value) value {
	fields := map[string]value{}
	m.inKnownMember = n.element.asWritten
	for key, field := range prior.fields {
		if _, listed := actual.fields[key]; !listed && n.Mode == Computed && len(actual.fields) > 0 {
			continue // the API does show this map, so the entry is no secret that was shown once
		}
		if merged := m.merge(n.element, field, actual.fields[key]); merged.known() || field.null() {
			fields[key] = merged
		}
	}
	for key, field := range actual.fields {
		if _, ours := prior.fields[key]; !ours && !field.masked && !isExtraEntry(n, prior, key, field) {
			fields[key] = merger{importing: m.importing}.merge(n.element, value{}, field)
		}
	}
	return object(fields).withMarks(marks{configured: prior.configured, extras: prior.extras})
}

// isExtraEntry reports whether the API itself put the entry into our map.
func isExtraEntry(n *node, ours value, key string, entry value) bool {
	return len(ours.extras) > 0 &&
		(slices.Contains(ours.extras, fingerprint(n.element, key)) || slices.Contains(ours.extras, fingerprint(n.element, key, entry)))
}

func (m merger) mergeItems(n *node, prior, actual value) value {
	if echoes(n, prior, actual) || prior.echo == echoOpaque || prior.echo == echoAbsent && len(actual.items) == 0 {
		return prior
	}
	if n.element.isScalar() && len(actual.items) == len(prior.items) && actual.any(func(v value) bool { return v.masked }) {
		return prior
	}
	known, fresh := m, merger{importing: m.importing}
	known.inKnownMember = n.element.asWritten

	partners := pair(n, prior.items, actual.items)
	if n.Mode == Computed && !slices.ContainsFunc(partners, func(partner int) bool { return partner >= 0 }) {
		partners = nil
	}
	var items []value
	if n.Ordered && !partners.inOrder() {
		for j, item := range actual.items {
			items = append(items, known.merge(n.element, prior.item(slices.Index(partners, j)), item))
		}
		return sequence(items).withMarks(marks{configured: prior.configured})
	}
	for i, partner := range partners {
		if item := prior.items[i]; partner >= 0 {
			items = append(items, known.merge(n.element, item, actual.items[partner]))
		} else if item.echo == echoAbsent {
			items = append(items, item)
		}
	}
	for _, j := range partners.unpaired(len(actual.items)) {
		if len(prior.extras) == 0 || !slices.Contains(prior.extras, fingerprint(n.element, "", actual.items[j])) {
			items = append(items, fresh.merge(n.element, value{}, actual.items[j]))
		}
	}
	return sequence(items).withMarks(marks{configured: prior.configured, extras: prior.extras})
}
