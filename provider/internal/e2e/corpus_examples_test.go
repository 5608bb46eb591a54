//go:build corpus

package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// TestExamplesOfSpecs applies each example of each spec in CORPUS to the mock.
func TestExamplesOfSpecs(t *testing.T) {
	specs := must(filepath.Glob(filepath.Join(os.Getenv("CORPUS"), "*", "openapi.*")))
	if len(specs) == 0 {
		t.Fatalf("CORPUS has no */openapi.*")
	}
	for _, spec := range specs {
		name := filepath.Base(filepath.Dir(spec))
		t.Run(name, func(t *testing.T) {
			r := newRepo(t, spec, "--name", "demo")
			counts := r.applyExamples(r.build("demo", "."))
			for _, kind := range slices.Sorted(maps.Keys(counts)) {
				fmt.Printf("%-24s %-20s %d of %d apply\n", name, kind, counts[kind].passed, counts[kind].all)
			}
		})
	}
}
