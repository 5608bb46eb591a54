package project

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

func (l Layout) git(ctx context.Context, arguments ...string) ([]byte, bool) {
	output, err := exec.CommandContext(ctx, "git", append([]string{"-C", l.Root}, arguments...)...).Output()
	return output, err == nil
}

// Releases lists the tags of releases, the lowest first: those that the checked-out commit descends from, and all.
// A prerelease such as v2.0.0-rc1 is none. There are none outside a git repository.
func (l Layout) Releases(ctx context.Context) (merged, all []string) {
	list := func(filter ...string) []string {
		text, _ := l.git(ctx, append([]string{"tag", "--list", "--no-column"}, filter...)...)
		tags := slices.DeleteFunc(strings.Fields(string(text)), func(tag string) bool { return !semver.IsValid(tag) || semver.Prerelease(tag) != "" })
		semver.Sort(tags)
		return tags
	}
	return list("--merged", "HEAD"), list()
}

// TagDate is that of the tag's commit.
func (l Layout) TagDate(ctx context.Context, tag string) time.Time {
	text, _ := l.git(ctx, "log", "-1", "--format=%cs", "refs/tags/"+tag, "--")
	date, _ := time.Parse(time.DateOnly, strings.TrimSpace(string(text))) // git has listed the tag
	return date
}

// FileAt reads a file as a tag has it.
func (l Layout) FileAt(ctx context.Context, tag, name string) (content []byte, exists bool) {
	return l.git(ctx, "cat-file", "blob", "refs/tags/"+tag+":./"+name)
}
