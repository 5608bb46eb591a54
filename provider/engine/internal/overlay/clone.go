package overlay

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Clone copies the declarations to any depth.
func Clone(p Provider) *Provider { return cloner{}.clone(p) }

// CloneWithoutAttributes shares those and the parameters, which are nearly all of the declarations.
func CloneWithoutAttributes(p Provider) *Provider {
	return cloner{shared: []reflect.Type{reflect.TypeFor[[]decl.Attribute](), reflect.TypeFor[[]decl.Param]()}}.clone(p)
}

type cloner struct{ shared []reflect.Type }

func (c cloner) clone(p Provider) *Provider {
	c.deepen(reflect.ValueOf(&p).Elem())
	return &p
}

// deepen replaces all that a value shares with the one that it was copied from.
func (c cloner) deepen(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		c.deepenStruct(v)
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map || v.IsNil() || slices.Contains(c.shared, v.Type()):
	case kind == reflect.Pointer:
		target := reflect.New(v.Type().Elem())
		target.Elem().Set(v.Elem())
		c.deepen(target.Elem())
		v.Set(target)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			c.deepen(v.Index(i))
		}
	default:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			own := reflect.New(entry.Type()).Elem()
			own.Set(entry)
			c.deepen(own)
			entries.SetMapIndex(key, own)
		}
		v.Set(entries)
	}
}

func (c cloner) deepenStruct(v reflect.Value) {
	for _, i := range sharingFields(v.Type()) {
		c.deepen(v.Field(i))
	}
	switch declared := v.Addr().Interface().(type) {
	case *Provider:
		c.deepen(reflect.ValueOf(&declared.hooks).Elem())
	case Hooked:
		c.deepen(reflect.ValueOf(declared.added()).Elem())
	}
}

var knownFields sync.Map

// sharingFields lists the exported fields that may point to something. A large provider has millions of others.
func sharingFields(t reflect.Type) (indexes []int) {
	if known, found := knownFields.Load(t); found {
		return known.([]int)
	}
	for field := range t.Fields() {
		if field.IsExported() && slices.Contains([]reflect.Kind{reflect.Struct, reflect.Pointer, reflect.Slice, reflect.Map}, field.Type.Kind()) {
			indexes = append(indexes, field.Index[0])
		}
	}
	knownFields.Store(t, indexes)
	return indexes
}
