package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Refreshed merges what the API has into state. It keeps the prior spelling of
// a value that means the same, and takes everything else as drift.
func Refreshed(n *Node, prior, actual Value) Value {
	return merger{}.merge(n, prior, actual)
}

// Imported is refreshed for a state that holds only the object's identity.
func Imported(n *Node, stub, actual Value) Value {
	return withoutRefusedZeros(n, merger{importing: true}.merge(n, stub, actual))
}

// Inherited is Refreshed for a state that another provider wrote, and that so has no marks.
func Inherited(n *Node, prior, actual Value) Value {
	return merger{inheriting: true}.merge(n, prior, actual)
}

// stillHolds reports whether a refresh would leave ours as it is.
func stillHolds(n *Node, ours, actual Value) bool {
	ours = WithoutUnknowns(n, ours)
	return ours.Known() && sameValue(n, ours, Refreshed(n, ours, actual))
}

type merger struct {
	importing, inheriting bool
	// inKnownMember is set inside a member that state already has, and whose
	// inputs are asWritten: one that was left unset has to stay null.
	inKnownMember bool
}

func (m merger) merge(n *Node, prior, actual Value) Value {
	actual = oneAmong(n, prior, actual)
	switch {
	case m.ignoresAnswer(n, prior, actual), m.leavesOutBlock(n, prior, actual):
		return m.claimed(n, prior, prior)
	case actual.Null():
		return m.mergeAbsent(n, prior, actual)
	}
	var merged Value
	switch n.Type {
	case decl.Object:
		merged = m.mergeObject(n, prior, actual)
	case decl.Map:
		merged = m.mergeMap(n, prior, actual)
	case decl.List, decl.Set:
		merged = m.mergeItems(n, prior, actual)
	default:
		merged = mergeScalar(n, m.withSpelling(n, prior, actual), actual)
	}
	merged.Varies, merged.ApiKey = prior.Varies, prior.ApiKey
	if n.Secret && n.Mode == decl.Computed && !IsZero(n, actual) {
		merged.ReadBack = readPresent
	}
	return m.claimed(n, prior, merged)
}

// claimed takes a value for configured where unset would be a zero, so that the plan removes it if the configuration
// lacks it. That is one which is inherited, or which someone else has put in place of a zero.
func (m merger) claimed(n *Node, prior, v Value) Value {
	if n.ZeroIsUnset && !IsZero(n, v) && (m.inheriting || !m.importing && IsZero(n, prior)) {
		v.Configured = true
	}
	return v
}

// withSpelling gives an inherited value the mark that it would have had from our own write.
func (m merger) withSpelling(n *Node, prior, actual Value) Value {
	switch {
	case !m.inheriting || n.Mode == decl.Computed || !respelled(n, prior, actual):
		return prior
	case n.Secret:
		return withMark(prior, readRespelled)
	}
	return withForm(n, prior, actual)
}

// leavesOutBlock keeps a block that is not configured out of state, since Terraform would plan to remove it.
func (m merger) leavesOutBlock(n *Node, prior, actual Value) bool {
	return n.IsBlock && n.Mode != decl.Required && prior.Null() && !prior.Configured && (!m.importing || IsZero(n, actual))
}

func (m merger) ignoresAnswer(n *Node, prior, actual Value) bool {
	switch {
	case n.Local || n.Unread || actual.masked || prior.writeOnly:
		return true
	case prior.Known():
		return n.InIdentity && (n.Mode == decl.Computed || actual.Null())
	case n.Mode != decl.Optional || n.Variant != nil:
		return false
	}
	// A secret that may have been given as write-only stays out of state.
	return n.WriteOnly || n.holdsWriteOnly || m.inKnownMember || isEmptyShell(n, actual)
}

// isEmptyShell reports an object without values, which its required children would make invalid.
func isEmptyShell(n *Node, actual Value) bool {
	return n.Type == decl.Object && IsZero(n, actual) &&
		slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Mode == decl.Required && child.Type == decl.String })
}

