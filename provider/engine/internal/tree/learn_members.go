package tree

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// origin is why a collection has a member that was not written.
type origin uint8

const (
	addedByAPI       origin = iota
	addedFromOutside        // since the plan: the next one shows it
	notRemoved
)

func originOf(n *Node, v Versions, print string, wasInState, wasThere bool) origin {
	knownAddition := slices.Contains(v.Prior.Added, print)
	switch {
	// An entry that the API gave a new object is its own, such as a system's label. A list's first members are as often a mere default.
	case n.Normalized || n.Type == decl.Map && knownAddition && !v.Prior.Configured:
		return addedByAPI
	case wasInState && wasThere:
		return notRemoved
	case wasThere && !knownAddition:
		return addedFromOutside
	}
	return addedByAPI
}

// apiKeyOf is the key under which the API has an entry of ours.
func apiKeyOf(key string, entry Value) string { return cmp.Or(entry.ApiKey, key) }

// foreignKeys has the keys of actual that were not written, by their spelling. The first of several wins.
func foreignKeys(written, actual Value) map[string]string {
	bySpelling := map[string]string{}
	for key := range actual.Fields {
		if _, ours := written.Fields[key]; !ours {
			spelling := jsonv.Spelling(key)
			bySpelling[spelling] = min(key, cmp.Or(bySpelling[spelling], key))
		}
	}
	return bySpelling
}

// apiKeysOf gives a map's entries under the API's keys.
func apiKeysOf(v Value) map[string]Value {
	entries := make(map[string]Value, len(v.Fields))
	for key, entry := range v.Fields {
		entries[apiKeyOf(key, entry)] = entry
	}
	return entries
}

// shownKey is the place of an entry, for messages. Plans hide a sensitive map's keys too.
func shownKey(n *Node, at Place, key string) Place {
	if n.Secret && n.Elem.IsScalar() {
		return at
	}
	return at.key(key)
}

func (l *Learner) learnMap(n *Node, v Versions, at Place) Value {
	written := v.Written
	written.Changed, written.ReadBack, written.Added = false, readAsWritten, nil
	written.Fields = make(map[string]Value, len(v.Written.Fields))
	foreign := foreignKeys(v.Written, v.Actual)
	for _, key := range v.Written.sortedKeys() {
		entry := v.field(key)
		if _, exact := v.Actual.Fields[key]; entry.Written.HasChange() && exact {
			entry.Written.ApiKey = ""
		} else if entry.Written.HasChange() {
			entry.Written.ApiKey = foreign[jsonv.Spelling(key)]
		}
		apiKey := apiKeyOf(key, entry.Written)
		entry.Before, entry.Actual = v.Before.Fields[apiKey], v.Actual.Fields[apiKey]
		written.Fields[key] = l.Learn(n.Elem, entry, shownKey(n, at, key))
	}
	return l.learnOtherEntries(n, v, written, at)
}

func (l *Learner) learnOtherEntries(n *Node, v Versions, written Value, at Place) Value {
	ours, inState := apiKeysOf(written), apiKeysOf(v.Prior)
	// An entry that reads lack may be there under another key, whose value then counts.
	renamed := written.any(func(entry Value) bool { return entry.ReadBack == readAbsent }) && n.Normalized
	for _, key := range v.Actual.sortedKeys() {
		if _, isOurs := ours[key]; isOurs {
			continue
		}
		entry, print := v.Actual.Fields[key], fingerprint(n.Elem, key)
		old, wasThere := v.Before.Fields[key]
		if renamed {
			print = fingerprint(n.Elem, key, entry)
		}
		switch originOf(n, v, print, inState[key].Known(), wasThere && sameValue(n.Elem, old, entry)) {
		case addedByAPI:
			written.Added = append(written.Added, print)
		case notRemoved:
			written, l.Kept = l.reject(written, shownKey(n, at, key)), append(l.Kept, shownKey(n, at, key))
		}
	}
	for key, entry := range inState {
		if _, isOurs := ours[key]; !isOurs && isBlanked(n.Elem, entry, v.Actual, key) {
			l.Survived = append(l.Survived, at)
		}
	}
	return written
}

// isBlanked reports a removed entry whose null the API has stored, as it is or as a zero.
func isBlanked(n *Node, removed, actual Value, key string) bool {
	member, present := jsonv.MembersOf(actual.Raw)[key]
	return present && (member == nil || IsZero(n, actual.Fields[key]) && !IsZero(n, removed))
}

func (l *Learner) learnItems(n *Node, v Versions, at Place) Value {
	if !n.innermost().IsScalar() || !n.Normalized {
		return l.learnEachItem(n, v, at)
	}
	// Nothing says which member became which, so the whole list is remembered.
	written := withoutReadBack(n, v.Written)
	if !stillHolds(n, written, v.Actual) {
		written = withForm(n, written, v.Actual)
	}
	return written
}

