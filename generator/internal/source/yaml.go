package source

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Aliases may add this many bytes to a file, plus so many times its size.
const (
	aliasAllowance = 16 << 20
	aliasFactor    = 10
)

// extent is how large a value would be with its aliases written out.
type extent struct{ bytes, depth int }

func (e *extent) include(child extent) {
	e.bytes += child.bytes
	e.depth = max(e.depth, child.depth+1)
}

type anchored struct {
	node *Node
	extent
}

type yamlReader struct {
	nodes
	anchors map[*yaml.Node]anchored
	// budget is how many more bytes aliases may add.
	budget int
}

func parseYAML(file string, text []byte) (*Node, error) {
	r := yamlReader{nodes: nodes{file: &file}, anchors: map[*yaml.Node]anchored{}, budget: aliasAllowance + aliasFactor*len(text)}
	documents, err := documentsOf(file, text)
	if err != nil && only12.Match(text) {
		documents, err = documentsOf12(file, text)
	}
	if err != nil {
		return nil, err
	}
	root := r.new(Null, 1, 1)
	for _, content := range documents {
		next, _, err := r.value(content)
		switch {
		case err != nil:
			return nil, err
		case root.Kind == Null:
			root = next
		case next.Kind != Null:
			return nil, errorAt(next.Pos(), "a second YAML document starts here; keep one document in a file")
		}
	}
	return root, nil
}

func documentsOf(file string, text []byte) (documents []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxError(file, text, err)
		}
		documents = append(documents, document.Content...)
	}
}

func syntaxError(file string, text []byte, err error) error {
	pos, message := diag.Pos{File: file, Line: 1, Column: 1}, err.Error()
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		pos, message = diag.Pos{File: file, Line: load.Mark.Line, Column: max(load.Mark.Column, 1)}, load.Message
		if load.Mark.Line == 0 {
			pos = PosAt(file, text, load.Mark.Index)
		}
		if load.ContextMsg != "" && load.ContextMark.Line != 0 {
			message += " " + load.ContextMsg + " that starts at " + load.ContextMark.String()
		}
	}
	return notYAML(pos, message)
}

func notYAML(pos diag.Pos, message string) error {
	return errorAt(pos, "this is not valid YAML: %s; check the indentation and the quotes", message)
}

func (r *yamlReader) value(y *yaml.Node) (*Node, extent, error) {
	if y.Kind == yaml.AliasNode {
		return r.alias(y)
	}
	n, size := r.new(String, y.Line, y.Column), extent{bytes: len(y.Value) + 4}
	var err error
	switch y.Kind {
	case yaml.MappingNode:
		n.Kind = Map
		err = r.members(n, y, &size)
	case yaml.SequenceNode:
		n.Kind = List
		err = r.items(n, y, &size)
	default:
		n.Kind, n.Text = scalarKind(y), y.Value
	}
	if err == nil && size.depth > MaxDepth {
		err = tooDeep(n.Pos())
	}
	if y.Anchor != "" {
		r.anchors[y] = anchored{n, size}
	}
	y.Content = nil // lets the parser's larger tree go while this one grows
	return n, size, err
}

func scalarKind(y *yaml.Node) Kind {
	switch y.ShortTag() {
	case "!!null":
		return Null
	case "!!bool":
		return Bool
	case "!!int", "!!float":
		return Number
	}
	return String
}

func (r *yamlReader) alias(y *yaml.Node) (*Node, extent, error) {
	pos := diag.Pos{File: *r.file, Line: y.Line, Column: y.Column}
	target, done := r.anchors[y.Alias]
	if !done {
		return nil, extent{}, errorAt(pos, "the alias *%s is inside the value that it names; use $ref for recursion", y.Value)
	}
	r.budget -= target.bytes
	if r.budget < 0 {
		return nil, extent{}, errorAt(pos, "aliases expand this file by more than %d MB plus %d times its size; use fewer aliases inside aliased values",
			aliasAllowance>>20, aliasFactor)
	}
	return target.node, target.extent, nil
}

func (r *yamlReader) items(n *Node, y *yaml.Node, size *extent) error {
	n.Items = make([]*Node, len(y.Content))
	for i, content := range y.Content {
		item, itemSize, err := r.value(content)
		if err != nil {
			return err
		}
		n.Items[i] = item
		size.include(itemSize)
	}
	return nil
}

func (r *yamlReader) members(n *Node, y *yaml.Node, size *extent) error {
	n.Members = make([]Member, 0, len(y.Content)/2)
	var merged []*Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, keySize, err := r.value(y.Content[i])
		if err != nil {
			return err
		}
		value, valueSize, err := r.value(y.Content[i+1])
		if err != nil {
			return err
		}
		size.include(keySize)
		size.include(valueSize)
		switch isMerge := key.Text == "<<" && y.Content[i].ShortTag() == "!!merge"; {
		case isMerge && value.Kind == List:
			merged = append(merged, value.Items...)
		case isMerge:
			merged = append(merged, value)
		default:
			n.Members = append(n.Members, Member{Key: key, Value: value})
		}
	}
	n.Members = withoutRepeats(n.Members)
	return merge(n, merged)
}

// merge adds the members that n lacks, from the first of the maps to have each.
func merge(n *Node, maps []*Node) error {
	if len(maps) == 0 {
		return nil
	}
	has := map[string]bool{}
	for _, m := range n.Members {
		has[m.Key.Text] = true
	}
	for _, from := range maps {
		if from.Kind != Map {
			return errorAt(n.Pos(), "<< takes a map or a list of maps; correct its value")
		}
		for _, m := range from.Members {
			if !has[m.Key.Text] {
				has[m.Key.Text] = true
				n.Members = append(n.Members, m)
			}
		}
	}
	return nil
}