func mergeScalar(n *Node, prior, actual Value) Value {
	whole := actual
	if n.Type == decl.JSON && n.Mode != decl.Computed {
		actual = comparableJSON(n, prior, actual)
	}
	drifted := ScalarOf(actual.Text).WithMarks(Marks{Configured: prior.Configured, Added: prior.Added})
	if n.Name == "" && n.Mode != decl.Computed && absenceIsDrift(n, drifted) {
		drifted.ReadBack = readPresent
	}
	switch {
	case !prior.Known():
		return drifted
	case sameScalar(n, prior, actual):
		return readExactly(n, prior)
	case keepsScalar(n, prior, actual) || readsBackAs(n, prior, whole):
		return prior
	}
	if n.WriteOnly {
		drifted.ReadBack = readPresent
	}
	return drifted
}

// readExactly forgets other forms of a value, now that a read has given it as it was written.
func readExactly(n *Node, prior Value) Value {
	if n.WriteOnly {
		return withMark(prior, readPresent)
	}
	return withMark(prior, readBacks[prior.ReadBack].afterExactRead)
}

func keepsScalar(n *Node, prior, actual Value) bool {
	blanked := IsZero(n, actual) && (prior.ReadBack == readAbsent || n.Secret && !prior.Configured)
	neverSent := prior.Configured && n.inert() && !n.InIdentity
	if blanked || neverSent || readBacks[prior.ReadBack].excusesOther {
		return true
	}
	if prior.ReadBack == readRespelled {
		return respelled(n, prior, actual) || n.Type == decl.JSON && holdsOurJSON(n, prior, actual)
	}
	return equivalent(n, prior, actual) || readsBackAs(n, prior, actual)
}

func holdsOurJSON(n *Node, ours, theirs Value) bool {
	wanted, has := documentOf(ours), documentOf(theirs)
	return jsonv.Comparison{Ordered: n.Ordered}.Holds(has, wanted) && !jsonv.HasForeignMember(wanted, has)
}

// mergeAbsent handles a value that the answer lacks.
func (m merger) mergeAbsent(n *Node, prior, actual Value) Value {
	switch {
	case prior.Null():
		if m.importing && n.Mode == decl.Required && n.Returned() && slices.Contains([]decl.Type{decl.Bool, decl.Integer, decl.Number, decl.List, decl.Set, decl.Map}, n.Type) {
			return zeroOf(n).WithMarks(Marks{ReadBack: readAssumed})
		}
		return prior
	case mayBeAbsent(n, prior):
		return prior
	case actual.unfit() && (prior.Configured || n.Mode == decl.Required):
	default:
		if rest := m.withoutAnswer(n, prior); rest.Known() {
			return rest
		}
	}
	lost := Marks{Configured: prior.Configured, ApiKey: prior.ApiKey, Varies: prior.Varies && n.Unset != ""}
	if n.Replaces && n.Mode != decl.Computed && !prior.Configured {
		lost.ReadBack = readPresent // so it is nothing that an import could not read
	}
	return Value{}.WithMarks(lost)
}

func mayBeAbsent(n *Node, prior Value) bool {
	shownOnce := n.Secret && !prior.Configured
	return !n.Returned() || readBacks[prior.ReadBack].excusesAbsence || prior.Configured && n.inert() || shownOnce
}

// withoutAnswer is what is left of a value that the API may leave out because it is empty.
func (m merger) withoutAnswer(n *Node, prior Value) Value {
	switch {
	case n.Variant != nil:
	case n.Type == decl.Object:
		merged := m.mergeObject(n, prior, Value{})
		if n.Has(func(c *Node) bool { return c.InIdentity }) || sameValue(n, merged, prior) {
			return merged
		}
	case n.Type == decl.Map:
		if merged := m.mergeMap(n, prior, Value{}); len(merged.Fields) > 0 || len(prior.Fields) == 0 {
			return merged
		}
	case IsZero(n, prior) && prior.ReadBack != readPresent:
		return prior
	}
	return Value{}
}

