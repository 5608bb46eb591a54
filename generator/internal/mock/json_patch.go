package mock

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// patched applies a JSON Patch to a copy of a document.
func patched(document, patch any) (any, error) {
	steps, isList := patch.([]any)
	if !isList {
		return nil, fmt.Errorf("a JSON Patch is an array")
	}
	document = copied(document)
	for _, step := range steps {
		verb, pointer, value := text(at(step, []string{"op"})), text(at(step, []string{"path"})), at(step, []string{"value"})
		path := strings.Split(pointer, "/")[1:]
		for i, name := range path {
			path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(name)
		}
		var ok bool
		if document, ok = edited(document, path, verb, value); !ok {
			return nil, fmt.Errorf("cannot %s %q", verb, pointer)
		}
	}
	return document, nil
}

// edited carries out one step. It knows add, replace, remove and test.
func edited(holder any, path []string, verb string, value any) (_ any, ok bool) {
	if len(path) == 0 {
		return value, verb == "add" || verb == "replace" || verb == "test" && reflect.DeepEqual(holder, value)
	}
	if items, isList := holder.([]any); isList {
		return editedList(items, path, verb, value)
	}
	members, isObject := holder.(object)
	member, exists := members[path[0]]
	switch last := len(path) == 1; {
	case !isObject || !exists && (!last || verb != "add"):
		return nil, false
	case last && verb == "remove":
		delete(members, path[0])
		return members, true
	}
	members[path[0]], ok = edited(member, path[1:], verb, value)
	return members, ok
}

func editedList(items []any, path []string, verb string, value any) (_ any, ok bool) {
	i, err := strconv.Atoi(path[0])
	if path[0] == "-" {
		i, err = len(items), nil
	}
	switch last := len(path) == 1; {
	case err != nil || i < 0 || i > len(items):
		return nil, false
	case last && verb == "add":
		return slices.Insert(items, i, value), true
	case i == len(items):
		return nil, false
	case last && verb == "remove":
		return slices.Delete(items, i, i+1), true
	}
	items[i], ok = edited(items[i], path[1:], verb, value)
	return items, ok
}
