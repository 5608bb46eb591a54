// Package registry makes the docs and the examples that the Terraform Registry shows.
package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Sources is all that the docs are made from.
type Sources struct {
	layout   project.Layout
	provider *description.Provider
	// files are the templates and the examples, and examples those of them that are output too.
	files, examples project.Files
	// pages are those whose template is ours.
	pages []*ownPage
	// handwritten says that there are other templates, which may read any file.
	handwritten bool
}

// Gather makes the templates and the examples, and adds the maintainer's. It writes nothing.
func Gather(layout project.Layout, p *description.Provider, m *model.Provider) (*Sources, error) {
	examples := Examples(p, m)
	ours, pages, err := pageTemplates(p, examples)
	if err != nil {
		return nil, err
	}
	s := &Sources{layout: layout, provider: p, files: maps.Clone(ours), examples: examples}
	maps.Copy(s.files, s.examples)
	if err := addHandwritten(layout, s.files, s.examples); err != nil {
		return nil, err
	}
	s.pages = slices.DeleteFunc(pages, func(page *ownPage) bool { return !bytes.Equal(s.files[page.template()], ours[page.template()]) })
	s.handwritten = layout.List(path.Join(layout.Handwritten, "templates")) != nil
	return s, s.addSums()
}

// Render returns the files below docs and examples, by their path from the project's root.
// It has tfplugindocs make the pages that store lacks, in the folder scratch.
func (s *Sources) Render(ctx context.Context, store cache.Cache, scratch string) (project.Files, error) {
	tool, err := toolSum(ctx, s.layout)
	if err != nil {
		return nil, err
	}
	key := func(page *ownPage) []byte { return cache.Sum(tool, page.sum) }
	table := store.Table("pages " + s.layout.Path(s.layout.Registry))
	done := slices.DeleteFunc(slices.Clone(s.pages), func(page *ownPage) bool { return table.Find(key(page)) == nil })
	pages := project.Files{}
	if s.handwritten || len(done) < len(s.pages) {
		if pages, err = s.renderAllBut(ctx, done, scratch); err != nil {
			return nil, err
		}
	}
	for _, page := range done {
		pages[page.name] = table.Find(key(page))
	}
	for _, page := range s.pages {
		table.Keep(key(page), pages[page.name])
		pages[page.name] = []byte(withoutRepeats(string(pages[page.name])))
	}
	table.Save()

	files := project.Files{}
	for name, content := range s.examples {
		files[path.Join(s.layout.Registry, name)] = content
	}
	for name, content := range pages {
		files[path.Join(s.layout.Registry, "docs", name)] = tidied(name, content)
	}
	return files, nil
}

// renderAllBut runs tfplugindocs, and returns its files by their path below docs.
func (s *Sources) renderAllBut(ctx context.Context, done []*ownPage, scratch string) (project.Files, error) {
	if err := s.writeAllBut(ctx, done, scratch); err != nil {
		return nil, err
	}
	_, err := s.layout.Go(ctx, "tool", "tfplugindocs", "generate", "--provider-dir", scratch, "--provider-name", s.provider.Name,
		"--rendered-provider-name", s.provider.Name, "--providers-schema", filepath.Join(scratch, "schema.json"))
	if err != nil {
		lines := strings.Split(err.Error(), "\n")
		return nil, fmt.Errorf("tfplugindocs failed, so nothing was written. Check the files in %s, and that go.mod has it as a tool:\n%s",
			path.Join(s.layout.Handwritten, "templates"), strings.Join(lines[max(0, len(lines)-5):], "\n"))
	}
	pages, docs := project.Files{}, os.DirFS(filepath.Join(scratch, "docs"))
	return pages, fs.WalkDir(docs, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			pages[name], err = fs.ReadFile(docs, name)
		}
		return err
	})
}

func (s *Sources) writeAllBut(ctx context.Context, done []*ownPage, scratch string) error {
	files, doneBlocks, unread := maps.Clone(s.files), map[*description.Block]bool{}, map[string]bool{}
	for _, page := range done {
		// The provider's page and the guides stay, since tfplugindocs would put a default in the place of the first.
		if page.block != &s.provider.Block {
			delete(files, page.template())
			doneBlocks[page.block], unread[page.examples] = true, !s.handwritten
		}
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return unread[exampleFolder(name)] })
	var err error
	if files["schema.json"], err = json.Marshal(terraformSchema(s.provider, doneBlocks)); err != nil {
		return err
	}
	for name, content := range files {
		target := filepath.Join(scratch, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, content, 0o600), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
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
