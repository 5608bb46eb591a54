package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Versions are the forms that one value has around a write.
type Versions struct {
	// Prior is from state, and written from the plan.
	Prior, Written Value
	// Before and actual are what the API gave just before the write, and after it.
	Before, Actual Value
}

func (v Versions) field(name string) Versions {
	return Versions{v.Prior.Fields[name], v.Written.Fields[name], v.Before.Fields[name], v.Actual.Fields[name]}
}

// Learner compares what was written with what was read back. It marks values
// with what the API made of them, and collects the writes that did not take.
type Learner struct {
	// Creating is set when there was no object before the write.
	Creating bool
	// FirstUpdate is set for the update after a create, an import or an adoption.
	// A value that is still absent then is taken for one that reads never return.
	FirstUpdate bool

	// Unsaid lists the removals that no request could express.
	Unsaid []Place
	// Untaken lists the values that did not take. After a create it also has
	// those that may not have, and that an update can send again.
	Untaken []Place
	// Stayed lists the removed arguments that the API still has, and survived
	// the maps and JSON values that still have a removed member.
	Stayed, Survived []Place
	// Kept lists the removed members and alternatives that the API still has. They are Untaken too.
	Kept []Place
	// Vanished lists the maps that were taken for never returned, though the API may have dropped each entry.
	Vanished []Place
	// Unseen is set if a value was newly taken for one that reads never return.
	Unseen bool
}

// Learn returns the written value with its marks. What did not take is flagged as changed.
func (l *Learner) Learn(n *Node, v Versions, at Place) Value {
	v.Actual = oneAmong(n, v.Written, v.Actual)
	switch written := v.Written; {
	case written.cleared:
		return l.learnRemoval(n, v, at)
	case n.Local || n.Position || n.inert() || !written.Known() || n.Mode == decl.Computed:
		return Unchanged(n, written)
	case n.Type == decl.Object && (n.Returned() || n.Unread):
		return l.learnObject(n, v, at)
	case !written.HasChange():
		return written
	}
	return l.learnChange(n, v, at)
}

func (l *Learner) learnChange(n *Node, v Versions, at Place) Value {
	switch {
	case l.Creating && awaitsUpdate(n, v):
		return l.reject(v.Written, at)
	case keptOldSecret(n, v):
		return withMark(l.reject(v.Written, at), readUnsent)
	case !n.Returned() || v.Written.writeOnly || v.Actual.masked || masksItems(v.Written, v.Actual):
		return Unchanged(n, v.Written)
	case v.Actual.Null() && !hasOnlyEmptyEntries(n, v.Written):
		return l.learnAbsent(n, v, at)
	case n.Type == decl.JSON:
		return l.learnJSON(n, v, at)
	case n.Type == decl.Map:
		return l.learnMap(n, v, at)
	case n.IsScalar() || n.Secret && n.innermost().IsScalar():
		return l.learnWhole(n, v, at)
	}
	return l.learnItems(n, v, at)
}

func hasOnlyEmptyEntries(n *Node, v Value) bool {
	return n.Type == decl.Map && !slices.ContainsFunc(v.sortedKeys(), func(key string) bool { return !IsZero(n.Elem, v.Fields[key]) })
}

// awaitsUpdate reports a value that the create did not carry, and that no read shows to be there already.
func awaitsUpdate(n *Node, v Versions) bool {
	readable := n.Returned() && !v.Written.writeOnly && v.Actual.Known()
	if readable && n.Send&decl.OnCreate != 0 {
		return false
	}
	updateOnly := false
	visit(n, v.Written, func(n *Node, v Value, _ Place) {
		updateOnly = updateOnly || v.Known() && n.Updatable() && n.Send&decl.OnCreate == 0
	})
	return updateOnly && (!readable || !stillHolds(n, v.Written, v.Actual))
}

func (l *Learner) reject(written Value, at Place) Value {
	l.Untaken = append(l.Untaken, at)
	written.Changed, written.ReadBack = true, readAsWritten
	return written
}

func (l *Learner) learnObject(n *Node, v Versions, at Place) Value {
	v.Before, v.Actual = alignVariant(n, inState(n, v), v.Before), alignVariant(n, v.Written, v.Actual)
	written := v.Written
	written.Fields = make(map[string]Value, len(n.Children))
	for _, child := range n.Children {
		written.Fields[child.Name] = l.Learn(child, v.field(child.Name), at.Child(child.Name))
	}
	if variant := variantOf(n, v.Written); variant != nil && v.Written.HasChange() && isOtherVariant(n, variant, v.Actual) {
		written.Fields[variant.Name] = l.reject(written.Fields[variant.Name], at.Child(variant.Name))
		if old := variantOf(n, v.Prior); old != nil && old != variant && old == variantOf(n, v.Actual) && !old.Normalized {
			l.Kept = append(l.Kept, at.Child(old.Name))
		}
	}
	return l.withObjectMarks(n, v, written, at)
}

func (l *Learner) withObjectMarks(n *Node, v Versions, written Value, at Place) Value {
	if n.Variant == nil || !v.Written.HasChange() {
		// An object that the create did not carry has to be sent, even with nothing in it.
		written.Changed = l.Creating && at != "" && v.Actual.Null() && n.Returned() && n.Updatable() && n.Send&decl.OnCreate == 0
		return written
	}
	written.Changed, written.ReadBack = false, readAsWritten
	if v.Actual.Null() && !written.HasChange() {
		written.ReadBack = readAbsent
	}
	return written
}

