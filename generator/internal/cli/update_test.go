package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// publish writes a spec in three files, of which one refers to the next.
func (r repo) publish(spec, floor string) {
	r.write("api/main.yaml", r.edited(spec, "name: {", "floor: {$ref: parts/floor.yaml}\n        name: {"))
	r.write("api/parts/floor.yaml", "$ref: ../common.yaml#/Floor\n")
	r.write("api/common.yaml", "Floor: "+floor+"\n")
}

func TestUpdate(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	spec := first.read(specFile)
	for name, sourceOf := range map[string]func(vendor repo) string{
		"git": func(vendor repo) string { return fmt.Sprintf("{git: %q, path: api/main.yaml}", vendor.dir) },
		"url": func(vendor repo) string {
			routes := http.NewServeMux()
			routes.Handle("/", http.FileServer(http.Dir(vendor.dir)))
			routes.Handle("/latest", http.RedirectHandler("/api/main.yaml", http.StatusFound))
			server := httptest.NewServer(routes)
			vendor.Cleanup(server.Close)
			return fmt.Sprintf("{url: %q}", server.URL+"/latest")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, vendor := first.copyFor(t), repo{T: t, dir: t.TempDir()}
			r.write(mappingFile, r.read(mappingFile)+"spec: {source: "+sourceOf(vendor)+"}\n")
			r.commit("v1.0.0")
			vendor.commit()
			r.has(r.refuses("update"), "mapping.yaml:23:", "cannot fetch the spec")

			vendor.publish(spec, "{type: integer}")
			vendor.commit()
			r.has(r.exits(0, "update"), "floor is new", "Suggested version: v1.1.0")
			r.has(r.read("spec/common.yaml")+r.read("CHANGELOG.md")+r.read("docs/resources/shelf.md"), "Floor:", "## 1.1.0 (Unreleased)", "- `floor`")
			r.exits(0, "generate", "--check")

			vendor.publish(r.edited(spec, "colour: {", "# "), "{type: number}")
			vendor.commit()
			r.has(r.refuses("update"), "colour is removed")
			r.has(r.exits(0, "update", "--keep"), "colour is deprecated", "v1.1.0")

			vendor.write("api/main.yaml", r.edited(spec, "name: {", "floor: {type: number}\n        name: {"))
			vendor.commit()
			whole := r.copyFor(t)
			whole.write("spec/common.yaml", "Floor: {type: number, description: Ours}\n")
			whole.write("spec/notes.yaml", "ours")
			whole.has(whole.exits(0, "update"), "spec/common.yaml: warning: the spec no longer refers to this file", "1 removed")
			if files := whole.files(); files["spec/parts/floor.yaml"] != "" || files["spec/common.yaml"] == "" || files["spec/notes.yaml"] == "" {
				t.Error("only the unedited part of the spec is to go")
			}
			vendor.publish(spec, "{type: number}")

			// The copy on disk must not stand in for a file that the source has lost.
			must(0, os.Remove(vendor.path("api/common.yaml")))
			vendor.commit()
			r.has(r.refuses("update"), "floor.yaml:1:", "common.yaml")

			vendor.write("api/main.yaml", "<html>Please sign in</html>")
			vendor.commit()
			r.has(r.refuses("update"), "not an OpenAPI description")

			vendor.publish(r.edited(spec, "paths:", "x-notes: {$ref: mapping.yaml}\npaths:"), "{type: number}")
			vendor.write("api/mapping.yaml", "{}")
			vendor.commit()
			r.has(r.refuses("update"), "would replace your own")
		})
	}
}

func TestUpdateFromATagWithFilesAboveTheMainOne(t *testing.T) {
	t.Parallel()
	r, vendor := newRepo(t), repo{T: t, dir: t.TempDir()}
	vendor.write("api/main.yaml", r.edited(r.read(specFile), "name: {", "floor: {$ref: ../floor.yaml}\n        name: {"))
	vendor.write("floor.yaml", "type: integer\n")
	vendor.commit("stable")
	vendor.write("floor.yaml", "type: boolean\n")
	vendor.commit()
	r.write(mappingFile, r.read(mappingFile)+fmt.Sprintf("spec: {allow_refs: [..], source: {git: %q, ref: stable, path: api/main.yaml}}\n", vendor.dir))
	r.has(r.refuses("update"), "give spec.file a deeper place")
	r.edit(mappingFile, "allow_refs: [..]", "file: api/main.yaml, allow_refs: [.]")
	r.exits(0, "update")
	r.has(r.read("spec/floor.yaml"), "integer")
	r.edit(mappingFile, ", path: api/main.yaml", "")
	r.has(r.refuses("generate"), "a source is either url, or git with path")
}

