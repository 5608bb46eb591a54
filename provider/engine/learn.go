package engine

import "slices"

// learner compares what was written with what was read back. It marks values
// with what the API made of them, and collects the writes that did not take.
type learner struct {
	// creating is set when there was no object before the write.
	creating bool
	// firstContact is set for the update after a create, an import or an adoption.
	// A value that is still absent then is one that reads never return.
	firstContact bool
	// ignored lists the values that did not take. After a create it also has
	// those that may not have, and that an update can send again.
	ignored []place
}

// learn returns written with its marks. What did not take is flagged as changed.
func (l *learner) learn(n *node, written, before, actual value, at place) value {
	changed := written.changed
	written.changed = false
	switch {
	case !written.known() || n.local || n.Mode == Computed || n.inert() || actual.masked:
		return written
	case n.Type == Object && (n.returned() || n.Unread):
		return l.learnObject(n, written, before, actual, at)
	case !changed && (n.isScalar() || !written.hasChange()):
		return written
	case l.creating && n.updatable() && n.Send&OnCreate == 0:
		if !n.returned() || !sameValue(n, written, refreshed(n, written, actual)) {
			return l.ignore(written, at) // only an update can carry it
		}
		return written
	case !n.returned():
		return written
	case n.Type == Map:
		return l.learnMap(n, written, before, actual, at)
	case n.isScalar() || n.innermost().isScalar():
		return l.learnWhole(n, written, before, actual, at)
	}
	return l.learnItems(n, written, before, actual, at)
}

func (l *learner) ignore(written value, at place) value {
	l.ignored = append(l.ignored, at)
	written.changed, written.echo = true, ""
	return written
}

func (l *learner) learnObject(n *node, written, before, actual value, at place) value {
	before, actual = alignVariant(n, written, before), alignVariant(n, written, actual)
	fields := make(map[string]value, len(n.children))
	for _, child := range n.children {
		name := child.Name
		fields[name] = l.learn(child, written.fields[name], before.fields[name], actual.fields[name], at.child(name))
	}
	written.fields, written.echo = fields, ""
	if n.Variant != nil && actual.null() {
		written.echo = echoAbsent
	}
	return written
}

// learnWhole handles a scalar, or a list of them.
func (l *learner) learnWhole(n *node, written, before, actual value, at place) value {
	// A map's keys are not in the spec, so nothing says that reads return them.
	neverReturned := l.firstContact || written.echo == echoAbsent || n.Name == "" || l.creating && !n.updatable()
	written = rewrite(n, written, "", func(_ *node, v value, _ place) value {
		v.changed, v.echo = false, ""
		return v
	})
	switch {
	case n.identity && actual.null():
	case sameValue(n, written, refreshed(n, written, actual)) && (actual.known() || isZero(n, written)):
		// An empty text and none mean the same, except as an entry of a map.
		if actual.known() && isZero(n, written) && n.isScalar() && (n.Name == "" || n.Type != String && n.Type != JSON) {
			written.echo = echoPresent
		}
	case n.secret && isZero(n, actual):
		written.echo = echoAbsent
	case actual.null():
		tidiedAway := n.Type == String && spelling(written.text) == ""
		if (l.creating && n.updatable() || !isZero(n, before) || !neverReturned) && !tidiedAway && !n.Normalized {
			return l.ignore(written, at)
		}
		written.echo = echoAbsent
	case n.secret:
		// Without a hash, all that can be remembered is that reads differ.
		if !l.creating && sameValue(n, before, actual) && !respelledWhole(n, written, actual) && !n.Normalized {
			return l.ignore(written, at)
		}
		written.echo = echoOpaque
	case l.took(n, written, before, actual):
		written.echo = fingerprint(n, "", written, actual)
	default:
		return l.ignore(written, at)
	}
	return written
}

