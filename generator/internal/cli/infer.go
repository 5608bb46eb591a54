package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
)

func (a *App) inferCommand() *cobra.Command {
	var options initOptions
	var missing, all bool
	command := a.withMapping(&cobra.Command{
		Use: "infer {SPEC | --missing}", Short: "Print a commented mapping for an OpenAPI description, or what a mapping lacks",
		RunE: run(func(ctx context.Context, arguments []string) error {
			switch {
			case missing && (len(arguments) > 0 || options.name != "" || options.allowRefs != nil):
				return usageError{errors.New("--missing takes the spec and the name from the mapping; give it no SPEC, --name or --allow-ref")}
			case missing:
				return a.inferMissing(ctx, all)
			case all:
				return usageError{errors.New("--all goes with --missing")}
			case a.mapping != "":
				return usageError{errors.New("--mapping names the mapping that --missing compares with; add --missing, and give no SPEC")}
			case len(arguments) == 0:
				return usageError{errors.New("give the OpenAPI description, or --missing")}
			}
			return a.inferWhole(ctx, arguments[0], options)
		}),
	})
	command.Args = cobra.MaximumNArgs(1)
	options.addInferFlags(command)
	command.Flags().BoolVar(&missing, "missing", false, "print only the entries that an existing mapping lacks, for the operations that are new since the last such run")
	command.Flags().BoolVar(&all, "all", false, "with --missing, also print what has been offered before")
	return command
}

func (a *App) inferWhole(ctx context.Context, specPath string, options initOptions) error {
	if err := options.checkName(); err != nil {
		return err
	}
	text, err := generate.Interruptibly(ctx, func() ([]byte, error) {
		spec, err := load.Spec(specPath, load.Options{AllowRefs: options.allowRefs})
		if err != nil {
			return nil, err
		}
		return a.infer(spec, infer.Options{Name: cmp.Or(options.name, infer.Name(spec)), AllowRefs: options.allowRefs})
	})
	a.printf("%s", text)
	return err
}

func (a *App) infer(spec *api.Spec, options infer.Options) ([]byte, error) {
	result := infer.Mapping(spec, options)
	if result.Resources+result.DataSources == 0 {
		_, reasons, _ := strings.Cut(string(result.Text), "# Left out:\n")
		return result.Text, fmt.Errorf("%s has no operation that makes a resource or a data source; write a mapping by hand, or correct the spec\n%s", spec.Files[0], reasons)
	}
	a.logf("%s: inferred %s and %s; left out %s, which the mapping lists with the reasons", options.Name,
		count(result.Resources, "resource"), count(result.DataSources, "data source"), count(result.LeftOut, "operation"))
	return result.Text, nil
}
