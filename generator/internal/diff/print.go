package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

func (c Change) String() string {
	if c.misfit != nil {
		return c.Message
	}
	if c.Attribute == "" {
		return c.Block + " " + c.Message
	}
	return c.Block + ": " + c.Attribute + " " + c.Message
}

// Bump is "major", "minor", "patch" or "none".
func (r *Report) Bump() string {
	changes := slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return c.misfit != nil })
	switch {
	case slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking }):
		return "major"
	case len(r.Upgrades) > 0 || slices.ContainsFunc(changes, func(c Change) bool { return c.Kind != DocsChanged && c.Kind != RequestChanged }):
		return "minor"
	case len(changes) > 0:
		return "patch"
	}
	return "none"
}

// NextVersion is the version after current, a tag such as v1.2.3, or "" if that
// is none. Before v1 a breaking change raises the minor number.
func (r *Report) NextVersion(current string) string {
	var major, minor, patch int
	if _, err := fmt.Sscanf(semver.Canonical(current), "v%d.%d.%d", &major, &minor, &patch); err != nil {
		return ""
	}
	switch bump := r.Bump(); {
	case bump == "major" && major > 0:
		major, minor, patch = major+1, 0, 0
	case bump == "major" || bump == "minor":
		minor, patch = minor+1, 0
	case bump == "patch":
		patch++
	}
	return fmt.Sprintf("v%d.%d.%d", major, minor, patch)
}

// How many entries of each list a summary has.
const (
	mostBreaks     = 30
	mostSafe       = 25
	mostNotices    = 8
	mostOperations = 10
)

func list(title string, most int, lines []string, full bool) string {
	if len(lines) == 0 {
		return ""
	}
	if len(lines) > most+1 && !full {
		lines = append(lines[:most:most], fmt.Sprintf("and %d more, which --full lists", len(lines)-most))
	}
	return title + ":\n  - " + strings.Join(lines, "\n  - ") + "\n"
}

// List is a further section in the form of a summary's.
func List(title string, lines []string, full bool) string { return list(title, mostSafe, lines, full) }

// Summary is for the maintainer: the breaking causes with their remedies, and then the rest in short.
// With full it cuts no list, and has every change. The report has to be grouped.
func (r *Report) Summary(full bool) string {
	var text strings.Builder
	section := func(title string, most int, lines []string) { text.WriteString(list(title, most, lines, full)) }
	var breaking, safe, stale, upgrades []string
	described := false
	for _, c := range r.Causes {
		switch {
		case c.Breaking:
			breaking = append(breaking, c.Entry(full))
		case c.Removes != nil:
			stale = append(stale, prose(c.Removes))
		case c.changes == nil || c.changes[0].Kind != DocsChanged || full:
			safe = append(safe, c.Entry(full))
		default:
			described = true
		}
	}
	if described {
		safe = append(safe, "descriptions have changed")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Upgrades)) {
		upgrades = append(upgrades, fmt.Sprintf("%s moves to schema version %d", name, r.Upgrades[name].From+1))
	}
	section("Breaking changes", mostBreaks, breaking)
	section("State that needs an overlay", mostNotices, r.Unconvertible)
	section("Safe changes", mostSafe, safe)
	section("Lines that go out of the mapping, since the API no longer has what they name", mostNotices, stale)
	section("State upgrades", mostNotices, upgrades)
	section("New values that the mapping does not classify", mostNotices, r.Unclassified)
	section("New API operations that the mapping does not use", mostOperations, r.Unmapped)
	if len(r.Unmapped) > 0 {
		text.WriteString("  tfsmith infer --missing offers entries for those that it can map. It does so once, unless you add --all.\n")
	}
	return text.String()
}
