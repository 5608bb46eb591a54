// Package changelog keeps the next release's section of a provider's CHANGELOG.md. It changes only
// that section's heading and what stands between its two marks, so lines by hand stay.
package changelog

import (
	"regexp"
	"strings"
	"time"
)

// FileName is the changelog's name at the root.
const FileName = "CHANGELOG.md"

// Release is a git tag, such as v1.2.0.
type Release struct {
	Tag  string
	Date time.Time
}

// Next is the release to come.
type Next struct {
	// Last is the latest release, and Tag that of the next.
	Last       Release
	Tag, Notes string
	// Find looks up a tag.
	Find func(tag string) (Release, bool)
}

const (
	endMark       = "<!-- tfsmith: end -->"
	byteOrderMark = "\ufeff"
	unreleased    = " (Unreleased)"
)

var (
	openHeading = regexp.MustCompile(`(?m)^## v?(\S+) \(Unreleased\)`)
	anyHeading  = regexp.MustCompile(`(?m)^## `)
	ownLines    = regexp.MustCompile(`(?s)<!-- tfsmith: the changes since (\S+) -->\n.*?` + endMark + `\n?`)
)

// Update returns the text with the notes. It first dates a section that has been released since the last run.
func Update(text string, next Next) string {
	if rest, isMarked := strings.CutPrefix(text, byteOrderMark); isMarked {
		return byteOrderMark + Update(rest, next)
	}
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(Update(strings.ReplaceAll(text, "\r\n", "\n"), next), "\n", "\r\n")
	}
	before, section, after := split(text)
	if release, isOut := next.releaseOf(section); isOut {
		dated := "## " + strings.TrimPrefix(release.Tag, "v") + " (" + release.Date.Format("January 2, 2006") + ")"
		section, after = "", openHeading.ReplaceAllLiteralString(withoutMarks(section), dated)+after
	}
	own := ""
	if next.Notes != "" {
		own = "<!-- tfsmith: the changes since " + next.Last.Tag + " -->\n" + next.Notes + endMark + "\n"
	}
	byHand := ownLines.Split(openHeading.ReplaceAllString(section, ""), -1)
	above, below := strings.TrimSpace(byHand[0]), strings.TrimSpace(strings.Join(byHand[1:], ""))
	if own+above+below == "" {
		return before + after
	}
	heading := "## " + strings.TrimPrefix(next.Tag, "v") + unreleased
	if own == "" {
		heading = openHeading.FindString(section)
	}
	return paragraphs(before, heading, above, own, below, after)
}

// split cuts out the unreleased section. Without one, the cut is before the first release.
func split(text string) (before, section, after string) {
	start := len(text)
	if at := anyHeading.FindStringIndex(text); at != nil {
		start = at[0]
	}
	if at := openHeading.FindStringIndex(text); at == nil || at[0] != start {
		return text[:start], "", text[start:]
	}
	end := len(text)
	if at := anyHeading.FindStringIndex(text[start+len("## "):]); at != nil {
		end = start + len("## ") + at[0]
	}
	return text[:start], text[start:end], text[end:]
}

// releaseOf finds the tag that has a section's changes. The maintainer may have chosen another version than its heading's.
func (n Next) releaseOf(section string) (Release, bool) {
	heading, mark := openHeading.FindStringSubmatch(section), ownLines.FindStringSubmatch(section)
	if heading == nil {
		return Release{}, false
	}
	if release, exists := n.Find("v" + heading[1]); exists {
		return release, true
	}
	return n.Last, mark != nil && mark[1] != n.Last.Tag
}

func withoutMarks(section string) string {
	return ownLines.ReplaceAllStringFunc(section, func(own string) string {
		_, notes, _ := strings.Cut(own, "\n")
		return strings.TrimSuffix(strings.TrimSuffix(notes, "\n"), endMark)
	})
}

func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.Trim(part, "\n"); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n") + "\n"
}
