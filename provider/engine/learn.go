package engine

import "slices"

// versions are the forms that one value has around a write.
type versions struct {
	// prior is from state, and written from the plan.
	prior, written value
	// before and actual are what the API gave just before the write, and after it.
	before, actual value
}

func (v versions) field(name string) versions {
	return versions{v.prior.fields[name], v.written.fields[name], v.before.fields[name], v.actual.fields[name]}
}

// learner compares what was written with what was read back. It marks values
// with what the API made of them, and collects the writes that did not take.
type learner struct {
	// creating is set when there was no object before the write.
	creating bool
	// firstUpdate is set for the update after a create, an import or an adoption.
	// A value that is still absent then is taken for one that reads never return.
	firstUpdate bool

	// untaken lists the values that did not take. After a create it also has
	// those that may not have, and that an update can send again.
	untaken []place
	// stayed lists the removed arguments that the API still has, and survived
	// the maps and JSON values that still have a removed member.
	stayed, survived []place
	// unseen is set if a value was newly taken for one that reads never return.
	unseen bool
}

// learn returns the written value with its marks. What did not take is flagged as changed.
func (l *learner) learn(n *node, v versions, at place) value {
	switch written := v.written; {
	case written.cleared:
		return l.learnRemoval(n, v, at)
	case n.local || n.inert() || !written.known() || n.Mode == Computed:
		return unchanged(n, written)
	case n.Type == Object && (n.returned() || n.Unread):
		return l.learnObject(n, v, at)
	case !written.hasChange():
		return written
	}
	return l.learnChange(n, v, at)
}

func (l *learner) learnChange(n *node, v versions, at place) value {
	switch {
	case l.creating && awaitsUpdate(n, v):
		return l.reject(v.written, at)
	case !n.returned() || v.written.writeOnly || v.actual.masked:
		return unchanged(n, v.written)
	case v.actual.null() && !hasOnlyEmptyEntries(n, v.written):
		return l.learnAbsent(n, v, at)
	case n.Type == JSON:
		return l.learnJSON(n, v, at)
	case n.Type == Map:
		return l.learnMap(n, v, at)
	case n.isScalar() || n.secret && n.innermost().isScalar():
		return l.learnWhole(n, v, at)
	}
	return l.learnItems(n, v, at)
}

func hasOnlyEmptyEntries(n *node, v value) bool {
	return n.Type == Map && !slices.ContainsFunc(v.sortedKeys(), func(key string) bool { return !isZero(n.element, v.fields[key]) })
}

// awaitsUpdate reports a value that the create did not carry, and that no read shows to be there already.
func awaitsUpdate(n *node, v versions) bool {
	readable := n.returned() && !v.written.writeOnly && v.actual.known()
	if readable && n.Send&OnCreate != 0 {
		return false
	}
	updateOnly := false
	visit(n, v.written, func(n *node, v value, _ place) {
		updateOnly = updateOnly || v.known() && n.updatable() && n.Send&OnCreate == 0
	})
	return updateOnly && (!readable || !stillHolds(n, v.written, v.actual))
}

func (l *learner) reject(written value, at place) value {
	l.untaken = append(l.untaken, at)
	written.changed, written.readBack = true, ""
	return written
}

func (l *learner) learnRemoval(n *node, v versions, at place) value {
	written := unchanged(n, v.written)
	expected := n.clearedTo()
	stayed := n.returned() && !isZero(n, v.actual) && sameValue(n, v.before, v.actual) && !stillHolds(n, expected, v.actual)
	if stayed {
		l.stayed = append(l.stayed, at)
		// The plan showed a default, so the next one has to show that it was not taken.
		written.configured = written.known()
	}
	return written
}

func (l *learner) learnObject(n *node, v versions, at place) value {
	v.before, v.actual = alignVariant(n, v.written, v.before), alignVariant(n, v.written, v.actual)
	written := v.written
	written.fields = make(map[string]value, len(n.children))
	for _, child := range n.children {
		written.fields[child.Name] = l.learn(child, v.field(child.Name), at.child(child.Name))
	}
	if n.Variant == nil || !v.written.hasChange() {
		written.changed = false
		return written
	}
	written.changed, written.readBack = false, ""
	if v.actual.null() {
		written.readBack = readAbsent
	}
	return written
}

// learnAbsent handles a value that the answer lacks.
func (l *learner) learnAbsent(n *node, v versions, at place) value {
	knownAbsent := v.written.readBack == readAbsent
	written := withoutReadBack(n, v.written)
	tidiedAway := n.Type == String && spelling(written.text) == ""
	switch {
	case n.identity:
		return written
	case n.Normalized:
	case v.actual.unfit():
		return l.reject(v.written, at)
	case isZero(n, written):
		return written
	case tidiedAway || knownAbsent:
	case l.neverReturned(n, v):
		l.unseen = l.unseen || !n.secret
	default:
		return l.reject(v.written, at)
	}
	written.readBack = readAbsent
	return written
}

func (l *learner) neverReturned(n *node, v versions) bool {
	switch isMember := n.Name == ""; {
	case isMember && !n.secret || !isZero(n, v.before):
		return false
	case n.secret:
		return true
	case l.creating:
		return !n.updatable() // otherwise an update tells whether the create ignored it
	}
	return l.firstUpdate
}

