package diff

import (
	"iter"
	"slices"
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
	case isState && !strings.Contains(rest, "use it "):
		return prose(names) + " are " + rest
	}
	return "each of " + prose(names) + " " + message
}
