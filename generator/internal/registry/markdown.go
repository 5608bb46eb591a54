package registry

import (
	"regexp"
	"strings"
)

var (
	// codeOrMarkup matches a code span, which stays as it is, or what would be read as HTML or as a script's link.
	codeOrMarkup = regexp.MustCompile("(?s)```.*?```|``[^`].*?``|`[^`]+`|`|<https?://[^\\s<>]+>|\\\\?<|(?i:\\]\\(\\s*(?:javascript|data|vbscript):)")
	heading      = regexp.MustCompile(`(?m)^([ \t]*)(#{1,6}\s|={3,}\s*$|-{3,}\s*$|~~~)`)
	controls     = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f]`)
)

// markdown keeps the formatting of a description, but lets it neither add HTML
// nor change the structure of the page around it.
func markdown(text string) string {
	text = controls.ReplaceAllString(strings.TrimSpace(text), "")
	text = codeOrMarkup.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case found == "`":
			return "\\`"
		case found == "<" || found == `\<`:
			return "&lt;"
		case found[0] == ']':
			return `]\` + found[1:]
		}
		return found
	})
	parts := strings.Split(text, "```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = heading.ReplaceAllString(parts[i], `$1\$2`)
	}
	return strings.Join(parts, "```")
}

// listItem is markdown for a place in a list, where further lines have to be indented.
func listItem(text string) string {
	lines := strings.Split(markdown(text), "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " \t"); i > 0 && lines[i] != "" {
			lines[i] = "  " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// summary is the first paragraph on one line.
func summary(text string) string {
	paragraph, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n")
	return strings.Join(strings.Fields(controls.ReplaceAllString(paragraph, "")), " ")
}
