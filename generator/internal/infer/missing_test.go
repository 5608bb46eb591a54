package infer_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
)

func missing(t *testing.T, mappingPath string) infer.Gap {
	t.Helper()
	in, err := generate.Load(mappingPath, "openapi.yaml", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	return infer.Missing(infer.Existing{Mapping: in.Mapping, Spec: in.Spec, Model: in.Model})
}

// TestMissing takes a mapping that has renamed a parent, given its name to another resource, and left out an update.
func TestMissing(t *testing.T) {
	t.Chdir("testdata/collections-of-a-mapping")
	gap := missing(t, "mapping.yaml")
	casetest.Compare(t, "missing.txt", string(gap.Text))

	existing, err := os.ReadFile("mapping.yaml")
	if err != nil {
		t.Fatal(err)
	}
	// The mapping ends with its resources, and the gap starts with them.
	pasted := t.TempDir() + "/mapping.yaml"
	if err := os.WriteFile(pasted, append(existing, strings.Replace(string(gap.Text), "\nresources:\n", "\n", 1)...), 0o644); err != nil {
		t.Fatal(err)
	}
	if after := missing(t, pasted); gap.Entries == 0 || after.Entries != 0 {
		t.Errorf("of %d entries, %d are still missing once they are pasted:\n%s", gap.Entries, after.Entries, after.Text)
	}
}
