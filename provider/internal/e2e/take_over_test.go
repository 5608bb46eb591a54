package e2e

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// breaks has a line for each breaking change that diff finds.
func (r repo) breaks() (lines string) {
	r.t.Helper()
	var found struct {
		Changes []struct {
			Breaking                  bool
			Block, Attribute, Message string
		}
	}
	must(0, json.Unmarshal([]byte(r.exits(1, "tfsmith", "diff", "--json").out), &found))
	for _, c := range found.Changes {
		if c.Breaking {
			lines += strings.TrimSuffix(c.Block+": "+c.Attribute, ": ") + " " + c.Message + "\n"
		}
	}
	return lines
}

// TestTakeOver goes from the schema of a hand-written provider to a verified one of ours.
func TestTakeOver(t *testing.T) {
	acctest.NeedTerraform(t, "1.8") // the engine's part runs under both CLIs in the package faults
	t.Parallel()
	input := func(name string) string { return must(filepath.Abs("testdata/takeover/" + name)) }
	r := newRepo(t, input("openapi.yaml"), "--mapping", input("mapping.yaml"), "--skip-docs")
	before := r.files()
	acctest.Contains(t, r.exits(1, "tfsmith", "take-over", input("mapping.yaml")).log, "not what terraform providers schema -json prints")
	acctest.Contains(t, r.exits(1, "tfsmith", "take-over", input("schema.json"), "--provider", "other").log, "registry.terraform.io/acme/acme")
	acctest.Equal(t, "whether nothing changed", reflect.DeepEqual(before, r.files()), true)

	acctest.Contains(t, r.tfsmith("take-over", input("schema.json")).out, "resources.crate is now called yard_crate", "schema_version: 2")
	acctest.Contains(t, r.read(mappingFile), "# Crates are kept in the yard.\n  yard_crate:", "# by its number")
	acctest.Equal(t, "what a second run adds", r.tfsmith("take-over", input("schema.json")).out, "")
	acctest.Equal(t, "the breaks", r.breaks(), `resource acme_pallet is removed
resource acme_yard_crate: force_destroy is removed
resource acme_yard_crate: owner is now required
function provider::acme::parse is removed
`)

	r.edit(mappingFile, `id: "{id}"`, `id: "crates:{id}"`)
	acctest.Lacks(t, r.tfsmith("generate", "--allow-breaking").log, "moves to schema version")
	acctest.Contains(t, r.read("docs/resources/yard_crate.md"), "`lid` (Block List, Max: 1)", "`straps` (Block Set)", "`stamp` (Attributes List)", "form `crates:API_ID`", "lid {")
	r.checkDocs(r.build("acme", "."), ".")
	acctest.Equal(t, "the first fault", r.verify().Resources[0].firstFault(), "")

	// A resource that is renamed goes on from its schema version.
	r.edit(mappingFile, "  yard_crate:\n", "  chest:\n    moved_from: [acme_yard_crate]\n", "    schema_version: 2\n", "")
	acctest.Contains(t, r.tfsmith("generate", "--allow-breaking").log, "acme_yard_crate is now called acme_chest")
	acctest.Contains(t, r.read("generated/chest_resource.go"), "Version: 2,")
}
