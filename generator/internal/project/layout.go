// Package project knows where a provider's files are, and writes them safely.
package project

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Layout says where one provider's files are. Its paths start at Root, and use slashes.
type Layout struct {
	// Root is the folder of the Go module, and Module its path.
	Root, Module string
	// Spec is the mapping's folder.
	Spec string
	// Code holds the declarations, and Registry the folders docs and examples.
	Code, Registry string
	// Handwritten may hold the folders templates and examples, whose files win over generated ones.
	Handwritten string
	// Main is the package of the provider's program.
	Main string
	// Engine is the folder of the engine, which is a generated copy unless the module is its home.
	Engine       string
	CopiesEngine bool
}

const engineHome = "provider/engine"

// Find lays out the provider whose mapping is at mappingPath.
func Find(mappingPath string) (Layout, error) {
	folder, err := filepath.Abs(filepath.Dir(mappingPath))
	if err != nil {
		return Layout{}, err
	}
	root := folder
	for !exists(filepath.Join(root, "go.mod")) {
		if filepath.Dir(root) == root {
			return Layout{}, fmt.Errorf("%s is in no Go module; tfsmith init DIR --spec FILE --mapping %[1]s makes a repository for it", mappingPath)
		}
		root = filepath.Dir(root)
	}
	text, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return Layout{}, err
	}
	spec, _ := filepath.Rel(root, folder)
	l := Layout{Root: root, Module: modfile.ModulePath(text), Spec: filepath.ToSlash(spec), Code: "generated", Registry: ".", Handwritten: ".", Main: "."}
	if l.Module == "" {
		return l, fmt.Errorf("%s has no module line; add one", filepath.Join(root, "go.mod"))
	}
	if path.Dir(l.Spec) == "spec" {
		name := path.Base(l.Spec)
		l.Code, l.Registry, l.Handwritten, l.Main = "generated/"+name, "generated/"+name, "provider/"+name, "cmd/terraform-provider-"+name
	}
	l.Engine = engineHome
	if !exists(l.Path(engineHome, "serve.go")) {
		l.Engine, l.CopiesEngine = l.Code+"/engine", true
	} else if l.Code == "generated" {
		return l, fmt.Errorf("%s is inside tfsmith's own repository; move it to spec/NAME/mapping.yaml, or use tfsmith init", mappingPath)
	}
	return l, nil
}

// Path is the place on disk of a path that starts at Root.
func (l Layout) Path(parts ...string) string {
	return filepath.Join(l.Root, filepath.FromSlash(path.Join(parts...)))
}

// Import is the import path of a folder.
func (l Layout) Import(folder string) string { return path.Join(l.Module, folder) }

// Package is the name of the declarations' package.
func (l Layout) Package() string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, path.Base(l.Code))
	// Go skips the files of a package named documentation.
	if name == "" || name[0] <= '9' || token.IsKeyword(name) || slices.Contains([]string{"engine", "client", "main", "documentation"}, name) {
		return "generated"
	}
	return name
}

// Mappings finds spec/mapping.yaml, or else each spec/*/mapping.yaml, below the current folder.
func Mappings() ([]string, error) {
	for _, pattern := range []string{"spec/mapping.yaml", "spec/*/mapping.yaml"} {
		if found, _ := filepath.Glob(filepath.FromSlash(pattern)); found != nil { // the patterns are valid
			return found, nil
		}
	}
	return nil, errors.New("found no spec/mapping.yaml and no spec/*/mapping.yaml; run this at the root of a provider's repository, or give --mapping")
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
