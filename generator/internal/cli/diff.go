package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

// diffOutput is one report over all providers, since they are released under one tag.
// Bump, NextVersion and ReleaseNotes count from that tag, and the rest from the snapshots.
type diffOutput struct {
	Breaking     bool          `json:"breaking"`
	Bump         string        `json:"bump"`
	NextVersion  string        `json:"next_version,omitempty"`
	Causes       []*diff.Cause `json:"causes"`
	Changes      []diff.Change `json:"changes"`
	Unmapped     []string      `json:"unmapped_operations"`
	Unclassified []string      `json:"unclassified_values,omitempty"`
	NeedsOverlay []string      `json:"needs_overlay,omitempty"`
	ReleaseNotes string        `json:"release_notes"`
}

const fullUsage = "list every change and every place, and cut no list short"

func (a *App) diffCommand() *cobra.Command {
	var asJSON, full bool
	command := a.withMapping(&cobra.Command{
		Use: "diff", Short: "Say what regeneration would change for the provider's users",
		Long: "Say what regeneration would change for the provider's users. It writes nothing, and exits with 1 on a breaking change.",
		RunE: run(func(ctx context.Context, _ []string) error {
			a.followsAPI = true
			return a.withGenerators(ctx, func(generators []*generate.Generator) error { return a.diff(ctx, generators, asJSON, full) })
		}),
	})
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.Flags().BoolVar(&full, "full", false, fullUsage)
	return command
}

func (a *App) diff(ctx context.Context, generators []*generate.Generator, asJSON, full bool) error {
	report, next := &diff.Report{Changes: []diff.Change{}, Unmapped: []string{}, Causes: []*diff.Cause{}}, newRelease(ctx, generators[0].Layout)
	var summaries []string
	for _, g := range generators {
		if g.Snapshot == nil {
			a.logf("%s: there is no snapshot to compare with; tfsmith generate, without --skip-docs, makes the first", g.Model.Name)
		}
		comparison, err := compare(ctx, g)
		if err == nil {
			err = next.add(ctx, g, comparison)
		}
		if err != nil {
			return err
		}
		report.Add(g.Model.Name, comparison.Report)
		summaries = append(summaries, "Provider "+g.Model.Name+"\n\n"+cmp.Or(comparison.Summary(full), "No changes.\n"))
	}
	summary := report.Summary(full)
	if len(generators) > 1 && summary != "" {
		summary = strings.Join(summaries, "\n")
	}
	output := diffOutput{len(report.Breaking()) > 0, next.Bump(), next.version(),
		report.Causes, report.Changes, report.Unmapped, report.Unclassified, report.Unconvertible, next.ReleaseNotes()}
	switch {
	case asJSON:
		if err := a.printJSON(output); err != nil {
			return err
		}
	case output.Bump == "none" && report.Bump() == "none":
		a.printf("No changes for the provider's users.\n%s", summary)
	case output.Bump == "none":
		a.printf("%s\n%s\n", summary, next.suggestion())
	default:
		a.printf("%s\n%s\n\nRelease notes:\n\n%s", cmp.Or(summary, "The generated provider has every change.\n"), next.suggestion(), shortened(output.ReleaseNotes, full))
	}
	if output.Breaking {
		return errReported
	}
	return nil
}

// compare also proves the remedies.
func compare(ctx context.Context, g *generate.Generator) (*generate.Comparison, error) {
	comparison, err := g.Compare(ctx)
	if err != nil {
		return nil, err
	}
	return comparison, g.Prove(ctx, comparison)
}

func shortened(notes string, full bool) string {
	const most = 40
	lines := strings.SplitAfter(notes, "\n")
	if full || len(lines) <= most+2 {
		return notes
	}
	return strings.Join(lines[:most], "") + fmt.Sprintf("\n--full prints the other %d lines.\n", len(lines)-most-1)
}
