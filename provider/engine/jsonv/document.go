package jsonv

import (
	"maps"
	"slices"
	"strconv"
)

// This file compares and merges the members of JSON values, which have no schema.

func IsEmpty(document any) bool {
	switch typed := document.(type) {
	case nil:
		return true
	case Document:
		return len(typed) == 0
	case []any:
		return len(typed) == 0
	case string:
		return typed == ""
	}
	return slices.Contains([]string{"null", "{}", "[]", `""`, "0", "false"}, canonicalText(document))
}

func Same(a, b any) bool { return canonicalText(a) == canonicalText(b) }

func canonicalText(document any) string { return Canonical(Text(document)) }

// setOf has the canonicalText of each item.
func setOf(items []any) map[string]bool {
	texts := make(map[string]bool, len(items))
	for _, item := range items {
		texts[canonicalText(item)] = true
	}
	return texts
}

type Comparison struct{ Ordered bool }

// Holds reports whether whole has all of part, in some spelling. A missing member matches an empty one.
func (c Comparison) Holds(whole, part any) bool {
	if whole == nil || part == nil {
		return IsEmpty(whole) && IsEmpty(part)
	}
	switch typed := part.(type) {
	case Document:
		members, isObject := whole.(Document)
		for key, member := range typed {
			isObject = isObject && c.Holds(members[key], member)
		}
		return isObject
	case []any:
		items, isList := whole.([]any)
		return isList && len(items) == len(typed) && c.holdsItems(items, typed)
	}
	return !IsContainer(whole) && spelled(whole) == spelled(part)
}

func (c Comparison) holdsItems(whole, part []any) bool {
	if c.Ordered {
		return slices.EqualFunc(whole, part, c.Holds)
	}
	left := newPool(whole)
	for _, item := range part {
		if left.take(item) < 0 {
			return false
		}
	}
	return true
}

// HasSurvivor reports whether actual still has a member that prior had and written lacks, if only as null.
func HasSurvivor(written, prior, actual any) bool {
	if items, isList := written.([]any); isList {
		return itemsHaveSurvivor(items, prior, actual)
	}
	wanted, _ := written.(Document)
	had, _ := prior.(Document)
	has, _ := actual.(Document)
	for key, old := range had {
		member, kept := wanted[key]
		current, present := has[key]
		if kept && HasSurvivor(member, old, current) || !kept && present && (current == nil || Comparison{}.Holds(current, old)) {
			return true
		}
	}
	return false
}

// itemsHaveSurvivor looks only at items that were edited in place, since nothing says which others are the same.
func itemsHaveSurvivor(written []any, prior, actual any) bool {
	had, _ := prior.([]any)
	has, _ := actual.([]any)
	if len(had) != len(written) || len(has) != len(written) {
		return false
	}
	inPrior, inWritten := setOf(had), setOf(written)
	for i, item := range written {
		moved := inPrior[canonicalText(item)] || inWritten[canonicalText(had[i])]
		if !moved && (Comparison{}).Holds(has[i], item) && HasSurvivor(item, had[i], has[i]) {
			return true
		}
	}
	return false
}

// MembersOf takes an array for an object whose keys are its indexes.
func MembersOf(document any) Document {
	members, _ := document.(Document)
	if items, isList := document.([]any); isList {
		members = make(Document, len(items))
		for i, item := range items {
			members[strconv.Itoa(i)] = item
		}
	}
	return members
}

// EachMismatch calls see where two documents stop being objects that share a key.
func EachMismatch(ours, theirs any, at []string, see func(at []string, ours, theirs any)) {
	ourMembers, ourObject := ours.(Document)
	theirMembers, theirObject := theirs.(Document)
	if !ourObject || !theirObject {
		if !Same(ours, theirs) {
			see(at, ours, theirs)
		}
		return
	}
	keys := maps.Clone(ourMembers)
	maps.Copy(keys, theirMembers)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		_, inOurs := ourMembers[key]
		_, inTheirs := theirMembers[key]
		if below := append(slices.Clip(at), key); inOurs && inTheirs {
			EachMismatch(ourMembers[key], theirMembers[key], below, see)
		} else {
			see(below, ourMembers[key], theirMembers[key])
		}
	}
}

