package cli

import (
	"context"
	"os"

	"github.com/tfsmith/tfsmith/generator/internal/changelog"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// release is the next one of a repository: what all its providers have changed since the last tag.
type release struct {
	diff.Report
	layout  project.Layout
	lastTag string
	// guessed says that the tag lacks some provider's snapshot, so that only its latest changes are known.
	guessed bool
}

func newRelease(ctx context.Context, layout project.Layout) *release {
	return &release{layout: layout, lastTag: layout.LatestTag(ctx)}
}

func (r *release) add(ctx context.Context, g *generate.Generator, c *generate.Comparison) (err error) {
	var since *diff.Report
	if r.lastTag != "" {
		if since, err = g.SinceRelease(ctx, r.lastTag, c); err != nil {
			return err
		}
	}
	if since == nil {
		since, r.guessed = c.Report, true
	}
	r.Add(g.Model.Name, since)
	return nil
}

func (r *release) suggestion() string {
	next := r.NextVersion(r.lastTag)
	switch {
	case next == "":
		return "This is a " + r.Bump() + " change. There is no tag such as v1.0.0 to count the version from."
	case r.Bump() == "none":
		return "Nothing has changed for users since " + r.lastTag + "."
	}
	return "Suggested version: " + next + " (" + r.Bump() + " change since " + r.lastTag + ")"
}

// changelog has the file, unless there is no release to count from, or nothing to put into a new one.
func (r *release) changelog(ctx context.Context) (project.Files, error) {
	text, err := os.ReadFile(r.layout.Path(changelog.FileName))
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	find := func(tag string) (changelog.Release, bool) {
		date, exists := r.layout.TagDate(ctx, tag)
		return changelog.Release{Tag: tag, Date: date}, exists
	}
	if r.guessed || r.NextVersion(r.lastTag) == "" || text == nil && r.Bump() == "none" {
		return nil, nil
	}
	last, _ := find(r.lastTag) // git has just named it
	next := changelog.Next{Last: last, Tag: r.NextVersion(r.lastTag), Notes: r.ReleaseNotes(), Find: find}
	return project.Files{changelog.FileName: []byte(changelog.Update(string(text), next))}, nil
}
