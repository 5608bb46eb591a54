// Package goapi holds the documented Go API to the listing of each release.
package goapi

import (
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	record = flag.String("record", "", "write the listing of -module to this file")
	module = flag.String("module", "../../../..", "the folder of the module")
)

func (a *api) wholeListing() []string { return a.listing(slices.Sorted(maps.Keys(a.objects))) }

// broken returns the lines of a listing that no longer hold.
func (a *api) broken(released []string) []string {
	var names []string
	for _, line := range released {
		name, _, _ := strings.Cut(line, " ")
		names = append(names, name)
	}
	current := a.listing(slices.Compact(names))
	return slices.DeleteFunc(slices.Clone(released), func(line string) bool { return slices.Contains(current, line) })
}

func TestReleasedAPI(t *testing.T) {
	current := load(t, *module)
	if *record != "" {
		if err := os.WriteFile(*record, []byte(strings.Join(current.wholeListing(), "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	releases, err := os.ReadDir("../testdata")
	if err != nil || len(releases) == 0 {
		t.Fatalf("found no release: %v", err)
	}
	for _, release := range releases {
		listing, err := os.ReadFile(filepath.Join("../testdata", release.Name(), "api.txt"))
		if err != nil {
			t.Fatal(err)
		}
		if broken := current.broken(promised(string(listing))); len(broken) > 0 {
			t.Errorf("release %s exports these, which are gone or have changed. Restore them; a type that moves needs an alias.\n%s",
				release.Name(), strings.Join(broken, "\n"))
		}
	}
}

const sampleTypes = `
type Kind uint8
type Path []string
type Item struct { Name string; At Path; Next *Item }
func (i Item) Is(kind Kind) bool { return false }
type Doer interface { Do(Item) error }
type Box[T any] struct { Value T }
func (Box[T]) Get() (value T) { return }
`

const sampleRest = `
const ( Small Kind = iota; Large )
type Point struct { X int }
var Default Box[Item]
func Find(names ...string) map[string]Item { return nil }
`

func sample(t *testing.T, public, moved string) *api {
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module m\ngo 1.26\n", "p/p.go": "package p\n" + public, "p/internal/q/q.go": "package q\n" + moved} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return load(t, dir)
}

func TestWhatCountsAsABreak(t *testing.T) {
	const aliases = `import "m/p/internal/q"
type ( Kind = q.Kind; Path = q.Path; Item = q.Item; Doer = q.Doer; Box[T any] = q.Box[T] )`
	released := sample(t, sampleTypes+sampleRest, "").wholeListing()
	for _, c := range []struct{ name, old, new, broken string }{
		{"a move behind aliases", "", "", ""},
		{"a new field", "Name string", "Size int; Name string", ""},
		{"a renamed parameter", "kind Kind", "k Kind", ""},
		{"a removed alias", "Doer = q.Doer;", "", "p.Doer type"},
		{"a copy in place of an alias", "Path = q.Path", "Path q.Path", "p.Item field At"},
		{"a renamed field", "Name string", "Title string", "p.Item field Name"},
		{"a retyped field", "At Path", "At []string", "p.Item field At"},
		{"a retyped type", "Kind uint8", "Kind int", "p.Kind type"},
		{"a renamed method", ") Is(", ") Has(", "p.Item method Is"},
		{"a pointer receiver", "(i Item)", "(i *Item)", "p.Item method Is needs no pointer"},
		{"a wider interface", "Do(Item) error", "Do(Item) error; Undo()", "p.Doer type"},
		{"a shifted constant", "; Large", "; Medium; Large", "p.Large const"},
		{"a retyped variable", "Box[Item]", "Box[Path]", "p.Default var"},
		{"a retyped parameter", "...string", "[]string", "p.Find func"},
		{"a struct that cannot be compared", "X int }", "X int; hidden []int }", "p.Point comparable"},
	} {
		t.Run(c.name, func(t *testing.T) {
			edit := strings.NewReplacer(c.old, c.new).Replace
			broken := strings.Join(sample(t, edit(aliases+sampleRest), edit(sampleTypes)).broken(released), "\n")
			if (broken == "") != (c.broken == "") || !strings.Contains(broken, c.broken) {
				t.Errorf("broken: %q, want %q", broken, c.broken)
			}
		})
	}
}
