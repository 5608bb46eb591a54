package jsonv

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// Into fills a Go value from a document. An integer may come as text, as protobuf's JSON has every large one.
func Into[T any](document any, target *T) error {
	decoder := json.NewDecoder(strings.NewReader(Text(withIntegers(Copy(document), reflect.TypeFor[T]()))))
	decoder.UseNumber()
	return decoder.Decode(target)
}

func withIntegers(document any, t reflect.Type) any {
	switch t.Kind() {
	case reflect.Pointer:
		return withIntegers(document, t.Elem())
	case reflect.Int64:
		text, _ := document.(string)
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			return number
		}
	case reflect.Slice:
		items, _ := document.([]any)
		for i := range items {
			items[i] = withIntegers(items[i], t.Elem())
		}
	case reflect.Map:
		for name, member := range MembersOf(document) {
			MembersOf(document)[name] = withIntegers(member, t.Elem())
		}
	case reflect.Struct:
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); MembersOf(document)[name] != nil {
				MembersOf(document)[name] = withIntegers(MembersOf(document)[name], field.Type)
			}
		}
	}
	return document
}
