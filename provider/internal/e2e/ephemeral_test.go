package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestEphemeralResourceInEveryCommand(t *testing.T) {
	t.Parallel()
	const inputs = "../faults/testdata/secrets/ephemeral/"
	whole := string(must(os.ReadFile(inputs + "mapping.yaml")))
	without, _, _ := strings.Cut(whole, "ephemeral_resources:")
	r := newRepo(t, must(filepath.Abs(inputs+"openapi.yaml")), "--name", "lab", "--skip-docs")
	r.write(mappingFile, without)
	r.tfsmith("generate", "--allow-breaking")

	r.write(mappingFile, whole)
	acctest.Contains(t, r.tfsmith("diff").out, "ephemeral resource lab_pass", "is new")
	acctest.Contains(t, r.tfsmith("generate").log, "3 ephemeral resources")
	acctest.Contains(t, r.read("docs/ephemeral-resources/pass.md"), "lab_pass (Ephemeral Resource)", `ephemeral "lab_pass" "example"`, "`role_id`", "`code`")
	acctest.Contains(t, r.tfsmith("verify").out, "3 of 3 ephemeral resources are ok")

	r.write(mappingFile, strings.Replace(whole, `close: {path: "/passes/{id}", method: DELETE}`, `close: {path: "/passes/{id}", method: DELETE, params: {id: purpose}}`, 1))
	acctest.Contains(t, r.exits(1, "tfsmith", "verify").out, "lab_pass: open_close failed", "Cannot close", "2 of 3 ephemeral resources are ok")

	r.write(mappingFile, without)
	acctest.Contains(t, r.exits(1, "tfsmith", "diff").out, "ephemeral resource lab_pass", "is removed")
}
