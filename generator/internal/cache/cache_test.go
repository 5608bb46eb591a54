package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDamagedEntryIsMissing(t *testing.T) {
	t.Setenv(variable, t.TempDir())
	c := Open()
	c.Put("a", []byte("first"))
	c.Put("b", []byte("second"))
	if got := c.Get("a"); string(got) != "first" {
		t.Fatalf("got %q", got)
	}
	if got := c.WriteOnly().Get("a"); got != nil {
		t.Errorf("a write-only cache gives %q", got)
	}
	whole, err := os.ReadFile(c.path("a"))
	check(t, err)
	other, err := os.ReadFile(c.path("b"))
	check(t, err)
	for damage, entry := range map[string][]byte{
		"empty": nil, "cut short": whole[:len(whole)-1], "altered": bytes.Replace(whole, []byte("first"), []byte("frost"), 1), "another's": other,
	} {
		check(t, os.WriteFile(c.path("a"), entry, 0o600))
		if got := c.Get("a"); got != nil {
			t.Errorf("an entry that is %s gives %q", damage, got)
		}
	}
}

func TestWithoutAFolderNothingIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("file", nil, 0o600))
	for _, folder := range []string{"off", "file"} {
		t.Setenv(variable, folder)
		Open().Put("a", []byte("first"))
		if got := Open().Get("a"); got != nil {
			t.Errorf("%s gives %q", folder, got)
		}
	}
}

func TestOnlyTheLongestUnusedEntriesAreDropped(t *testing.T) {
	c, content := Cache{folder: t.TempDir(), capacity: 2500}, make([]byte, 1000)
	foreign := filepath.Join(c.folder, "notes")
	check(t, os.WriteFile(foreign, content, 0o600))
	c.Put("used", content)
	c.Put("unused", content)
	for age, name := range []string{c.path("unused"), c.path("used"), foreign} {
		check(t, os.Chtimes(name, time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)))
	}
	c.Get("used")
	c.Put("new", content)
	if c.Get("used") == nil || c.Get("new") == nil || c.Get("unused") != nil {
		t.Error("the wrong entries were dropped")
	}
	_, err := os.Stat(foreign)
	check(t, err)
}