// took decides whether an answer that differs from the written value is the API's form of it.
func (l *learner) took(n *node, written, before, actual value) bool {
	switch {
	case n.Normalized || respelledWhole(n, written, actual):
		return true
	case !l.creating:
		return !sameValue(n, before, actual)
	case isExtended(n, written, actual):
		return true
	case n.updatable():
		return false
	}
	literal, _ := parseJSON([]byte(n.APIDefault))
	return n.Type != Bool && !isZero(n, actual) && !sameValue(n, actual, decode(n, literal))
}

// respelledWhole also accepts a list that was sorted or freed of repeats.
func respelledWhole(n *node, written, actual value) bool {
	if n.isScalar() {
		return respelled(n, written, actual)
	}
	if n.Ordered && !pair(n, written.items, actual.items).inOrder() {
		return false
	}
	return n.Type != Map && covers(n.element, actual.items, written.items) && covers(n.element, written.items, actual.items)
}

func covers(element *node, all, some []value) bool {
	for _, item := range some {
		if !slices.ContainsFunc(all, func(other value) bool {
			return respelledWhole(element, item, other) || respelledWhole(element, other, item)
		}) {
			return false
		}
	}
	return true
}

// isExtended reports whether the API kept all that was written, and added to it.
func isExtended(n *node, written, actual value) bool {
	if n.Type == JSON {
		ours, _ := parseJSON([]byte(written.text))
		return containsJSON(actual.raw, ours)
	}
	return !n.isScalar() && covers(n.element, actual.items, written.items)
}

func containsJSON(whole, part any) bool {
	members, isObject := part.(Document)
	if !isObject {
		return canonicalJSON(jsonText(whole)) == canonicalJSON(jsonText(part))
	}
	for key, member := range members {
		if !containsJSON(Path{key}.findExact(whole), member) {
			return false
		}
	}
	return true
}

func (l *learner) learnMap(n *node, written, before, actual value, at place) value {
	fields := make(map[string]value, len(written.fields))
	renamed := false
	for _, key := range written.sortedKeys() {
		fields[key] = l.learn(n.element, written.fields[key], before.fields[key], actual.fields[key], at.key(key))
		renamed = renamed || actual.fields[key].null()
	}
	var extras []string
	for _, key := range actual.sortedKeys() {
		entry := actual.fields[key]
		if _, ours := written.fields[key]; ours {
			continue
		}
		switch _, stayed := before.fields[key]; {
		case stayed && !isExtraEntry(n, written, key, before.fields[key]) && !n.Normalized:
			written = l.ignore(written, at.key(key))
		case renamed:
			// The entry may be one of ours under another key, so its value counts.
			extras = append(extras, fingerprint(n.element, key, entry))
		default:
			extras = append(extras, fingerprint(n.element, key))
		}
	}
	written.fields, written.extras = fields, extras
	return written
}

func (l *learner) learnItems(n *node, written, before, actual value, at place) value {
	if actual.null() && len(written.items) > 0 {
		return l.learnWhole(n, written, before, actual, at)
	}
	inActual := pair(n, written.items, actual.items)
	if !l.creating && sameValue(n, before, actual) && !n.Normalized &&
		(slices.Contains(inActual, -1) || n.Ordered && !inActual.inOrder()) {
		return l.ignore(written, at)
	}
	inActual = inActual.completed(len(actual.items))
	inBefore := pair(n, written.items, before.items)
	items := make([]value, len(written.items))
	for i, item := range written.items {
		switch {
		case inActual[i] >= 0:
			items[i] = l.learn(n.element, item, before.item(inBefore[i]), actual.items[inActual[i]], at.index(i))
		case n.Normalized:
			items[i] = item
			items[i].echo = echoAbsent
		default:
			items[i] = l.ignore(item, at.index(i))
		}
	}
	var extras []string
	for _, j := range inActual.unpaired(len(actual.items)) {
		print := fingerprint(n.element, "", actual.items[j])
		stayed := slices.ContainsFunc(before.items, func(old value) bool { return fingerprint(n.element, "", old) == print })
		if stayed && !slices.Contains(written.extras, print) && !n.Normalized {
			written = l.ignore(written, at)
		} else {
			extras = append(extras, print)
		}
	}
	written.items, written.extras, written.echo = items, extras, ""
	return written
}
