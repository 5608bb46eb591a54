package cli

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// regeneration is one run over the providers of a repository.
type regeneration struct {
	*App
	generateOptions
	layout project.Layout
	// next is nil for a run that compares nothing, or only checks.
	next *release
	// unmatched has the ids of the flags that no break has had so far.
	unmatched []string
}

func (a *App) newRegeneration(ctx context.Context, layout project.Layout, options generateOptions) *regeneration {
	r := &regeneration{App: a, generateOptions: options, layout: layout, unmatched: slices.Concat(options.accept, options.remedy)}
	if !options.check && !options.docsOnly && !options.skipDocs {
		r.next = newRelease(ctx, layout)
	}
	return r
}

func (r *regeneration) report(text string) {
	switch text = strings.TrimSuffix(text, "\n"); {
	case text == "":
	case r.reports:
		r.printf("%s\n", text)
	default:
		r.logf("%s", text)
	}
}

func (r *regeneration) changes(ctx context.Context, g *generate.Generator) (project.Changes, error) {
	inputs, err := r.fetching.files(g)
	if err != nil {
		return project.Changes{}, err
	}
	var files project.Files
	parts := project.Code | project.Docs
	switch {
	case r.docsOnly:
		files, err = r.docs(ctx, g)
		parts = project.Docs
	case r.skipDocs:
		g.Snapshot, g.Cache = g.Snapshot.OnlyHistory(), cache.Cache{}
		files, err = g.CurrentCode(ctx)
		parts = project.Code
	default:
		files, err = r.everything(ctx, g)
	}
	if err != nil {
		return project.Changes{}, err
	}
	changes, err := g.Layout.Compare(files, parts)
	if err != nil {
		return changes, err
	}
	if r.next != nil {
		maps.Copy(inputs, withoutDroppedOffers(g))
	}
	if g.Revised {
		inputs[path.Join(g.Layout.Spec, filepath.Base(g.MappingPath))] = g.Text
	}
	changes.Include(inputs)
	changes.LeftOver = append(changes.LeftOver, r.fetching.abandoned(g)...)
	return changes, nil
}

func (r *regeneration) everything(ctx context.Context, g *generate.Generator) (project.Files, error) {
	comparison, err := compare(ctx, g)
	if err == nil {
		comparison, err = r.remedied(ctx, g, comparison)
	}
	if err != nil {
		return nil, err
	}
	r.report(comparison.Summary(r.full))
	if err := r.refuseBreaks(g, comparison); err != nil {
		return nil, err
	}
	if r.next != nil {
		if err := r.next.add(ctx, g, comparison); err != nil {
			return nil, err
		}
	}
	return g.All(ctx, comparison)
}

// remedied gives the generator the mapping with the remedies that the flags ask for, and compares again.
// That takes rounds, since a block that a remedy brings back may have breaks of its own.
func (r *regeneration) remedied(ctx context.Context, g *generate.Generator, comparison *generate.Comparison) (*generate.Comparison, error) {
	var avoided []string
	for {
		causes, err := r.toRemedy(comparison, avoided)
		if err != nil || causes == nil {
			r.report(diff.List("Breaks that new lines in the mapping avoid", avoided, r.full))
			return comparison, err
		}
		var remedies []diff.Remedy
		for _, c := range causes {
			remedies, avoided = append(remedies, *c.Proven), append(avoided, c.Title)
			r.match(c.ID)
		}
		in, err := g.Remedied(remedies...)
		if err != nil {
			return nil, err
		}
		g.Use(in)
		if comparison, err = compare(ctx, g); err != nil {
			return nil, err
		}
	}
}

// toRemedy leaves out those whose remedy an overlay has overruled, which are among the titles already.
func (r *regeneration) toRemedy(comparison *generate.Comparison, titles []string) (causes []*diff.Cause, err error) {
	for _, c := range comparison.Causes {
		switch isAsked := slices.Contains(r.remedy, c.ID); {
		case slices.Contains(titles, c.Title):
		case isAsked && c.Proven == nil:
			return nil, fmt.Errorf("--remedy %s: tfsmith has no line to write for this, so follow the advice by hand, or give it to --accept:\n%s", c.ID, c.Entry(false))
		case isAsked || r.keep && c.IsSure() && !slices.Contains(r.accept, c.ID):
			causes = append(causes, c)
		}
	}
	return causes, nil
}

func (r *regeneration) match(id string) {
	r.unmatched = slices.DeleteFunc(r.unmatched, func(given string) bool { return given == id })
}

func (r *regeneration) refuseBreaks(g *generate.Generator, comparison *generate.Comparison) error {
	var open []string
	for _, c := range comparison.Causes {
		switch {
		case !c.Breaking:
		case slices.Contains(r.accept, c.ID):
			r.match(c.ID)
		case !r.allowBreaking:
			open = append(open, c.ID)
		}
	}
	if open == nil {
		return nil
	}
	return fmt.Errorf("%s: %s, so nothing was written. Apply the remedies above, or release a new major version: accept some with --accept %s or all with --allow-breaking",
		g.Model.Name, count(len(open), "breaking change"), strings.Join(open, ","))
}

// finish adds the files that the whole repository has one of.
func (r *regeneration) finish(ctx context.Context, changes *project.Changes) error {
	if len(r.unmatched) > 0 {
		return fmt.Errorf("no break has the id %s, so nothing was written; take the ids from the latest report", strings.Join(r.unmatched, ", "))
	}
	files := project.Files{}
	if running := project.VersionOf(r.Version); running.IsKnown() && r.layout.CopiesEngine {
		files[project.VersionFile] = []byte(running + "\n")
	}
	// Of several providers, one alone would take the others' lines out of the changelog.
	isWhole := r.mapping == "" || r.layout.Code == "generated"
	if r.next != nil && isWhole && r.layout.CopiesEngine {
		changelog, err := r.next.changelog(ctx)
		if err != nil {
			return err
		}
		maps.Copy(files, changelog)
	}
	maps.Copy(files, r.further)
	changes.Include(files)
	if r.next != nil && isWhole {
		r.suggest()
	}
	return nil
}

func (r *regeneration) suggest() {
	switch {
	case !r.next.guessed && (r.reports || r.next.Bump() != "none"):
		r.report("\n" + r.next.suggestion())
	case r.reports && r.next.Bump() == "none":
		r.report("No changes for the provider's users.")
	}
}
