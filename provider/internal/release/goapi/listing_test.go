package goapi

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// api is what a module exports, by names such as provider/engine.Attribute.
type api struct {
	module  string
	objects map[string]types.Object
	// names has the public name of each type, wherever it is declared.
	names map[*types.TypeName]string
}

func goList(t *testing.T, dir string, arguments ...string) []string {
	t.Helper()
	command := exec.Command("go", append([]string{"list", "-buildvcs=false"}, arguments...)...)
	var log strings.Builder
	command.Dir, command.Stderr = dir, &log
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go list in %s: %v\n%s", dir, err, &log)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// load reads every package of the module in dir that another module can import.
func load(t *testing.T, dir string) *api {
	t.Helper()
	a := &api{module: goList(t, dir, "-m")[0], objects: map[string]types.Object{}}
	paths := goList(t, dir, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	files := map[string]string{}
	for _, line := range goList(t, dir, append([]string{"-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		path, file, _ := strings.Cut(line, " ")
		files[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, path := range paths {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				a.objects[a.declaredName(object)] = object
			}
		}
	}
	return a
}

func (a *api) declaredName(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return strings.TrimPrefix(object.Pkg().Path(), a.module+"/") + "." + object.Name()
}

// listing has one line for each promise that the names make. It calls a type by the first
// of them that stands for it, so that moving the type behind an alias changes no line.
func (a *api) listing(names []string) (lines []string) {
	a.names = map[*types.TypeName]string{}
	for _, name := range slices.Backward(names) {
		if object, isType := a.objects[name].(*types.TypeName); isType {
			if named := a.ownType(object); named != nil {
				a.names[named.Obj()] = name
			}
		}
	}
	for _, name := range names {
		for _, fact := range a.facts(a.objects[name]) {
			lines = append(lines, name+" "+fact)
		}
	}
	return lines
}

// ownType is nil unless the name stands for a type that the module declares.
func (a *api) ownType(object *types.TypeName) *types.Named {
	named, ok := types.Unalias(object.Type()).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !strings.HasPrefix(named.Obj().Pkg().Path()+"/", a.module+"/") {
		return nil
	}
	return named
}

func (a *api) facts(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s = %s", a.text(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{"var " + a.text(object.Type())}
	case *types.Func:
		return []string{a.text(object.Type())}
	case *types.TypeName:
		if named := a.ownType(object); named != nil {
			return append(a.shape(named), a.methods(named)...)
		}
		return []string{"type = " + a.text(object.Type())}
	}
	return nil
}

func (a *api) shape(named *types.Named) []string {
	head := "type" + a.typeParameters(named.TypeParams()) + " "
	structure, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return []string{head + a.text(named.Underlying())}
	}
	facts := []string{head + "struct"}
	if types.Comparable(named) {
		facts = append(facts, "comparable")
	}
	for field := range structure.Fields() {
		if field.Exported() {
			facts = append(facts, "field "+field.Name()+" "+a.text(field.Type()))
		}
	}
	return facts
}

func (a *api) methods(named *types.Named) (facts []string) {
	ofValue := types.NewMethodSet(named)
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		method := selection.Obj()
		if !method.Exported() {
			continue
		}
		facts = append(facts, "method "+method.Name()+" "+a.text(method.Type()))
		if ofValue.Lookup(nil, method.Name()) != nil {
			facts = append(facts, "method "+method.Name()+" needs no pointer")
		}
	}
	return facts
}