func (l *Learner) learnEachItem(n *Node, v Versions, at Place) Value {
	inActual := pair(n, v.Written.Items, v.Actual.Items)
	if n.Ordered && !inActual.inOrder() && !n.Normalized {
		return l.reject(v.Written, at)
	}
	if n.Normalized || !n.Elem.IsScalar() {
		inActual = inActual.completed(len(v.Actual.Items))
	}
	inPrior, inBefore := pairEdited(n, v.Written.Items, v.Prior.Items), pair(n, v.Prior.Items, v.Before.Items)
	written := v.Written
	written.Changed, written.ReadBack = false, readAsWritten
	written.Items = make([]Value, len(v.Written.Items))
	absent, isRepeat := absentChildren(n.Elem, v.Prior.Items), repeatsIn(n, v.Written, inActual)
	for i, item := range v.Written.Items {
		switch {
		case inActual[i] >= 0:
			member := Versions{v.Prior.item(inPrior[i]), withAbsences(n.Elem, item, absent), v.Before.item(inBefore.at(inPrior[i])), v.Actual.Items[inActual[i]]}
			written.Items[i] = l.Learn(n.Elem, member, at.index(i))
		case n.Normalized || isRepeat(item):
			written.Items[i] = withMark(Unchanged(n.Elem, item), readAbsent)
		default:
			written.Items[i] = l.reject(item, at.index(i))
		}
	}
	written = l.learnOtherItems(n, v, written, inActual, at)
	if !written.Changed && written.HasChange() && !n.Normalized && sameValue(n, v.Before, v.Actual) && removesAny(inPrior, inBefore) {
		written, l.Kept = l.reject(written, at), append(l.Kept, at) // the API has taken nothing of the list
	}
	return written
}

// removesAny reports an element of the state that the plan lacks, and that the API had.
func removesAny(inPrior, inBefore pairing) bool {
	return slices.ContainsFunc(inPrior.unpaired(len(inBefore)), func(i int) bool { return inBefore[i] >= 0 })
}

// absentChildren lists the children that reads of some element have never returned.
func absentChildren(element *Node, items []Value) []*Node {
	return slices.DeleteFunc(slices.Clone(element.Children), func(child *Node) bool {
		return !slices.ContainsFunc(items, func(item Value) bool { return item.Fields[child.Name].ReadBack == readAbsent })
	})
}

// withAbsences gives an element what its siblings have shown. A scalar that was absent as a repeat has to be learned again.
func withAbsences(element *Node, item Value, absent []*Node) Value {
	item.Changed = item.Changed || element.IsScalar() && item.ReadBack == readAbsent
	for _, child := range absent {
		if field := item.Fields[child.Name]; field.Changed {
			item = item.With(child.Name, withMark(field, readAbsent))
		}
	}
	return item
}

// withDefaultsMarked remembers the members of a value that the API filled in by itself, in case the user comes to set it.
func withDefaultsMarked(n *Node, filled Value) Value {
	return Rewrite(n, filled, "", func(n *Node, v Value, _ Place) Value {
		if n.Mode != decl.Optional || n.Type == decl.Object || !v.Known() {
			return v
		}
		for _, key := range v.sortedKeys() {
			v.Added = append(v.Added, fingerprint(n.Elem, key))
		}
		for _, item := range v.Items {
			v.Added = append(v.Added, fingerprint(n.Elem, "", item))
		}
		if n.Type == decl.JSON {
			jsonv.EachMismatch(jsonv.Document{}, documentOf(v), nil, func(at []string, _, _ any) { v.Added = append(v.Added, pathFingerprint(n, at)) })
		}
		return v
	})
}

// hiddenMembers are the marks of the members that a refresh leaves out: those that the API added to the user's own.
func hiddenMembers(n *Node, ours Value) []string {
	if n.Mode == decl.Optional && !ours.Configured {
		return nil
	}
	return ours.Added
}

// repeatsIn gives a test for a scalar that the API kept once, although it was written twice.
func repeatsIn(n *Node, written Value, inActual pairing) func(Value) bool {
	indexed := (&matcher{element: n.Elem, theirs: written.Items}).indexedBy((*Node).IsScalar)
	return func(item Value) bool {
		return n.Elem.IsScalar() && slices.ContainsFunc(indexed(item), func(i int) bool { return inActual[i] >= 0 && respelled(n.Elem, written.Items[i], item) })
	}
}

func (l *Learner) learnOtherItems(n *Node, v Versions, written Value, inActual pairing, at Place) Value {
	// Where one of ours is missing, another member may be what the API has in its place.
	complete := n.Normalized || !slices.ContainsFunc(written.Items, Value.HasChange)
	written.Added = nil
	if !complete {
		written.Added = hiddenMembers(n, v.Prior)
	}
	others := inActual.unpaired(len(v.Actual.Items))
	followsCreate := l.FirstUpdate && v.Prior.Configured
	if len(others) == 0 || !complete && (followsCreate || !n.Elem.IsScalar()) {
		return written
	}
	wasThere, wasInState := map[string]bool{}, map[string]bool{}
	for j, partner := range pair(n, v.Prior.Items, v.Before.Items).inverse(len(v.Before.Items)) {
		print := fingerprint(n.Elem, "", v.Before.Items[j])
		wasThere[print], wasInState[print] = true, wasInState[print] || partner >= 0
	}
	for _, j := range others {
		print := fingerprint(n.Elem, "", v.Actual.Items[j])
		switch originOf(n, v, print, wasInState[print], wasThere[print]) {
		case addedByAPI:
			if complete {
				written.Added = append(written.Added, print)
			}
		case notRemoved:
			if !written.Changed {
				written, l.Kept = l.reject(written, at), append(l.Kept, at)
			}
		}
	}
	return written
}
