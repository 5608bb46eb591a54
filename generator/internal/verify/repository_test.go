package verify_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/cli"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider"
)

// The tests in this file go through the command, which reads the repository and needs Terraform.

func newRepository(t *testing.T, c ruleCase) *world {
	if _, err := verify.FindCLI(); err != nil && os.Getenv("TF_ACC_TERRAFORM_PATH") == "" {
		t.Skip("NOT RUN: ", err)
	}
	t.Setenv("TFSMITH_CACHE", "off")
	w := worldOf(t, c.thing).has(c.habits...)
	spec := filepath.Join(w.folder, "openapi.yaml")
	w.folder = filepath.Join(t.TempDir(), "acme")
	w.tfsmith(0, "init", w.folder, "--spec", spec, "--name", "acme")
	w.drafted = w.savedMapping()
	return w
}

func (w *world) tfsmith(status int, arguments ...string) string {
	var output strings.Builder
	app := &cli.App{Version: "dev", Engine: provider.EngineSource(), Out: &output, Log: &output}
	if w.Helper(); app.Run(w.Context(), arguments) != status {
		w.Fatalf("%v did not end with %d:\n%s", arguments, status, &output)
	}
	return output.String()
}

func (w *world) savedMapping() string {
	text, err := os.ReadFile(filepath.Join(w.folder, "spec", "mapping.yaml"))
	w.must(err)
	return string(text)
}

func (w *world) fixByCommand(status int) string {
	w.Helper()
	output := w.tfsmith(status, "verify", "--mapping", filepath.Join(w.folder, "spec", "mapping.yaml"), "--endpoint", w.api.URL, "--fix", "--yes")
	w.mapping = w.savedMapping()
	return output
}

func TestOnlyANewRepositoryNeedsNoAllowBreaking(t *testing.T) {
	c := ruleCases["named type"]
	w := newRepository(t, c)
	w.must(os.Remove(filepath.Join(w.folder, project.NewMarker)))
	w.wantText("the output", w.fixByCommand(1), "--allow-breaking")
	w.wantLines(sharingLine)

	w = newRepository(t, c)
	w.fixByCommand(0)
	w.wantLines(append([]string{"thing.note.unset: null", sharingLine}, c.lines...)...)
}

func TestEditedExampleGivesValues(t *testing.T) {
	const example = "examples/resources/acme_thing/resource.tf"
	w := newRepository(t, licensed)
	w.wantText("the output", w.fixByCommand(1), example)
	w.write(example, block("thing", `name = "a"`, `edition = "q7-plus"`))
	w.fixByCommand(0)
	w.want("what the server holds", w.api.Paths(), nil)
}
