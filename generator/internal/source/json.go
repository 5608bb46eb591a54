package source

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// jsonReader walks text that encoding/json has found valid, to add the
// positions that the standard decoder does not give.
type jsonReader struct {
	nodes
	rest         string
	line, column int
}

func parseJSON(file, text string) (*Node, error) {
	r := jsonReader{nodes: nodes{file: &file}, rest: text, line: 1, column: 1}
	return r.value(0)
}

func (r *jsonReader) value(depth int) (*Node, error) {
	first := r.peek()
	n := r.new(String, r.line, r.column)
	switch first {
	case '{', '[':
		if depth >= MaxDepth {
			return nil, tooDeep(n.Pos())
		}
		return n, r.children(n, depth)
	case '"':
		return n, r.text(n)
	case 'n':
		n.Kind = Null
	case 't', 'f':
		n.Kind = Bool
	default:
		n.Kind = Number
	}
	end := strings.IndexAny(r.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(r.rest)
	}
	n.Text = r.take(end)
	return n, nil
}

func (r *jsonReader) children(n *Node, depth int) error {
	n.Kind = List
	if r.take(1) == "{" {
		n.Kind = Map
	}
	for next := r.peek(); next != '}' && next != ']'; next = r.peek() {
		child, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		if n.Kind == List {
			n.Items = append(n.Items, child)
			continue
		}
		value, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		n.Members = append(n.Members, Member{Key: child, Value: value})
	}
	r.take(1)
	n.Members = withoutRepeats(n.Members)
	return nil
}

func (r *jsonReader) text(n *Node) error {
	end, escaped := 1, false
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			escaped = true
			end++
		}
	}
	quoted := r.take(end + 1)
	if escaped {
		return json.Unmarshal([]byte(quoted), &n.Text)
	}
	n.Text = quoted[1:end]
	return nil
}

// peek skips spaces and separators, and returns the first byte of the next token.
func (r *jsonReader) peek() byte {
	for ; ; r.rest = r.rest[1:] {
		switch r.rest[0] {
		case '\n':
			r.line, r.column = r.line+1, 1
		case ' ', '\t', '\r', ',', ':':
			r.column++
		default:
			return r.rest[0]
		}
	}
}

func (r *jsonReader) take(size int) string {
	token := r.rest[:size]
	r.rest = r.rest[size:]
	r.column += utf8.RuneCountInString(token)
	return token
}
