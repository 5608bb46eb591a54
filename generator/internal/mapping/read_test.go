package mapping

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

func TestOneRunReportsEveryFaultWithItsPlace(t *testing.T) {
	const text = `provider: {name: demo}
resources:
  widget:
    craete: {path: /w, method: POST}
    read: {path: /w}
    update_style: partial
    timeouts: {create: soon}
`
	var strict, lenient diag.List
	Parse("m.yaml", []byte(text+"version: 1\n"), &strict)
	for _, want := range []string{"m.yaml:4:5: error", "did you mean create?", "m.yaml:5:", "method", "m.yaml:6:19: error", "merge_patch", "m.yaml:7:24: error"} {
		if !strings.Contains(fmt.Sprint(strict.Err()), want) {
			t.Errorf("%q is not in:\n%v", want, strict.Err())
		}
	}
	Parse("m.yaml", []byte(text), &lenient)
	if warnings := fmt.Sprint(lenient.Warnings()); !strings.Contains(warnings, "m.yaml:4:5: warning") {
		t.Errorf("without a version, an unknown key gives %s", warnings)
	}
}

func FuzzParse(f *testing.F) {
	names, _ := filepath.Glob("../../../spec/*/mapping.yaml")
	for _, name := range names {
		seed, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Add([]byte("version: 1\nprovider: &p {name: a, auth: [*p]}\nresources: {a: {task: false, serialize: [x]}}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var found diag.List
		if file := Parse("m.yaml", text, &found); found.Err() == nil && (file == nil || !file.Provider.Name.Given()) {
			t.Fatal("a mapping without a provider's name was accepted")
		}
	})
}

func FuzzPaths(f *testing.F) {
	f.Add(`a.b`, `c\`)
	f.Fuzz(func(t *testing.T, first, second string) {
		if names := []string{first, second}; first+second != "" && !slices.Equal(SplitPath(JoinPath(names)), names) {
			t.Fatalf("%q comes back as %q", names, SplitPath(JoinPath(names)))
		}
	})
}
