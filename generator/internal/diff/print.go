package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

func (c Change) String() string {
	if c.Attribute == "" {
		return c.Block + " " + c.Message
	}
	return c.Block + ": " + c.Attribute + " " + c.Message
}

// Bump is "major", "minor", "patch" or "none".
func (r *Report) Bump() string {
	switch {
	case len(r.Breaking()) > 0:
		return "major"
	case len(r.Upgrades) > 0 || slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Kind != DocsChanged }):
		return "minor"
	case len(r.Changes) > 0:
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

// Summary is for the maintainer: each breaking change with its remedy, and the safe ones in short.
func (r *Report) Summary() string {
	var text strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "%s:\n  - %s\n", title, strings.Join(lines, "\n  - "))
		}
	}
	var breaking, safe, upgrades []string
	described := 0
	for _, c := range r.Changes {
		switch {
		case c.Breaking:
			breaking = append(breaking, c.String()+"\n    "+c.Remedy+".")
		case c.Kind == DocsChanged:
			described++
		default:
			safe = append(safe, c.String())
		}
	}
	if described > 0 {
		safe = append(safe, fmt.Sprintf("descriptions changed: %d", described))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Upgrades)) {
		upgrades = append(upgrades, fmt.Sprintf("%s moves to schema version %d", name, r.Upgrades[name].From+1))
	}
	section("Breaking changes", breaking)
	section("Safe changes", safe)
	section("State upgrades", upgrades)
	section("State that needs an overlay", r.Unconvertible)
	section("New values that the mapping does not classify", r.Unclassified)
	section("New API operations that the mapping does not use", r.Unmapped)
	if len(r.Unmapped) > 0 {
		text.WriteString("  tfsmith infer --missing prints entries for them.\n")
	}
	return text.String()
}

// ReleaseNotes is Markdown for the provider's users.
func (r *Report) ReleaseNotes() string {
	groups := map[string][]string{}
	for _, c := range r.Changes {
		title := "Changed"
		switch {
		case c.Breaking:
			title = "Breaking changes"
		case c.Kind == Added:
			title = "Added"
		case c.Kind == Deprecated:
			title = "Deprecated"
		case c.Kind == DocsChanged:
			groups["Documentation"] = []string{"Descriptions have been updated."}
			continue
		}
		at := strings.LastIndex(c.Block, " ")
		line := strings.ToUpper(c.Block[:1]) + c.Block[1:at] + " `" + c.Block[at+1:] + "`"
		if c.Attribute != "" {
			line += ": `" + c.Attribute + "`"
		}
		groups[title] = append(groups[title], line+" "+strings.TrimSuffix(c.Message, ".")+".")
	}
	if len(r.Upgrades) > 0 {
		groups["Changed"] = append(groups["Changed"], "Stored state is upgraded on the next apply, after which earlier releases cannot read it.")
	}
	var sections []string
	for _, title := range []string{"Breaking changes", "Added", "Changed", "Deprecated", "Documentation"} {
		if lines := groups[title]; lines != nil {
			sections = append(sections, "### "+title+"\n\n- "+strings.Join(lines, "\n- ")+"\n")
		}
	}
	return strings.Join(sections, "\n")
}
