package emit

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var (
	onLines   = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
	onOneLine = jen.Options{Open: "{", Close: "}", Separator: ","}
	// spreadOut are the types that get a line for each field.
	spreadOut = []string{"Operation", "Lifecycle", "Status", "Auth"}
	// leading are the fields that a literal starts with, and trailing the long ones that it ends with.
	leading  = []string{"Name", "Type", "Mode", "Wire"}
	trailing = []string{"Description", "Deprecated", "Element", "Attributes", "ListArguments"}
)

func field(name string, value jen.Code) jen.Code { return jen.Id(name + ":").Add(value) }

// declaration prints the struct that v points at, with a line for each field.
func (e *emitter) declaration(v reflect.Value) jen.Code {
	return e.typeName(v.Type(), true).Custom(onLines, e.fields(v.Elem())...)
}

func (e *emitter) fields(v reflect.Value) []jen.Code {
	var first, middle, last []jen.Code
	for i := range v.NumField() {
		value := v.Field(i)
		if !value.CanInterface() || value.IsZero() || isEmptyList(value) {
			continue
		}
		name, part := v.Type().Field(i).Name, &middle
		if slices.Contains(leading, name) {
			part = &first
		} else if slices.Contains(trailing, name) {
			part = &last
		}
		*part = append(*part, e.member(name, value))
	}
	return slices.Concat(first, middle, last)
}

// member prints a field. Most hold a string, and one token costs jennifer a fifth of what their parts do.
func (e *emitter) member(name string, v reflect.Value) jen.Code {
	if v.Kind() == reflect.String {
		return jen.Id(name + ":" + strconv.Quote(v.String()))
	}
	return field(name, e.literal(v, true))
}

// isEmptyList spares an empty Path, which differs from none.
func isEmptyList(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Len() == 0 && v.Type() != reflect.TypeFor[decl.Path]()
}

// literal prints a value, with its type if Go needs one there.
func (e *emitter) literal(v reflect.Value, typed bool) jen.Code {
	if scalar := e.scalar(v); scalar != nil {
		return scalar
	}
	literal := &jen.Statement{}
	if typed {
		literal = e.typeName(v.Type(), true)
	}
	v = reflect.Indirect(v)
	switch v.Kind() {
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

// scalar is nil for a value that needs braces.
func (e *emitter) scalar(v reflect.Value) jen.Code {
	if v.Kind() == reflect.Struct || v.Kind() == reflect.Slice {
		return nil
	}
	switch known := v.Interface().(type) {
	case *decl.Task:
		return jen.Id(e.tasks[known])
	case decl.Send:
		return e.send(known)
	case time.Duration:
		return duration(known)
	case fmt.Stringer:
		return e.constant(known.String())
	case string, bool, int, float64:
		return jen.Lit(known)
	case int64:
		return jen.Lit(int(known))
	}
	return nil
}

func (e *emitter) constant(name string) *jen.Statement { return jen.Qual(e.Engine+"/decl", name) }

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
	return member.Kind() == reflect.Struct && (list.Len() > 1 || member.Name() == "Attribute" || member.Name() == "Operation")
}

func layout(spread bool) jen.Options {
	if spread {
		return onLines
	}
	return onOneLine
}

func (e *emitter) typeName(t reflect.Type, outermost bool) *jen.Statement {
	switch {
	case t.Kind() == reflect.Pointer && outermost:
		return jen.Op("&").Add(e.typeName(t.Elem(), false))
	case strings.Contains(t.PkgPath(), "/internal/"):
		return jen.Qual(e.Engine, t.Name()) // its alias
	case t.PkgPath() != "":
		return jen.Qual(e.Engine+"/"+path.Base(t.PkgPath()), t.Name())
	case t.Kind() == reflect.Map:
		return jen.Map(jen.String()).Add(e.typeName(t.Elem(), false))
	case t.Kind() == reflect.Slice:
		return jen.Index().Add(e.typeName(t.Elem(), false))
	}
	return jen.Id(t.Name())
}

func (e *emitter) send(send decl.Send) jen.Code {
	code := &jen.Statement{}
	for _, flag := range []struct {
		bits decl.Send
		name string
	}{{decl.OnWrite, "OnWrite"}, {decl.OnCreate, "OnCreate"}, {decl.OnUpdate, "OnUpdate"}, {decl.OnEveryUpdate, "OnEveryUpdate"}, {decl.OnCall, "OnCall"}} {
		if send&flag.bits != flag.bits {
			continue
		}
		if send &^= flag.bits; len(*code) > 0 {
			code.Op("|")
		}
		code.Add(e.constant(flag.name))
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
