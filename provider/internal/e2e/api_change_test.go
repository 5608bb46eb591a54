package e2e

import (
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestAdviceAfterAnAPIChange(t *testing.T) {
	if !acctest.HasTerraform("1.0") {
		t.Skip("this test runs no CLI, so the run under Terraform is enough")
	}
	t.Parallel()
	const folder = "testdata/new-enum-unclassified/"
	dir := newRepo(t, folder+"openapi.yaml", "--mapping", must(filepath.Abs(folder+"mapping.yaml"))).dir

	t.Run("new-enum-unclassified", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		r.edit(specFile, "hot, broken]", "hot, broken, cracked]", "queued, done]", "queued, done, cancelled]")
		acctest.Contains(t, r.tfsmith("docs").log, "the code is behind the spec")
		notice := []string{"does not classify", "resource pot_kiln: phase can now be cracked.", "GET /jobs/{id}: stage can now be cancelled."}
		acctest.Contains(t, r.tfsmith("diff").out, notice...)
		acctest.Contains(t, r.tfsmith("generate").log, notice...)
		acctest.Lacks(t, r.tfsmith("docs").log, "behind")
	})

	t.Run("an overlay may raise the schema version", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		r.edit("provider/provider.go", "\treturn p\n", "\tp.Resource(generated.Kiln).Version = 2\n"+
			"\tp.Resource(generated.Kiln).UpgradeState(0, func(map[string]any) error { return nil })\n\treturn p\n")
		r.tfsmith("generate")
		acctest.Contains(t, r.read("generated/kiln_resource.go"), "Version: 2,")
		r.edit("provider/provider.go", "Version = 2", "Version = 1")
		acctest.Contains(t, r.exits(1, "tfsmith", "diff").log, "its state has reached version 2")
		r.edit("provider/provider.go", "Version = 1", "Version = 2")
	})

	t.Run("a rename takes one override", func(t *testing.T) {
		r := repo{t: t, dir: dir}
		r.edit(specFile, "note: {", "remark: {")
		acctest.Contains(t, r.exits(1, "tfsmith", "diff").out, "schema Kiln: note is removed", "data source pot_kiln", "under schemas.Kiln.overrides, give remark the setting name: note")
		mapping := r.read(mappingFile)
		r.edit(mappingFile, "    status:", "    schema: {attributes: {overrides: {note: {description: Free text.}}}}\n    status:")
		acctest.Contains(t, r.exits(1, "tfsmith", "diff").log, "if the API has renamed it to remark, write that here, and give it the override name: note")
		r.write(mappingFile, mapping+"schemas: {Kiln: {overrides: {remark: {name: note}}}}\n")
		acctest.Contains(t, r.tfsmith("diff").out, "note is now called remark in the API", "patch change")
	})
}
