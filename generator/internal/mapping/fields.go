package mapping

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// field is one way in which the file fills a field of a struct.
type field struct {
	reflect.StructField
	key      string
	required bool
	enum     []string
}

// layout is how the file spells one struct.
type layout struct {
	keyed []field
	// short fields take a value that stands in place of the whole map.
	short []field
}

func (l layout) keys() []string {
	keys := make([]string, len(l.keyed))
	for i, f := range l.keyed {
		keys[i] = f.key
	}
	return keys
}

var layouts sync.Map

func layoutOf(t reflect.Type) layout {
	if known, ok := layouts.Load(t); ok {
		return known.(layout)
	}
	var l layout
	for _, sf := range reflect.VisibleFields(t) {
		f := field{StructField: sf}
		if enum := sf.Tag.Get("enum"); enum != "" {
			f.enum = strings.Split(enum, ",")
		}
		f.key, f.required = strings.CutSuffix(sf.Tag.Get("key"), ",required")
		if f.key != "" {
			l.keyed = append(l.keyed, f)
		} else if sf.Tag.Get("short") != "" {
			l.short = append(l.short, f)
		}
	}
	layouts.Store(t, l)
	return l
}

var (
	posType    = reflect.TypeFor[diag.Pos]()
	mapMarker  = reflect.TypeFor[interface{ isMap() }]()
	manyMarker = reflect.TypeFor[interface{ isMany() }]()
	leafTypes  = []reflect.Type{
		reflect.TypeFor[Text](), reflect.TypeFor[Flag](), reflect.TypeFor[Count](), reflect.TypeFor[Bound](), reflect.TypeFor[Length](),
		reflect.TypeFor[Number](), reflect.TypeFor[Duration](), reflect.TypeFor[JSON](),
	}
)

func isLeaf(t reflect.Type) bool { return slices.Contains(leafTypes, t) }
func isMany(t reflect.Type) bool { return t.Kind() == reflect.Slice && t.Implements(manyMarker) }
func isMap(t reflect.Type) bool  { return t.Kind() == reflect.Slice && t.Implements(mapMarker) }

// Given has the position of each key that one map of the file has. An empty list, and a flag that is false, ask for nothing.
func Given[T Operation | Auth](keyed *T) map[string]diag.Pos {
	given := map[string]diag.Pos{}
	for _, f := range layoutOf(reflect.TypeFor[T]()).keyed {
		given[f.key] = firstPos(reflect.ValueOf(keyed).Elem().FieldByIndex(f.Index))
	}
	return given
}

func firstPos(v reflect.Value) (first diag.Pos) {
	switch known := v.Interface().(type) {
	case diag.Pos:
		return known
	case Flag:
		return map[bool]diag.Pos{true: known.Pos}[known.Value]
	case Task:
		if known.Enabled.Given() {
			return firstPos(reflect.ValueOf(known.Enabled))
		}
	}
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Pointer:
		return firstPos(v.Elem())
	case v.Kind() == reflect.Slice && v.Len() > 0:
		return firstPos(v.Index(0))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			first = cmp.Or(first, firstPos(field))
		}
	}
	return first
}
