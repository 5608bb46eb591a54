package e2e

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestInferredUpdateWithIDInBody(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/kennel/openapi.yaml", "--name", "kennel", "--skip-docs")
	acctest.Contains(t, r.read(mappingFile), "update: {path: /dogs, method: PUT}", "id: {mode: computed")
	report := r.verify()
	acctest.Equal(t, "the resources", len(report.Resources), 2)
	for _, v := range report.Resources {
		acctest.Equal(t, "the first fault of "+v.Name, v.firstFault(), "")
	}
}
