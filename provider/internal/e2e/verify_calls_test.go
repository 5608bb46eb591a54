package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestVerifyMakesEveryCall(t *testing.T) {
	t.Parallel()
	folder := must(filepath.Abs(filepath.Join(checkout, "generator/internal/mock/testdata/calls")))
	r := newRepo(t, filepath.Join(folder, "openapi.yaml"), "--mapping", filepath.Join(folder, "mapping.yaml"), "--skip-docs")
	out := r.tfsmith("verify").out
	acctest.Contains(t, out, "barn ok ok ok ok ok ok ok ok", "6 of 6 resources")
	acctest.Equal(t, "whether a write went unseen", strings.Contains(out, "no step made"), false)

	// A value with an example is never varied.
	r.edit(mappingFile, "  stall:", "    schema: {attributes: {overrides: {size: {example: 3}}}}\n  stall:")
	acctest.Contains(t, r.tfsmith("verify", "--only", "barn").out, "farm_barn: no step made these writes, so they are not verified: POST /barns/{id}/actions")
}
