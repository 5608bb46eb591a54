package cli

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider"
)

const (
	specFile    = "spec/openapi.yaml"
	mappingFile = "spec/mapping.yaml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// repo is a stand-alone repository, on which tfsmith of some version runs in this process.
type repo struct {
	*testing.T
	dir, version string
}

func newRepo(t *testing.T) repo {
	r := repo{T: t, dir: t.TempDir(), version: "1.2.0"}
	r.exits(0, "init", r.dir, "--spec", "testdata/openapi.yaml", "--mapping", "testdata/mapping.yaml", "--module", "example.test/provider")
	return r
}

func (r repo) copyFor(t *testing.T) repo {
	other := repo{t, t.TempDir(), r.version}
	must(0, os.CopyFS(other.dir, os.DirFS(r.dir)))
	return other
}

// exits returns the results, and then the log.
func (r repo) exits(status int, arguments ...string) string {
	r.Helper()
	if arguments[0] != "init" {
		arguments = append(arguments, "--mapping", r.path(mappingFile))
	}
	var out, log bytes.Buffer
	app := &App{Version: r.version, Engine: provider.EngineSource(), Out: &out, Log: &log}
	if got := app.Run(r.Context(), arguments); got != status {
		r.Fatalf("tfsmith %s: status %d, want %d\n%s%s", arguments, got, status, &out, &log)
	}
	return out.String() + log.String()
}

// refuses expects a failure that changes no file.
func (r repo) refuses(arguments ...string) string {
	r.Helper()
	before, output := r.files(), r.exits(1, arguments...)
	if !maps.Equal(before, r.files()) {
		r.Errorf("tfsmith %s failed, and changed files:\n%s", arguments, output)
	}
	return output
}

func (r repo) files() map[string]string {
	all := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(r.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name] = r.read(name)
		}
		return err
	}))
	return all
}

func (r repo) path(name string) string { return filepath.Join(r.dir, name) }
func (r repo) read(name string) string { return string(must(os.ReadFile(r.path(name)))) }

func (r repo) write(name, content string) {
	must(0, cmp.Or(os.MkdirAll(filepath.Dir(r.path(name)), 0o700), os.WriteFile(r.path(name), []byte(content), 0o600)))
}

func (r repo) edit(name string, pairs ...string) {
	r.Helper()
	r.write(name, r.edited(r.read(name), pairs...))
}

// edited replaces every occurrence of each text with the one after it.
func (r repo) edited(content string, pairs ...string) string {
	r.Helper()
	for i := 0; i < len(pairs); i += 2 {
		r.has(content, pairs[i])
		content = strings.ReplaceAll(content, pairs[i], pairs[i+1])
	}
	return content
}

func (r repo) has(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

func (r repo) lacks(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.Fatalf("%q is in:\n%s", part, text)
		}
	}
}

func (r repo) commit(tags ...string) {
	r.Helper()
	r.git("init", "--initial-branch", "main")
	r.git("add", "--all")
	r.git("commit", "--allow-empty", "--message", "Next")
	for _, tag := range tags {
		r.git("tag", tag)
	}
}

func (r repo) git(arguments ...string) {
	r.Helper()
	r.run("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, arguments...)...)
}

func (r repo) run(program string, arguments ...string) string {
	r.Helper()
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = r.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	if err != nil {
		r.Fatalf("%s %s: %v\n%s", program, arguments, err, output)
	}
	return string(output)
}
