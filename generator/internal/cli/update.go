package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/generator/internal/upstream"
)

func (a *App) updateCommand() *cobra.Command {
	options := generateOptions{reports: true}
	command := a.withMapping(&cobra.Command{
		Use: "update", Short: "Fetch the spec, regenerate, and report what changes for the provider's users",
		Long: "Fetch the spec from the mapping's spec.source, regenerate, and report what changes for the provider's users. If anything fails, nothing is changed.",
		RunE: run(func(ctx context.Context, _ []string) error {
			scratch, err := os.MkdirTemp("", "tfsmith-")
			if err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(scratch) }() // what stays is only litter
			a.fetching = &fetching{scratch: scratch, byMapping: map[string]*upstream.Fetcher{}, logf: a.logf}
			return a.generateAll(ctx, options)
		}),
	})
	options.addBreakFlags(command)
	return command
}

// fetching holds the fetched specs until they are written with all that comes of them.
type fetching struct {
	scratch   string
	byMapping map[string]*upstream.Fetcher
	logf      func(string, ...any)
}

func (f *fetching) forMapping(ctx context.Context, mappingPath string) (open func(mapping.Source, string) (func(string) ([]byte, error), error), failure func() error) {
	fetcher := &upstream.Fetcher{Folder: filepath.Dir(mappingPath), Scratch: f.scratch}
	f.byMapping[mappingPath] = fetcher
	return func(source mapping.Source, main string) (func(string) ([]byte, error), error) {
		return fetcher.Open(ctx, source, main)
	}, fetcher.Err
}

// files are those of a provider's specs. There are none unless the run fetches.
func (f *fetching) files(g *generate.Generator) (project.Files, error) {
	files := project.Files{}
	if f == nil {
		return files, nil
	}
	own := []string{filepath.Base(g.MappingPath), snapshot.FileName, offeredName}
	patches := slices.Clone(g.Mapping.Spec.Patches)
	for _, further := range g.Mapping.APIs {
		patches = append(patches, further.Value.Spec.Patches...)
	}
	for _, patch := range patches {
		own = append(own, path.Clean(patch.Value))
	}
	var edited error
	fetched := f.byMapping[g.MappingPath].Files
	for _, name := range slices.Sorted(maps.Keys(fetched)) {
		// Some file systems take no notice of case.
		if slices.ContainsFunc(own, func(ours string) bool { return strings.EqualFold(ours, name) }) {
			return files, fmt.Errorf("the spec has a file %s, which would replace your own; give spec.file a folder of its own, such as api/openapi.yaml", name)
		}
		if g.WouldLoseEdits(name, fetched[name]) {
			edited = errors.Join(edited, fmt.Errorf("%s has been edited or replaced by hand, and the update would replace it, so nothing was written; "+
				"move any edits that you need into a patch under spec.patches, delete the file, and run the update again", path.Join(g.Layout.Spec, name)))
		}
		files[path.Join(g.Layout.Spec, name)] = fetched[name]
	}
	if len(files) == 0 {
		f.logf("%s: %s has no spec.source, so the spec on disk was used", g.Model.Name, g.MappingPath)
	}
	return files, edited
}

// abandoned lists the files that the fetched specs no longer have.
func (f *fetching) abandoned(g *generate.Generator) []string {
	if f == nil || f.byMapping[g.MappingPath].Files == nil {
		return nil
	}
	unedited, edited := g.AbandonedSpecFiles()
	for _, name := range edited {
		f.logf("%s: warning: the spec no longer refers to this file, which stays since it has been edited; delete it", name)
	}
	return unedited
}
