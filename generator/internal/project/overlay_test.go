package project

import (
	"errors"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/templates"
)

func TestWhatCountsAsAnOverlay(t *testing.T) {
	const overlay = "provider/provider.go"
	for name, c := range map[string]struct {
		file, old, new string
		counts         bool
	}{
		"a new repository":           {},
		"another comment":            {overlay, "// New returns", "// Ours.\n\n// New gives", false},
		"Windows line ends":          {overlay, "\n", "\r\n", false},
		"a test":                     {"provider/own_test.go", "", "package provider", false},
		"a statement":                {overlay, "return p", `p.Description = "x"; return p`, true},
		"a fault":                    {overlay, "return p", "return (", true},
		"another main":               {"main.go", "provider.New()", "other.New()", true},
		"a further file":             {"provider/shelf.go", "", "package provider", true},
		"a file among the generated": {"generated/own.go", "", "package generated", true},
	} {
		l := Layout{Root: t.TempDir(), Module: "example.com/m", Code: "generated", Main: "."}
		for _, file := range []string{"main.go", overlay, c.file} {
			scaffolded, _ := templates.Files.ReadFile("project/" + file + ".tmpl")
			text := strings.ReplaceAll(string(scaffolded), "[[ .Module ]]", l.Module)
			if file == "" {
				continue
			} else if file == c.file {
				text = strings.ReplaceAll(text, c.old, c.new)
			}
			if err := errors.Join(os.MkdirAll(l.Path(path.Dir(file)), 0o700), os.WriteFile(l.Path(file), []byte(text), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		if l.HasOverlay() != c.counts {
			t.Errorf("%s: want %t", name, c.counts)
		}
	}
}
