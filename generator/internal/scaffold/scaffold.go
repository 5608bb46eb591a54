// Package scaffold makes the files of a stand-alone provider repository, other than the generated ones.
package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/templates"
)

// Project is what the templates are filled with.
type Project struct {
	Name, Module, Address string
	Generator             project.Version
}

// Files returns the repository's own files.
func Files(p Project) (project.Files, error) {
	files := project.Files{}
	return files, fs.WalkDir(templates.Files, "project", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.Files.ReadFile(source)
		name, isTemplate := strings.CutSuffix(strings.TrimPrefix(source, "project/"), ".tmpl")
		switch {
		case err != nil || !isTemplate:
		case name == "go.mod":
			content = bytes.Replace(content, []byte("MODULE"), []byte(p.Module), 1)
		default:
			content, err = fill(name, string(content), p)
		}
		files[name] = content
		return err
	})
}

func fill(name, source string, p Project) ([]byte, error) {
	parsed, err := template.New(name).Delims("[[", "]]").Parse(source)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if err := parsed.Execute(&content, p); err != nil || !strings.HasSuffix(name, ".go") {
		return content.Bytes(), err
	}
	return format.Source(content.Bytes())
}

// CheckEmpty refuses a folder that holds anything. One that does not exist is empty.
func CheckEmpty(folder string) error {
	entries, err := os.ReadDir(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; name a new or an empty folder", err)
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty; name a new or an empty folder, or run tfsmith generate in an existing repository", folder)
	}
	return nil
}

// Write fills an empty folder, and returns a function that empties it again.
func Write(folder string, files project.Files) (undo func(), err error) {
	// made is the outermost folder that does not exist yet.
	made := ""
	for up := filepath.Clean(folder); ; up = filepath.Dir(up) {
		if _, err := os.Lstat(up); err == nil || filepath.Dir(up) == up {
			break
		}
		made = up
	}
	undo = func() {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name())) // the caller reports why it gave up
		}
		for up := filepath.Clean(folder); made != "" && os.Remove(up) == nil && up != made; {
			up = filepath.Dir(up)
		}
	}
	for name, content := range files {
		target, mode := filepath.Join(folder, filepath.FromSlash(name)), os.FileMode(0o644)
		if strings.HasPrefix(name, ".scripts/") {
			mode = 0o755
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, content, mode)); err != nil {
			undo()
			return nil, err
		}
	}
	return undo, nil
}
