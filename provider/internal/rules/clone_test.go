package rules

import (
	"reflect"
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// fill gives every exported field a value, and goes twice into a type that holds itself.
func fill(v reflect.Value, depths map[reflect.Type]int) {
	switch v.Kind() {
	case reflect.Struct:
		if depths[v.Type()]++; depths[v.Type()] <= 2 {
			for field, value := range v.Fields() {
				if field.IsExported() {
					fill(value, depths)
				}
			}
		}
		depths[v.Type()]--
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), depths)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depths)
	case reflect.Map:
		entry := reflect.New(v.Type().Elem()).Elem()
		fill(entry, depths)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.Zero(v.Type().Key()), entry)
	case reflect.String:
		v.SetString("text")
	case reflect.Interface:
		v.Set(reflect.ValueOf(object{"any": "JSON"}))
	}
}

// eachShared reports the places, unexported ones included, at which two equal values use the same memory.
func eachShared(a, b reflect.Value, at string, report func(string)) {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			eachShared(a.Field(i), b.Field(i), at+"."+a.Type().Field(i).Name, report)
		}
	case reflect.Interface:
		eachShared(a.Elem(), b.Elem(), at, report)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !a.IsNil() && a.Pointer() == b.Pointer() {
			report(at)
		} else if !a.IsNil() {
			eachSharedMember(a, b, at, report)
		}
	}
}

func eachSharedMember(a, b reflect.Value, at string, report func(string)) {
	switch a.Kind() {
	case reflect.Pointer:
		eachShared(a.Elem(), b.Elem(), at, report)
	case reflect.Slice:
		for i := range a.Len() {
			eachShared(a.Index(i), b.Index(i), at+"[]", report)
		}
	default:
		for key, entry := range a.Seq2() {
			eachShared(entry, b.MapIndex(key), at+"[]", report)
		}
	}
}

func TestCloneSharesNothing(t *testing.T) {
	original := &engine.Provider{}
	fill(reflect.ValueOf(original).Elem(), map[reflect.Type]int{})
	if !reflect.DeepEqual(original, original.Clone()) {
		t.Fatal("the clone differs from the original")
	}
	original.RetryReads(403)
	original.Resource("missing")
	check, change := func(engine.Values) error { return nil }, func(engine.Write) error { return nil }
	r := original.Resources[0]
	r.Validate(check)
	r.OnWrite(change)
	r.OnResponse(func(engine.Document) error { return nil })
	r.AddComputed(r.Attributes[0], func(engine.Values) string { return "" })
	r.Attribute("missing")
	original.DataSources[0].Validate(check)
	original.EphemeralResources[0].Validate(check)
	original.Actions[0].OnWrite(change)
	eachShared(reflect.ValueOf(original), reflect.ValueOf(original.Clone()), "Provider", func(at string) {
		// An error never changes.
		if at != "Provider.hooks.Problems[]" && at != "Provider.Resources[].hooks.Problems[]" {
			t.Errorf("the clone shares %s", at)
		}
	})
}

func TestOnlyAServedProviderSharesItsAttributes(t *testing.T) {
	original := &engine.Provider{}
	fill(reflect.ValueOf(original).Elem(), map[reflect.Type]int{})
	shared := func() (places []string) {
		eachShared(reflect.ValueOf(original), reflect.ValueOf(original.CloneUnlessServed()), "Provider", func(at string) { places = append(places, at) })
		return places
	}
	if places := shared(); places != nil {
		t.Errorf("outside a plugin, the clone shares %v", places)
	}
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "any")
	places := shared()
	if !slices.Contains(places, "Provider.Resources[].Attributes") || slices.Contains(places, "Provider.Resources[]") || slices.Contains(places, "Provider.Resources[].Create.Task") {
		t.Errorf("in a plugin, the clone shares %v", places)
	}
}
