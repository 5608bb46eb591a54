package project

import (
	"context"
	"os/exec"
	"strings"
	"time"
)

func (l Layout) git(ctx context.Context, arguments ...string) ([]byte, bool) {
	output, err := exec.CommandContext(ctx, "git", append([]string{"-C", l.Root}, arguments...)...).Output()
	return output, err == nil
}

// LatestTag is that of the last release, which a prerelease such as v2.0.0-rc1 is not.
// It is empty outside a git repository, and in one without a release.
func (l Layout) LatestTag(ctx context.Context) string {
	tag, _ := l.git(ctx, "describe", "--tags", "--abbrev=0", "--match", "v[0-9]*", "--exclude", "*-*")
	return strings.TrimSpace(string(tag))
}

// TagDate is that of the tag's commit.
func (l Layout) TagDate(ctx context.Context, tag string) (date time.Time, exists bool) {
	text, _ := l.git(ctx, "log", "-1", "--format=%cs", "refs/tags/"+tag, "--")
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(string(text)))
	return date, err == nil
}

// FileAt reads a file as a tag has it.
func (l Layout) FileAt(ctx context.Context, tag, name string) (content []byte, exists bool) {
	return l.git(ctx, "cat-file", "blob", "refs/tags/"+tag+":./"+name)
}
