package model_test

import (
	"cmp"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// enginesAlone are the engine's fields and constants that no model gives.
var enginesAlone = []string{
	"Operation.Send", // the emitter writes it from Operation.API
	"Resource.Steps", // overlays set it
	"DataSource.Steps",
	"OnWrite", // short for two others
}

// aliases are the engine's types that generated code names by an alias, which reflection does not see.
var aliases = map[reflect.Type]string{reflect.TypeFor[engine.Send](): "Send", reflect.TypeFor[description.Step](): "Step"}

// TestModelAndEngineAgree holds the two sets of types together, since the emitter prints one as the other.
func TestModelAndEngineAgree(t *testing.T) {
	pairs := pairing{T: t, named: map[string]bool{}}
	pairs.compare(reflect.TypeFor[model.Provider](), reflect.TypeFor[engine.Provider](), "Provider")
	ours := constantsOf(t, reflect.TypeFor[model.Provider]().PkgPath(), pairs.named)
	theirs := constantsOf(t, "github.com/tfsmith/tfsmith/provider/engine", pairs.named)
	if ours["Required"] == nil {
		t.Fatal("the model's constants were not found")
	}
	for name, c := range ours {
		if other := theirs[name]; other == nil || typeName(other) != typeName(c) {
			t.Errorf("the engine has no constant %s of the type %s", name, typeName(c))
		}
		if c.Val().Kind() == constant.String && constant.StringVal(c.Val()) != name {
			t.Errorf("the model's constant %s is printed as %s", name, c.Val())
		}
	}
	for name := range theirs {
		if ours[name] == nil && !slices.Contains(enginesAlone, name) {
			t.Errorf("the model lacks the engine's constant %s", name)
		}
	}
}

type pairing struct {
	*testing.T
	// named has the model's types that have been met.
	named map[string]bool
}

func (p pairing) compare(ours, theirs reflect.Type, at string) {
	ours, theirs = pointedAt(ours), pointedAt(theirs)
	isModels := ours.PkgPath() == reflect.TypeFor[model.Provider]().PkgPath()
	switch {
	case printsAs(ours, theirs):
	case isModels && ours.Name() == cmp.Or(aliases[theirs], theirs.Name()):
		met := p.named[ours.Name()]
		p.named[ours.Name()] = true
		if ours.Kind() == reflect.Struct && !met {
			p.compareFields(ours, theirs)
		}
	case !isModels && ours.Kind() == theirs.Kind() && (ours.Kind() == reflect.Slice || ours.Kind() == reflect.Map):
		p.compare(ours.Elem(), theirs.Elem(), at)
	default:
		p.Errorf("%s is %s in the model, and %s in the engine", at, ours, theirs)
	}
}

// printsAs knows the literals that Go takes for another type than the model's.
func printsAs(ours, theirs reflect.Type) bool {
	switch ours.String() {
	case "model.Ref", "string":
		return theirs.Kind() == reflect.String
	case "json.Number":
		return theirs.Kind() == reflect.Float64
	}
	return ours == theirs
}

func (p pairing) compareFields(ours, theirs reflect.Type) {
	declared := func(field reflect.StructField) bool { return field.IsExported() && field.Tag.Get("emit") != "-" }
	for field := range ours.Fields() {
		name := ours.Name() + "." + field.Name
		switch other, found := theirs.FieldByName(field.Name); {
		case !declared(field):
		case found:
			p.compare(field.Type, other.Type, name)
		default:
			p.Errorf(`the engine lacks %s; add it there, or tag it emit:"-"`, name)
		}
	}
	for field := range theirs.Fields() {
		name := ours.Name() + "." + field.Name
		other, found := ours.FieldByName(field.Name)
		if field.IsExported() && (!found || !declared(other)) && !slices.Contains(enginesAlone, name) {
			p.Errorf("the model never gives the engine's %s; add it to the model, or to enginesAlone", name)
		}
	}
}

// constantsOf reads a package's exported constants of some types from what the compiler has made of it.
func constantsOf(t *testing.T, path string, ofTypes map[string]bool) map[string]*types.Const {
	compiled, err := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		name, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(name)))
	}).Import(path)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]*types.Const{}
	for _, name := range compiled.Scope().Names() {
		if c, ok := compiled.Scope().Lookup(name).(*types.Const); ok && c.Exported() && ofTypes[typeName(c)] {
			found[name] = c
		}
	}
	return found
}

func typeName(c *types.Const) string {
	name := types.TypeString(types.Unalias(c.Type()), func(*types.Package) string { return "" })
	for aliased, alias := range aliases {
		if aliased.Name() == name {
			return alias
		}
	}
	return name
}
