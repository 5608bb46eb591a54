package generate

import (
	"os"
	"os/exec"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// TestGolden infers a mapping, generates from it, compares both with the files in testdata, and compiles those.
func TestGolden(t *testing.T) {
	const folder, mappingPath = "generator/internal/generate/testdata/golden", "testdata/golden/spec/mapping.yaml"
	inferred := infer.Mapping(must(load.Spec("testdata/golden/spec/openapi.yaml", load.Options{})), infer.Options{Name: "fleet"}).Text
	inferred = append(inferred, "\noptions: {provider_code_spec: true}\n"...)
	if casetest.Updating() {
		must(0, os.WriteFile(mappingPath, inferred, 0o644))
	}
	if string(must(os.ReadFile(mappingPath))) != string(inferred) {
		t.Errorf("the inferred mapping has changed; run this test with -update, and review the result:\n%s", inferred)
	}

	g := &Generator{Inputs: must(Load(mappingPath, "", &diag.List{})), Layout: project.Layout{
		Root: "../../..", Module: "github.com/tfsmith/tfsmith", Code: folder + "/generated", Registry: folder, Engine: "provider/engine",
	}}
	changes := must(g.Layout.Compare(must(g.CurrentCode(t.Context())), project.Code))
	if casetest.Updating() {
		must(0, changes.Apply())
	} else if changes.Count() > 0 {
		t.Errorf("run this test with -update, and review: missing %v, stale %v, left over %v", changes.Missing, changes.Stale, changes.LeftOver)
	}
	if output, err := exec.Command("go", "vet", "./testdata/golden/generated").CombinedOutput(); err != nil {
		t.Errorf("the golden output does not compile: %s", output)
	}
}
