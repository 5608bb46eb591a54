package e2e

import (
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestVerifyWithoutJSON has the mock read styled parameters, forms, multipart forms and raw bodies.
func TestVerifyWithoutJSON(t *testing.T) {
	t.Parallel()
	source := must(filepath.Abs("../faults/testdata/wire/uploads"))
	r := newRepo(t, filepath.Join(source, "openapi.yaml"), "--mapping", filepath.Join(source, "mapping.yaml"), "--skip-docs")
	acctest.Contains(t, r.tfsmith("verify").out, "4 of 4 resources and 1 of 1 data sources are ok")
}
