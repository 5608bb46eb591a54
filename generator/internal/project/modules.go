package project

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// RaiseModules gives go.mod and go.sum with at least the versions of a new repository's, and a line on each change.
// It lowers nothing, and needs no network.
func (l Layout) RaiseModules(fresh Files) (files Files, raised []string, err error) {
	text, err := os.ReadFile(l.Path("go.mod"))
	if err != nil {
		return nil, nil, err
	}
	have, err := modfile.Parse(l.Path("go.mod"), text, nil)
	if err != nil {
		return nil, nil, fmt.Errorf("%w; correct the file", err)
	}
	want, err := modfile.Parse("go.mod", fresh["go.mod"], nil)
	if err != nil {
		return nil, nil, err
	}
	if raised, err = raise(have, want); err != nil || raised == nil {
		return Files{}, nil, err
	}
	have.SortBlocks()
	have.Cleanup()
	sums, _ := os.ReadFile(l.Path("go.sum")) // without one, the new repository's is enough
	lines := slices.Concat(strings.Split(string(withoutCR(sums)), "\n"), strings.Split(string(fresh["go.sum"]), "\n"))
	lines = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool { return line == "" })
	return Files{"go.mod": modfile.Format(have.Syntax), "go.sum": []byte(strings.Join(lines, "\n") + "\n")}, raised, nil
}

func raise(have, want *modfile.File) (raised []string, err error) {
	if have.Go == nil || version.Compare("go"+have.Go.Version, "go"+want.Go.Version) < 0 {
		raised, err = append(raised, "go "+want.Go.Version), have.AddGoStmt(want.Go.Version)
	}
	for _, pin := range want.Require {
		switch i := slices.IndexFunc(have.Require, func(r *modfile.Require) bool { return r.Mod.Path == pin.Mod.Path }); {
		case i < 0:
			have.AddNewRequire(pin.Mod.Path, pin.Mod.Version, pin.Indirect)
		case semver.Compare(have.Require[i].Mod.Version, pin.Mod.Version) < 0:
			err = errors.Join(err, have.AddRequire(pin.Mod.Path, pin.Mod.Version))
		default:
			continue
		}
		raised = append(raised, pin.Mod.Path+" "+pin.Mod.Version)
	}
	return raised, err
}
