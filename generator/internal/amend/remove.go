package amend

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Remove takes out the key or the item at a path, with the comments above it. If that empties the map or the list
// around it, that goes too. A path that the text does not write out is an error.
func Remove(text []byte, path ...string) ([]byte, error) {
	return remove(text, path, func(string) string { return "" })
}

// Blank is Remove, but leaves empty lines, so that messages about the result have the lines of the text.
func Blank(text []byte, path ...string) ([]byte, error) {
	return remove(text, path, func(cut string) string { return strings.Repeat("\n", strings.Count(cut, "\n")) })
}

func remove(text []byte, path []string, gap func(cut string) string) ([]byte, error) {
	body := strings.TrimPrefix(string(text), byteOrderMark)
	d, err := parse(body)
	if err != nil {
		return nil, fmt.Errorf("the mapping cannot be edited: %w", err)
	}
	at := d.place(path)
	if len(at.rest) > 0 || at.parent == nil {
		return nil, fmt.Errorf("cannot remove %s, which comes from an anchor; remove it there yourself", strings.Join(path, "."))
	}
	rest := withoutEntry(at.parent, at)
	if len(rest.Content) == 0 && len(path) > 1 {
		return remove(text, path[:len(path)-1], gap)
	}
	from, to := d.entryLines(at)
	filling := ""
	if isFlow(at.parent) {
		from, to, filling = d.start(at.parent), d.end(at.parent), flow(expand(rest))
	}
	next, err := parse(d.splice(from, to, filling+gap(d.text[from:to])))
	*at.parent = *rest
	if err != nil || !equal(expand(next.root), expand(d.root)) {
		return nil, fmt.Errorf("cannot remove %s at line %d without changing other values; remove it yourself", strings.Join(path, "."), at.node.Line)
	}
	return []byte(string(text[:len(text)-len(body)]) + next.text), nil
}

func withoutEntry(parent *yaml.Node, at place) *yaml.Node {
	rest := *parent
	rest.Content = slices.DeleteFunc(slices.Clone(parent.Content), func(node *yaml.Node) bool { return node == at.key || node == at.node })
	return &rest
}

// entryLines are the whole lines of an entry of a block collection, with an empty line that would be left double.
func (d *document) entryLines(at place) (from, to int) {
	from = d.lineStart(d.start(at.node))
	if at.key != nil {
		from = d.lineStart(d.start(at.key))
	}
	lineBefore := func() string { return strings.TrimSpace(d.text[d.lineStart(max(0, from-1)):from]) }
	for from > 0 && strings.HasPrefix(lineBefore(), "#") {
		from = d.lineStart(from - 1)
	}
	to = min(len(d.text), d.lineEnd(d.valueEnd(at.key, at.node))+len(d.newline))
	if lineBefore() == "" {
		to = d.skip(blankLines, to)
	}
	return from, to
}
