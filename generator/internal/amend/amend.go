// Package amend edits the text of a mapping. What an edit does not replace stays byte for byte, comments included.
package amend

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Edit is one change to a mapping.
type Edit struct {
	// Path is the keys from the top. A number indexes a list. Parents that are missing or null are created.
	Path []string
	// Value is one line of flow YAML; see Quote.
	Value string
	// Comment is text for the lines above the one that is written.
	Comment string
	// Append adds Value to the list at Path, which may be missing.
	Append bool
}

const byteOrderMark = "\ufeff"

// Apply makes the edits in order, or none of them.
//
// A place that has its value from an alias or a merge key gets a value of its own. An edit under an anchor that would
// reach the anchor's other users is an error.
func Apply(text []byte, edits ...Edit) ([]byte, error) {
	body, marked := bytes.CutPrefix(text, []byte(byteOrderMark))
	doc, err := parse(string(body))
	if err != nil {
		return nil, fmt.Errorf("the mapping cannot be edited: %w", err)
	}
	for _, edit := range edits {
		doc, err = doc.apply(edit)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", strings.Join(edit.Path, "."), err)
		}
	}
	if marked {
		return []byte(byteOrderMark + doc.text), nil
	}
	return []byte(doc.text), nil
}

// Lookup gives the value at a path, following aliases and merge keys. A scalar comes without its quotes, null as the
// empty string, and a list or a map as one line of flow YAML.
func Lookup(text []byte, path ...string) (value string, found bool) {
	doc, err := parse(strings.TrimPrefix(string(text), byteOrderMark))
	if err != nil || doc.root == nil {
		return "", false
	}
	node := expand(doc.root)
	for _, key := range path {
		_, node = child(node, key)
		if node == nil {
			return "", false
		}
	}
	switch {
	case isNull(node):
		return "", true
	case node.Kind == yaml.ScalarNode:
		return node.Value, true
	}
	return flow(node), true
}

// apply makes one edit, and proves that the new text means the old with that one change.
func (d *document) apply(edit Edit) (*document, error) {
	if len(edit.Path) == 0 {
		return nil, errors.New("the path is empty")
	}
	edit.Value = strings.TrimSpace(edit.Value)
	value, err := parseValue(edit.Value)
	if err != nil {
		return nil, err
	}
	want, err := changed(expand(d.root), edit, 0, value)
	if err != nil {
		return nil, err
	}
	next, err := d.write(edit)
	if err == nil {
		next, err = parse(next.annotate(edit))
	}
	if err != nil || !equal(expand(next.root), want) {
		return nil, d.refusal(edit)
	}
	return next, nil
}

func parseValue(text string) (*yaml.Node, error) {
	// In brackets, so that a value which only a block would take is refused.
	doc, err := parse("[" + text + "]")
	if err != nil || strings.ContainsAny(text, lineBreaks) || len(doc.root.Content) != 1 || doc.end(doc.root.Content[0]) != 1+len(text) {
		return nil, fmt.Errorf("%q is not one value in flow YAML on one line", text)
	}
	return expand(doc.root.Content[0]), nil
}

// refusal says why an edit would have changed more than its place.
func (d *document) refusal(edit Edit) error {
	trail := d.trail(edit.Path)
	reached := slices.Clone(trail)
	if len(trail) > len(edit.Path) && !edit.Append {
		reached = append(reached, descendants(trail[len(trail)-1])...)
	}
	for _, user := range descendants(d.root) {
		if user.Kind == yaml.AliasNode && slices.Contains(reached, user.Alias) {
			return fmt.Errorf("it would change the anchor &%s on line %d, which line %d uses too; give this place a value of its own, or write %s there yourself",
				user.Value, user.Alias.Line, user.Line, edit.Value)
		}
	}
	line := 1
	if len(trail) > 0 {
		line = trail[len(trail)-1].Line
	}
	return fmt.Errorf("the text at line %d cannot be edited without changing other values; write %s there yourself", line, edit.Value)
}