func TestUpdateDoesNotOverwriteEdits(t *testing.T) {
	t.Parallel()
	r, vendor := newRepo(t), repo{T: t, dir: t.TempDir()}
	vendor.write("main.yaml", r.edited(r.read(specFile), "maximum: 9", "maximum: 10"))
	vendor.commit()
	r.write(mappingFile, r.read(mappingFile)+fmt.Sprintf("spec: {source: {git: %q, path: main.yaml}}\n", vendor.dir))
	r.edit(specFile, "colour: {", "colour: {description: Ours., ")
	for range 2 {
		r.has(r.refuses("update"), "spec/openapi.yaml has been edited", "spec.patches")
		r.exits(0, "generate")
	}
	r.has(r.refuses("update"), "has been edited")
	r.exits(0, "generate", "--check")
	must(0, os.Remove(r.path(specFile)))
	r.exits(0, "update")
	r.exits(0, "generate", "--check")
	vendor.edit("main.yaml", "maximum: 10", "maximum: 11")
	vendor.commit()
	r.has(r.exits(0, "update"), "maximum 11")
}

func TestUpdateNeedsEveryFile(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	spec := r.read(specFile) + "    Unused: {$ref: unused.yaml}\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/unused.yaml" {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = w.Write([]byte(spec))
	}))
	defer server.Close()
	r.has(r.exits(0, "update"), "has no spec.source", "No changes")
	r.write(mappingFile, r.read(mappingFile)+fmt.Sprintf("spec: {source: {url: %q}}\n", server.URL+"/main.yaml"))
	r.has(r.refuses("update"), "unused.yaml answered 502")
}

func TestTheRepositoryRecordsItsTfsmith(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.has(r.read(".tfsmith-version"), "v1.2.0")
	r.version = "1.1.9"
	for _, command := range []string{"generate", "update", "upgrade", "docs", "verify"} {
		r.has(r.refuses(command), "tfsmith v1.2.0 generated this repository", "older v1.1.9")
	}
	for _, version := range []string{"v1.10.0", "dev"} {
		r.version = version
		r.exits(0, "generate")
		r.has(r.read(".tfsmith-version"), "v1.10.0")
	}
	r.write(".tfsmith-version", "latest\n")
	r.has(r.refuses("generate"), "holds no version")
}

func TestUpgrade(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	pin := regexp.MustCompile(`golang.org/x/oauth2 v\S+`).FindString(r.read("go.mod"))
	r.edit("go.mod", pin, "golang.org/x/oauth2 v0.1.0")
	r.write("go.sum", regexp.MustCompile(`golang.org/x/oauth2 .*\n`).ReplaceAllString(r.read("go.sum"), ""))
	r.edit(".github/workflows/ci.yml", "jobs:", "env:\n  TFSMITH_VERSION: latest\njobs:")
	must(0, os.Remove(r.path(".github/workflows/update.yml")))
	r.write("Makefile", string(must(os.ReadFile("../scaffold/testdata/earlier/Makefile.txt"))))
	// As if the earlier tfsmith had not known this limit.
	r.edit("spec/snapshot.json", `"max": "9"`, `"max": "10"`)
	r.version = "1.3.0"
	r.has(r.refuses("upgrade"), "size now has the maximum 9")
	r.has(r.exits(0, "upgrade", "--allow-breaking"), "size now has the maximum 9", "from tfsmith v1.2.0 to v1.3.0", pin, "update.yml", "ci.yml.new", "  - Makefile\n")
	r.has(r.read(".tfsmith-version")+r.read(".github/workflows/ci.yml")+r.read("go.mod"), "v1.3.0\nname: ci", "TFSMITH_VERSION: v1.3.0", pin)
	r.has(r.read("Makefile"), "\nupdate:")
	r.exits(0, "generate", "--check")
	list := exec.Command("go", "list", "-deps", ".")
	list.Dir = r.dir
	if output, err := list.CombinedOutput(); err != nil {
		t.Errorf("the modules are not whole: %s", output)
	}
}

func TestTheNotesHaveAnUpgradeThatUndoesAnUnreleasedChange(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.commit("v1.0.0")
	r.edit(specFile, "size: {", "row: {type: string}\n        size: {")
	r.exits(0, "generate")
	r.edit(specFile, "row: {", "# ")
	r.has(r.exits(0, "generate", "--allow-breaking"), "v1.1.0")
	r.has(r.read("CHANGELOG.md"), "The state of `acme_bin` is upgraded")
}
