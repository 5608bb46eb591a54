package project

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/mod/semver"
)

// VersionFile names the tfsmith that has generated a stand-alone repository. Its CI installs that one.
const VersionFile = ".tfsmith-version"

// Version is one of tfsmith, as go install takes it, or "dev" for a build that has none.
type Version string

// VersionOf spells what a program says of itself.
func VersionOf(text string) Version {
	if text = "v" + strings.TrimPrefix(strings.TrimSpace(text), "v"); semver.IsValid(text) {
		return Version(text)
	}
	return "dev"
}

// IsKnown is false for a build without a version, which is neither older nor newer than another.
func (v Version) IsKnown() bool { return semver.IsValid(string(v)) }

// Recorded is the repository's version. It is empty if there is no record.
func (l Layout) Recorded() (Version, error) {
	text, err := os.ReadFile(l.Path(VersionFile))
	if os.IsNotExist(err) {
		return "", nil
	}
	recorded := VersionOf(string(text))
	if err == nil && !recorded.IsKnown() && strings.TrimSpace(string(text)) != string(recorded) {
		err = fmt.Errorf("%s holds no version such as v1.2.3; restore it, or delete it and run tfsmith upgrade", l.Path(VersionFile))
	}
	return recorded, err
}

// Admit refuses a tfsmith that is older than the repository's, since it would undo mends, and might misread stored state.
func (l Layout) Admit(running Version) error {
	recorded, err := l.Recorded()
	if err == nil && running.IsKnown() && semver.Compare(string(running), string(recorded)) < 0 {
		err = fmt.Errorf("%s says that tfsmith %s generated this repository, and this is the older %s; install that version, or a newer one",
			l.Path(VersionFile), recorded, running)
	}
	return err
}