// learnWhole handles a scalar, or a secret list of them.
func (l *learner) learnWhole(n *node, v versions, at place) value {
	written := withoutReadBack(n, v.written)
	switch {
	case stillHolds(n, withMark(written, readPresent), v.actual):
		if absenceIsDrift(n, written) {
			written.readBack = readPresent
		}
	case n.secret:
		return l.learnSecret(n, v, at)
	case n.Normalized || respelled(n, written, v.actual):
		written.readBack = fingerprint(n, "", written, v.actual)
	default:
		return l.reject(written, at)
	}
	return written
}

// absenceIsDrift reports a value whose absence would pass for an omission, unless a read is known to have had it.
// An empty text and none mean the same, except as an entry of a map.
func absenceIsDrift(n *node, written value) bool {
	return n.WriteOnly || n.isScalar() && isZero(n, written) && (n.Name == "" || n.Type != String)
}

// learnSecret stores no hash, so it can remember only in what way reads differ.
func (l *learner) learnSecret(n *node, v versions, at place) value {
	written := withoutReadBack(n, v.written)
	switch {
	case isZero(n, v.actual):
		written.readBack = readAbsent
	case n.isScalar() && respelled(n, written, v.actual):
		written.readBack = readRespelled
	case !n.Normalized && !l.creating && showsOldSecret(n, v):
		return l.reject(written, at)
	default:
		written.readBack = readOpaque
	}
	return written
}

// showsOldSecret reports reads that have not changed, or that used to give the secret in clear and now give another.
func showsOldSecret(n *node, v versions) bool {
	wasInClear := v.prior.known() && v.prior.configured && v.prior.readBack != readOpaque && sameValue(n, v.prior, v.before)
	return sameValue(n, v.before, v.actual) || wasInClear
}

func (l *learner) learnJSON(n *node, v versions, at place) value {
	written := withoutReadBack(n, v.written)
	ours := documentOf(written)
	theirs, shown := unmasked(v.actual.raw, ours, n.secret)
	survived := hasSurvivor(ours, documentOf(v.prior), v.actual.raw)
	if survived {
		l.survived = append(l.survived, at)
	}
	taken := !survived && jsonComparison{ordered: n.Ordered}.holds(theirs, ours)
	switch {
	case !shown:
		return written
	case n.secret && isZero(n, v.actual):
		return l.learnSecret(n, v, at)
	case !taken && !n.Normalized:
		written.added = v.prior.added
		return l.reject(written, at)
	}
	written.added = decidedByAPI(n, v, theirs, taken)
	if rest := comparableJSON(n, written, v.actual); !sameScalar(n, written, rest) {
		written.readBack = readRespelled
		if !n.secret && !hasForeignMember(ours, documentOf(rest)) {
			written.readBack = fingerprint(n, "", written, rest)
		}
	}
	return written
}

// decidedByAPI lists the members that the API added. For a secret, which gets no hash, it adds those that the API changed.
func decidedByAPI(n *node, v versions, theirs any, taken bool) (prints []string) {
	eachMismatch(documentOf(v.written), theirs, nil, func(at Path, ours, theirs any) {
		print := pathFingerprint(n, at)
		fromOutside := at.findExact(v.before.raw) != nil && at.findExact(documentOf(v.prior)) == nil &&
			!slices.Contains(v.prior.added, print) && v.prior.readBack == ""
		changed := n.secret && !taken && !jsonComparison{ordered: n.Ordered}.holds(theirs, ours)
		if ours == nil && !fromOutside || changed {
			prints = append(prints, print)
		}
	})
	return prints
}

func hasForeignMember(ours, theirs any) (found bool) {
	eachMismatch(ours, theirs, nil, func(_ Path, ours, theirs any) { found = found || ours == nil && theirs != nil })
	return found
}

func withMark(v value, readBack string) value {
	v.readBack = readBack
	return v
}

// unchanged takes the plan's flags off a value and all inside it.
func unchanged(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		v.changed, v.cleared = false, false
		return v
	})
}

func withoutReadBack(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		v.changed, v.cleared, v.readBack, v.added = false, false, "", nil
		return v
	})
}

// withUnsent marks the changes that were never sent and that no read would show.
func withUnsent(root *node, written value) value {
	return rewrite(root, written, "", func(n *node, v value, _ place) value {
		if v.changed && v.known() && n.Type != Object && (!n.returned() || n.secret) {
			v.readBack = readUnsent
		}
		return v
	})
}

// withVarying marks the values that the plan took to stay and that the update changed, so that later plans leave them open.
func withVarying(n *node, v versions) value {
	written := v.written
	if n.Type == Object && written.known() {
		for _, child := range n.children {
			written = written.with(child.Name, withVarying(child, v.field(child.Name)))
		}
	} else if n.computed && !written.configured && !written.unknown() && !n.identity && v.actual.known() && !sameValue(n, v.before, v.actual) {
		written.varies = !written.cleared && !v.prior.configured
	}
	return written
}
