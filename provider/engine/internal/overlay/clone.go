package overlay

import (
	"reflect"
)

// Clone copies the declarations to any depth.
func Clone(p Provider) *Provider {
	deepen(reflect.ValueOf(&p).Elem())
	return &p
}

// deepen replaces all that a value shares with the one that it was copied from.
func deepen(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		deepenStruct(v)
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map || v.IsNil():
	case kind == reflect.Pointer:
		target := reflect.New(v.Type().Elem())
		target.Elem().Set(v.Elem())
		deepen(target.Elem())
		v.Set(target)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			deepen(v.Index(i))
		}
	default:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			own := reflect.New(entry.Type()).Elem()
			own.Set(entry)
			deepen(own)
			entries.SetMapIndex(key, own)
		}
		v.Set(entries)
	}
}

func deepenStruct(v reflect.Value) {
	for i := range v.NumField() {
		if field := v.Field(i); field.CanSet() && !field.IsZero() {
			deepen(field)
		}
	}
	switch declared := v.Addr().Interface().(type) {
	case *Provider:
		deepen(reflect.ValueOf(&declared.hooks).Elem())
	case Hooked:
		deepen(reflect.ValueOf(declared.added()).Elem())
	}
}
