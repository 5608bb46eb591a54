package jsonv

import (
	"maps"
	"regexp"
	"slices"
)

// Change is a document as it was read before a write, and after it. Sent is the body of the write.
type Change struct {
	Before, After, Sent any
	// Shifting names a property that the writes of other objects change, and that so says nothing of a read's age.
	Shifting string
}

var statusName = regexp.MustCompile(`(?i)(status|state|phase)$`)

// statuses names the properties in which the server reports its progress, and which may so return to an earlier value.
func statuses(document any, sent []string, found map[string]bool) map[string]bool {
	for name, member := range MembersOf(document) {
		if text, isText := member.(string); isText && statusName.MatchString(name) && !slices.Contains(sent, text) {
			found[name] = true
		}
		statuses(member, sent, found)
	}
	return found
}

// without copies a document, less the properties of some names at any depth.
func without(document any, names map[string]bool) any {
	var drop func(any)
	drop = func(value any) {
		object, _ := value.(Document)
		maps.DeleteFunc(object, func(name string, _ any) bool { return names[name] })
		for _, member := range MembersOf(value) {
			drop(member)
		}
	}
	document = Copy(document)
	drop(document)
	return document
}

// MissingFrom reports whether a later read is stale: it has something as it was before, and nothing as it became.
// A value that differs in every read, such as a time, counts as neither.
func (c Change) MissingFrom(read any) bool {
	if c.After == nil {
		return false
	}
	var older, newer bool
	passing := statuses(c.After, StringsIn(c.Sent), map[string]bool{c.Shifting: true})
	read = without(read, passing)
	EachMismatch(without(c.Before, passing), without(c.After, passing), nil, func(at []string, before, after any) {
		found := FindExact(read, at)
		_, wasList := before.([]any)
		if _, isList := after.([]any); wasList || isList {
			old, recent := sideOfList(before, after, found)
			older, newer = older || old, newer || recent
		} else {
			older, newer = older || Same(found, before), newer || Same(found, after)
		}
	})
	return older && !newer
}

func sideOfList(before, after, found any) (older, newer bool) {
	had, has, shows := textsOf(before), textsOf(after), textsOf(found)
	for text := range shows {
		older, newer = older || had[text] && !has[text], newer || has[text] && !had[text]
	}
	lacksAddition := len(had) < len(has) && len(shows) < len(has) && !newer
	lacksRemoval := len(had) > len(has) && len(shows) >= len(had)
	if lacksAddition || lacksRemoval && older {
		return true, false
	}
	return older, newer || len(had) > len(has) && !older
}

func textsOf(list any) map[string]bool {
	items, _ := list.([]any)
	texts := make(map[string]bool, len(items))
	for _, item := range items {
		texts[Text(item)] = true
	}
	return texts
}
