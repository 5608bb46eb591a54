package cli

import (
	"strings"
	"testing"
)

const changelogFile = "CHANGELOG.md"

// unreleased is a repository at v1.0.0, with a branch other there, and a new argument on main.
func unreleased(t *testing.T) repo {
	r := newRepo(t)
	r.commit("v1.0.0")
	r.git("branch", "other")
	r.edit(specFile, "size: {", "row: {type: string}\n        size: {")
	r.exits(0, "generate")
	r.commit()
	return r
}

func (r repo) tagOtherBranch(tag string) {
	r.git("switch", "other")
	for _, text := range []string{"one", "two", "three"} {
		r.write("fix.txt", text)
		r.commit()
	}
	r.git("tag", tag)
	r.git("switch", "main")
}

func (r repo) notes(tag string) string { return r.run("bash", ".scripts/notes.sh", tag) }

// settled is the changelog after a run, which a second one has to leave alone.
func (r repo) settled() string {
	r.Helper()
	r.exits(0, "generate")
	text := r.read(changelogFile)
	if r.exits(0, "generate"); r.read(changelogFile) != text {
		r.Fatalf("a second run makes this:\n%s\nof this:\n%s", r.read(changelogFile), text)
	}
	if strings.Count(text, "`row` is new") != 1 {
		r.Fatalf("want the note once in:\n%s", text)
	}
	return text
}

func TestTagsAndTheChangelog(t *testing.T) {
	t.Parallel()
	first := unreleased(t)
	for name, test := range map[string]func(r repo){
		"a hotfix after the release": func(r repo) {
			r.git("tag", "v1.1.0")
			r.tagOtherBranch("v1.0.1")
			r.git("merge", "--no-edit", "other")
			r.has(r.settled(), "## 1.1.0 (")
			r.lacks(r.read(changelogFile), "Unreleased")
			r.has(r.exits(0, "diff", "--json"), `"bump": "none"`, "v1.1.0")
		},
		"a hotfix before the release": func(r repo) {
			r.tagOtherBranch("v1.0.1")
			r.git("merge", "--no-edit", "other")
			r.has(r.notes("v1.1.0"), "`row` is new")
			r.has(r.settled(), "## 1.1.0 (Unreleased)", "since v1.0.1")
		},
		"the version is taken elsewhere": func(r repo) {
			r.tagOtherBranch("v1.1.0")
			r.has(r.notes("v1.2.0"), "`row` is new")
			r.has(r.settled(), "## 1.2.0 (Unreleased)", "since v1.0.0")
		},
		"two releases without a run": func(r repo) {
			r.git("tag", "v1.2.0")
			r.commit("v1.2.1")
			r.has(r.notes("v1.2.0"), "`row` is new")
			r.lacks(r.notes("v1.2.1"), "row")
			r.has(r.settled(), "## 1.2.0 (")
		},
		"a mark is missing": func(r repo) {
			r.edit(changelogFile, "<!-- tfsmith: end -->", "* Ours.")
			r.has(r.refuses("generate"), "CHANGELOG.md:5:", "<!-- tfsmith: end -->")
		},
		"another form of heading": func(r repo) {
			r.write(changelogFile, "# Changelog\n\n## [Unreleased]\n\n- Ours.\n\n## [1.0.0] - 2026-05-01\n\n- First.\n")
			r.has(r.notes("v1.1.0"), "Ours")
			r.has(r.notes("v1.0.0"), "First")
			r.lacks(r.settled(), "[Unreleased]")
			r.has(r.notes("v1.1.0"), "Ours", "`row` is new")
		},
	} {
		t.Run(name, func(t *testing.T) { test(first.copyFor(t)) })
	}
}
