package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestOnlyVerifyNarrowsTheProvider(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib", "--skip-docs")

	w := acctest.WithBinary(t, r.build("lib", "."), "")
	w.Env = append(w.Env, "TFSMITH_VERIFY_TYPES=shelf")
	acctest.Contains(t, w.Configure().Run("providers", "schema", "-json"), `"lib_shelf"`, `"lib_shelf_book"`)

	// This CLI notes the schema that it gets in verify's workspace.
	cli := filepath.Join(t.TempDir(), "terraform")
	script := fmt.Sprintf("#!/bin/sh\n[ -s '%[2]s' ] || '%[1]s' providers schema -json >'%[2]s'\nexec '%[1]s' \"$@\"\n", acctest.CLI(), r.path("seen.json"))
	must(0, os.WriteFile(cli, []byte(script), 0o700))
	r.env = []string{"TF_ACC_TERRAFORM_PATH=" + cli}
	r.tfsmith("verify", "--only", "shelf")
	acctest.Contains(t, r.read("seen.json"), `"lib_shelf"`)
	acctest.Lacks(t, r.read("seen.json"), `"lib_shelf_book"`)
}