// Rebase makes an edit, from had to wanted, on a document that may have changed since.
type Rebase struct {
	// KeepOurs sends our form of what the edit leaves alone.
	KeepOurs bool
	// Foreign decides whether a member that was never ours stays.
	Foreign func(key string) bool
}

// Apply returns wanted, with all that the edit does not touch as current has it.
func (r Rebase) Apply(wanted, had, current any) any {
	switch typed := wanted.(type) {
	case Document:
		return r.members(typed, had, current)
	case []any:
		return r.items(typed, had, current)
	}
	if r.KeepOurs || current == nil || !Same(wanted, had) || (Comparison{}).Holds(current, wanted) {
		return wanted
	}
	return current
}

func (r Rebase) members(wanted Document, had, current any) Document {
	old, _ := had.(Document)
	now, _ := current.(Document)
	members := make(Document, len(wanted))
	for key, member := range wanted {
		members[key] = r.Apply(member, old[key], now[key])
	}
	for key, member := range now {
		_, isWanted := wanted[key]
		if _, wasOurs := old[key]; !isWanted && !wasOurs && r.Foreign(key) {
			members[key] = member
		}
	}
	return members
}

// items gives each item that the edit leaves alone what the API added to it.
func (r Rebase) items(wanted []any, had, current any) []any {
	old, _ := had.([]any)
	now, isList := current.([]any)
	if isList && !r.KeepOurs && Same(wanted, had) && !(Comparison{Ordered: true}).Holds(current, wanted) {
		return now
	}
	items, left, isOld := slices.Clone(wanted), newPool(now), setOf(old)
	for i, item := range wanted {
		if !isOld[canonicalText(item)] {
			continue
		}
		if j := left.take(item); j >= 0 {
			items[i] = r.Apply(item, item, now[j])
		}
	}
	return items
}

// AddNulls makes wanted a merge patch against had: what only had has becomes null. It reports whether anything did.
func AddNulls(wanted, had any) (added bool) {
	members, isObject := wanted.(Document)
	hadMembers, _ := had.(Document)
	if !isObject {
		return false
	}
	for key, old := range hadMembers {
		if member, kept := members[key]; kept {
			added = AddNulls(member, old) || added
		} else {
			members[key], added = nil, true
		}
	}
	return added
}

// WithoutPaths copies a document, less what lies at the paths. Arrays add no part, and "*" is every key.
func WithoutPaths[P ~[]string](document any, paths []P) any {
	switch typed := document.(type) {
	case []any:
		items := make([]any, len(typed))
		for i, item := range typed {
			items[i] = WithoutPaths(item, paths)
		}
		return items
	case Document:
		members := Document{}
		for key, member := range typed {
			inner := pathsBelow(paths, key)
			if !slices.ContainsFunc(inner, func(path P) bool { return len(path) == 0 }) {
				members[key] = WithoutPaths(member, inner)
			}
		}
		return members
	}
	return document
}

func pathsBelow[P ~[]string](paths []P, key string) (inner []P) {
	for _, path := range paths {
		if path[0] == "*" || SameLetters(path[0], key) {
			inner = append(inner, path[1:])
		}
	}
	return inner
}

func HasForeignMember(ours, theirs any) (found bool) {
	EachMismatch(ours, theirs, nil, func(_ []string, ours, theirs any) { found = found || ours == nil && theirs != nil })
	return found
}

// StringsIn lists the strings at any depth of a document.
func StringsIn(document any) (texts []string) {
	if text, isText := document.(string); isText {
		return []string{text}
	}
	for _, member := range MembersOf(document) {
		texts = append(texts, StringsIn(member)...)
	}
	return texts
}
