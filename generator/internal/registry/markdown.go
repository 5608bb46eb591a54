package registry

import (
	"regexp"
	"strings"
)

var (
	// codeOrMarkup matches a code span, which stays as it is, or what would be read as HTML or as a script's link.
	codeOrMarkup = regexp.MustCompile("(?s)```.*?```|``[^`].*?``|`[^`]+`|`|<https?://[^\\s<>]+>|(?i:\\s*</?(?:br|p|ul|ol|li)\\s*/?>\\s*)|\\\\?<|(?i:\\]\\(\\s*(?:javascript|data|vbscript):)")
	heading      = regexp.MustCompile(`(?m)^([ \t]*)(#{1,6}\s|={3,}\s*$|-{3,}\s*$|~~~)`)
	layoutTag    = regexp.MustCompile(`^\s*<(/?\w+)\s*/?>`)
	// breaks has the Markdown for the HTML that only lays text out.
	breaks   = map[string]string{"br": "\n\n", "/br": "\n\n", "p": "\n\n", "/p": "\n\n", "li": "\n- ", "/ul": "\n\n", "/ol": "\n\n"}
	controls = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f]`)
	// risky matches what any HTML, link, heading or fence has.
	risky = regexp.MustCompile("(?m)[<[#]|```|~~~|[-=][ \\t]*$")
	// literally leaves no sign that could start one of those, or code.
	literally = strings.NewReplacer("<", "&lt;", `\`, `\\`, "`", "\\`", "[", `\[`, "#", `\#`, "~", `\~`, "=", `\=`, "-", `\-`)
)

// markdown keeps the formatting of a description, but lets it neither add HTML
// nor change the structure of the page around it.
func markdown(text string) string {
	return fitted(text, "", func(lines string) string { return lines })
}

// listItem is markdown that follows an attribute's name in a list, where further lines have to be indented.
func listItem(text string) string { return fitted(text, "- `name` (Type) ", indented) }

// fitted escapes what is out of place in text. Whether a backtick starts code depends on all that is
// around it, so a parser then reads the result behind lead. If it finds harm, no formatting is kept.
func fitted(text, lead string, arrange func(string) string) string {
	text = strings.TrimSpace(controls.ReplaceAllString(text, ""))
	if !strings.ContainsAny(text, "`<[]#~=\n") && !strings.HasPrefix(text, "-") {
		return text
	}
	if kept := arrange(escaped(text)); !risky.MatchString(kept) || harmless(lead+kept) {
		return kept
	}
	return arrange(literally.Replace(text))
}

func escaped(text string) string {
	text = codeOrMarkup.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case found == "`":
			return "\\`"
		case found == "<" || found == `\<`:
			return "&lt;"
		case found[0] != '`' && layoutTag.MatchString(found):
			return breaks[strings.ToLower(layoutTag.FindStringSubmatch(found)[1])]
		case found[0] == ']':
			return `]\` + found[1:]
		}
		return found
	})
	parts := strings.Split(strings.TrimSpace(text), "```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = heading.ReplaceAllString(parts[i], `$1\$2`)
	}
	return strings.Join(parts, "```")
}

func indented(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
		if i > 0 && lines[i] != "" {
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
