package upgrade

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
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
	holder, _ := jsonv.FindExact(object, from[:len(from)-1]).(jsonv.Document)
	value, stored := holder[from[len(from)-1]]
	delete(holder, from[len(from)-1])
	if !stored {
		return object
	}
	return jsonv.Put(object, strings.Split(to, "."), value)
}
