package cli

import (
	"context"
	"os"
	"slices"
	"time"

	"golang.org/x/mod/semver"

	"github.com/tfsmith/tfsmith/generator/internal/changelog"
	"github.com/tfsmith/tfsmith/generator/internal/diff"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// release is the next one of a repository: what all its providers have changed since the last tag.
type release struct {
	diff.Report
	layout project.Layout
	// lastTag is the highest of the releases that lead here. taken has those of all branches.
	lastTag         string
	releases, taken []string
	// guessed says that the tag lacks some provider's snapshot, so that only its latest changes are known.
	guessed bool
}

func newRelease(ctx context.Context, layout project.Layout) *release {
	r := &release{layout: layout}
	if r.releases, r.taken = layout.Releases(ctx); len(r.releases) > 0 {
		r.lastTag = r.releases[len(r.releases)-1]
	}
	return r
}

// version is the next one that has no tag. Without a change it is the last.
func (r *release) version() string {
	next := r.NextVersion(r.lastTag)
	for r.Bump() != "none" && slices.ContainsFunc(r.taken, func(tag string) bool { return semver.Compare(tag, next) == 0 }) {
		next = r.NextVersion(next)
	}
	return next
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
	next := r.version()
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
	if r.guessed || r.lastTag == "" || text == nil && r.Bump() == "none" {
		return nil, nil
	}
	updated, err := changelog.Update(string(text), changelog.Next{Releases: r.releases, Tag: r.version(), Notes: r.ReleaseNotes(),
		DateOf: func(tag string) time.Time { return r.layout.TagDate(ctx, tag) },
		TextAt: func(tag string) string {
			had, _ := r.layout.FileAt(ctx, tag, changelog.FileName) // a release may have had none
			return string(had)
		}})
	return project.Files{changelog.FileName: []byte(updated)}, err
}
