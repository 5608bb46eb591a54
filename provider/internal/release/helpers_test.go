// Package release holds today's code to what earlier releases wrote. Each folder of testdata is one release.
package release

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestMain(m *testing.M) { acctest.Main(m) }

const (
	configFile = "main.tf"
	stateFile  = "terraform.tfstate"
	serverFile = "server.json"
)

func eachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	t.Parallel()
	for _, entry := range must(os.ReadDir("testdata")) {
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, filepath.Join("testdata", entry.Name()))
		})
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

func write(content string, path ...string) {
	target := filepath.Join(path...)
	check(os.MkdirAll(filepath.Dir(target), 0o750))
	check(os.WriteFile(target, []byte(content), 0o600))
}

func indented(value any) string { return string(must(json.MarshalIndent(value, "", "  "))) + "\n" }

// recode makes a deep copy through JSON.
func recode[T any](value any) (copied T) {
	check(json.Unmarshal(must(json.Marshal(value)), &copied))
	return copied
}

// edited replaces each text with the one after it.
func edited(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("%q is not in:\n%s", pairs[i], text)
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func run(t *testing.T, dir, program string, arguments ...string) string {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOFLAGS=-buildvcs=false")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(arguments, " "), err, output)
	}
	return string(output)
}

func buildDepot(t *testing.T, repository string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "terraform-provider-depot")
	run(t, repository, "go", "build", "-ldflags=-s -w", "-o", binary, ".")
	return binary
}
