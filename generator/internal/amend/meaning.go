package amend

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

func isNull(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

func isMerge(key *yaml.Node) bool { return key.ShortTag() == "!!merge" }

// child finds what a node itself holds under a key or an index. The key's node is nil in a list.
func child(node *yaml.Node, name string) (key, value *yaml.Node) {
	switch node.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == name && !isMerge(pair[0]) {
				return pair[0], pair[1]
			}
		}
	case yaml.SequenceNode:
		index, err := strconv.Atoi(name)
		if err == nil && index >= 0 && index < len(node.Content) {
			return nil, node.Content[index]
		}
	}
	return nil, nil
}

// descendants lists a node and all that is written in it, in the order of the text.
func descendants(node *yaml.Node) []*yaml.Node {
	if node == nil {
		return nil
	}
	all := []*yaml.Node{node}
	for _, inner := range node.Content {
		all = append(all, descendants(inner)...)
	}
	return all
}

// expand copies a node, with aliases and merge keys resolved.
func expand(node *yaml.Node) *yaml.Node {
	if node == nil {
		return nil
	}
	if node.Kind == yaml.AliasNode {
		return expand(node.Alias)
	}
	out := &yaml.Node{Kind: node.Kind, Tag: node.ShortTag(), Value: node.Value}
	if node.Kind != yaml.MappingNode {
		for _, item := range node.Content {
			out.Content = append(out.Content, expand(item))
		}
		return out
	}
	var merged []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		value := expand(pair[1])
		switch {
		case !isMerge(pair[0]):
			out.Content = append(out.Content, expand(pair[0]), value)
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, value)
		}
	}
	for _, source := range merged {
		inherit(out, source)
	}
	return out
}

func inherit(heir, source *yaml.Node) {
	if source.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(source.Content, 2) {
		if _, own := child(heir, pair[0].Value); own == nil {
			heir.Content = append(heir.Content, pair...)
		}
	}
}

// changed makes an edit in an expanded node, which lies at the given depth of the edit's path.
func changed(node *yaml.Node, edit Edit, depth int, value *yaml.Node) (*yaml.Node, error) {
	place := strings.Join(edit.Path[:depth], ".")
	if depth == 0 {
		place = "the top of the file"
	}
	if depth == len(edit.Path) {
		switch {
		case !edit.Append:
			return value, nil
		case isNull(node):
			node = &yaml.Node{Kind: yaml.SequenceNode}
		case node.Kind != yaml.SequenceNode:
			return nil, fmt.Errorf("%s is not a list, so nothing can be added to it", place)
		}
		node.Content = append(node.Content, value)
		return node, nil
	}
	if isNull(node) {
		node = &yaml.Node{Kind: yaml.MappingNode}
	}
	name := edit.Path[depth]
	_, old := child(node, name)
	if node.Kind == yaml.ScalarNode {
		return nil, fmt.Errorf("%s is a single value, and has no key %s", place, name)
	}
	if node.Kind == yaml.SequenceNode && old == nil {
		return nil, fmt.Errorf("%s is a list of %d, and has no element %s", place, len(node.Content), name)
	}
	inner, err := changed(old, edit, depth+1, value)
	if err != nil {
		return nil, err
	}
	if old == nil {
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: name}, inner)
	} else {
		*old = *inner
	}
	return node, nil
}

// equal compares expanded nodes. The order of keys does not count.
func equal(a, b *yaml.Node) bool {
	switch {
	case isNull(a) || isNull(b):
		return isNull(a) && isNull(b)
	case a.Kind != b.Kind || len(a.Content) != len(b.Content):
		return false
	case a.Kind == yaml.ScalarNode:
		return a.Tag == b.Tag && a.Value == b.Value
	case a.Kind == yaml.SequenceNode:
		return slices.EqualFunc(a.Content, b.Content, equal)
	}
	for pair := range slices.Chunk(a.Content, 2) {
		if _, other := child(b, pair[0].Value); other == nil || !equal(pair[1], other) {
			return false
		}
	}
	return true
}
