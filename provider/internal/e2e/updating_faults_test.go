package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestUpdating runs each folder of testdata/updating. The repository starts from v1.yaml, or else from openapi.yaml.
func TestUpdating(t *testing.T) {
	t.Parallel()
	cases := map[string]func(r repo, use func(version string)){
		"break-forgotten-before-release":     breakForgottenBeforeRelease,
		"deprecated-operation-unreported":    deprecatedOperationUnreported,
		"nested-removal-remedy":              nestedRemovalRemedy,
		"new-argument-reported-as-lost-call": newArgumentReportedAsLostCall,
		"parent-example-needs-its-child":     parentExampleNeedsItsChild,
		"path-gone-no-report":                pathGoneNoReport,
	}
	for _, folder := range must(filepath.Glob("testdata/updating/*")) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			r := newRepo(t, must(filepath.Glob(folder + "/*.yaml"))[0], "--name", "acme")
			cases[filepath.Base(folder)](r, func(version string) {
				r.write(specFile, string(must(os.ReadFile(filepath.Join(folder, version+".yaml")))))
			})
		})
	}
}

// commit makes the repository if it has to, and gives the commit any tags.
func (r repo) commit(tags ...string) {
	r.t.Helper()
	r.env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
	r.exits(0, "git", "init", "--quiet")
	r.exits(0, "git", "add", "--all")
	r.exits(0, "git", "-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "--allow-empty", "--message", "Next")
	for _, tag := range tags {
		r.exits(0, "git", "tag", tag)
	}
}

// changesNothing runs a command that has to fail.
func (r repo) changesNothing(program string, arguments ...string) string {
	r.t.Helper()
	before := r.files()
	got := r.try(program, arguments...)
	if got.status == 0 || !reflect.DeepEqual(before, r.files()) {
		r.t.Fatalf("%s %s ended with %d, and must fail without a change:\n%s%s", program, arguments, got.status, got.out, got.log)
	}
	return got.out + got.log
}

var breakID = regexp.MustCompile(`(?m)^  - \[(\w+)\] `)

func breakIDs(report string) (ids []string) {
	for _, match := range breakID.FindAllStringSubmatch(report, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func breakForgottenBeforeRelease(r repo, use func(string)) {
	const removal = "* resource/acme_shelf, data-source/acme_shelf: `colour` is removed."
	r.commit("v1.0.0")
	use("v2")
	r.tfsmith("generate", "--allow-breaking")
	r.commit()
	acctest.Contains(r.t, r.tfsmith("diff").out, "Suggested version: v2.0.0", "`colour` is removed")
	use("v3")
	acctest.Contains(r.t, r.tfsmith("diff").out, "Suggested version: v2.0.0", "`colour` is removed", "`floor` is new")

	r.edit("CHANGELOG.md", "(Unreleased)\n", "(Unreleased)\n\nRead the upgrade guide.\n")
	r.tfsmith("generate")
	acctest.Contains(r.t, r.read("CHANGELOG.md"), "## 2.0.0 (Unreleased)", "upgrade guide", "BREAKING CHANGES:", removal, "`floor` is new")
	r.commit("v2.0.0")
	r.tfsmith("generate", "--check")
	acctest.Contains(r.t, r.exits(0, "bash", ".scripts/notes.sh", "v2.0.0").out, "upgrade guide", removal)
	acctest.Contains(r.t, r.tfsmith("diff").out, "No changes")
	acctest.Lacks(r.t, r.exits(0, "bash", ".scripts/notes.sh", "v2.0.1").out, "colour")

	r.edit(specFile, "floor: {", "aisle: {type: string}\n        floor: {")
	r.tfsmith("generate")
	acctest.Lacks(r.t, r.read("CHANGELOG.md"), "2.0.0 (Unreleased)")
	next := r.exits(0, "bash", ".scripts/notes.sh", "v2.1.0").out
	acctest.Contains(r.t, next+r.read("CHANGELOG.md"), "## 2.1.0 (Unreleased)", "`aisle` is new", removal)
	acctest.Lacks(r.t, next, "colour")
}

func deprecatedOperationUnreported(r repo, use func(string)) {
	r.edit(specFile, "    put:\n", "    put:\n      deprecated: true\n")
	acctest.Contains(r.t, r.tfsmith("generate").log, "resource acme_shelf calls PUT /shelves/{shelf_id}, which the API has deprecated")
	acctest.Contains(r.t, r.read("docs/resources/shelf.md"), "The API has deprecated `PUT /shelves/{shelf_id}`")
	acctest.Contains(r.t, r.tfsmith("diff").out, "No changes")
	use("v2")
	acctest.Contains(r.t, r.tfsmith("diff").out, "resource acme_shelf is deprecated", "POST /shelves")
	r.tfsmith("generate")
	acctest.Contains(r.t, r.read("docs/resources/shelf.md"), "The API has deprecated `POST /shelves`")
	r.tfsmith("verify")
}

func nestedRemovalRemedy(r repo, use func(string)) {
	api := r.mock()
	w := acctest.WithBinary(r.t, r.build("acme", "."), fmt.Sprintf("provider \"acme\" { endpoint = %q }", api))
	config := func(colour string) string {
		return acctest.Resource("acme_shelf.test", []string{`name = "a"`, `lamp = { watts = 40, colour = "` + colour + `" }`}, nil)
	}
	// The state of the second has a colour that its configuration does not.
	unset := acctest.Resource("acme_shelf.unset", []string{`name = "b"`, `lamp = { watts = 40 }`}, nil)
	w.Configure(config("red"), unset).Converge()
	change := must(http.NewRequest(http.MethodPut, api+"/shelves/"+w.Value("acme_shelf.unset", "id"), strings.NewReader(`{"name": "b", "lamp": {"watts": 40, "colour": "white"}}`)))
	change.Header.Set("Content-Type", "application/json")
	must(0, must(http.DefaultClient.Do(change)).Body.Close())
	w.Converge()
	w.Expect("acme_shelf.unset", "lamp.colour", "white")

	use("v2")
	acctest.Contains(r.t, r.exits(1, "tfsmith", "diff").out, "list lamp.colour under schemas.Shelf.keep")
	r.write(mappingFile, r.read(mappingFile)+"schemas: {Shelf: {keep: [lamp.colour]}}\n")
	acctest.Contains(r.t, r.tfsmith("generate").log, "lamp.colour is deprecated")
	r.tfsmith("generate", "--check")
	r.tfsmith("verify")
	w.UseBinary(r.build("acme", "."))
	w.ExpectEmptyPlan()

	// From here on the server is without the colour too.
	w = acctest.WithBinary(r.t, r.build("acme", "."), fmt.Sprintf("provider \"acme\" { endpoint = %q }", r.mock()))
	w.Configure(config("red"), unset).Converge()
	w.Configure(config("green"), strings.Replace(unset, "40", "60", 1)).Converge()
	w.Configure(strings.Replace(config(""), `, colour = ""`, "", 1)).Converge()
	w.Destroy()
}

func newArgumentReportedAsLostCall(r repo, use func(string)) {
	use("v2")
	report := r.tfsmith("diff").out
	acctest.Contains(r.t, report, "note is new")
	acctest.Lacks(r.t, report, "PUT")
}

func parentExampleNeedsItsChild(r repo, _ func(string)) {
	// Without an optional argument there would be no full example.
	r.edit(specFile, "        trays: {", "        label: {type: string}\n        trays: {")
	r.tfsmith("generate")
	api, example := r.mock(), r.read("examples/resources/acme_rack/full/resource.tf")
	if !strings.Contains(example, "trays") {
		r.t.Fatalf("the example has no trays:\n%s", example)
	}
	acctest.Lacks(r.t, example, "acme_rack_tray")
	acctest.WithBinary(r.t, r.build("acme", "."), fmt.Sprintf("provider \"acme\" { endpoint = %q }", api)).Configure(example).Converge()
	var configs struct {
		Resources []struct{ Name, Minimal string }
	}
	must(0, json.Unmarshal([]byte(r.tfsmith("verify", "--configs-for", api, "--only", "rack").out), &configs))
	acctest.Lacks(r.t, configs.Resources[0].Minimal, "acme_rack_tray")
}

func pathGoneNoReport(r repo, use func(string)) {
	use("v2")
	report, asJSON := r.exits(1, "tfsmith", "diff"), r.exits(1, "tfsmith", "diff", "--json")
	for _, text := range []string{report.out, asJSON.out} {
		acctest.Contains(r.t, text, "acme_store_bin", "the API has dropped POST /store-bins", "is new")
	}
	acctest.Equal(r.t, "whether it is JSON", json.Valid([]byte(asJSON.out)), true)
	strict := r.changesNothing("tfsmith", "generate", "--skip-docs")
	acctest.Contains(r.t, strict, "mapping.yaml:", "the API has dropped POST /store-bins")
	missing := r.tfsmith("infer", "--missing")
	acctest.Lacks(r.t, report.out+report.log+missing.out+missing.log+strict, "store-tins")

	mapping := r.read(mappingFile)
	r.write(mappingFile, regexp.MustCompile(`(?m)^  store_bin:\n(    .*\n)+`).ReplaceAllString(mapping, ""))
	byHand := r.exits(1, "tfsmith", "diff").out
	acctest.Contains(r.t, byHand, "the API has dropped POST /store-bins")
	acctest.Lacks(r.t, byHand, "Keep it in the mapping")

	r.write(mappingFile, mapping)
	r.changesNothing("tfsmith", "generate")
	r.tfsmith("generate", "--accept", strings.Join(breakIDs(report.out), ","))
	acctest.Lacks(r.t, r.read(mappingFile), "store_bin")
	acctest.Contains(r.t, r.read(mappingFile), "store_tin:")
	r.tfsmith("generate", "--check")
}

// mock serves the provider as it is now until the test ends, and returns the address.
func (r repo) mock() string {
	command := r.command("tfsmith", "mock")
	output := must(command.StdoutPipe())
	must(0, command.Start())
	r.t.Cleanup(func() {
		_ = command.Process.Kill() // it has nothing to save
		_ = command.Wait()
	})
	return strings.TrimSpace(must(bufio.NewReader(output).ReadString('\n')))
}
