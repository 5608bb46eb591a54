package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// keys are entries of a YAML map, each a key and then its value. What makes them gives none for an empty value.
type keys []*yaml.Node

func scalar(value string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if amend.Quote(value) != value {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func keyIf(given bool, name string, value *yaml.Node) keys {
	if !given {
		return nil
	}
	return keys{scalar(name), value}
}

func text(name, value string) keys { return keyIf(value != "", name, scalar(value)) }

// literal is for a value that needs no quotes, such as a number.
func literal[T int | bool | string](name string, value T) keys {
	return keys{scalar(name), {Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}}
}

// fill has a property path or a body path for its value.
func fill(name string, path ...string) keys { return text(name, mapping.JoinPath(path)) }

func list(name string, values []string) keys {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		node.Content = append(node.Content, scalar(value))
	}
	return keyIf(len(values) > 0, name, node)
}

// listOfMaps has each map on a line.
func listOfMaps(name string, all []keys) keys {
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for _, entries := range all {
		node.Content = append(node.Content, mapOf(yaml.FlowStyle, entries))
	}
	return keyIf(len(all) > 0, name, node)
}

func mapOf(style yaml.Style, parts ...keys) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Style: style, Content: slices.Concat(parts...)}
}

// flow is a map on one line, and block one with a line for each key.
func flow(name string, parts ...keys) keys {
	return keyIf(slices.Concat(parts...) != nil, name, mapOf(yaml.FlowStyle, parts...))
}

func block(name string, parts ...keys) keys {
	return keyIf(slices.Concat(parts...) != nil, name, mapOf(0, parts...))
}

func (k keys) when(wanted bool) keys {
	if !wanted {
		return nil
	}
	return k
}

// index is -1 if there is no such key.
func (k keys) index(name string) int {
	for i := 0; i < len(k); i += 2 {
		if k[i].Value == name {
			return i
		}
	}
	return -1
}

// or adds the keys of others that k lacks.
func (k keys) or(others ...keys) keys {
	for pair := range slices.Chunk(slices.Concat(others...), 2) {
		if k.index(pair[0].Value) < 0 {
			k = slices.Concat(k, pair)
		}
	}
	return k
}

// with adds to the map under a key.
func (k keys) with(name string, more ...keys) keys {
	i := k.index(name)
	if i < 0 {
		return slices.Concat(k, flow(name, more...))
	}
	return slices.Concat(k[:i], flow(name, k[i+1].Content, slices.Concat(more...)), k[i+2:])
}

// under puts comments above the first key.
func (k keys) under(lines ...string) keys {
	if k == nil {
		return nil
	}
	first := *k[0]
	first.HeadComment = comments(lines...)
	return append(keys{&first}, k[1:]...)
}

// spaced puts an empty line above the first key.
func (k keys) spaced() keys {
	if k = k.under(); k != nil {
		k[0].HeadComment = "\n"
	}
	return k
}

// comments leaves out empty lines, and keeps a spec's text from ending the comment that holds it.
func comments(lines ...string) string {
	printable := func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}
	var all []string
	for _, line := range lines {
		if line != "" {
			all = append(all, "# "+strings.Map(printable, line))
		}
	}
	return strings.Join(all, "\n")
}

// check marks a doubt, if there is one, for the author to settle.
func check(doubt string) string { return lineIf(doubt != "", "CHECK: "+doubt) }

func lineIf(wanted bool, line string) string {
	if !wanted {
		return ""
	}
	return line
}

var indentedBlank = regexp.MustCompile(`(?m)^ +$`)

// printed ends with a line break.
func printed(node *yaml.Node) string {
	text, _ := yaml.Dump(node, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false)) // maps, lists and strings always encode
	return indentedBlank.ReplaceAllString(string(text), "")
}
