package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const (
	module = "github.com/tfsmith/tfsmith"
	// providerVariable tells the program which of its providers to serve.
	providerVariable = "TFSMITH_TEST_PROVIDER"
)

// generation is what tfsmith generate made of one mapping.
type generation struct {
	// name is that of the generated package's folder.
	name   string
	stderr string
	err    error
}

// program is one binary that holds the providers of many mappings.
type program struct {
	binary string
	// generations is keyed by the path of the mapping.
	generations map[string]generation
}

// buildProgram generates a provider for each mapping in the folders, and links all that generate.
func buildProgram(tfsmith, scratch string, folders []string) (*program, error) {
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		return nil, err
	}
	// With an engine at its home, tfsmith imports that one and makes no copy.
	for _, name := range []string{"go.mod", "provider/engine/serve.go"} {
		if err := copyFile(filepath.Join(checkout, name), filepath.Join(scratch, name)); err != nil {
			return nil, err
		}
	}
	p := &program{binary: filepath.Join(scratch, "bin", "terraform-provider-lab"), generations: map[string]generation{}}
	var names []string
	for _, folder := range folders {
		for _, mapping := range mappingsIn(folder) {
			made := generate(tfsmith, scratch, mapping)
			p.generations[mapping] = made
			if made.err == nil {
				names = append(names, made.name)
			}
		}
	}
	return p, link(checkout, scratch, names, p.binary)
}

// generate reads mapping-VARIANT.yaml with openapi-VARIANT.yaml, or else with openapi.yaml.
func generate(tfsmith, scratch, mapping string) generation {
	folder := filepath.Dir(mapping)
	suffix := strings.TrimPrefix(filepath.Base(mapping), "mapping")
	spec := filepath.Join(folder, "openapi"+suffix)
	if _, err := os.Stat(spec); err != nil {
		spec = filepath.Join(folder, "openapi.yaml")
	}
	made := generation{name: "case-" + filepath.Base(folder) + strings.TrimSuffix(suffix, ".yaml")}
	target := filepath.Join(scratch, "spec", made.name)
	made.err = errors.Join(placeMapping(tfsmith, mapping, spec, filepath.Join(target, "mapping.yaml")), copyFile(spec, filepath.Join(target, "openapi.yaml")))
	if made.err != nil {
		return made
	}
	var stderr bytes.Buffer
	command := exec.Command(tfsmith, "generate", "--skip-docs", "--mapping", "mapping.yaml")
	command.Dir, command.Stderr = target, &stderr
	made.err = command.Run()
	made.stderr = stderr.String()
	return made
}

// link lays the generated packages over the checkout, which stays as it is, so that
// Go's cache serves the engine and every package that has not changed.
func link(checkout, scratch string, names []string, binary string) error {
	const mainFile = "generated/case-main/main.go"
	if err := writeFile(filepath.Join(scratch, mainFile), mainSource(names)); err != nil {
		return err
	}
	replace := map[string]string{}
	err := fs.WalkDir(os.DirFS(scratch), "generated", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") {
			replace[filepath.Join(checkout, name)] = filepath.Join(scratch, name)
		}
		return err
	})
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always encode
	overlayPath := filepath.Join(scratch, "overlay.json")
	if err := errors.Join(err, writeFile(overlayPath, overlay)); err != nil {
		return err
	}
	command := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayPath, "-o", binary, "./"+path.Dir(mainFile))
	command.Dir = checkout
	output, err := command.CombinedOutput()
	if err != nil {
		return fmt.Errorf("building the providers: %w\n%s", err, output)
	}
	return nil
}

func mainSource(names []string) []byte {
	var imports, entries []byte
	for i, name := range names {
		imports = fmt.Appendf(imports, "import p%d %q\n", i, module+"/generated/"+name)
		entries = fmt.Appendf(entries, "%q: p%d.Provider,\n", name, i)
	}
	return fmt.Appendf(nil, `package main
import "os"
import %q
%s
var providers = map[string]func() *engine.Provider{
%s}
func main() { engine.Serve(providers[os.Getenv(%q)](), "test") }
`, module+"/provider/engine", imports, entries, providerVariable)
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeFile(to, content)
}

func writeFile(name string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, content, 0o600))
}

func TestMain(m *testing.M) { acctest.Main(m) }
