package upgrade

import (
	"slices"
	"strings"
)

// topOf counts the parts of a path that lead to the member of its innermost collection.
func topOf(at []string) int {
	for i, part := range slices.Backward(at) {
		if part == everyMember {
			return i + 1
		}
	}
	return 0
}

// moveStored moves a value inside an object, and makes the objects on the way to its new place.
func moveStored(object any, from []string, to string) any {
	holder, _ := object.(map[string]any)
	for _, name := range from[:len(from)-1] {
		holder, _ = holder[name].(map[string]any)
	}
	value, stored := holder[from[len(from)-1]]
	if !stored {
		return object
	}
	delete(holder, from[len(from)-1])
	return putStored(object, strings.Split(to, "."), value)
}

func putStored(object any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	members, exists := object.(map[string]any)
	if !exists {
		members = map[string]any{}
	}
	members[path[0]] = putStored(members[path[0]], path[1:], value)
	return members
}
