package simulation

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Every value here is plain JSON as encoding/json gives it. A null attribute is left out of its object.
type object = map[string]any

// unknown stands for a value that is known only after apply.
type unknown struct{}

func (unknown) MarshalJSON() ([]byte, error) { return []byte(`"(unknown)"`), nil }

func isUnknown(v any) bool { return v == unknown{} }

func equal(a, b any) bool { return reflect.DeepEqual(a, b) }

func show(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// parse gives nil for what is not JSON.
func parse(text string) (v any) {
	_ = json.Unmarshal([]byte(text), &v)
	return v
}

func members(v any) object {
	m, _ := v.(object)
	return m
}

func elements(v any) []any {
	list, _ := v.([]any)
	return list
}

func asText(v any) string {
	s, _ := v.(string)
	return s
}

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// with copies an object and sets one member, or removes it for nil. No value is ever changed in place.
func with(v any, key string, member any) object {
	result := object{}
	maps.Copy(result, members(v))
	result[key] = member
	if member == nil {
		delete(result, key)
	}
	return result
}

// differences names the members in which two objects differ.
func differences(a, b any) []string {
	names := slices.Compact(slices.Sorted(slices.Values(append(keys(members(a)), keys(members(b))...))))
	return slices.DeleteFunc(names, func(name string) bool { return equal(members(a)[name], members(b)[name]) })
}

func sorted(list []any) []any {
	list = slices.Clone(list)
	slices.SortStableFunc(list, func(a, b any) int { return strings.Compare(show(a), show(b)) })
	return list
}

func contains(list []any, v any) bool {
	return slices.ContainsFunc(list, func(other any) bool { return equal(other, v) })
}

func isZero(v any) bool {
	return slices.Contains([]string{`null`, `""`, `0`, `false`, `[]`, `{}`}, show(v))
}

// mergePatch follows RFC 7386.
func mergePatch(target, patch any) any {
	changes, ok := patch.(object)
	if !ok {
		return patch
	}
	result := object{}
	maps.Copy(result, members(target))
	for key, change := range changes {
		result = with(result, key, mergePatch(result[key], change))
	}
	return result
}

// applyPatch follows RFC 6902 for the members of objects, but lets a removal find nothing. It gives nil for a patch that does not fit.
func applyPatch(target object, operations []any) object {
	for _, operation := range operations {
		o := members(operation)
		if target = patchAt(target, strings.Split(asText(o["path"]), "/")[1:], asText(o["op"]), o["value"]); target == nil {
			break
		}
	}
	return target
}

func patchAt(target object, path []string, op string, value any) object {
	switch {
	case target == nil || len(path) == 0:
	case len(path) > 1:
		if inner := patchAt(members(target[path[0]]), path[1:], op, value); inner != nil {
			return with(target, path[0], inner)
		}
	case op == "add", op == "remove", op == "replace" && target[path[0]] != nil:
		return with(target, path[0], value)
	}
	return nil
}
