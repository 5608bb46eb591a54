package e2e

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestInferredUpdateWithIDInBody(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/kennel/openapi.yaml", "--name", "kennel", "--skip-docs")
	acctest.Contains(t, r.read(mappingFile), "update: {path: /dogs, method: PUT}", "id: {mode: computed")
	acctest.Equal(t, "the first fault", r.verify().Resources[0].firstFault(), "")
}
