package generate

import (
	"bytes"
	"fmt"
	"go/build"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider"
)

func standalone(t *testing.T, mappingText string, engine fs.FS) *Generator {
	in, found := loadMapping(t, goldenSpec, mappingText+"version: 1\n")
	if found.Err() != nil {
		t.Fatal(found.Err())
	}
	return &Generator{Inputs: in, Engine: engine, Layout: project.Layout{
		Root: t.TempDir(), Module: "example.test/lab", Code: "generated", Registry: ".", Engine: "generated/engine", CopiesEngine: engine != nil,
	}}
}

func writeCode(g *Generator) {
	must(0, must(g.Layout.Compare(must(g.code()), project.Code)).Apply())
}

func expectFormatted(t *testing.T, files project.Files) {
	t.Helper()
	for name, content := range files {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		if formatted, err := format.Source(content); err != nil || !bytes.Equal(formatted, content) {
			t.Errorf("%s is not as gofmt leaves it: %v\n%s", name, err, content)
		}
	}
}

func TestCodeIsAsGofmtLeavesIt(t *testing.T) {
	for _, name := range append(must(filepath.Glob("../../../spec/*/mapping.yaml")), "testdata/golden/spec/mapping.yaml") {
		g := &Generator{Inputs: must(Load(name, "", &diag.List{})), Layout: project.Layout{Module: "m", Code: "generated", Engine: "engine"}}
		expectFormatted(t, must(g.CurrentCode(t.Context())))
	}
}

func TestOddShapes(t *testing.T) {
	t.Run("digit-first-name", everyNameCompiles)
	t.Run("nested-oneof-blowup", nestedAlternativesAreCut)
}

func everyNameCompiles(t *testing.T) {
	names := []string{"_3d_models", "__3d_models", "x_3d_models", "_", "a_test", "a_windows", "a_plan9_arm", "provider", "client"}
	text := "provider: {name: fleet}\ndata_sources:\n"
	for _, name := range names {
		text += "  " + name + `: {read: {path: "/zones/{zone}/ships/{shipId}", method: GET}}` + "\n"
	}
	g := standalone(t, text, nil)
	writeCode(g)
	if compiled := must(build.ImportDir(g.Layout.Path("generated"), 0)).GoFiles; len(compiled) != len(names)+2 {
		t.Errorf("of %v, Go compiles only %v", g.Layout.List("generated"), compiled)
	}
}

func nestedAlternativesAreCut(t *testing.T) {
	for shape, alternative := range map[string]string{
		"each level adds a property": `{allOf: [{$ref: "#/components/schemas/S%d"}, {type: object, properties: {%s%[1]d: {type: string}}}]}`,
		"each level repeats one":     `{allOf: [{$ref: "#/components/schemas/S%d"}, {title: %s, type: object, properties: {same: {type: string}}}]}`,
	} {
		const levels = 30
		schemas := `    S0: {properties: {v: {$ref: "#/components/schemas/S1"}}}` + "\n"
		for i := 1; i <= levels; i++ {
			schemas += fmt.Sprintf("    S%d: {oneOf: [%s, %s]}\n", i, fmt.Sprintf(alternative, i+1, "a"), fmt.Sprintf(alternative, i+1, "b"))
		}
		p := must(specWithSchemas(t, schemas+fmt.Sprintf("    S%d: {properties: {end: {type: string}}}", levels+1)))
		isCut := slices.ContainsFunc(p.Exceptions, func(e model.Exception) bool { return e.Reason == model.TooDeep })
		if n := countAttributes(p.Resources[0].Attributes); !isCut || n > 20_000 {
			t.Errorf("%s: %d attributes, cut and reported: %v", shape, n, isCut)
		}
	}
}

func countAttributes(attributes []*model.Attribute) int {
	n := len(attributes)
	for _, a := range attributes {
		n += countAttributes(a.Attributes)
	}
	return n
}

func TestStandaloneRepositoryGetsTheWholeEngine(t *testing.T) {
	var want []string
	must(0, fs.WalkDir(os.DirFS("../../../provider"), "engine", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/") {
			want = append(want, "generated/"+name)
		}
		return err
	}))
	g := standalone(t, ship, provider.EngineSource())
	writeCode(g)
	if got := g.Layout.List("generated/engine"); !slices.Equal(got, want) {
		t.Errorf("the copy has\n%v\nand the engine\n%v", got, want)
	}
}

func TestCopyFollowsTheEnginesPackages(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	g := standalone(t, ship, fstest.MapFS{"moved.go": file("package engine\n"), "gone/deep/a.go": file("package deep\n")})
	writeCode(g)
	g.Engine = fstest.MapFS{
		"serve.go":                  file("package engine\n\nimport _ \"" + engineImport + "/internal/auth/sign\"\n"),
		"internal/auth/sign/a.go":   file("package sign\n"),
		"internal/auth/a_test.go":   file("package auth\n"),
		"internal/testdata/case.go": file("not Go"),
	}
	writeCode(g)
	got := map[string]bool{}
	for _, name := range g.Layout.List("generated/engine") {
		got[strings.TrimPrefix(name, "generated/engine/")] = true
	}
	if !maps.Equal(got, map[string]bool{"serve.go": true, "internal/auth/sign/a.go": true}) {
		t.Errorf("the copy has %v", got)
	}
	if _, err := os.Stat(g.Layout.Path("generated/engine/gone")); err == nil {
		t.Error("the folder of a removed package is left")
	}
	if serve := string(must(os.ReadFile(g.Layout.Path("generated/engine/serve.go")))); !strings.Contains(serve, `"example.test/lab/generated/engine/internal/auth/sign"`) {
		t.Errorf("the import is not the copy's:\n%s", serve)
	}
}
