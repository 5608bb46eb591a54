package jsonv

import (
	"maps"
	"slices"
	"strings"
)

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// AsJSONPatch gives the operations of RFC 6902 that do to current what a merge patch would.
func AsJSONPatch(patch, current any, pointer string) []any {
	operations := []any{}
	members, has := MembersOf(patch), MembersOf(current)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member, at := members[key], pointer+"/"+pointerEscaper.Replace(key)
		old, exists := has[key]
		_, isObject := member.(Document)
		_, wasObject := old.(Document)
		switch {
		case member == nil && exists:
			operations = append(operations, Document{"op": "remove", "path": at})
		case member == nil || exists && Same(member, old):
		case isObject && wasObject:
			operations = append(operations, AsJSONPatch(member, old, at)...)
		case exists:
			operations = append(operations, Document{"op": "replace", "path": at, "value": member})
		default:
			operations = append(operations, Document{"op": "add", "path": at, "value": member})
		}
	}
	return operations
}
