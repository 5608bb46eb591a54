package release

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestRecord has a release's programs write the fixtures. .scripts/record-release.sh runs it.
func TestRecord(t *testing.T) {
	folder, programs := filepath.Join("testdata", os.Getenv("RELEASE")), os.Getenv("RELEASE_PROGRAMS")
	if programs == "" {
		t.Skip("only .scripts/record-release.sh records")
	}
	for name, serve := range map[string]func(*testing.T, contents) server{"cloudru": serveCloudRu, "nubes": serveNubes} {
		api := serve(t, nil)
		w := acctest.WithBinary(t, filepath.Join(programs, name, "terraform-provider-"+name), api.header)
		w.Configure(read(folder, name, configFile)).Converge()
		save(w, api, filepath.Join(folder, name))
	}

	first, second := recordRepository(t, filepath.Join(programs, "tfsmith"), filepath.Join(folder, "repository"))
	config := read(folder, "depot", configFile)
	recordDepot(t, first, edited(t, config, "subject ", "topic ", `{ login = "kim" }`, `"kim"`), filepath.Join(folder, "depot", "version0"))
	recordDepot(t, second, config, filepath.Join(folder, "depot"))
}

// recordRepository returns the provider at schema versions 0 and 1.
func recordRepository(t *testing.T, tfsmith, folder string) (first, second string) {
	const mappingFile, overlayFile = "spec/mapping.yaml", "provider/provider.go"
	dir, mapping, overlay := t.TempDir(), read(folder, mappingFile), read(folder, overlayFile)
	inputs := t.TempDir()
	write(read(folder, "spec/openapi.yaml"), inputs, "openapi.yaml")
	write(edited(t, mapping, "topic: {name: subject, renamed_from: topic}", ""), inputs, "mapping.yaml")
	run(t, inputs, tfsmith, "init", dir, "--spec", "openapi.yaml", "--mapping", "mapping.yaml", "--module", "example.test/depot", "--skip-docs")
	write(edited(t, overlay, "engine.Object, Attributes: login", "login[0].Type", "r.UpgradeState(", "// "), dir, overlayFile)
	run(t, dir, tfsmith, "generate")
	first = buildDepot(t, dir)

	write(mapping, dir, mappingFile)
	write(overlay, dir, overlayFile)
	acctest.Contains(t, run(t, dir, tfsmith, "generate", "--allow-breaking"), "crate moves to schema version 1")
	for _, name := range []string{"go.mod", "go.sum", "main.go", "spec/snapshot.json"} {
		write(read(dir, name), folder, name)
	}
	return first, buildDepot(t, dir)
}

func recordDepot(t *testing.T, binary, config, folder string) {
	api := serveDepot(t, contents{"/crates/found": {
		"id": "found", "state": "STATE_ready", "name": "found", "capacity": 20, "zone": "south-1a",
		"note": "not managed", "labels": object{"system": "depot", "theirs": "kept"},
	}})
	w := acctest.WithBinary(t, binary, api.header).Configure(config)
	w.Apply("-target=depot_crate.rich", "-target=depot_ticket.custom")
	w.Run("import", "depot_crate.imported", "found")
	w.ExpectEmptyPlan()
	save(w, api, folder)
}

func save(w *acctest.Workspace, api server, folder string) {
	write(w.ReadFile(stateFile), folder, stateFile)
	write(indented(api.contents()), folder, serverFile)
}
