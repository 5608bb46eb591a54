// Package registry makes the docs and the examples that the Terraform Registry shows.
package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Render returns the files below docs and examples, by their path from the
// project's root. It has tfplugindocs work in the folder scratch.
func Render(ctx context.Context, layout project.Layout, p *description.Provider, scratch string) (project.Files, error) {
	examples := Examples(p)
	sources, err := pageTemplates(p)
	if err != nil {
		return nil, err
	}
	maps.Copy(sources, examples)
	if err := addHandwritten(layout, sources, examples); err != nil {
		return nil, err
	}
	if sources["schema.json"], err = json.Marshal(terraformSchema(p)); err != nil {
		return nil, err
	}
	for name, content := range sources {
		target := filepath.Join(scratch, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, content, 0o600)); err != nil {
			return nil, err
		}
	}
	if err := layout.Go(ctx, "tool", "tfplugindocs", "generate", "--provider-dir", scratch, "--provider-name", p.Name,
		"--rendered-provider-name", p.Name, "--providers-schema", filepath.Join(scratch, "schema.json")); err != nil {
		lines := strings.Split(err.Error(), "\n")
		return nil, fmt.Errorf("tfplugindocs failed, so nothing was written. Check the files in %s, and that go.mod has it as a tool:\n%s",
			path.Join(layout.Handwritten, "templates"), strings.Join(lines[max(0, len(lines)-5):], "\n"))
	}

	files := project.Files{}
	for name, content := range examples {
		files[path.Join(layout.Registry, name)] = content
	}
	return files, fs.WalkDir(os.DirFS(scratch), "docs", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var page []byte
			page, err = os.ReadFile(filepath.Join(scratch, name))
			files[path.Join(layout.Registry, name)] = tidied(name, page)
		}
		return err
	})
}

// addHandwritten lets the maintainer's templates and examples win. Where
// examples are kept in their final place, an edited one is theirs from then on.
func addHandwritten(layout project.Layout, sources, examples project.Files) error {
	manifest := layout.ReadManifest()
	for _, folder := range []string{"templates", "examples"} {
		for _, name := range layout.List(path.Join(layout.Handwritten, folder)) {
			content, err := os.ReadFile(layout.Path(name))
			if err != nil {
				return err
			}
			local := strings.TrimPrefix(name, layout.Handwritten+"/")
			switch inPlace := layout.Handwritten == layout.Registry; {
			case folder == "templates":
				delete(sources, local+".tmpl") // a finished page replaces the template of the same name
			case !inPlace:
				examples[local] = content
			case manifest.Wrote(name, content) || string(content) == string(examples[local]):
				continue
			default:
				delete(examples, local)
			}
			sources[local] = content
		}
	}
	return nil
}

// largestPage is where the registry cuts a page off, less room for a notice.
const largestPage = 500_000 - 1000

func tidied(name string, page []byte) []byte {
	if !strings.HasSuffix(name, ".md") {
		return page
	}
	text := strings.TrimRight(string(page), "\n") + "\n"
	if len(text) > largestPage {
		const heading = "\n<a id=\"nested"
		cut := max(strings.LastIndex(text[:largestPage], heading), strings.LastIndex(text[:largestPage/2], "\n"))
		_, imports, _ := strings.Cut(text[cut:], "\n## Import\n")
		text = text[:cut] + "\n\nThe registry shows no longer page. `terraform providers schema -json` has the remaining attributes.\n"
		if imports != "" {
			text += "\n## Import\n" + imports
		}
	}
	return []byte(text)
}
