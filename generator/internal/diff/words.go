package diff

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// groups keeps its keys, and the distinct values of each, in the order in which they came.
type groups[V comparable] struct {
	keys   []string
	values map[string][]V
}

func (g *groups[V]) add(key string, value V) {
	if g.values == nil {
		g.values = map[string][]V{}
	}
	if g.values[key] == nil {
		g.keys = append(g.keys, key)
	}
	if !slices.Contains(g.values[key], value) {
		g.values[key] = append(g.values[key], value)
	}
}

func (g *groups[V]) all() iter.Seq2[string, []V] {
	return func(yield func(string, []V) bool) {
		for _, key := range g.keys {
			if !yield(key, g.values[key]) {
				return
			}
		}
	}
}

func distinct(all []string) []string {
	var seen groups[string]
	for _, text := range all {
		seen.add("", text)
	}
	return seen.values[""]
}

var plainWord = regexp.MustCompile(`^[\pL\pN]+([-./_][\pL\pN]+)*$`)

// literal keeps a value of the spec from being read as Markdown, or as more than one.
func literal(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return code(strconv.Quote(text))
}

func literals(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = literal(text)
	}
	return strings.Join(all, ", ")
}

// code has a fence that the text lacks.
func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// shortened counts the names after the first few.
func shortened(names []string) []string {
	const most = 3
	if len(names) <= most+1 {
		return names
	}
	return append(names[:most:most], strconv.Itoa(len(names)-most)+" more")
}

func some(names []string, full bool) string {
	if full {
		return prose(names)
	}
	return prose(shortened(names))
}

func prose(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// statement says one message of several attributes. A message is written for one.
func statement(names []string, message string) string {
	rest, isState := strings.CutPrefix(message, "is ")
	switch {
	case len(names) == 1 || strings.HasPrefix(message, "can "):
		return prose(names) + " " + message
	case isState && !strings.Contains(rest, "use it ") && !strings.Contains(rest, " and is "):
		return prose(names) + " are " + rest
	}
	return "each of " + prose(names) + " " + message
}
