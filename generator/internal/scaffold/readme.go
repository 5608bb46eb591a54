package scaffold

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
)

var configuration = regexp.MustCompile("(?s)```terraform\n.*?```\n")

// ShowExample puts the generated examples of the provider and of one resource into a new repository's README.
// Without them, it leaves the README as it is.
func ShowExample(folder string) error {
	root := os.DirFS(folder)
	provider, err := fs.ReadFile(root, "examples/provider/provider.tf")
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	resource, err := centralExample(root)
	if err != nil {
		return err
	}
	readme, err := fs.ReadFile(root, "README.md")
	if err != nil {
		return err
	}
	shown := "```terraform\n" + string(bytes.TrimSpace(bytes.Join([][]byte{provider, resource}, []byte("\n")))) + "\n```\n"
	return os.WriteFile(filepath.Join(folder, "README.md"), configuration.ReplaceAllLiteral(readme, []byte(shown)), 0o644)
}

var resourceLine = regexp.MustCompile(`(?m)^resource "(\w+)"`)

// centralExample is that of the resource which the most resources' examples declare. A parent is declared wherever its child is, so it wins.
func centralExample(root fs.FS) ([]byte, error) {
	names, _ := fs.Glob(root, "examples/resources/*/resource.tf") // the pattern is valid
	uses, central := map[string]int{}, ""
	for _, name := range names {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		for _, found := range resourceLine.FindAllSubmatch(text, -1) {
			declared := string(found[1])
			if uses[declared]++; uses[declared] > uses[central] {
				central = declared
			}
		}
	}
	if central == "" {
		return nil, nil
	}
	return fs.ReadFile(root, path.Join("examples/resources", central, "resource.tf"))
}
