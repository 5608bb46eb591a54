// Package cli is the tfsmith command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// App is one run of the program.
type App struct {
	Version string
	// Engine is the engine's source, for stand-alone repositories.
	Engine fs.FS
	In     io.Reader
	// Out gets results, and Log progress, warnings and errors.
	Out, Log io.Writer

	mapping string
	// followsAPI lets a mapping load although the API no longer has all that it names.
	followsAPI bool
	// fetching is set while the specs come from their sources.
	fetching *fetching
}

// failure is an error that is not wrong usage.
type failure struct{ error }

// usageError is wrong usage that only a command itself can see.
type usageError struct{ error }

// errReported ends a run whose finding has been printed.
var errReported = errors.New("reported")

// Run returns the exit status: 0, 1 for a failure or a finding, and 2 for wrong usage.
func (a *App) Run(ctx context.Context, arguments []string) int {
	root := &cobra.Command{
		Use: "tfsmith", Short: "Turn an OpenAPI description and a mapping into a Terraform provider",
		Version: a.Version, SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(a.initCommand(), a.inferCommand(), a.generateCommand(), a.updateCommand(), a.upgradeCommand(),
		a.docsCommand(), a.diffCommand(), a.takeOverCommand(), a.mockCommand(), a.verifyCommand())
	root.SetArgs(arguments)
	root.SetOut(a.Out)
	root.SetErr(a.Log)
	command, err := root.ExecuteContextC(ctx)
	var failed failure
	var located diag.Errors
	switch {
	case err == nil && len(arguments) == 0:
		return 2
	case err == nil:
		return 0
	case !errors.As(err, &failed):
		a.logf("tfsmith: %v\nRun '%s --help' for usage.", err, command.CommandPath())
		return 2
	case errors.Is(failed.error, errReported):
	case ctx.Err() != nil:
		a.logf("tfsmith: interrupted")
	case errors.As(failed.error, &located):
		a.logf("%v", failed.error)
	default:
		a.logf("tfsmith: %v", failed.error)
	}
	return 1
}

func run(work func(ctx context.Context, arguments []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, arguments []string) error {
		err := work(command.Context(), arguments)
		if wrong := (usageError{}); err == nil || errors.As(err, &wrong) {
			return err
		}
		return failure{err}
	}
}

// A reader that has gone away is no reason to stop half way.
func (a *App) logf(format string, arguments ...any) {
	_, _ = fmt.Fprintf(a.Log, format+"\n", arguments...)
}
func (a *App) printf(format string, arguments ...any) {
	_, _ = fmt.Fprintf(a.Out, format, arguments...)
}

func (a *App) withMapping(command *cobra.Command) *cobra.Command {
	command.Args = cobra.NoArgs
	command.Flags().StringVar(&a.mapping, "mapping", "", "the mapping `file` (default: spec/mapping.yaml, or each spec/*/mapping.yaml)")
	return command
}

func (a *App) mappings() ([]string, error) {
	if a.mapping != "" {
		return []string{a.mapping}, nil
	}
	return project.Mappings()
}

func (a *App) onlyMapping() (string, error) {
	paths, err := a.mappings()
	if err == nil && len(paths) > 1 {
		err = usageError{fmt.Errorf("there are several mappings; choose one of %s with --mapping", strings.Join(paths, ", "))}
	}
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

func (a *App) load(ctx context.Context, mappingPath string) (*generate.Inputs, error) {
	var found diag.List
	options, fetchErr := generate.Options{FollowAPI: a.followsAPI}, func() error { return nil }
	if a.fetching != nil {
		options.Fetch, fetchErr = a.fetching.forMapping(ctx, mappingPath)
	}
	in, err := generate.Interruptibly(ctx, func() (*generate.Inputs, error) { return generate.LoadWith(mappingPath, options, &found) })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := fetchErr(); err != nil {
		return nil, err
	}
	for _, warning := range found.Warnings() {
		a.logf("%s", warning)
	}
	return in, err
}

func (a *App) generator(ctx context.Context, mappingPath string) (*generate.Generator, error) {
	// First, since an older tfsmith may not understand the mapping. Open reports a layout that is wrong.
	if layout, err := project.Find(mappingPath); err == nil {
		if err := layout.Admit(project.VersionOf(a.Version)); err != nil {
			return nil, err
		}
	}
	opened := generate.Start(ctx, func() (*generate.Generator, error) { return generate.Open(mappingPath) })
	in, err := a.load(ctx, mappingPath)
	if err != nil {
		return nil, err
	}
	g, err := opened()
	if err != nil {
		return nil, err
	}
	g.Use(in)
	g.Engine, g.Cache = a.Engine, cache.Open()
	g.Progress = func(step string) { a.logf("%s: %s", in.Model.Name, step) }
	return g, nil
}

// withGenerators loads every mapping before any is used, so that one run reports all errors.
func (a *App) withGenerators(ctx context.Context, work func([]*generate.Generator) error) error {
	paths, err := a.mappings()
	if err != nil {
		return err
	}
	unlock, err := a.lock(ctx, paths[0])
	if err != nil {
		return err
	}
	defer unlock()
	var all []*generate.Generator
	for _, path := range paths {
		g, failed := a.generator(ctx, path)
		all, err = append(all, g), errors.Join(err, failed)
	}
	if err != nil {
		return err
	}
	return work(all)
}

// lock waits for other runs in a mapping's repository. It comes before anything is read, so that
// a run that has waited neither writes from old inputs nor compares with an old snapshot.
func (a *App) lock(ctx context.Context, mappingPath string) (unlock func(), err error) {
	layout, _ := project.Find(mappingPath) // loading reports what is wrong, after the mapping's own faults
	if layout.Root == "" {
		return func() {}, nil
	}
	return project.Lock(ctx, layout.Root, func() { a.logf("waiting for another run of tfsmith in %s", layout.Root) })
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
