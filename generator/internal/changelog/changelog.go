// Package changelog keeps the next release's section of a provider's CHANGELOG.md. It changes only
// that section's heading and what stands between its two marks, so lines by hand stay.
package changelog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// FileName is the changelog's name at the root.
const FileName = "CHANGELOG.md"

// Next is the release to come.
type Next struct {
	// Releases has the tags that lead up to it, such as v1.2.0, the lowest first. There is at least one.
	Releases   []string
	Tag, Notes string
	// DateOf gives the date of a release, and TextAt its changelog.
	DateOf func(tag string) time.Time
	TextAt func(tag string) string
}

const (
	startMark     = "<!-- tfsmith: the changes since "
	endMark       = "<!-- tfsmith: end -->"
	byteOrderMark = "\ufeff"
)

var (
	// openHeading has the version, unless it is as Keep a Changelog writes it.
	openHeading = regexp.MustCompile(`(?i)\A## (?:v?(\S+) \(Unreleased\)|\[Unreleased\]|Unreleased\b)`)
	anyHeading  = regexp.MustCompile(`(?m)^## `)
	anyMark     = regexp.MustCompile(startMark + `\S+ -->|` + endMark)
	ownLines    = regexp.MustCompile(`(?s)` + startMark + `\S+ -->[ \t]*\n.*?` + endMark + `\n?`)
)

// Update returns the text with the notes. It first dates the sections that have been released since the last run.
func Update(text string, next Next) (string, error) {
	if rest, isMarked := strings.CutPrefix(text, byteOrderMark); isMarked {
		updated, err := Update(rest, next)
		return byteOrderMark + updated, err
	}
	if strings.Contains(text, "\r\n") {
		updated, err := Update(strings.ReplaceAll(text, "\r\n", "\n"), next)
		return strings.ReplaceAll(updated, "\n", "\r\n"), err
	}
	title, sections := split(text)
	if err := checkMarks(title, sections); err != nil {
		return "", err
	}
	var open []string
	released := ""
	for _, section := range sections {
		switch tag := next.releaseOf(section); {
		case tag != "":
			dated := "## " + strings.TrimPrefix(tag, "v") + " (" + next.DateOf(tag).Format("January 2, 2006") + ")"
			released += openHeading.ReplaceAllLiteralString(withoutMarks(section), dated)
		case openHeading.MatchString(section) && (next.Notes != "" || anyMark.MatchString(section)):
			open = append(open, section)
		default:
			released += section
		}
	}
	if section := next.section(open); section != "" {
		return paragraphs(title, section, released), nil
	}
	return title + released, nil
}

// section is the one that takes the place of the unreleased ones. It is empty if it would have only a heading.
func (n Next) section(open []string) string {
	heading, own, body := "## "+strings.TrimPrefix(n.Tag, "v")+" (Unreleased)", "", ""
	for _, section := range open {
		body += openHeading.ReplaceAllString(section, "")
	}
	if n.Notes != "" {
		own = startMark + n.Releases[len(n.Releases)-1] + " -->\n" + n.Notes + endMark + "\n"
	} else if open != nil {
		heading = openHeading.FindString(open[0])
	}
	byHand := ownLines.Split(body, -1)
	above, below := strings.TrimSpace(byHand[0]), strings.TrimSpace(strings.Join(byHand[1:], ""))
	if own+above+below == "" {
		return ""
	}
	return paragraphs(heading, above, own, below)
}

// split cuts a text before each heading of a release.
func split(text string) (title string, sections []string) {
	for _, at := range slices.Backward(anyHeading.FindAllStringIndex(text, -1)) {
		text, sections = text[:at[0]], append(sections, text[at[0]:])
	}
	slices.Reverse(sections)
	return text, sections
}

// checkMarks refuses a mark without its partner, since the maintainer's lines could not be told from tfsmith's.
func checkMarks(title string, sections []string) error {
	line := 1 + strings.Count(title, "\n")
	for _, section := range sections {
		marks := anyMark.FindAllStringIndex(section, -1)
		isEnd := func(i int) bool { return i < len(marks) && section[marks[i][0]:marks[i][1]] == endMark }
		for i := 0; i < len(marks) && openHeading.MatchString(section); i += 2 {
			if isEnd(i) || !isEnd(i+1) {
				return fmt.Errorf("%s:%d: this comment has lost its partner, so nothing was written; put tfsmith's lines between %sTAG --> and %s, or delete them with the comment",
					FileName, line+strings.Count(section[:marks[i][0]], "\n"), startMark, endMark)
			}
		}
		line += strings.Count(section, "\n")
	}
	return nil
}

// releaseOf finds the first release that had an unreleased section, as .scripts/notes.sh does. The maintainer may have chosen another version than its heading's.
func (n Next) releaseOf(section string) string {
	heading := openHeading.FindStringSubmatch(section)
	if heading == nil {
		return ""
	}
	isEmpty := strings.TrimSpace(section) == heading[0]
	for _, tag := range n.Releases {
		_, had := split(strings.ReplaceAll(n.TextAt(tag), "\r\n", "\n"))
		if tag == "v"+heading[1] || !isEmpty && slices.ContainsFunc(had, func(other string) bool { return identity(other) == identity(section) }) {
			return tag
		}
	}
	return ""
}

// identity tells a section from others: by its heading and its mark or, if it is all by hand, by its text.
func identity(section string) string {
	return openHeading.FindString(section) + cmp.Or(anyMark.FindString(section), strings.TrimSpace(section))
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
