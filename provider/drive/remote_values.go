package drive

import (
	"go/token"
	"reflect"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// copyFields converts between a message and the type of tfprotov6 that stands for it. Their fields have the same names but for case.
func copyFields(to, from reflect.Value) {
	for field, value := range to.Fields() {
		if source := from.FieldByNameFunc(func(name string) bool { return token.IsExported(name) && strings.EqualFold(name, field.Name) }); field.IsExported() && source.IsValid() {
			copyValue(value, source)
		}
	}
}

func copyValue(to, from reflect.Value) {
	if from.IsZero() {
		return
	}
	switch target := to.Addr().Interface().(type) {
	case *tftypes.Type:
		*target, _ = tftypes.ParseJSONType(from.Bytes()) //nolint:staticcheck // It is the only reader of a type, and no type accepts any value.
	case **tftypes.AttributePath:
		*target = attributePath(from.Interface().(proto.Message).ProtoReflect())
	case *time.Time:
		*target = from.Interface().(*timestamppb.Timestamp).AsTime()
	default:
		copyParts(to, from)
	}
}

func copyParts(to, from reflect.Value) {
	switch t := to.Type(); {
	case from.CanConvert(t):
		to.Set(from.Convert(t))
	case t.Kind() == reflect.Pointer:
		to.Set(reflect.New(t.Elem()))
		copyFields(to.Elem(), from.Elem())
	case t.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(t, from.Len(), from.Len()))
		for i := range from.Len() {
			copyValue(to.Index(i), from.Index(i))
		}
	case t.Kind() == reflect.Map:
		to.Set(reflect.MakeMap(t))
		for key, element := range from.Seq2() {
			copied := reflect.New(t.Elem()).Elem()
			copyValue(copied, element)
			to.SetMapIndex(key, copied)
		}
	}
}

func attributePath(message protoreflect.Message) *tftypes.AttributePath {
	path, steps := tftypes.NewAttributePath(), message.Get(message.Descriptor().Fields().ByName("steps")).List()
	for i := range steps.Len() {
		for field, value := range steps.Get(i).Message().Range {
			switch field.Name() {
			case "attribute_name":
				path = path.WithAttributeName(value.String())
			case "element_key_string":
				path = path.WithElementKeyString(value.String())
			default:
				path = path.WithElementKeyInt(int(value.Int()))
			}
		}
	}
	return path
}
