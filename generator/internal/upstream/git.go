package upstream

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// checkOut gets one commit, without its history. A relative repository starts at folder.
func checkOut(ctx context.Context, from mapping.Source, folder, scratch string) (place, error) {
	work, err := os.MkdirTemp(scratch, "git")
	if err != nil {
		return nil, err
	}
	repository := from.Git.Value
	if !filepath.IsAbs(repository) && !strings.Contains(repository, ":") {
		if repository, err = filepath.Abs(filepath.Join(folder, repository)); err != nil {
			return nil, err
		}
	}
	for _, arguments := range [][]string{
		{"init", "--quiet"},
		{"fetch", "--quiet", "--depth=1", "--", repository, from.Ref.Or("HEAD")},
		{"-c", "core.autocrlf=false", "checkout", "--quiet", "FETCH_HEAD"},
	} {
		if err := git(ctx, work, arguments); err != nil {
			return nil, err
		}
	}
	return func(name string) ([]byte, error) {
		if name == "" {
			name = path.Base(from.Path.Value)
		}
		// No link of the repository leads out of it.
		file, err := os.OpenInRoot(work, filepath.FromSlash(path.Join(path.Dir(from.Path.Value), name)))
		if err != nil {
			return nil, fmt.Errorf("in the repository: %w", err)
		}
		defer func() { _ = file.Close() }() // it was only read
		return source.ReadAll(file, -1)
	}, nil
}

func git(ctx context.Context, folder string, arguments []string) error {
	command := exec.CommandContext(ctx, "git", arguments...)
	// Inside a git hook, these would point the commands at the provider's own repository.
	command.Env = slices.DeleteFunc(append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}, name)
	})
	command.Dir, command.WaitDelay = folder, time.Second
	if output, err := command.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
		return fmt.Errorf("git: %s", cmp.Or(string(first), err.Error()))
	}
	return nil
}
