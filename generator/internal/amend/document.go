package amend

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// document is a text, and where its nodes lie in it. The YAML library gives only their starts.
type document struct {
	text    string
	root    *yaml.Node // nil if the text has only comments
	lines   []int      // the offset of each line
	newline string
}

const lineBreaks = "\r\n\u0085\u2028\u2029"

var (
	lineBreak    = regexp.MustCompile("\r\n|[" + lineBreaks + "]")
	properties   = regexp.MustCompile(`^(?:[&!][^\s,\[\]{}]*(?:\s|#.*)*)*`)
	ownProperty  = regexp.MustCompile(`^(?:[ \t]*[&!][^\s,\[\]{}]*)*`)
	quotedScalar = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	flowClosing  = regexp.MustCompile(`^(?:[\s,:]|#.*)*[\]}]`)
	keyColon     = regexp.MustCompile(`^[ \t]*:`)
	blockHeader  = regexp.MustCompile(`^[|>][-+0-9]*`)
	blankLines   = regexp.MustCompile(`^(?:[ \t]*\r?\n)*`)
	commentText  = regexp.MustCompile(`#[^\r\n]*`)
)

func parse(text string) (*document, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("it is not UTF-8")
	}
	d := &document{text: text, lines: []int{0}, newline: "\n"}
	for _, found := range lineBreak.FindAllStringIndex(text, -1) {
		d.lines = append(d.lines, found[1])
	}
	if lineBreak.FindString(text) == "\r\n" {
		d.newline = "\r\n"
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var file, second yaml.Node
	err := decoder.Decode(&file)
	if errors.Is(err, io.EOF) {
		return d, nil
	}
	if err != nil {
		return nil, err
	}
	if !errors.Is(decoder.Decode(&second), io.EOF) {
		return nil, errors.New("it has more than one YAML document")
	}
	d.root = file.Content[0]
	return d, checkAliases(d.root)
}

// checkAliases refuses a node that could not be expanded.
func checkAliases(root *yaml.Node) error {
	const mostNodes = 2_000_000
	sizes := map[*yaml.Node]int{}
	var measure func(node *yaml.Node) error
	measure = func(node *yaml.Node) error {
		size := 1
		if node.Kind == yaml.AliasNode {
			size = sizes[node.Alias]
		}
		for _, inner := range node.Content {
			if err := measure(inner); err != nil {
				return err
			}
			size += sizes[inner]
		}
		if size == 0 || size > mostNodes {
			return fmt.Errorf("the aliases at line %d contain themselves, or too much", node.Line)
		}
		sizes[node] = size
		return nil
	}
	return measure(root)
}

// trail lists the top node and those on a path, as far as the path is written out.
func (d *document) trail(path []string) []*yaml.Node {
	if d.root == nil {
		return nil
	}
	trail := []*yaml.Node{d.root}
	for _, name := range path {
		_, next := child(trail[len(trail)-1], name)
		if next == nil {
			break
		}
		trail = append(trail, next)
	}
	return trail
}

// start is the offset of a node, its anchor and tag included.
func (d *document) start(node *yaml.Node) int {
	if node.Line > len(d.lines) {
		return len(d.text)
	}
	offset := d.lines[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[offset:])
		offset += size
	}
	return offset
}

// skip is the offset after what a pattern matches at an offset.
func (d *document) skip(pattern *regexp.Regexp, offset int) int {
	return offset + len(pattern.FindString(d.text[offset:]))
}

