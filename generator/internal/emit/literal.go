package emit

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/tfsmith/tfsmith/generator/internal/model"
)

var (
	onLines   = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
	onOneLine = jen.Options{Open: "{", Close: "}", Separator: ","}

	// spreadOut are the types that get a line for each field.
	spreadOut = []string{"Operation", "Lifecycle", "Status", "Auth"}
	// zeroConstants are the engine's zero values, which need no mention.
	zeroConstants = []any{model.String, model.Computed, model.InPath, model.OnePage, model.FullUpdate}
)

func field(name string, value jen.Code) jen.Code { return jen.Id(name + ":").Add(value) }

// declaration prints the struct that v points at, with a line for each field.
func (e *emitter) declaration(v any) jen.Code {
	return e.typeName(reflect.TypeOf(v), true).Custom(onLines, e.fieldsOf(v)...)
}

func (e *emitter) fieldsOf(v any) []jen.Code { return e.fields(reflect.ValueOf(v).Elem()) }

// fields prints a model struct as the engine's struct of the same name and fields.
func (e *emitter) fields(v reflect.Value) []jen.Code {
	var fields []jen.Code
	for i := range v.NumField() {
		value := v.Field(i)
		if !value.CanInterface() || value.IsZero() || isZeroConstant(value) {
			continue
		}
		if declared := v.Type().Field(i); declared.Tag.Get("emit") != "-" && !isEmptyList(value) {
			fields = append(fields, e.member(declared.Name, value))
		}
	}
	if op, ok := v.Addr().Interface().(*model.Operation); ok && e.methods[op.API] != "" {
		fields = append(fields, field("Send", e.sender(op)))
	}
	return fields
}

// member prints a field. Most hold a string or a constant, and one token costs jennifer a fifth of what their parts do.
func (e *emitter) member(name string, v reflect.Value) jen.Code {
	switch {
	case v.Type() == reflect.TypeFor[string]():
		return jen.Id(name + ":" + strconv.Quote(v.String()))
	case v.Kind() == reflect.String && v.Type() != reflect.TypeFor[json.Number]():
		return jen.Id(name + ":" + engineName + "." + v.String())
	}
	return field(name, e.literal(v, true))
}

func isZeroConstant(v reflect.Value) bool {
	return v.Kind() == reflect.String && slices.ContainsFunc(zeroConstants, func(zero any) bool { return v.Equal(reflect.ValueOf(zero)) })
}

// isEmptyList spares an empty Path, which differs from none.
func isEmptyList(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Len() == 0 && v.Type() != reflect.TypeFor[model.Path]()
}

// literal prints a value, with its type if Go needs one there.
func (e *emitter) literal(v reflect.Value, typed bool) jen.Code {
	switch known := v.Interface().(type) {
	case model.Ref:
		return jen.Lit(known.Path())
	case *model.Task:
		return jen.Id(e.tasks[known])
	case model.Send:
		return e.send(known)
	case time.Duration:
		return duration(known)
	case json.Number:
		return jen.Id(string(known))
	case string, bool, int:
		return jen.Lit(known)
	case int64:
		return jen.Lit(int(known))
	}
	literal := &jen.Statement{}
	if typed && v.Kind() != reflect.String {
		literal = e.typeName(v.Type(), true)
	}
	v = reflect.Indirect(v)
	switch v.Kind() {
	case reflect.String:
		return jen.Qual(e.Engine, v.String())
	case reflect.Struct:
		return literal.Custom(layout(slices.Contains(spreadOut, v.Type().Name())), e.fields(v)...)
	case reflect.Map:
		return literal.Custom(onOneLine, e.entries(v)...)
	}
	members := make([]jen.Code, v.Len())
	for i := range members {
		members[i] = e.literal(v.Index(i), false)
	}
	return literal.Custom(layout(hasLineForEach(v)), members...)
}

func (e *emitter) entries(v reflect.Value) []jen.Code {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	entries := make([]jen.Code, len(keys))
	for i, key := range keys {
		entries[i] = jen.Lit(key.String()).Op(":").Add(e.literal(v.MapIndex(key), false))
	}
	return entries
}

func hasLineForEach(list reflect.Value) bool {
	member := list.Type().Elem()
	return member.Kind() == reflect.Pointer || member.Kind() == reflect.Struct && list.Len() > 1 && member != reflect.TypeFor[model.Ref]()
}

func layout(spread bool) jen.Options {
	if spread {
		return onLines
	}
	return onOneLine
}

func (e *emitter) typeName(t reflect.Type, outermost bool) *jen.Statement {
	switch {
	case t == reflect.TypeFor[model.Ref]() || t == reflect.TypeFor[string]():
		return jen.String()
	case t == reflect.TypeFor[int]():
		return jen.Int()
	case t == reflect.TypeFor[model.Step]():
		return jen.Qual(e.Engine+"/description", "Step")
	case t.Kind() == reflect.Pointer && outermost:
		return jen.Op("&").Add(e.typeName(t.Elem(), false))
	case t.Kind() == reflect.Pointer:
		return e.typeName(t.Elem(), false) // the engine's lists hold values
	case t.Name() != "":
		return jen.Qual(e.Engine, t.Name())
	case t.Kind() == reflect.Map:
		return jen.Map(jen.String()).Add(e.typeName(t.Elem(), false))
	}
	return jen.Index().Add(e.typeName(t.Elem(), false))
}

func (e *emitter) send(send model.Send) jen.Code {
	var names []string
	for _, flag := range []struct {
		bits model.Send
		name string
	}{{model.OnCreate | model.OnUpdate, "OnWrite"}, {model.OnCreate, "OnCreate"}, {model.OnUpdate, "OnUpdate"}, {model.OnEveryUpdate, "OnEveryUpdate"}, {model.OnCall, "OnCall"}} {
		if send&flag.bits == flag.bits {
			names, send = append(names, flag.name), send&^flag.bits
		}
	}
	code := jen.Qual(e.Engine, names[0])
	for _, name := range names[1:] {
		code.Op("|").Qual(e.Engine, name)
	}
	return code
}

func duration(d time.Duration) jen.Code {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{time.Minute, "Minute"}, {time.Second, "Second"}} {
		if d%unit.length == 0 {
			return jen.Lit(int(d/unit.length)).Op("*").Qual("time", unit.name)
		}
	}
	return jen.Lit(int(d))
}

// sender calls the generated client with the engine's raw body.
func (e *emitter) sender(op *model.Operation) jen.Code {
	call := func(name string) *jen.Statement { return jen.Id("c").Dot(name) }
	arguments := []jen.Code{jen.Id("ctx")}
	for i, p := range op.Params {
		if p.In == model.InPath {
			arguments = append(arguments, call("Path").Index(jen.Lit(i)))
		}
	}
	if op.API.Body != nil {
		arguments = append(arguments, call("ContentType"), call("Body"))
	}
	return jen.Func().Params(jen.Id("ctx").Qual("context", "Context"), jen.Id("c").Qual(e.Engine, "Call")).
		Params(jen.Op("*").Qual("net/http", "Response"), jen.Error()).
		Block(jen.Return(jen.Id("NewClient").Call(call("Server"), call("HTTP")).Dot(e.methods[op.API]).Call(append(arguments, call("Edit"))...)))
}
