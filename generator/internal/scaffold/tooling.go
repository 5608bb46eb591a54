package scaffold

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// unedited has a digest of each text that any tfsmith has written for a tooling file. Its test adds those of new templates.
//
//go:embed unedited.txt
var unedited string

// Tooling is what it takes to bring a repository's Makefile, scripts and workflows up to date.
type Tooling struct {
	Files project.Files
	// Edited names the maintainer's own versions. Files has today's beside each, under NewSuffix.
	Edited []string
}

// NewSuffix ends the name of today's version of a file that the maintainer has edited.
const NewSuffix = ".new"

func isTooling(name string) bool {
	return strings.HasPrefix(name, ".scripts/") || strings.HasPrefix(name, ".github/") ||
		slices.Contains([]string{"Makefile", ".goreleaser.yml", ".gitignore", ".gitattributes"}, name)
}

var (
	// filledIn matches what the templates have had from a Project, after the start of its line.
	filledIn = regexp.MustCompile(`(?m)^(NAME +:= |ADDRESS +:= |project_name: |/terraform-provider-| *TFSMITH_VERSION: )(\S+)$`)
	// pin is how a workflow may name a version of its own, which would outlive the repository's record.
	pin = regexp.MustCompile(`(?m)^([ \t]*TFSMITH_VERSION:) *\S+`)
	// rule is a target of the Makefile, with its recipe.
	rule = regexp.MustCompile(`(?m)^(\w+):.*\n(?:\t.*\n)+`)
)

func lineOf(name string, content []byte) string {
	return fmt.Sprintf("%.8x %s\n", sha256.Sum256(filledIn.ReplaceAll(content, []byte("$1"))), name)
}

// UpgradeTooling replaces the files that are as some tfsmith wrote them, and adds those that are missing.
func UpgradeTooling(layout project.Layout, fresh project.Files) (Tooling, error) {
	t := Tooling{Files: project.Files{}}
	for _, name := range slices.DeleteFunc(slices.Sorted(maps.Keys(fresh)), func(name string) bool { return !isTooling(name) }) {
		written, err := os.ReadFile(layout.Path(name))
		if err != nil && !os.IsNotExist(err) {
			return t, err
		}
		old := bytes.ReplaceAll(written, []byte("\r\n"), []byte("\n"))
		switch next := withValuesOf(old, fresh[name]); {
		case bytes.Equal(old, next):
		case err != nil || strings.Contains(unedited, lineOf(name, old)):
			t.Files[name] = next
		case isEdited(layout, name, next):
			return t, fmt.Errorf("%s has edits of yours, and today's %s would replace it, so nothing was written; take what you want from it, and delete it", name+NewSuffix, name)
		default:
			t.Edited, t.Files[name+NewSuffix] = append(t.Edited, name), next
			if mended := mend(name, written, next, bytes.TrimSpace(fresh[project.VersionFile])); !bytes.Equal(mended, written) {
				t.Files[name] = mended
			}
		}
	}
	return t, nil
}

// isEdited reports a file under NewSuffix that is not as some tfsmith wrote it.
func isEdited(layout project.Layout, name string, next []byte) bool {
	written, err := os.ReadFile(layout.Path(name + NewSuffix))
	written = bytes.ReplaceAll(written, []byte("\r\n"), []byte("\n"))
	return err == nil && !bytes.Equal(written, next) && !strings.Contains(unedited, lineOf(name, written))
}

// withValuesOf keeps a name or an address that the maintainer has corrected.
func withValuesOf(old, fresh []byte) []byte {
	return filledIn.ReplaceAllFunc(fresh, func(line []byte) []byte {
		for _, had := range filledIn.FindAllSubmatch(old, -1) {
			if bytes.HasPrefix(line, had[1]) {
				return had[0]
			}
		}
		return line
	})
}

// mend makes the only changes to an edited file that lose nothing: it adds the targets that a Makefile lacks, and raises a workflow's pin.
func mend(name string, content, fresh, version []byte) []byte {
	if name != "Makefile" {
		return pin.ReplaceAll(content, append([]byte("$1 "), version...))
	}
	for _, target := range rule.FindAllSubmatch(fresh, -1) {
		isThere := regexp.MustCompile(`(?m)^([^\t#:\n]* )?` + string(target[1]) + `( [^:\n]*)?:`).Match(content)
		// One with a variable of the Makefile's own may not work in another.
		if !isThere && !bytes.Contains(bytes.ReplaceAll(target[0], []byte("$(FLAGS)"), nil), []byte("$(")) {
			content = fmt.Appendf(slices.Clip(content), "\n.PHONY: %s\n%s", target[1], target[0])
		}
	}
	return content
}
