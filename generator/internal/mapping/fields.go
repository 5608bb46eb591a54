package mapping

import (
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
		reflect.TypeFor[Text](), reflect.TypeFor[Flag](), reflect.TypeFor[Count](),
		reflect.TypeFor[Number](), reflect.TypeFor[Duration](), reflect.TypeFor[JSON](),
	}
)

func isLeaf(t reflect.Type) bool { return slices.Contains(leafTypes, t) }
func isMany(t reflect.Type) bool { return t.Kind() == reflect.Slice && t.Implements(manyMarker) }
func isMap(t reflect.Type) bool  { return t.Kind() == reflect.Slice && t.Implements(mapMarker) }
