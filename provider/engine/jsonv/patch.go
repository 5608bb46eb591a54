package jsonv

import (
	"maps"
	"slices"
	"strings"
)

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// AsJSONPatch gives the operations of RFC 6902 that do to current what a merge patch would. unseen has the members that reads leave out.
func AsJSONPatch(patch, current, unseen any, pointer string) []any {
	operations := []any{}
	members, has, hides := MembersOf(patch), MembersOf(current), MembersOf(unseen)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member, at := members[key], pointer+"/"+pointerEscaper.Replace(key)
		old, exists := has[key]
		_, isObject := member.(Document)
		_, wasObject := old.(Document)
		_, hidesObject := hides[key].(Document)
		switch {
		case member == nil && (exists || hides[key] != nil):
			operations = append(operations, Document{"op": "remove", "path": at})
		case member == nil || exists && hides[key] == nil && Same(member, old):
		case isObject && (wasObject || hidesObject):
			operations = append(operations, AsJSONPatch(member, old, hides[key], at)...)
		case exists:
			operations = append(operations, Document{"op": "replace", "path": at, "value": member})
		default:
			operations = append(operations, Document{"op": "add", "path": at, "value": member})
		}
	}
	return operations
}
