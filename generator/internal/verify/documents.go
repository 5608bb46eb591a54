package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// parse gives nil for what is not JSON.
func parse[T ~string | ~[]byte](text T) any {
	document, _ := jsonv.Parse([]byte(text))
	return document
}

func printed(document any) string {
	const longest = 120
	return shortened(jsonv.Text(document), longest)
}

func shortened(text string, longest int) string {
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// valueAt follows an attribute path through the objects of a state or a plan.
func valueAt(value any, path string) any {
	for name := range strings.SplitSeq(path, ".") {
		if block, _ := value.([]any); len(block) == 1 {
			value = block[0]
		}
		members, _ := value.(map[string]any)
		value = members[name]
	}
	return value
}

// hasProperty also holds for a property that is null.
func hasProperty(document any, path []string) bool {
	for name := range jsonv.MembersOf(jsonv.Find(document, path[:len(path)-1])) {
		if jsonv.SameLetters(name, path[len(path)-1]) {
			return true
		}
	}
	return false
}

// node is a value with its body path.
type node struct {
	path  []string
	value any
}

// nodes lists what lies below a document, through objects only, the shallowest first.
func nodes(document any) []node {
	all := []node{{nil, document}}
	for i := 0; i < len(all); i++ {
		members, _ := all[i].value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			all = append(all, node{append(slices.Clip(all[i].path), name), members[name]})
		}
	}
	return all[1:]
}

// eachScalar also enters arrays. A scalar has the name of the nearest property.
func eachScalar(document any, name string, see func(name string, scalar any)) {
	switch value := document.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			eachScalar(value[key], key, see)
		}
	case []any:
		for _, item := range value {
			eachScalar(item, name, see)
		}
	case nil:
	default:
		see(name, value)
	}
}
