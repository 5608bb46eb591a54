package project

import (
	"bytes"
	"errors"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/templates"
)

// HasOverlay reports whether any hand-written Go may change the provider. The two files that a new repository starts with do not.
func (l Layout) HasOverlay() bool {
	for _, name := range l.List(l.Code) {
		if content, _ := os.ReadFile(l.Path(name)); strings.HasSuffix(name, ".go") && !marked(content) { // what cannot be read is not ours
			return true
		}
	}
	files := l.goFiles(l.Main)
	return files != nil && slices.ContainsFunc(slices.Concat(files, l.goFiles("provider"), []string{"provider/provider.go"}), func(name string) bool {
		scaffolded, _ := templates.Files.ReadFile("project/" + name + ".tmpl") // no other file has a template
		content, _ := os.ReadFile(l.Path(name))
		code := withoutComments(content)
		return code == "" || code != withoutComments(bytes.ReplaceAll(scaffolded, []byte("[[ .Module ]]"), []byte(l.Module)))
	})
}

// withoutComments is empty for what is not Go.
func withoutComments(source []byte) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	var code strings.Builder
	if err != nil || format.Node(&code, token.NewFileSet(), file) != nil {
		return ""
	}
	return code.String()
}

// goFiles lists those of one package, less its tests. The root's name may hold characters such as brackets, so it is never part of a pattern.
func (l Layout) goFiles(folder string) (names []string) {
	entries, _ := os.ReadDir(l.Path(folder)) // a folder that is missing has no files
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}

// mentions reports whether some hand-written Go file of the repository may have a word.
func (l Layout) mentions(word string) bool {
	errFound := errors.New("found")
	return fs.WalkDir(os.DirFS(l.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Type()&fs.ModeSymlink != 0 && !strings.HasPrefix(entry.Name(), "."):
			return errFound
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || name == l.Engine):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go"):
			return nil
		}
		content, err := os.ReadFile(l.Path(name))
		if bytes.Contains(content, []byte(word)) && !marked(content) {
			return errFound
		}
		return err
	}) != nil
}
