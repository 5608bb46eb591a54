package jsonv

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
)

// EncodeForm uses brackets for nested values, and repeats a name for a list of scalars.
func EncodeForm(document any) string {
	form := url.Values{}
	var add func(name string, member any)
	add = func(name string, member any) {
		switch typed := member.(type) {
		case Document:
			for _, key := range slices.Sorted(maps.Keys(typed)) {
				if name == "" {
					add(key, typed[key])
				} else {
					add(name+"["+key+"]", typed[key])
				}
			}
		case []any:
			for i, item := range typed {
				if _, nested := item.(Document); nested {
					add(name+"["+strconv.Itoa(i)+"]", item)
				} else {
					add(name, item)
				}
			}
		default:
			form.Add(name, PlainText(member))
		}
	}
	add("", document)
	return form.Encode()
}
