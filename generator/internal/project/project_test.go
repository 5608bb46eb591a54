package project

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newLayout(root string, files map[string]string) Layout {
	for name, content := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		must(0, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	must(0, os.WriteFile(filepath.Join(root, "go.mod"), []byte("module example.test/lab\n"), 0o600))
	return must(Find(filepath.Join(root, "spec", "mapping.yaml")))
}

func TestOddFolders(t *testing.T) {
	t.Run("brackets-drop-overlay", buildKeepsTheOverlay)
}

func buildKeepsTheOverlay(t *testing.T) {
	for _, folder := range []string{"a [v2]", "open ["} {
		l := newLayout(filepath.Join(t.TempDir(), folder, "p"), map[string]string{"main.go": "package main\nfunc main() { print(\"overlay\") }\n"})
		binary := filepath.Join(t.TempDir(), "provider.exe")
		if err := l.Build(t.Context(), Changes{}, t.TempDir(), binary); err != nil {
			t.Fatalf("in %q: %v", folder, err)
		}
		if got := string(must(exec.Command(binary).CombinedOutput())); got != "overlay" {
			t.Errorf("in %q the program prints %q", folder, got)
		}
	}
}

// endsOnceStaged is a context that ends when a file lies beside its place.
type endsOnceStaged struct {
	context.Context
	name string
}

func (c endsOnceStaged) Err() error {
	if exists(c.name + stagedSuffix) {
		return context.Canceled
	}
	return nil
}

func TestInterruptWhileWritingChangesNothing(t *testing.T) {
	const old = "// " + Marker
	l := newLayout(t.TempDir(), map[string]string{"generated/stale.go": old, "generated/left.go": old})
	before := l.List(".")
	changes := must(l.Compare(Files{"generated/new/a.go": []byte("new"), "generated/stale.go": []byte("new")}, Code))
	if err := changes.ApplyUnless(endsOnceStaged{t.Context(), l.Path("generated/stale.go")}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if after := l.List("."); !slices.Equal(before, after) || exists(l.Path("generated/new")) || string(must(os.ReadFile(l.Path("generated/stale.go")))) != old {
		t.Errorf("the files have changed, and are now %v", after)
	}
}

func TestLockIsHeldByOneRunAtATime(t *testing.T) {
	root, unexpected := t.TempDir(), func() { t.Fatal("a free lock was waited for") }
	unlock := must(Lock(t.Context(), root, unexpected))
	must(Lock(t.Context(), t.TempDir(), unexpected))()
	interrupted, interrupt := context.WithCancel(t.Context())
	if _, err := Lock(interrupted, root, interrupt); !errors.Is(err, context.Canceled) {
		t.Fatalf("a second lock gives %v", err)
	}
	must(Lock(t.Context(), root, unlock))()
}
