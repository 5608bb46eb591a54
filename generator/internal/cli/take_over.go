package cli

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/generator/internal/takeover"
)

func (a *App) takeOverCommand() *cobra.Command {
	var address string
	command := a.withMapping(&cobra.Command{
		Use: "take-over SCHEMA", Short: "Fit the mapping to a provider that users have already",
		Long: "Fit the mapping to a provider that users have already. SCHEMA is a file with the output of terraform providers schema -json. " +
			"It becomes the snapshot, so that tfsmith diff lists what would still break that provider's users.",
		RunE: run(func(ctx context.Context, arguments []string) error { return a.takeOver(ctx, arguments[0], address) }),
	})
	command.Args = cobra.ExactArgs(1)
	command.Flags().StringVar(&address, "provider", "", "the earlier provider's `address`, if the schema has several")
	return command
}

func (a *App) takeOver(ctx context.Context, schemaPath, address string) error {
	schema, err := os.ReadFile(schemaPath)
	if err != nil {
		return err
	}
	mappingPath, err := a.onlyMapping()
	if err != nil {
		return err
	}
	unlock, err := a.lock(ctx, mappingPath)
	if err != nil {
		return err
	}
	defer unlock()
	g, err := a.generator(ctx, mappingPath)
	if err != nil {
		return err
	}
	if old := g.Snapshot; old != nil && !old.Inherited && old.HasOwnUpgrades() {
		return fmt.Errorf("%s holds state upgrades, which the earlier provider's schema would replace; if no release needs them, delete the file",
			g.Layout.Path(path.Join(g.Layout.Spec, snapshot.FileName)))
	}
	baseline, err := takeover.Baseline(schema, g.Model.Name, address)
	if err != nil {
		return fmt.Errorf("%s: %w", schemaPath, err)
	}
	fitted, err := generate.Interruptibly(ctx, func() (takeover.Fitted, error) { return fit(g, baseline) })
	if err != nil {
		return err
	}
	if err := writeBaseline(ctx, g, fitted.Text, baseline); err != nil {
		return err
	}
	a.reportFit(g, baseline, fitted)
	return nil
}

func fit(g *generate.Generator, baseline *snapshot.Snapshot) (takeover.Fitted, error) {
	text, err := os.ReadFile(g.MappingPath)
	if err != nil {
		return takeover.Fitted{}, err
	}
	return takeover.Fit(g.MappingPath, text, baseline.Provider, func(file *mapping.File, found *diag.List) *model.Provider {
		return build.Provider(model.Inputs{Spec: g.Spec, Others: g.Others}, file, found)
	})
}

// writeBaseline writes both files, or neither.
func writeBaseline(ctx context.Context, g *generate.Generator, mappingText []byte, baseline *snapshot.Snapshot) error {
	encoded, err := baseline.Encode()
	if err != nil {
		return err
	}
	changes, err := g.Layout.Compare(project.Files{
		path.Join(g.Layout.Spec, filepath.Base(g.MappingPath)): mappingText,
		path.Join(g.Layout.Spec, snapshot.FileName):            encoded,
	}, 0)
	if err != nil {
		return err
	}
	return changes.ApplyUnless(ctx)
}

func (a *App) reportFit(g *generate.Generator, baseline *snapshot.Snapshot, fitted takeover.Fitted) {
	for _, line := range fitted.Done {
		a.printf("%s\n", line)
	}
	for _, line := range fitted.Refused {
		a.logf("not written: %s", line)
	}
	a.logf("%s: %s to the mapping; the snapshot now has the schema of %s.\n"+
		"Review the changes, and run tfsmith diff for what would still break that provider's users. A schema does not give the form of ids, "+
		"defaults, limits, environment variables or what forces replacement: to check those, plan with real state.",
		g.Model.Name, count(len(fitted.Done), "change"), baseline.Provider.Address)
}