// opening is the offset of a node after its anchor and tag.
func (d *document) opening(node *yaml.Node) int { return d.skip(properties, d.start(node)) }

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isBlockScalar(node *yaml.Node) bool { return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// isBlank is true of a null that is not spelled out.
func isBlank(node *yaml.Node) bool { return isNull(node) && node.Value == "" }

// end is the offset after a node's last character.
func (d *document) end(node *yaml.Node) int {
	switch {
	case node.Kind == yaml.AliasNode:
		return d.start(node) + len("*") + len(node.Value)
	case node.Kind == yaml.ScalarNode:
		return d.scalarEnd(node)
	case isFlow(node) && strings.ContainsAny(d.text[d.opening(node):][:1], "[{"):
		return d.skip(flowClosing, d.contentEnd(node))
	}
	return d.contentEnd(node)
}

// contentEnd is the offset after a collection's last entry, or after its bracket if it has none.
func (d *document) contentEnd(node *yaml.Node) int {
	count := len(node.Content)
	switch {
	case count == 0:
		return d.opening(node) + 1
	case node.Kind == yaml.MappingNode:
		return d.valueEnd(node.Content[count-2], node.Content[count-1])
	}
	return d.end(node.Content[count-1])
}

func (d *document) afterColon(key *yaml.Node) int { return d.skip(keyColon, d.end(key)) }

func (d *document) valueEnd(key, value *yaml.Node) int {
	if key != nil && isBlank(value) {
		return d.skip(ownProperty, d.afterColon(key))
	}
	return d.end(value)
}

func (d *document) scalarEnd(node *yaml.Node) int {
	if isBlank(node) {
		return d.skip(ownProperty, d.start(node))
	}
	offset := d.opening(node)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return d.skip(quotedScalar, offset)
	}
	if isBlockScalar(node) {
		offset = d.lineEnd(offset)
	}
	// Without quotes there are no escapes: the text has the value's words, with other space between them.
	for word := range strings.FieldsSeq(node.Value) {
		offset += max(0, strings.Index(d.text[offset:], word)) + len(word)
	}
	return min(offset, len(d.text))
}

// lastLineEnd is the end of a block collection's last line. Blank lines count if a block scalar keeps them.
func (d *document) lastLineEnd(node *yaml.Node) int {
	end := d.lineEnd(d.end(node))
	all := descendants(node)
	last := all[len(all)-1]
	if isBlockScalar(last) && strings.Contains(blockHeader.FindString(d.text[d.opening(last):]), "+") {
		return end + len(strings.TrimSuffix(blankLines.FindString(d.text[end:]), d.newline))
	}
	return end
}

func (d *document) lineStart(offset int) int {
	index, exact := slices.BinarySearch(d.lines, offset)
	if exact {
		return offset
	}
	return d.lines[index-1]
}

func (d *document) lineEnd(offset int) int {
	length := strings.IndexAny(d.text[offset:], lineBreaks)
	if length < 0 {
		return len(d.text)
	}
	return offset + length
}

// indent is the column of a block collection's keys or dashes.
func (d *document) indent(node *yaml.Node) int {
	offset := d.opening(node)
	if node.Kind == yaml.MappingNode {
		offset = d.start(node.Content[0])
	}
	return offset - d.lineStart(offset)
}

// step is by how much the text indents a map within a map.
func (d *document) step() int {
	isBlockMap := func(node *yaml.Node) bool { return node.Kind == yaml.MappingNode && !isFlow(node) }
	for _, node := range descendants(d.root) {
		inner := slices.IndexFunc(node.Content, isBlockMap)
		if isBlockMap(node) && inner >= 0 {
			return max(1, d.indent(node.Content[inner])-d.indent(node))
		}
	}
	return 2
}

// comments lists those from an offset to the end of a node.
func (d *document) comments(from int, node *yaml.Node) []string {
	var found []string
	gap := func(to int) {
		if from < to {
			found = append(found, commentText.FindAllString(d.text[from:to], -1)...)
		}
	}
	for _, leaf := range descendants(node) {
		switch {
		case leaf.Kind != yaml.ScalarNode || isBlank(leaf):
			continue
		case isBlockScalar(leaf):
			gap(d.lineEnd(d.opening(leaf)))
		default:
			gap(d.opening(leaf))
		}
		from = d.end(leaf)
	}
	if !isBlank(node) {
		gap(d.end(node))
	}
	return found
}
