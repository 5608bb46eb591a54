package verify

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file takes from an answer the values that the provider would, so that a list's item can be held against a read.

// readAttributes lists those that the provider takes from answers, at any depth.
func readAttributes(attributes []*model.Attribute) (all []*model.Attribute) {
	for _, a := range attributes {
		hasPlace := a.Wire != "" || a.ReadAt != nil || a.Whole || a.Variant != nil
		if !a.Unread && hasPlace {
			all = append(all, a)
		}
		if !a.Unread {
			all = append(all, readAttributes(a.Members())...)
		}
	}
	return all
}

// valuesOf has one value for each member of the collections around an attribute.
func valuesOf(a *model.Attribute, object any) (all []any) {
	if a.Parent == nil || a.ReadFromTop {
		return []any{jsonv.Find(object, a.ReadAt)}
	}
	for _, outer := range valuesOf(a.Parent, object) {
		switch {
		case a.Parent.Element == a:
			all = append(all, membersOf(outer)...)
		case a.ReadAt != nil:
			all = append(all, jsonv.Find(outer, a.ReadAt))
		case a.Wire != "":
			all = append(all, jsonv.Member(outer, a.Wire))
		default:
			all = append(all, outer)
		}
	}
	return all
}

func membersOf(collection any) []any {
	items, _ := collection.([]any)
	members, _ := collection.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		items = append(items, members[key])
	}
	return items
}

// contentOf has only the keys of a collection of objects, whose members are attributes themselves and may have further properties.
func contentOf(a *model.Attribute, object any) []any {
	values := valuesOf(a, object)
	for i, value := range values {
		if a.Members() == nil || value == nil {
			continue
		}
		keys := []any{}
		if a.Element != nil {
			for _, key := range slices.Sorted(maps.Keys(jsonv.MembersOf(value))) {
				keys = append(keys, "["+key+"]")
			}
		}
		values[i] = keys
	}
	return values
}

// manyMembers is one more than lists commonly show of a collection, at most.
const manyMembers = 101

// fullSize is the number of members with which a collection shows that it is not cut short.
func fullSize(a *model.Attribute) int {
	size := manyMembers
	if most, err := strconv.Atoi(a.Limits.MaxLength); err == nil {
		size = min(size, most)
	}
	if choices := a.Element.Limits.OneOf; choices != nil && a.Type != decl.Map {
		size = min(size, len(choices))
	}
	return size
}

// showsWhole holds if an answer has enough of an attribute that a summary would differ.
// A null or a zero shows nothing, since a list may leave out what is costly to compute. A secret may be hidden.
func showsWhole(a *model.Attribute, in snapshot) bool {
	values := valuesOf(a, in.object)
	switch {
	case a.Sensitive && slices.Contains(in.config.set, a.Path()) && isZero(values):
		return true
	case a.Element != nil:
		return slices.ContainsFunc(values, func(value any) bool { return len(membersOf(value)) >= fullSize(a) })
	}
	return !isZero(values)
}
