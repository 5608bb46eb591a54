package mapping

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

var sections = map[description.Kind]string{description.ResourceKind: "resources", description.DataSourceKind: "data_sources",
	description.ActionKind: "actions", description.EphemeralKind: "ephemeral_resources"}

// SectionOf is the top-level key for blocks of a kind. It is empty for a kind that has no entries of its own.
func SectionOf(kind description.Kind) string { return sections[kind] }

// Placed is an operation with its place in the file.
type Placed struct {
	*Operation
	// Keys lead to it from the top. A step of one call has no index.
	Keys []string
}

// Kind is that of the block around the operation, or empty.
func (p Placed) Kind() description.Kind { return KindOf(p.Keys[0]) }

// KindOf is that of the blocks under a top-level key, or empty.
func KindOf(key string) description.Kind {
	for kind, section := range sections {
		if section == key {
			return kind
		}
	}
	return ""
}

// IsMain reports a call without which its block cannot be.
func (p Placed) IsMain() bool {
	const step = 2
	return p.Kind() != "" && slices.Contains([]string{"create", "read", "call", "open"}, p.Keys[step]) &&
		(len(p.Keys) == step+1 || slices.Equal(p.Keys[step+1:], []string{"0"}))
}

// Calls lists every operation that the file names.
func (f *File) Calls() []Placed { return callsIn(reflect.ValueOf(f), nil) }

func callsIn(v reflect.Value, keys []string) (all []Placed) {
	below := func(key string) []string { return append(slices.Clip(keys), key) }
	switch v = reflect.Indirect(v); {
	case !v.IsValid() || isLeaf(v.Type()):
	case isMap(v.Type()):
		for _, entry := range v.Seq2() {
			all = append(all, callsIn(entry.Field(1), below(entry.Field(0).Interface().(Text).Value))...)
		}
	case isMany(v.Type()) && v.Len() == 1:
		return callsIn(v.Index(0), keys)
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			all = append(all, callsIn(v.Index(i), below(strconv.Itoa(i)))...)
		}
	case v.Kind() == reflect.Struct:
		if op, is := v.Addr().Interface().(*Operation); is && op.Path.Given() {
			all = append(all, Placed{op, keys})
		}
		for _, f := range layoutOf(v.Type()).keyed {
			all = append(all, callsIn(v.FieldByIndex(f.Index), below(f.key))...)
		}
	}
	return all
}
