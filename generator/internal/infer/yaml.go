package infer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

var plainScalar = regexp.MustCompile(`^[A-Za-z_/][\w/.-]*$`)

// quoted is text as a YAML scalar that any reader takes for that string.
func quoted(text string) string {
	if plainScalar.MatchString(text) && !slices.Contains(strings.Fields("true false null yes no on off y n"), strings.ToLower(text)) {
		return text
	}
	return string(source.Quote(text))
}

func list(values []string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = quoted(value)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func property(path ...string) string { return quoted(mapping.JoinPath(path)) }

// comment keeps a spec's text from ending the comment that holds it.
func comment(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

// flow is a map on one line.
func flow(entries ...string) string { return "{" + strings.Join(entries, ", ") + "}" }

// fill is an entry of params, body or aliases: a name, and the property path that fills it.
func fill(name string, path ...string) string { return quoted(name) + ": " + property(path...) }
