package amend

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// place is the deepest node of an edit's path that the text writes out.
type place struct {
	parent, key, node *yaml.Node // key is nil in a list, and parent at the top
	rest              []string   // the keys below it
}

func (d *document) place(path []string) place {
	trail := d.trail(path)
	if len(trail) == 0 {
		return place{rest: path}
	}
	depth := len(trail) - 1
	at := place{node: trail[depth], rest: path[depth:]}
	if depth > 0 {
		at.parent = trail[depth-1]
		at.key, _ = child(at.parent, path[depth-1])
	}
	return at
}

// write makes an edit that is known to fit the document's meaning.
func (d *document) write(edit Edit) (*document, error) {
	// Each key of the path may need a merged value written out, and an alias opened.
	for range 2*len(edit.Path) + 2 {
		text, done := d.advance(edit)
		next, err := parse(text)
		if done || err != nil {
			return next, err
		}
		d = next
	}
	return nil, errors.New("the place stays shared")
}

// advance makes the edit, or else gives a shared value on the way to it a text of its own.
func (d *document) advance(edit Edit) (text string, done bool) {
	at := d.place(edit.Path)
	replaces := len(at.rest) == 0 && !edit.Append
	switch {
	case replaces:
		return d.replace(at, edit.Value), true
	case isNull(at.node):
		return d.fill(at, edit), true
	case at.node.Kind == yaml.AliasNode && at.node.Alias.Kind == yaml.MappingNode:
		return d.replace(at, "{<<: *"+at.node.Value+"}"), false
	case at.node.Kind == yaml.AliasNode:
		return d.replace(at, flow(expand(at.node))), false
	case len(at.rest) == 0:
		return d.addItem(at.node, edit.Value), true
	}
	_, merged := child(expand(at.node), at.rest[0])
	if merged != nil && (len(at.rest) > 1 || edit.Append) {
		return d.addKey(at.node, at.rest[:1], Edit{Value: flow(merged)}), false
	}
	return d.addKey(at.node, at.rest, edit), true
}

func (d *document) splice(from, to int, text string) string {
	return d.text[:from] + text + d.text[to:]
}

// replace puts a value in the place of another. Comments inside the old one move above it.
func (d *document) replace(at place, value string) string {
	from, to := d.start(at.node), d.valueEnd(at.key, at.node)
	head := at.node
	if at.key != nil {
		head = at.key
	}
	switch {
	case at.key != nil && (isBlank(at.node) || at.node.Line != at.key.Line):
		from, value = d.end(at.key), ": "+value
	case isBlank(at.node) && from == to:
		value = " " + value
	}
	above, indent := d.above(head)
	return d.text[:above] + d.linesBefore(d.comments(from, at.node), indent) + d.splice(from, to, value)[above:]
}

// fill writes the rest of the path in the place of a null.
func (d *document) fill(at place, edit Edit) string {
	if at.parent == nil {
		return d.fillTop(at, edit)
	}
	if at.key == nil || isFlow(at.parent) {
		return d.replace(at, inFlow(at.rest, edit))
	}
	lines := d.inBlock(at.rest, edit)
	if len(lines) == 0 {
		return d.replace(at, inFlow(nil, edit))
	}
	from, to := d.afterColon(at.key), d.valueEnd(at.key, at.node)
	kept := d.text[to:d.lineEnd(to)]
	return d.splice(from, d.lineEnd(to), kept+d.linesAfter(lines, d.indent(at.parent)+d.step()))
}

func (d *document) fillTop(at place, edit Edit) string {
	text := d.text
	if at.node != nil && !isBlank(at.node) {
		text = d.splice(d.start(at.node), d.end(at.node), "")
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += d.newline
	}
	return text + d.linesBefore(d.inBlock(at.rest, edit), 0)
}

func (d *document) addKey(node *yaml.Node, path []string, edit Edit) string {
	if isFlow(node) {
		return d.addInFlow(node, Quote(path[0])+": "+inFlow(path[1:], edit))
	}
	return d.addInBlock(node, d.inBlock(path, edit))
}

func (d *document) addItem(node *yaml.Node, value string) string {
	if isFlow(node) {
		return d.addInFlow(node, value)
	}
	return d.addInBlock(node, []string{"- " + value})
}

func (d *document) addInFlow(node *yaml.Node, entry string) string {
	end := d.contentEnd(node)
	switch {
	case len(node.Content) == 0:
	case d.text[end-1] == ':':
		entry = " , " + entry
	default:
		entry = ", " + entry
	}
	return d.splice(end, end, entry)
}

func (d *document) addInBlock(node *yaml.Node, lines []string) string {
	end := d.lastLineEnd(node)
	return d.splice(end, end, d.linesAfter(lines, d.indent(node)))
}

// inFlow nests an edit's value under keys, on one line.
func inFlow(path []string, edit Edit) string {
	text := edit.Value
	if edit.Append {
		text = "[" + text + "]"
	}
	for _, name := range slices.Backward(path) {
		text = "{" + Quote(name) + ": " + text + "}"
	}
	return text
}

// inBlock nests an edit's value under keys, one to a line. A new list of maps has a line for each map too.
func (d *document) inBlock(path []string, edit Edit) []string {
	var lines []string
	step := strings.Repeat(" ", d.step())
	for depth, name := range path {
		lines = append(lines, strings.Repeat(step, depth)+Quote(name)+":")
	}
	if edit.Append && strings.HasPrefix(edit.Value, "{") {
		return append(lines, strings.Repeat(step, len(path))+"- "+edit.Value)
	}
	if len(lines) > 0 {
		lines[len(lines)-1] += " " + inFlow(nil, edit)
	}
	return lines
}

// linesAfter is text to insert at the end of a line, and linesBefore at the start of one.
func (d *document) linesAfter(lines []string, indent int) string {
	return d.newline + strings.TrimSuffix(d.linesBefore(lines, indent), d.newline)
}

func (d *document) linesBefore(lines []string, indent int) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.Repeat(" ", indent) + line + d.newline)
	}
	return text.String()
}

// above finds where comments on a node can go: the start of its line, unless that lies within a scalar.
func (d *document) above(node *yaml.Node) (offset, indent int) {
	offset = d.lineStart(d.start(node))
	for _, leaf := range slices.Backward(descendants(d.root)) {
		if leaf.Kind != yaml.ScalarNode || isBlank(leaf) || d.start(leaf) >= offset {
			continue
		}
		if d.end(leaf) <= offset {
			break
		}
		offset = d.lineStart(d.start(leaf))
	}
	line := d.text[offset:]
	return offset, len(line) - len(strings.TrimLeft(line, " "))
}

// annotate puts the comment of an edit that has been made above its line, unless it stands there already.
func (d *document) annotate(edit Edit) string {
	at := d.place(edit.Path)
	if strings.TrimSpace(edit.Comment) == "" || len(at.rest) > 0 {
		return d.text
	}
	head := at.node
	if edit.Append && len(head.Content) > 0 {
		head = head.Content[len(head.Content)-1]
	} else if at.key != nil {
		head = at.key
	}
	offset, indent := d.above(head)
	comment := d.linesBefore(commentLines(edit.Comment, indent), indent)
	if strings.HasSuffix("\n"+d.text[:offset], "\n"+comment) {
		return d.text
	}
	return d.splice(offset, offset, comment)
}
