package goapi

import (
	"cmp"
	"fmt"
	"go/types"
	"iter"
	"strings"
)

// text prints a type without what callers cannot depend on: aliases, and the names of parameters.
func (a *api) text(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return cmp.Or(a.names[t.Obj()], a.declaredName(t.Obj())) + bracketed(joined(t.TypeArgs().Types(), a.text))
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index())
	case *types.Pointer:
		return "*" + a.text(t.Elem())
	case *types.Slice:
		return "[]" + a.text(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.text(t.Elem()))
	case *types.Map:
		return "map[" + a.text(t.Key()) + "]" + a.text(t.Elem())
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + a.text(t.Elem())
	case *types.Signature:
		return a.signature(t)
	case *types.Struct:
		return "struct{" + joined(t.Fields(), func(field *types.Var) string { return field.Name() + " " + a.text(field.Type()) }) + "}"
	case *types.Interface:
		if !t.IsMethodSet() {
			return t.String()
		}
		// All on one line, since a new method breaks those who implement the interface.
		return "interface{" + joined(t.Methods(), func(method *types.Func) string { return method.Name() + " " + a.text(method.Type()) }) + "}"
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	default:
		return t.String()
	}
}

func (a *api) signature(s *types.Signature) string {
	typeOf := func(v *types.Var) string { return a.text(v.Type()) }
	parameters := joined(s.Params().Variables(), typeOf)
	if s.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func%s(%s) (%s)", a.typeParameters(s.TypeParams()), parameters, joined(s.Results().Variables(), typeOf))
}

func (a *api) typeParameters(list *types.TypeParamList) string {
	return bracketed(joined(list.TypeParams(), func(p *types.TypeParam) string { return a.text(p.Constraint()) }))
}

func joined[T any](items iter.Seq[T], text func(T) string) string {
	var parts []string
	for item := range items {
		parts = append(parts, text(item))
	}
	return strings.Join(parts, ", ")
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "[" + text + "]"
}
