package mapping

import (
	"reflect"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// API is a further API of the provider.
type API struct {
	Pos      diag.Pos
	Spec     Spec     `key:"spec" doc:"Its OpenAPI description. Without a file it is the provider's."`
	Endpoint Endpoint `key:"endpoint" doc:"Its base URL. The argument's default name is NAME_endpoint."`
}

// inheritAPI gives each operation that names no API that of the nearest block or operation around it.
func inheritAPI(v reflect.Value, outer Text) {
	v = reflect.Indirect(v)
	switch {
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			inheritAPI(v.Index(i), outer)
		}
	case v.Kind() == reflect.Struct && !isLeaf(v.Type()) && v.Type() != posType:
		if field := v.FieldByName("API"); field.IsValid() {
			own := field.Addr().Interface().(*Text)
			if !own.Given() {
				*own = outer
			}
			outer = *own
		}
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() && !v.Field(i).IsZero() {
				inheritAPI(v.Field(i), outer)
			}
		}
	}
}