func (m merger) mergeObject(n *Node, prior, actual Value) Value {
	actual = alignVariant(n, prior, actual)
	fields := make(map[string]Value, len(n.Children))
	for _, child := range n.Children {
		if child.Variant == nil || !isOtherVariant(n, child, actual) {
			fields[child.Name] = m.merge(child, prior.Fields[child.Name], actual.Fields[child.Name])
		}
	}
	return ObjectOf(fields).WithMarks(Marks{Configured: prior.Configured})
}

func (m merger) mergeMap(n *Node, prior, actual Value) Value {
	if prior.ReadBack == readAbsent && len(actual.Fields) == 0 {
		return prior
	}
	fields := map[string]Value{}
	m.inKnownMember = n.Elem.asWritten
	for key, field := range prior.Fields {
		entry, listed := actual.Fields[apiKeyOf(key, field)]
		if !listed && n.Mode == decl.Computed && len(actual.Fields) > 0 {
			continue // the API does show this map, so the entry is no secret that was shown once
		}
		if merged := m.merge(n.Elem, field, entry); merged.Known() || field.Null() {
			fields[key] = merged
		}
	}
	ours := apiKeysOf(prior)
	for key, entry := range actual.Fields {
		if _, isOurs := ours[key]; !isOurs && !entry.masked && !isAddedEntry(n, prior, key, entry) {
			fields[key] = merger{importing: m.importing}.merge(n.Elem, Value{}, entry)
		}
	}
	return ObjectOf(fields).WithMarks(Marks{Configured: prior.Configured, Added: prior.Added})
}

// isAddedEntry reports whether the API itself put the entry into our map.
func isAddedEntry(n *Node, ours Value, key string, entry Value) bool {
	return len(hiddenMembers(n, ours)) > 0 &&
		(slices.Contains(ours.Added, fingerprint(n.Elem, key)) || slices.Contains(ours.Added, fingerprint(n.Elem, key, entry)))
}

func (m merger) mergeItems(n *Node, prior, actual Value) Value {
	if readsBackAs(n, prior, actual) || hidesItems(prior, actual) {
		return prior
	}
	known, fresh := m, merger{importing: m.importing}
	known.inKnownMember = n.Elem.asWritten
	partners := pair(n, prior.Items, actual.Items)
	inPrior := partners.inverse(len(actual.Items))
	theirOrder := n.Ordered && !partners.inOrder()
	var items []Value
	for i, item := range prior.Items {
		if partners[i] >= 0 && !theirOrder {
			items = append(items, known.merge(n.Elem, item, actual.Items[partners[i]]))
		} else if partners[i] < 0 && item.ReadBack == readAbsent {
			items = append(items, item)
		}
	}
	for j, item := range actual.Items {
		if inPrior[j] >= 0 && theirOrder {
			items = append(items, known.merge(n.Elem, prior.Items[inPrior[j]], item))
		} else if inPrior[j] < 0 && !isAddedItem(n, prior, item) {
			items = append(items, fresh.merge(n.Elem, Value{}, item))
		}
	}
	return ListOf(items).WithMarks(Marks{Configured: prior.Configured, Added: prior.Added})
}

func hidesItems(prior, actual Value) bool {
	return masksItems(prior, actual) || prior.ReadBack == readOpaque || prior.ReadBack == readAbsent && len(actual.Items) == 0
}

func masksItems(ours, actual Value) bool {
	return len(actual.Items) == len(ours.Items) && slices.ContainsFunc(actual.Items, func(v Value) bool { return v.masked })
}

func isAddedItem(n *Node, ours, item Value) bool {
	return len(hiddenMembers(n, ours)) > 0 && slices.Contains(ours.Added, fingerprint(n.Elem, "", item))
}
