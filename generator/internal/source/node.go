package source

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Kind is the JSON type of a value. Dates and other YAML types are strings.
type Kind uint8

// The kinds of Node.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// Node is one value. Aliases and merge keys are already resolved, so a node may
// have several parents, but is never its own descendant. Every method but Pos
// takes a nil node for an absent value.
type Node struct {
	Kind Kind
	// Text is a scalar as written, without quotes.
	Text  string
	Items []*Node
	// Members are in the order of the file, each key once.
	Members []Member

	file         *string
	line, column int32
}

// Member is one entry of a Map.
type Member struct {
	Key, Value *Node
	// Repeated says that the file gave the key more than once. The last one won.
	Repeated bool
}

// Pos is where the value starts.
func (n *Node) Pos() diag.Pos {
	return diag.Pos{File: *n.file, Line: int(n.line), Column: int(n.column)}
}

// Is says whether the value is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns the value of a key, or nil.
func (n *Node) Get(key string) *Node {
	for _, m := range n.Entries() {
		if m.Key.Text == key {
			return m.Value
		}
	}
	return nil
}

// Entries returns the members of a Map, and nothing for any other value.
func (n *Node) Entries() []Member {
	if n == nil {
		return nil
	}
	return n.Members
}

// Elements returns the items of a List, and nothing for any other value.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Scalar returns the text of a string, number or boolean, and otherwise "".
func (n *Node) Scalar() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Text
}

// Bool reads a boolean, quoted or not, in the spellings of YAML 1.1 too.
func (n *Node) Bool() (value, ok bool) {
	switch strings.ToLower(n.Scalar()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	decimal    = regexp.MustCompile(`^(?:\+|(-))?0*([0-9]*)(?:\.|(\.[0-9]+))?([eE][-+]?[0-9]+)?$`)
)

// Number reads a finite number, quoted or not, as a JSON literal with all its digits.
func (n *Node) Number() (literal string, ok bool) {
	text := n.Scalar()
	if jsonNumber.MatchString(text) {
		return text, true
	}
	if !n.Is(Number) {
		return "", false
	}
	text = strings.ReplaceAll(text, "_", "")
	if parts := decimal.FindStringSubmatch(text); parts != nil {
		if parts[2] == "" {
			parts[2] = "0"
		}
		return strings.Join(parts[1:], ""), true
	}
	if whole, ok := new(big.Int).SetString(text, 0); ok {
		return whole.String(), true
	}
	return "", false
}

// JSON returns the value as compact JSON. An infinite number becomes null.
func (n *Node) JSON() json.RawMessage { return n.appendJSON(nil) }

func (n *Node) appendJSON(out []byte) []byte {
	switch {
	case n.Is(Bool):
		value, _ := n.Bool()
		return strconv.AppendBool(out, value)
	case n.Is(Number):
		if literal, ok := n.Number(); ok {
			return append(out, literal...)
		}
	case n.Is(String):
		return append(out, Quote(n.Text)...)
	case n.Is(List):
		out = append(out, '[')
		for i, item := range n.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	case n.Is(Map):
		out = append(out, '{')
		for i, m := range n.Members {
			if i > 0 {
				out = append(out, ',')
			}
			out = m.Value.appendJSON(append(append(out, Quote(m.Key.Text)...), ':'))
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

// Quote returns text as a JSON string.
func Quote(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

// nodes hands out the nodes of one file in blocks, which spares the collector.
type nodes struct {
	file  *string
	block []Node
}

func (a *nodes) new(kind Kind, line, column int) *Node {
	if len(a.block) == cap(a.block) {
		a.block = make([]Node, 0, min(2*cap(a.block)+16, 4096))
	}
	a.block = append(a.block, Node{Kind: kind, file: a.file, line: int32(line), column: int32(column)})
	return &a.block[len(a.block)-1]
}

// withoutRepeats keeps the last value of each key, in the place of the first.
func withoutRepeats(members []Member) []Member {
	const small = 16
	var index map[string]int
	if len(members) > small {
		index = make(map[string]int, len(members))
	}
	kept := members[:0]
	for _, m := range members {
		at, found := index[m.Key.Text]
		for i := 0; index == nil && !found && i < len(kept); i++ {
			at, found = i, kept[i].Key.Text == m.Key.Text
		}
		if found {
			kept[at] = Member{Key: m.Key, Value: m.Value, Repeated: true}
			continue
		}
		if index != nil {
			index[m.Key.Text] = len(kept)
		}
		kept = append(kept, m)
	}
	return kept
}
