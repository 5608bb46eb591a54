// Package e2e tests the tfsmith program as its users run it: from a spec to an apply.
package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestMain(m *testing.M) { acctest.Main(m) }

const checkout = "../../.."

// repo is a folder that holds a provider.
type repo struct {
	t   *testing.T
	dir string
	env []string
	// release is another tfsmith than today's.
	release string
}

type result struct {
	out, log string
	status   int
}

func (r repo) command(program string, arguments ...string) *exec.Cmd {
	tfsmith := cmp.Or(r.release, acctest.Build(r.t, "tfsmith"))
	if program == "tfsmith" {
		program = tfsmith
	}
	command := exec.Command(program, arguments...)
	command.Dir = r.dir
	command.Env = append(append(os.Environ(), "PATH="+filepath.Dir(tfsmith)+string(os.PathListSeparator)+os.Getenv("PATH"),
		"MAKEFLAGS=", "GOFLAGS=-buildvcs=false "+os.Getenv("GOFLAGS")), r.env...)
	return command
}

func (r repo) try(program string, arguments ...string) result {
	r.t.Helper()
	command := r.command(program, arguments...)
	var out, log bytes.Buffer
	command.Stdout, command.Stderr = &out, &log
	if err := command.Run(); command.ProcessState == nil {
		r.t.Fatal(err)
	}
	return result{out.String(), log.String(), command.ProcessState.ExitCode()}
}

var debugLines = regexp.MustCompile(`.*\[DEBUG\].*\n`)

// exits fails unless the program ends with that status.
func (r repo) exits(status int, program string, arguments ...string) result {
	r.t.Helper()
	got := r.try(program, arguments...)
	if got.status != status {
		r.t.Fatalf("%s %s: status %d, want %d\n%s%s", program, strings.Join(arguments, " "), got.status, status, got.out, debugLines.ReplaceAllString(got.log, ""))
	}
	return got
}

func (r repo) tfsmith(arguments ...string) result {
	r.t.Helper()
	return r.exits(0, "tfsmith", arguments...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRepo(t *testing.T, spec string, flags ...string) repo {
	t.Helper()
	return repo{t: t}.initialised(spec, flags...)
}

func (r repo) initialised(spec string, flags ...string) repo {
	r.t.Helper()
	r.dir = r.t.TempDir()
	// With one module path and -trimpath, Go compiles the copy of the engine once for all tests.
	r.tfsmith(append([]string{"init", ".", "--module", "example.test/provider", "--spec", must(filepath.Abs(spec))}, flags...)...)
	return r
}

// copyOfCheckout has all that generating and building the two providers takes.
func copyOfCheckout(t *testing.T) repo {
	r := repo{t: t, dir: t.TempDir()}
	for _, name := range []string{"go.mod", "go.sum"} {
		r.write(name, string(must(os.ReadFile(filepath.Join(checkout, name)))))
	}
	for _, name := range []string{"cmd", "generated", "provider", "spec"} {
		if err := os.CopyFS(r.path(name), os.DirFS(filepath.Join(checkout, name))); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func (r repo) path(name string) string { return filepath.Join(r.dir, name) }

func (r repo) read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(content)
}

func (r repo) write(name, content string) {
	r.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(r.path(name)), 0o700), os.WriteFile(r.path(name), []byte(content), 0o600)); err != nil {
		r.t.Fatal(err)
	}
}

// edit replaces every occurrence of each text with the one after it.
func (r repo) edit(name string, pairs ...string) {
	r.t.Helper()
	content := r.read(name)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(content, pairs[i]) {
			r.t.Fatalf("%s lacks %q", name, pairs[i])
		}
		content = strings.ReplaceAll(content, pairs[i], pairs[i+1])
	}
	r.write(name, content)
}

// files is everything in the folder, to show that a command changed nothing.
func (r repo) files() map[string]string {
	all := map[string]string{}
	_ = fs.WalkDir(os.DirFS(r.dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			all[name] = r.read(name)
		}
		return nil
	})
	return all
}

// build returns the provider's program.
func (r repo) build(name, main string) string {
	r.t.Helper()
	binary := filepath.Join(r.t.TempDir(), "terraform-provider-"+name)
	r.exits(0, "go", "build", "-ldflags=-s -w", "-o", binary, main)
	return binary
}

func schemaOf(t *testing.T, binary string) *tfjson.ProviderSchema {
	t.Helper()
	w := acctest.WithBinary(t, binary, "").Configure()
	var schemas tfjson.ProviderSchemas
	if err := json.Unmarshal([]byte(w.Run("providers", "schema", "-json")), &schemas); err != nil {
		t.Fatal(err)
	}
	return schemas.Schemas[w.Address]
}

