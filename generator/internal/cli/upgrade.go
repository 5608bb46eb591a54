package cli

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/scaffold"
)

func (a *App) upgradeCommand() *cobra.Command {
	options := generateOptions{reports: true}
	command := a.withMapping(&cobra.Command{
		Use: "upgrade", Short: "Move a repository to this tfsmith, and report what changes for the provider's users",
		Long: "Move a stand-alone repository to this tfsmith: raise its modules, regenerate, and report what changes for the provider's users. If anything fails, nothing is changed.",
		RunE: run(func(ctx context.Context, _ []string) error {
			options.tuneCollector()
			return a.withGenerators(ctx, func(generators []*generate.Generator) error { return a.upgrade(ctx, generators, options) })
		}),
	})
	options.addBreakFlags(command)
	return command
}

func (a *App) upgrade(ctx context.Context, generators []*generate.Generator, options generateOptions) error {
	g, running := generators[0], project.VersionOf(a.Version)
	if !g.Layout.CopiesEngine {
		return errors.New("this is tfsmith's own repository, whose providers always have its engine; run tfsmith generate")
	}
	fresh, err := scaffold.Files(scaffold.Project{Name: g.Model.Name, Module: g.Layout.Module, Address: g.Model.Address, Generator: running})
	if err != nil {
		return err
	}
	recorded, _ := g.Layout.Recorded() // it has been admitted
	modules, raised, err := g.Layout.RaiseModules(fresh)
	if err != nil {
		return err
	}
	tooling, err := scaffold.UpgradeTooling(g.Layout, fresh)
	if err != nil {
		return err
	}
	options.further = tooling.Files
	if recorded == "" || running.IsKnown() {
		options.further[project.VersionFile] = fresh[project.VersionFile]
	}
	// The compiler reads the modules from the disk, so they go first.
	if err := withFiles(g.Layout, modules, func() error { return a.generate(ctx, generators, options) }); err != nil {
		return err
	}
	a.printf("\nMoved from tfsmith %s to %s. For the engine's behaviour, read \"What users of a provider notice\" in tfsmith's CHANGELOG.md.\n",
		cmp.Or(recorded, "of an unknown version"), running)
	a.printList("Modules raised", raised)
	a.printList("Files written", slices.Sorted(maps.Keys(options.further)))
	a.printList("Files that you have edited, which keep your edits. Take what you want from the NAME"+scaffold.NewSuffix+" beside each, and delete that", tooling.Edited)
	return nil
}

func (a *App) printList(title string, lines []string) {
	if len(lines) > 0 {
		a.printf("%s:\n  - %s\n", title, strings.Join(lines, "\n  - "))
	}
}

// withFiles writes files, and puts back what was there if the work fails.
func withFiles(layout project.Layout, files project.Files, work func() error) error {
	before, added := project.Files{}, []string{}
	for name := range files {
		if content, err := os.ReadFile(layout.Path(name)); err == nil {
			before[name] = content
		} else {
			added = append(added, name)
		}
	}
	err := layout.Write(files)
	if err == nil {
		err = work()
	}
	if err == nil {
		return nil
	}
	for _, name := range added {
		_ = os.Remove(layout.Path(name)) // it may not have been written
	}
	return errors.Join(err, layout.Write(before))
}
