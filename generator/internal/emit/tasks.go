package emit

import (
	"fmt"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// tasksFile declares each task once, however many operations start it. It is nil if none does.
// Provider.Clone gives each operation a copy, so an overlay can still change one alone.
func (e *emitter) tasksFile(blocks []block) *jen.File {
	file, variables := e.newFile(), map[string]string{}
	e.tasks = map[*decl.Task]string{}
	for _, b := range blocks {
		eachTask(b.declaration, func(task *decl.Task) {
			code := e.declaration(reflect.ValueOf(task))
			text := fmt.Sprintf("%#v", code)
			if variables[text] == "" {
				variables[text] = e.identifier("task" + camel(b.name))
				file.Var().Id(variables[text]).Op("=").Add(code).Line()
			}
			e.tasks[task] = variables[text]
		})
	}
	if len(variables) == 0 {
		return nil
	}
	return file
}

func eachTask(v reflect.Value, see func(*decl.Task)) {
	if v.IsZero() {
		return
	}
	switch known := v.Interface().(type) {
	case *decl.Task:
		see(known)
		return
	case []decl.Attribute:
		return
	}
	v = reflect.Indirect(v)
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			eachTask(v.Index(i), see)
		}
	case reflect.Struct:
		for declared, value := range v.Fields() {
			if declared.IsExported() {
				eachTask(value, see)
			}
		}
	}
}
