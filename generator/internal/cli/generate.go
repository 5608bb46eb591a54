package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

type generateOptions struct {
	check, skipDocs, allowBreaking, docsOnly bool
	keep, full                               bool
	// accept and remedy have the ids of breaks.
	accept, remedy []string
	// reports says that the report is the command's result, and not a part of its log.
	reports bool
	// further are files to write with the generated ones.
	further project.Files
}

// addBreakFlags adds those of every command that regenerates.
func (o *generateOptions) addBreakFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&o.allowBreaking, "allow-breaking", false, "go on although a change breaks the provider's users")
	flags.StringSliceVar(&o.accept, "accept", nil, "go on although the break with this `id` breaks users")
	flags.BoolVar(&o.keep, "keep", false, "write into the mapping the remedies that keep users working and need no judgement")
	flags.StringSliceVar(&o.remedy, "remedy", nil, "write into the mapping the remedy of the break with this `id`")
	flags.BoolVar(&o.full, "full", false, fullUsage)
}

// tuneCollector trades time for memory. The emitters make garbage so fast that the default peaks at
// four times what is kept. But a run that compiles needs more than that for the compiler anyway.
func (o generateOptions) tuneCollector() {
	switch {
	case os.Getenv("GOGC") != "":
	case o.skipDocs:
		debug.SetGCPercent(70)
	default:
		debug.SetGCPercent(150)
	}
}

func (a *App) generateCommand() *cobra.Command {
	var options generateOptions
	command := a.withMapping(&cobra.Command{
		Use: "generate", Short: "Regenerate a provider's code, docs and snapshot",
		RunE: run(func(ctx context.Context, _ []string) error { return a.generateAll(ctx, options) }),
	})
	command.Flags().BoolVar(&options.check, "check", false, "write nothing, and fail if a file is stale, missing or left over")
	command.Flags().BoolVar(&options.skipDocs, "skip-docs", false, "write code only; this compiles nothing, so it skips the breaking-change check too")
	options.addBreakFlags(command)
	for _, flag := range []string{"accept", "keep", "remedy"} {
		command.MarkFlagsMutuallyExclusive(flag, "skip-docs")
		command.MarkFlagsMutuallyExclusive(flag, "check")
	}
	return command
}

func (a *App) docsCommand() *cobra.Command {
	return a.withMapping(&cobra.Command{
		Use: "docs", Short: "Regenerate the registry docs and examples alone",
		RunE: run(func(ctx context.Context, _ []string) error {
			return a.generateAll(ctx, generateOptions{docsOnly: true})
		}),
	})
}

func (a *App) generateAll(ctx context.Context, options generateOptions) error {
	options.tuneCollector()
	a.followsAPI = !options.skipDocs && !options.docsOnly && !options.check
	return a.withGenerators(ctx, func(generators []*generate.Generator) error {
		for _, g := range generators {
			g.ForgetWritten()
		}
		return a.generate(ctx, generators, options)
	})
}

// generate writes only once every provider has been generated.
func (a *App) generate(ctx context.Context, generators []*generate.Generator, options generateOptions) (err error) {
	all, r := make([]project.Changes, len(generators)), a.newRegeneration(ctx, generators[0].Layout, options)
	for i, g := range generators {
		if options.check {
			g.Cache = g.Cache.WriteOnly()
		}
		var failed error
		all[i], failed = r.changes(ctx, g)
		err = errors.Join(err, failed)
	}
	if err == nil && !options.check && !options.docsOnly {
		err = r.finish(ctx, &all[0])
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	for i, g := range generators {
		if options.check {
			err = errors.Join(err, a.check(g, all[i]))
			continue
		}
		if err := all[i].ApplyUnless(ctx); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx) // once one provider is written, all are
		a.summarise(g, all[i])
	}
	return err
}

func (a *App) docs(ctx context.Context, g *generate.Generator) (project.Files, error) {
	behind, err := g.CodeIsBehind(ctx)
	if err != nil {
		return nil, err
	}
	if behind {
		a.logf("%s: warning: the code is behind the spec, the mapping or tfsmith, and the docs describe the code; run tfsmith generate to update both", g.Model.Name)
	}
	return g.Docs(ctx, behind)
}

func (a *App) check(g *generate.Generator, changes project.Changes) error {
	for _, group := range []struct {
		state string
		names []string
	}{{"missing", changes.Missing}, {"stale", changes.Stale}, {"left over", changes.LeftOver}, {"left over, and not made by tfsmith; move or delete it", changes.Foreign}} {
		for _, name := range group.names {
			a.logf("%s: %s", name, group.state)
		}
	}
	if n := changes.Count() + len(changes.Foreign); n > 0 {
		return fmt.Errorf("%s: %s out of date; run tfsmith generate", g.Model.Name, count(n, "file"))
	}
	a.logf("%s: up to date", g.Model.Name)
	return nil
}

func (a *App) summarise(g *generate.Generator, changes project.Changes) {
	for _, name := range changes.Foreign {
		a.logf("%s: warning: tfsmith did not make this file, and left it alone; hand-written files belong in %s", name, g.Layout.Handwritten)
	}
	p := g.Model
	if changes.Count() > 0 {
		for _, e := range p.Exceptions {
			a.logf("%s: note: %s: %s %s", e.Pos, e.Owner, strings.TrimPrefix(e.Path, "."), e.Reason)
		}
	}
	a.logf("%s: %s; %s written, %d removed", p.Name, countBlocks(p), count(len(changes.Missing)+len(changes.Stale), "file"), len(changes.LeftOver))
}

func countBlocks(p *model.Provider) string {
	numbers := map[description.Kind]int{}
	for _, b := range p.Blocks() {
		numbers[b.Kind]++
	}
	var counts []string
	for _, kind := range description.Kinds() {
		if numbers[kind] > 0 {
			counts = append(counts, count(numbers[kind], string(kind)))
		}
	}
	return strings.Join(counts, ", ")
}
