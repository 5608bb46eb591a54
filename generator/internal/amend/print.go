package amend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

var (
	plainText = regexp.MustCompile(`^[A-Za-z_/]([A-Za-z0-9_./ -]*[A-Za-z0-9_./-])?$`)
	// Words that some version of YAML reads as no string.
	reservedWords = []string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
)

// Quote writes text as a YAML string that may stand anywhere, in quotes only where it could be read as something else.
// Bytes that are not UTF-8 become U+FFFD.
func Quote(text string) string {
	if plainText.MatchString(text) && !slices.Contains(reservedWords, strings.ToLower(text)) {
		return text
	}
	// YAML has all of Go's escapes.
	return strconv.Quote(strings.ToValidUTF8(text, "\ufffd"))
}

// flow prints an expanded node on one line.
func flow(node *yaml.Node) string {
	var parts []string
	switch {
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			parts = append(parts, flow(pair[0])+": "+flow(pair[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case isNull(node):
		return "null"
	case node.Tag == "!!str":
		return Quote(node.Value)
	}
	return node.Value
}

const commentWidth = 120

// commentLines wraps text into comments. Nothing that YAML takes for a line break, or refuses, is left in them.
func commentLines(text string, indent int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		line := "#"
		for _, word := range strings.FieldsFunc(strings.ToValidUTF8(paragraph, "\ufffd"), isGap) {
			if line != "#" && indent+len(line)+1+len(word) > commentWidth {
				lines = append(lines, line)
				line = "#"
			}
			line += " " + word
		}
		lines = append(lines, line)
	}
	return lines
}

func isGap(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
