package jsonv

import (
	"maps"
	"slices"
	"strconv"
)

// Flatten calls add for each scalar of a form's field. It uses brackets for nested values, and repeats a name for a list of scalars.
func Flatten(name string, member any, add func(name, text string)) {
	switch typed := member.(type) {
	case Document:
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			Flatten(name+"["+key+"]", typed[key], add)
		}
	case []any:
		for i, item := range typed {
			if _, nested := item.(Document); nested {
				Flatten(name+"["+strconv.Itoa(i)+"]", item, add)
			} else {
				Flatten(name, item, add)
			}
		}
	default:
		add(name, PlainText(member))
	}
}
