package generate

import (
	"context"
	"path"

	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
)

// SinceRelease is all that has changed since a tag, whether it has been generated or not.
// It is nil if the tag has no snapshot, as for a provider that is newer.
func (g *Generator) SinceRelease(ctx context.Context, tag string, c *Comparison) (*diff.Report, error) {
	name := path.Join(g.Layout.Spec, snapshot.FileName)
	text, has := g.Layout.FileAt(ctx, tag, name)
	if !has {
		return nil, ctx.Err()
	}
	released, err := snapshot.Parse(tag+":"+name, text)
	if err != nil {
		return nil, err
	}
	report := g.changesSince(released, c.next)
	// An upgrade stays one-way, even if a later one has undone it.
	for _, r := range c.next.Provider.Resources {
		_, rises := c.Upgrades[r.Name]
		if old := released.Provider.Resource(r.Name); old != nil && (old.Version < r.Version || rises) {
			report.Upgrades[r.Name] = snapshot.Upgrade{From: old.Version}
		}
	}
	return report, nil
}

func (g *Generator) changesSince(before, after *snapshot.Snapshot, misfits ...diff.Misfit) *diff.Report {
	report := diff.Compare(before, after.Provider, misfits...)
	if before != nil && !before.Inherited {
		report.CompareUses(before, after, g.dropped)
		report.CompareLogins(before, after)
		report.CompareWiring(before, after)
	}
	return report
}
