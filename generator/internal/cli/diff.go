package cli

import (
	"cmp"
	"context"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

// diffOutput is one report over all providers, since they are released under one tag.
type diffOutput struct {
	Breaking     bool          `json:"breaking"`
	Bump         string        `json:"bump"`
	NextVersion  string        `json:"next_version,omitempty"`
	Changes      []diff.Change `json:"changes"`
	Unmapped     []string      `json:"unmapped_operations"`
	Unclassified []string      `json:"unclassified_values,omitempty"`
	NeedsOverlay []string      `json:"needs_overlay,omitempty"`
	ReleaseNotes string        `json:"release_notes"`
}

func (a *App) diffCommand() *cobra.Command {
	var asJSON bool
	command := a.withMapping(&cobra.Command{
		Use: "diff", Short: "Say what regeneration would change for the provider's users",
		Long: "Say what regeneration would change for the provider's users. It writes nothing, and exits with 1 on a breaking change.",
		RunE: run(func(ctx context.Context, _ []string) error {
			return a.withGenerators(ctx, func(generators []*generate.Generator) error { return a.diff(ctx, generators, asJSON) })
		}),
	})
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (a *App) diff(ctx context.Context, generators []*generate.Generator, asJSON bool) error {
	report := &diff.Report{Changes: []diff.Change{}, Unmapped: []string{}}
	var summaries []string
	for _, g := range generators {
		if g.Snapshot == nil {
			a.logf("%s: there is no snapshot to compare with; tfsmith generate, without --skip-docs, makes the first", g.Model.Name)
		}
		comparison, err := g.Compare(ctx)
		if err != nil {
			return err
		}
		report.Add(g.Model.Name, comparison.Report)
		summaries = append(summaries, "Provider "+g.Model.Name+"\n\n"+cmp.Or(comparison.Summary(), "No changes.\n"))
	}
	summary := report.Summary()
	if len(generators) > 1 && summary != "" {
		summary = strings.Join(summaries, "\n")
	}
	output := diffOutput{len(report.Breaking()) > 0, report.Bump(), report.NextVersion(latestTag(ctx, generators[0])),
		report.Changes, report.Unmapped, report.Unclassified, report.Unconvertible, report.ReleaseNotes()}
	switch {
	case asJSON:
		if err := a.printJSON(output); err != nil {
			return err
		}
	case output.Bump == "none":
		a.printf("No changes for the provider's users.\n%s", summary)
	default:
		a.printf("%s\nSuggested version: %s\n\nRelease notes:\n\n%s", summary,
			strings.TrimSpace(output.NextVersion+" ("+output.Bump+" change)"), output.ReleaseNotes)
	}
	if output.Breaking {
		return errReported
	}
	return nil
}

// latestTag is empty outside a git repository, and in one without a release.
func latestTag(ctx context.Context, g *generate.Generator) string {
	tag, _ := exec.CommandContext(ctx, "git", "-C", g.Layout.Root, "describe", "--tags", "--abbrev=0", "--match", "v[0-9]*").Output()
	return strings.TrimSpace(string(tag))
}
