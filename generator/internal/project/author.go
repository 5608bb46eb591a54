package project

import (
	"bytes"
	"os"
	"os/exec"
	"path"
)

// NewMarker is the file by which a repository with an inferred mapping says that it has no users. Git ignores it, and installing or packing the provider removes it.
const NewMarker = ".tfsmith-new"

// IsNew holds until a provider is installed, packed, cloned or tagged.
func (l Layout) IsNew() bool {
	if _, err := os.Stat(l.Path(NewMarker)); err != nil {
		return false
	}
	_, err := os.Stat(l.Path(".git"))
	tags, _ := exec.Command("git", "-C", l.Root, "tag").Output() // without git there are none
	return err != nil || len(bytes.TrimSpace(tags)) == 0
}

// OwnExamples are the examples of resources that the author has written or edited.
func (l Layout) OwnExamples() Files {
	own, manifest := Files{}, l.ReadManifest()
	for _, folder := range []string{l.Registry, l.Handwritten} {
		for _, name := range l.List(path.Join(folder, "examples", "resources")) {
			if text, err := os.ReadFile(l.Path(name)); err == nil && path.Base(name) == "resource.tf" && !manifest.owns(name, text) {
				own[name] = bytes.TrimPrefix(text, []byte("\ufeff"))
			}
		}
	}
	return own
}
