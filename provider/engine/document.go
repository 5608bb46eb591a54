package engine

import (
	"maps"
	"slices"
	"strconv"
)

// This file compares and merges the members of JSON values, which have no schema.

func documentOf(v value) any {
	document, _ := parseJSON([]byte(v.text)) // checked by validation, or made from an answer
	return document
}

func isEmptyJSON(document any) bool {
	return slices.Contains([]string{"null", "{}", "[]", `""`, "0", "false"}, canonicalJSON(jsonText(document)))
}

func sameJSON(a, b any) bool { return canonicalJSON(jsonText(a)) == canonicalJSON(jsonText(b)) }

type jsonComparison struct{ ordered bool }

// holds reports whether whole has all of part, in some spelling. A missing member matches an empty one.
func (c jsonComparison) holds(whole, part any) bool {
	if whole == nil || part == nil {
		return isEmptyJSON(whole) && isEmptyJSON(part)
	}
	switch typed := part.(type) {
	case Document:
		members, isObject := whole.(Document)
		for key, member := range typed {
			isObject = isObject && c.holds(members[key], member)
		}
		return isObject
	case []any:
		items, isList := whole.([]any)
		return isList && len(items) == len(typed) && c.holdsItems(items, typed)
	}
	return !isContainer(whole) && spelling(plainText(whole)) == spelling(plainText(part))
}

func (c jsonComparison) holdsItems(whole, part []any) bool {
	left := slices.Clone(whole)
	for _, item := range part {
		i := slices.IndexFunc(left, func(other any) bool { return c.holds(other, item) })
		if i < 0 || c.ordered && i > 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return true
}

// hasSurvivor reports whether actual still has a member that prior had and written lacks, if only as null.
func hasSurvivor(written, prior, actual any) bool {
	wanted, had, has := membersOf(written), membersOf(prior), membersOf(actual)
	for key, old := range had {
		member, kept := wanted[key]
		current, present := has[key]
		if kept && hasSurvivor(member, old, current) || !kept && present && (current == nil || sameJSON(current, old)) {
			return true
		}
	}
	return false
}

// membersOf takes an array for an object whose keys are its indexes.
func membersOf(document any) Document {
	members, _ := document.(Document)
	if items, isList := document.([]any); isList {
		members = make(Document, len(items))
		for i, item := range items {
			members[strconv.Itoa(i)] = item
		}
	}
	return members
}

// eachMismatch calls see where two documents stop being objects that share a key.
func eachMismatch(ours, theirs any, at Path, see func(at Path, ours, theirs any)) {
	ourMembers, ourObject := ours.(Document)
	theirMembers, theirObject := theirs.(Document)
	if !ourObject || !theirObject {
		if !sameJSON(ours, theirs) {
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
			eachMismatch(ourMembers[key], theirMembers[key], below, see)
		} else {
			see(below, ourMembers[key], theirMembers[key])
		}
	}
}

func pathFingerprint(n *node, at Path) string { return fingerprint(n, jsonText(at)) }

// comparableJSON is their JSON value with ours in place of the members that are masked, or that the API decides.
func comparableJSON(n *node, ours, theirs value) value {
	wanted := documentOf(ours)
	document, shown := unmasked(theirs.raw, wanted, n.secret)
	if !shown || !ours.known() {
		return theirs
	}
	return scalar(jsonText(withOurMembers(n, document, wanted, nil, ours.added)))
}

func withOurMembers(n *node, theirs, ours any, at Path, decided []string) any {
	if slices.Contains(decided, pathFingerprint(n, at)) {
		return ours
	}
	ourMembers, ourObject := ours.(Document)
	theirMembers, theirObject := theirs.(Document)
	if len(decided) == 0 || !ourObject || !theirObject {
		return theirs
	}
	members := Document{}
	for key, member := range theirMembers {
		below := append(slices.Clip(at), key)
		if _, isOurs := ourMembers[key]; isOurs || !slices.Contains(decided, pathFingerprint(n, below)) {
			members[key] = withOurMembers(n, member, ourMembers[key], below, decided)
		}
	}
	for key, member := range ourMembers {
		if slices.Contains(decided, pathFingerprint(n, append(slices.Clip(at), key))) {
			members[key] = member
		}
	}
	return members
}

// addForeignMembers gives wanted the members that the API has and that were never ours. It reports whether there were any.
func addForeignMembers(wanted, prior, current any) (added bool) {
	members, isObject := wanted.(Document)
	had, _ := prior.(Document)
	has, _ := current.(Document)
	if !isObject {
		return false
	}
	for key, member := range has {
		_, isWanted := members[key]
		_, wasOurs := had[key]
		if isWanted {
			added = addForeignMembers(members[key], had[key], member) || added
		} else if !wasOurs {
			members[key], added = member, true
		}
	}
	return added
}

// addNulls makes wanted a merge patch against had: what only had has becomes null. It reports whether anything did.
func addNulls(wanted, had any) (added bool) {
	members, isObject := wanted.(Document)
	hadMembers, _ := had.(Document)
	if !isObject {
		return false
	}
	for key, old := range hadMembers {
		if member, kept := members[key]; kept {
			added = addNulls(member, old) || added
		} else {
			members[key], added = nil, true
		}
	}
	return added
}

// withoutPaths copies a document, less what lies at the paths. Arrays add no part, and "*" is every key.
func withoutPaths(document any, paths []Path) any {
	switch typed := document.(type) {
	case []any:
		items := make([]any, len(typed))
		for i, item := range typed {
			items[i] = withoutPaths(item, paths)
		}
		return items
	case Document:
		members := Document{}
		for key, member := range typed {
			inner := pathsBelow(paths, key)
			if !slices.ContainsFunc(inner, func(path Path) bool { return len(path) == 0 }) {
				members[key] = withoutPaths(member, inner)
			}
		}
		return members
	}
	return document
}

func pathsBelow(paths []Path, key string) (inner []Path) {
	for _, path := range paths {
		if path[0] == "*" || sameLetters(path[0], key) {
			inner = append(inner, path[1:])
		}
	}
	return inner
}