// learnAbsent handles a value that the answer lacks.
func (l *Learner) learnAbsent(n *Node, v Versions, at Place) Value {
	knownAbsent := v.Written.ReadBack == readAbsent
	written := withoutReadBack(n, v.Written)
	tidiedAway := n.Type == decl.String && jsonv.Spelling(written.Text) == ""
	switch {
	case n.InIdentity:
		return written
	case n.Normalized:
	case v.Actual.unfit() || v.Actual.among != nil:
		return l.reject(v.Written, at)
	case IsZero(n, written):
		return written
	case tidiedAway || knownAbsent:
	case l.neverReturned(n, v):
		l.Unseen = l.Unseen || !n.Secret
		if n.Type == decl.Map && !n.Secret {
			l.Vanished = append(l.Vanished, at)
		}
	default:
		return l.reject(v.Written, at)
	}
	written.ReadBack = readAbsent
	return written
}

func (l *Learner) neverReturned(n *Node, v Versions) bool {
	switch isMember := n.Name == ""; {
	case isMember && !n.Secret || !IsZero(n, v.Before):
		return false
	case n.Secret:
		return true
	case l.Creating:
		return !n.Updatable() // otherwise an update tells whether the create ignored it
	}
	return l.FirstUpdate && (v.Prior.Configured || IsZero(n, v.Prior)) // an import may have read it
}

// learnWhole handles a scalar, or a secret list of them.
func (l *Learner) learnWhole(n *Node, v Versions, at Place) Value {
	written := withoutReadBack(n, v.Written)
	switch {
	case stillHolds(n, withMark(written, readPresent), v.Actual):
		if absenceIsDrift(n, written) {
			written.ReadBack = readPresent
		}
	case n.Secret:
		return l.learnSecret(n, v, at)
	case n.Normalized || respelled(n, written, v.Actual):
		written = withForm(n, written, v.Actual)
	default:
		return l.reject(written, at)
	}
	return written
}

// absenceIsDrift reports a value whose absence would pass for an omission, unless a read is known to have had it.
// An empty text and none mean the same, except as an entry of a map.
func absenceIsDrift(n *Node, written Value) bool {
	return n.WriteOnly || n.IsScalar() && IsZero(n, written) && (n.Name == "" || n.Type != decl.String)
}

// learnSecret stores no hash, so it can remember only in what way reads differ.
func (l *Learner) learnSecret(n *Node, v Versions, at Place) Value {
	written := withoutReadBack(n, v.Written)
	switch {
	case IsZero(n, v.Actual):
		written.ReadBack = readAbsent
	case n.IsScalar() && respelled(n, written, v.Actual):
		written.ReadBack = readRespelled
	case !n.Normalized && !l.Creating && showsOldSecret(n, v):
		return l.reject(written, at)
	default:
		written.ReadBack = readOpaque
	}
	return written
}

// keptOldSecret is for an update of a write-only value, of which state has no earlier form.
func keptOldSecret(n *Node, v Versions) bool {
	isShown := v.Written.writeOnly && v.Before.Known() && n.Returned() && !n.Normalized && !IsZero(n, v.Actual) && !isHiddenIn(n, v.Actual)
	return isShown && sameValue(n, v.Before, v.Actual) && !respelled(n, v.Written, v.Actual)
}

// showsOldSecret reports reads that have not changed, or that used to give the secret in clear and now give another.
func showsOldSecret(n *Node, v Versions) bool {
	wasInClear := v.Prior.Known() && v.Prior.Configured && v.Prior.ReadBack != readOpaque && sameValue(n, v.Prior, v.Before)
	return sameValue(n, v.Before, v.Actual) || wasInClear
}

func (l *Learner) learnJSON(n *Node, v Versions, at Place) Value {
	written := withoutReadBack(n, v.Written)
	ours := documentOf(written)
	theirs, shown := jsonv.Unmasked(v.Actual.Raw, ours, n.Secret)
	survived := jsonv.HasSurvivor(ours, withOurMembers(n, documentOf(v.Prior), ours, nil, v.Prior.Added), v.Actual.Raw)
	if survived {
		l.Survived = append(l.Survived, at)
	}
	if survived && !n.Normalized {
		l.Kept = append(l.Kept, at)
	}
	taken := !survived && jsonv.Comparison{Ordered: n.Ordered}.Holds(significant(n, theirs), significant(n, ours))
	switch {
	case !shown:
		return written
	case n.Secret && IsZero(n, v.Actual):
		return l.learnSecret(n, v, at)
	case !taken && !n.Normalized:
		written.Added = v.Prior.Added
		return l.reject(written, at)
	}
	written.Added = decidedByAPI(n, v, theirs, taken)
	if rest := comparableJSON(n, written, v.Actual); !sameScalar(n, written, rest) {
		written.ReadBack = readRespelled
		if !n.Secret && !jsonv.HasForeignMember(ours, documentOf(rest)) {
			written = withForm(n, written, rest)
		}
	}
	return written
}

// decidedByAPI lists the members that the API added. For a secret, which gets no hash, it adds those that the API changed.
func decidedByAPI(n *Node, v Versions, theirs any, taken bool) (prints []string) {
	jsonv.EachMismatch(documentOf(v.Written), theirs, nil, func(at []string, ours, theirs any) {
		print := pathFingerprint(n, at)
		fromOutside := jsonv.FindExact(v.Before.Raw, at) != nil && jsonv.FindExact(documentOf(v.Prior), at) == nil &&
			!slices.Contains(v.Prior.Added, print) && v.Prior.ReadBack == readAsWritten
		changed := n.Secret && !taken && !jsonv.Comparison{Ordered: n.Ordered}.Holds(theirs, ours)
		if ours == nil && !fromOutside || changed {
			prints = append(prints, print)
		}
	})
	return prints
}
