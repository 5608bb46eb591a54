package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestStandaloneRepository(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib", "--module", "example.test/lib")
	r.checkDocs(r.build("lib", "."), ".")
	acctest.Contains(t, r.exits(0, "make", "test").out, "ok  \texample.test/lib/provider")
	acctest.Contains(t, r.exits(1, "tfsmith", "init", ".", "--spec", specFile).log, "is not empty")

	// The release build differs only in flags, with which Go would compile every dependency again.
	r.edit(".scripts/release.sh", "CGO_ENABLED=0 ", "", " -trimpath", "")
	platform, mirror := runtime.GOOS+"_"+runtime.GOARCH, t.TempDir()
	r.exits(0, "make", "dist", "VERSION=1.2.3", "PLATFORMS="+platform)
	archive := "terraform-provider-lib_1.2.3_" + platform + ".zip"
	acctest.Contains(t, r.read("dist/terraform-provider-lib_1.2.3_SHA256SUMS"), fmt.Sprintf("%x %s", sha256.Sum256([]byte(r.read("dist/"+archive))), archive), "_manifest.json")
	acctest.Contains(t, r.read("dist/terraform-provider-lib_1.2.3_manifest.json"), `"6.0"`)
	acctest.Contains(t, r.read("dist/"+archive), "LICENSE", "NOTICE")
	repo{t: t, dir: mirror}.write("registry.terraform.io/lib/lib/"+archive, r.read("dist/"+archive))

	installed := t.TempDir()
	t.Run("crlf-checkout", func(t *testing.T) {
		r := repo{t: t, dir: r.dir}
		r.cloneAsOnWindows()
		r.exits(0, "make", "install", "MIRROR="+installed)
	})
	for source, folder := range map[string]string{"registry.terraform.io/lib/lib": mirror, "lib/lib": installed} {
		user := repo{t: t, dir: t.TempDir()}
		user.env = []string{"TF_CLI_CONFIG_FILE=" + user.path("cli.tfrc")}
		user.write("cli.tfrc", fmt.Sprintf("provider_installation {\nfilesystem_mirror { path = %q }\n}\n", folder))
		user.write("main.tf", fmt.Sprintf("terraform {\nrequired_providers {\nlib = { source = %q }\n}\n}\nprovider \"lib\" { endpoint = %q }\n", source, serve(t, newLibrary()))+
			r.read("examples/resources/lib_shelf/resource.tf"))
		user.exits(0, acctest.CLI(), "init")
		user.exits(0, acctest.CLI(), "apply", "-auto-approve")
	}
}

// cloneAsOnWindows commits the repository, and replaces it with a clone. The path stays, so that Go compiles nothing again.
func (r repo) cloneAsOnWindows() {
	r.t.Helper()
	origin := repo{t: r.t, dir: r.t.TempDir(), env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}
	r.env = origin.env
	r.exits(0, "git", "init", "--separate-git-dir", origin.path("git"))
	r.exits(0, "git", "-c", "core.fileMode=false", "add", ".")
	r.exits(0, "git", "-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "-m", "Start")
	acctest.Equal(r.t, "the error of removing the repository", os.RemoveAll(r.dir), nil)
	origin.exits(0, "git", "-c", "core.autocrlf=true", "clone", origin.path("git"), r.dir)
}

func TestCommandLine(t *testing.T) {
	t.Parallel()
	r := repo{t: t, dir: t.TempDir()}
	acctest.Contains(t, r.tfsmith("--version").out, "tfsmith version")
	acctest.Contains(t, r.tfsmith("completion", "bash").out, "bash completion")
	for _, wrong := range []string{"", "nonsense", "generate --nonsense", "generate extra", "init", "init folder", "infer spec.yaml --name Bad_Name", "infer", "infer spec.yaml --missing", "verify --endpoint host"} {
		r.exits(2, "tfsmith", strings.Fields(wrong)...)
	}
	acctest.Contains(t, r.exits(1, "tfsmith", "generate").log, "found no spec/mapping.yaml")

	r.write("empty.yaml", "openapi: 3.0.0\npaths: {}\n")
	acctest.Contains(t, r.exits(1, "tfsmith", "init", "new/folder", "--spec", "empty.yaml").log, "no operation that makes a resource")
	acctest.Equal(t, "whether a failed init leaves a folder", r.has("new"), false)
}

func TestInitCopiesWhatTheSpecRefersTo(t *testing.T) {
	t.Parallel()
	r := repo{t: t, dir: t.TempDir()}
	r.write("api/main.yaml", strings.Replace(string(must(os.ReadFile(librarySpec))), "floor: {type: integer}", `floor: {$ref: "../common/floor.yaml"}`, 1))
	r.write("common/floor.yaml", "{type: integer, description: From another file.}")
	r.write("mapping.yaml", "version: 1\nprovider: {name: lib}\nresources:\n  shelf:\n    create: {path: /shelves, method: POST}\n    read: {path: '/shelves/{shelfId}', method: GET}\n")
	acctest.Contains(t, r.exits(1, "tfsmith", "init", "out", "--spec", "api/main.yaml", "--mapping", "mapping.yaml").log, "main.yaml:", "allow_refs")

	r.tfsmith("init", "out", "--spec", "api/main.yaml", "--allow-ref", "common", "--skip-docs")
	_ = os.RemoveAll(r.path("common"))
	r.tfsmith("generate", "--check", "--skip-docs", "--mapping", filepath.Join("out", mappingFile))
	acctest.Contains(t, r.read("out/generated/shelf_resource.go"), "From another file.")
}
