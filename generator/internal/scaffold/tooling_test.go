package scaffold

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/project"
)

var update = flag.Bool("update", false, "add the digests of today's templates to unedited.txt")

func TestLaterVersionsWillKnowTodaysTooling(t *testing.T) {
	known := unedited
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if line := lineOf(name, files[name]); isTooling(name) && !strings.Contains(known, line) {
			known += line
		}
	}
	if *update {
		must(0, os.WriteFile("unedited.txt", []byte(known), 0o644))
	} else if known != unedited {
		t.Errorf("unedited.txt lacks these; run this test with -update:\n%s", known[len(unedited):])
	}
}

// earlier is a repository with the Makefile and the CI of a tfsmith that had no update.
func earlier(t *testing.T, edits ...string) project.Layout {
	old := project.Files{}
	for name, kept := range map[string]string{"Makefile": "Makefile.txt", ".github/workflows/ci.yml": "ci.txt"} {
		old[name] = []byte(strings.NewReplacer(edits...).Replace(string(must(os.ReadFile("testdata/earlier/" + kept)))))
	}
	layout := project.Layout{Root: t.TempDir()}
	must(Write(layout.Root, old))
	return layout
}

func TestUneditedToolingIsReplaced(t *testing.T) {
	tooling := must(UpgradeTooling(earlier(t, "\n", "\r\n", "registry.terraform.io/demo/demo", "example.test/ours/demo"), files))
	want := strings.Replace(string(files["Makefile"]), "example.test/demo/demo", "example.test/ours/demo", 1)
	if got := string(tooling.Files["Makefile"]); got != want || tooling.Edited != nil {
		t.Errorf("%s count as edited, and the Makefile is:\n%s", tooling.Edited, got)
	}
	for _, name := range []string{".github/workflows/ci.yml", ".github/workflows/update.yml", ".scripts/install-tfsmith.sh"} {
		if string(tooling.Files[name]) != string(files[name]) {
			t.Errorf("%s is not today's:\n%s", name, tooling.Files[name])
		}
	}
}

func TestEditedToolingKeepsItsEdits(t *testing.T) {
	layout := earlier(t, "60m", "90m", "ubuntu-latest", "self-hosted")
	tooling := must(UpgradeTooling(layout, files))
	for name, parts := range map[string][]string{
		"Makefile":                     {string(must(os.ReadFile(layout.Path("Makefile")))) + "\n.PHONY: update\nupdate:"},
		".github/workflows/ci.yml":     {"self-hosted", "TFSMITH_VERSION: v1.2.3\n"},
		".github/workflows/ci.yml.new": {string(files[".github/workflows/ci.yml"])},
	} {
		for _, part := range parts {
			if !strings.Contains(string(tooling.Files[name]), part) {
				t.Errorf("%s lacks %q:\n%s", name, part, tooling.Files[name])
			}
		}
	}
	must(0, layout.Write(tooling.Files))
	if again := must(UpgradeTooling(layout, files)); len(again.Edited) != 2 || again.Files["Makefile"] != nil {
		t.Errorf("a second upgrade names %s, and makes the Makefile:\n%s", again.Edited, again.Files["Makefile"])
	}
}

func TestAnEditedNewFileIsNotOverwritten(t *testing.T) {
	layout := earlier(t, "60m", "90m")
	must(0, layout.Write(project.Files{"Makefile.new": must(os.ReadFile("testdata/earlier/Makefile.txt"))}))
	if _, err := UpgradeTooling(layout, files); err != nil {
		t.Errorf("what an earlier tfsmith wrote is in the way: %v", err)
	}
	must(0, layout.Write(project.Files{"Makefile.new": []byte("ours:\n")}))
	if _, err := UpgradeTooling(layout, files); err == nil || !strings.Contains(err.Error(), "Makefile.new") {
		t.Errorf("want a refusal, got %v", err)
	}
}