var declaration = regexp.MustCompile(`(?m)^(?:resource "(\w+)"|variable) "(\w+)"`)

// apart renames the resources and variables of an example, so that all can be validated together. The resource that a
// minimal one is about keeps its name, since hand-written ones refer to each other.
func apart(file, text, prefix string) string {
	for _, found := range declaration.FindAllStringSubmatch(text, -1) {
		if kind, name := cmp.Or(found[1], "var"), found[2]; !strings.HasSuffix(filepath.ToSlash(file), "/"+kind+"/resource.tf") {
			text = strings.Replace(text, found[0], strings.TrimSuffix(found[0], name+`"`)+prefix+name+`"`, 1)
			text = regexp.MustCompile(`\b`+kind+`\.`+name+`\b`).ReplaceAllString(text, kind+"."+prefix+name)
		}
	}
	return text
}

// checkDocs has tfplugindocs check the pages below folder, and Terraform validate every example.
func (r repo) checkDocs(binary, folder string) {
	r.t.Helper()
	name := strings.TrimPrefix(filepath.Base(binary), "terraform-provider-")
	schemas := tfjson.ProviderSchemas{FormatVersion: "1.0", Schemas: map[string]*tfjson.ProviderSchema{name: schemaOf(r.t, binary)}}
	schemaFile := filepath.Join(r.t.TempDir(), "schema.json")
	if err := os.WriteFile(schemaFile, must(json.Marshal(schemas)), 0o600); err != nil {
		r.t.Fatal(err)
	}
	recent := acctest.HasTerraform("1.14")
	// An older CLI lists no actions, and tfplugindocs would call their pages strays.
	if recent || schemas.Schemas[name].ActionSchemas == nil && !r.has(folder+"/docs/actions") && !r.has(folder+"/docs/list-resources") {
		r.exits(0, "go", "tool", "tfplugindocs", "validate", "--provider-dir", r.path(folder), "--provider-name", name, "--providers-schema", schemaFile)
	}

	w := acctest.WithBinary(r.t, binary, "")
	var config, queries []string
	for i, example := range append(must(filepath.Glob(r.path(folder+"/examples/*/*/*.*"))), must(filepath.Glob(r.path(folder+"/examples/*/*/full/*.tf")))...) {
		switch text := string(must(os.ReadFile(example))); {
		case strings.HasSuffix(example, ".tfquery.hcl"):
			queries = append(queries, text)
		case strings.HasSuffix(example, ".tf") && (recent || filepath.Base(example) != "action.tf"):
			config = append(config, apart(example, text, "n"+strconv.Itoa(i)+"_"))
		}
	}
	_, providerBlock, _ := strings.Cut(r.read(folder+"/examples/provider/provider.tf"), "\n}\n")
	w.Configure(append(config, providerBlock)...).Run("validate")
	if recent && queries != nil {
		w.WriteFile("all.tfquery.hcl", strings.Join(queries, "\n"))
		w.Run("validate", "-query")
	}
	r.exits(0, acctest.CLI(), "fmt", "-check", "-diff", "-recursive", folder+"/examples")
}

func (r repo) has(name string) bool {
	_, err := os.Stat(r.path(name))
	return err == nil
}

// report is the JSON of tfsmith verify.
type report struct {
	Resources   []verdict
	DataSources []verdict `json:"data_sources"`
	Left        []string
	OKBefore    int `json:"ok_before"`
	Diff        string
}

type verdict struct {
	Name    string
	OK      bool
	Steps   []struct{ Name, Status, Reason string }
	Advice  []struct{ Evidence, Mapping string }
	Writes  []string
	Impasse struct{ Supply string }

	Untested []struct{ Argument, Reason string }
}

// firstFault names the first step that did not pass, with its reason.
func (v verdict) firstFault() string {
	for _, step := range v.Steps {
		if step.Status == "failed" || step.Status == "skipped" {
			return step.Name + " " + step.Status + ": " + step.Reason
		}
	}
	return ""
}

func (r repo) verify(flags ...string) report {
	r.t.Helper()
	got := r.try("tfsmith", append([]string{"verify", "--json"}, flags...)...)
	var parsed report
	if err := json.Unmarshal([]byte(got.out), &parsed); err != nil {
		r.t.Fatalf("tfsmith verify: %v\n%s%s", err, got.out, got.log)
	}
	return parsed
}

// addOverlay makes the least change after which tfsmith has to compile the provider.
func (r repo) addOverlay() { r.write("provider/more.go", "package provider\n") }
