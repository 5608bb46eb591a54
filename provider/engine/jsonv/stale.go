package jsonv

// Change is a document as it was read before a write, and after it.
type Change struct{ Before, After any }

// MissingFrom reports whether a later read is stale: it has something as it was before, and nothing as it became.
// A value that differs in every read, such as a time, counts as neither.
func (c Change) MissingFrom(read any) bool {
	var older, newer bool
	EachMismatch(c.Before, c.After, nil, func(at []string, before, after any) {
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
