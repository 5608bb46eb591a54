package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const (
	librarySpec = "testdata/library.yaml"
	specFile    = "spec/openapi.yaml"
	mappingFile = "spec/mapping.yaml"
	shelf       = "lib_shelf.test"
)

// addToResource puts YAML at the start of a resource's mapping.
func (r repo) addToResource(name, lines string) {
	r.t.Helper()
	r.edit(mappingFile, "\n  "+name+":\n    # Imported", "\n  "+name+":\n    "+lines+"\n    # Imported")
}

// TestThreeVersions applies with the first release of a provider, and plans with the third.
func TestThreeVersions(t *testing.T) {
	t.Parallel()
	r, api := newRepo(t, librarySpec, "--name", "lib"), newLibrary()
	w := acctest.WithBinary(t, r.build("lib", "."), fmt.Sprintf("provider \"lib\" { endpoint = %q }", serve(t, api)))
	w.Configure(acctest.Resource(shelf, []string{`name = "a"`, `floor = 3`, `topic = "verse"`, `sizes = ["l", "m"]`, `keeper = [{ login = "kim" }]`}, nil)).Converge()

	// The second: the API renames a property, and turns a number into a string.
	r.edit(specFile, "topic: {", "subject: {", "floor: {type: integer}", "floor: {type: string}",
		"  /shelves/{shelfId}/dust:", `  /shelves/{shelfId}/polish:
    post: {parameters: [{name: shelfId, in: path, required: true, schema: {type: string}}], responses: {"204": {description: Done}}}
  /shelves/{shelfId}/dust:`)
	before := r.files()
	acctest.Contains(t, r.exits(1, "tfsmith", "generate").log, "topic is removed", "topic looks renamed to subject", "name: topic",
		"floor changes type from integer to string", "--allow-breaking")
	acctest.Contains(t, r.exits(1, "tfsmith", "diff").out, "POST /shelves/{shelfId}/polish", "infer --missing", "major", "BREAKING CHANGES:")
	acctest.Equal(t, "whether nothing changed", reflect.DeepEqual(before, r.files()), true)
	acctest.Contains(t, r.tfsmith("infer", "--missing").out, "shelf_polish:")

	r.tfsmith("generate", "--skip-docs")
	var report struct{ Breaking bool }
	acctest.Equal(t, "the error", json.Unmarshal([]byte(r.exits(1, "tfsmith", "diff", "--json").out), &report), nil)
	acctest.Equal(t, "whether the break still shows after --skip-docs", report.Breaking, true)

	r.addToResource("shelf", "schema: {attributes: {overrides: {subject: {renamed_from: topic}}}}")
	acctest.Contains(t, r.tfsmith("generate", "--allow-breaking").log, "shelf moves to schema version 1")

	// The third: a value becomes a list, a list an object and another a set, and one change needs an overlay.
	r.edit(specFile, "subject: {type: string,", "subject: {type: array, items: {type: string},", "sizes: {type: array,", "sizes: {type: array, format: set,",
		"keeper: {type: array, items: {type: object, properties: {login: {type: string}}}}", "keeper: {type: object, properties: {login: {type: string}}}",
		"floor: {type: string}", "floor: {type: object, properties: {level: {type: string}}}")
	acctest.Contains(t, r.exits(1, "tfsmith", "generate", "--allow-breaking").log, "cannot be converted for floor", `UpgradeState(1,`)
	r.edit("provider/provider.go", "\treturn p\n", `	p.Resource(generated.Shelf).UpgradeState(1, func(state map[string]any) error {
		state["floor"] = map[string]any{"level": state["floor"]}
		return nil
	})
	return p
`)
	acctest.Contains(t, r.tfsmith("generate", "--allow-breaking").log, "shelf moves to schema version 2")
	acctest.Contains(t, r.tfsmith("diff").out, "No changes")

	api.Put("/shelves/o1", properties{"id": "o1", "name": "a", "floor": properties{"level": "3"}, "subject": []string{"verse"},
		"sizes": []string{"m", "l"}, "keeper": properties{"login": "kim"}})
	w.UseBinary(r.build("lib", "."))
	third := []string{`name = "a"`, `floor = { level = "3" }`, `sizes = ["l", "m"]`, `keeper = { login = "kim" }`}
	w.Configure(acctest.Resource(shelf, third, []string{`subject = ["verse"]`})).Run("plan", "-detailed-exitcode", "-refresh=false")
	w.ExpectEmptyPlan()
	// Private state has followed the rename, so removing the argument still clears it.
	w.Configure(acctest.Resource(shelf, third, nil)).Converge()
	acctest.Equal(t, "the subject", api.Get("/shelves/o1")["subject"], nil)
}

func TestRegenerationRespectsTheMaintainersFiles(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib")
	acctest.Contains(t, r.read("docs/resources/shelf.md"), "Полка — 書架 &lt;b>for&lt;/b> {{ books }}.", `name = "poetry"`)

	const example, guide = "examples/resources/lib_shelf/resource.tf", "templates/guides/tips.md"
	r.edit(example, "poetry", "by hand")
	r.write(guide, "---\npage_title: Tips\n---\nDust often.\n")
	r.write("templates/resources/shelf_book.md.tmpl", "# Our own page on {{ .Name }}\n")
	r.write("docs/notes.md", "ours\n")
	r.tfsmith("docs")
	r.tfsmith("generate")
	acctest.Contains(t, r.read(example)+r.read("docs/notes.md"), "by hand", "ours")
	acctest.Contains(t, r.read("docs/resources/shelf.md")+r.read("docs/resources/shelf_book.md")+r.read("docs/guides/tips.md"), "by hand", "Our own page on lib_shelf_book", "Dust often.")

	r.write("generated/old_resource.go", r.read("generated/provider.go"))
	r.write("generated/notes.txt", "ours")
	r.edit("docs/index.md", "Network", "Tampered")
	r.edit("generated/shelf_resource.go", "What it is about.", "Edited")
	_ = os.Remove(r.path("examples/provider/provider.tf"))
	acctest.Contains(t, r.exits(1, "tfsmith", "generate", "--check").log, "generated/old_resource.go: left over", "docs/index.md: stale",
		"generated/shelf_resource.go: stale", "examples/provider/provider.tf: missing", "generated/notes.txt: left over, and not made by tfsmith")
	r.tfsmith("generate")
	acctest.Equal(t, "the error of removing the maintainer's file", os.Remove(r.path("generated/notes.txt")), nil)
	r.tfsmith("generate", "--check")

	r.edit("go.mod", "\tgolang.org/x/oauth2 ", "\t// golang.org/x/oauth2 ")
	acctest.Contains(t, r.exits(1, "tfsmith", "generate", "--skip-docs").log, "go get golang.org/x/oauth2@v")
}
