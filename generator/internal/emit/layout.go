package emit

import (
	"bytes"
	"go/format"
	"strings"

	"github.com/dave/jennifer/jen"
)

// renderDeclaration gives what gofmt makes of a file that holds variables with literal values.
// Parsing those again to print them would be half of a run's work, so it sets their white space
// itself. Syntax that it does not know is left to gofmt.
func renderDeclaration(file *jen.File) ([]byte, error) {
	file.NoFormat = true
	raw, err := render(file)
	if err != nil {
		return nil, err
	}
	start := bytes.Index(raw, []byte("\nvar ")) + 1
	lines, known := spacedLines(raw[start:])
	if start == 0 || !known {
		return format.Source(raw)
	}
	head, err := format.Source(raw[:start])
	if err != nil {
		return nil, err
	}
	out := append(make([]byte, 0, len(raw)+len(raw)/8), head...)
	return appendLines(append(out, '\n'), lines), nil
}

// line has its inner spaces set, but is neither indented nor aligned.
type line struct {
	text []byte
	// key is the length of a leading "Key:" whose value ends on this line, or 0.
	key int
}

// longestKey is the length up to which gofmt aligns values whatever their keys' lengths.
const longestKey = 40

func spacedLines(raw []byte) (lines []line, known bool) {
	all := make([]byte, 0, len(raw)+len(raw)/8)
	lines = make([]line, 0, bytes.Count(raw, []byte("\n"))+1)
	for text := range bytes.Lines(raw) {
		start := len(all)
		all, known = appendSpaced(all, bytes.TrimSpace(text))
		if !known || len(all) == start {
			return nil, false
		}
		next := line{text: all[start:]}
		key := tokenLength(next.text)
		if bytes.HasPrefix(next.text[key:], []byte(":")) && !next.opens() {
			next.key = key + 1
		}
		if next.key > longestKey || next.key > 0 && next.text[0] == '"' {
			return nil, false
		}
		lines = append(lines, next)
	}
	return lines, true
}

func (l line) opens() bool  { return l.text[len(l.text)-1] == '{' }
func (l line) closes() bool { return l.text[0] == '}' }

// appendLines indents the lines, and aligns the values in each run of lines that have a key.
func appendLines(out []byte, lines []line) []byte {
	depth, column := 0, 0
	for i, l := range lines {
		if l.closes() {
			depth--
		}
		for range depth {
			out = append(out, '\t')
		}
		if l.key == 0 {
			column = 0
		} else if column == 0 {
			column = widestKey(lines[i:])
		}
		out = append(out, l.text[:l.key]...)
		for range column - l.key {
			out = append(out, ' ')
		}
		out = append(append(out, l.text[l.key:]...), '\n')
		if l.opens() {
			depth++
		}
	}
	return out
}

func widestKey(lines []line) (widest int) {
	for i := 0; i < len(lines) && lines[i].key > 0; i++ {
		widest = max(widest, lines[i].key)
	}
	return widest
}

// appendSpaced copies the tokens of a line, with a space where gofmt puts one.
func appendSpaced(out, text []byte) (_ []byte, known bool) {
	var before byte
	inCall := false
	for len(text) > 0 {
		length := tokenLength(text)
		token, kind := text[:length], kindOf(text[:length], before)
		// Among a call's arguments, gofmt spaces an operator by how deep it lies.
		inCall = inCall || kind == '('
		if kind == unknownToken || kind == binaryToken && inCall {
			return out, false
		}
		if spaced(before, kind) {
			out = append(out, ' ')
		}
		out, text, before = append(out, token...), bytes.TrimLeft(text[length:], " "), kind
	}
	return out, true
}

// The kinds of token. Punctuation stands for itself.
const (
	unknownToken = '?'
	wordToken    = 'w'
	numberToken  = '0'
	keywordToken = 'k'
	binaryToken  = '|'
)

func kindOf(token []byte, before byte) byte {
	switch string(token) {
	case "var", "return":
		return keywordToken
	case "if", "for", "switch", "select", "struct", "interface", "chan", "const", "type", "go", "defer":
		return unknownToken
	}
	if startsNumber(token) {
		return numberToken
	}
	return signOrWord(token[0], before)
}

func signOrWord(first, before byte) byte {
	afterOperand := before == wordToken || before == numberToken
	switch {
	case first == '"' || isWordByte(first):
		return ifKnown(wordToken, before != ')' && before != numberToken)
	case first == '|' || first == '=' || first == '*' && before == numberToken:
		return ifKnown(binaryToken, afterOperand)
	case first == '*' || first == '&':
		return ifKnown(first, !afterOperand && before != ')')
	}
	return ifKnown(first, strings.IndexByte("{}()[].,:", first) >= 0)
}

func ifKnown(kind byte, known bool) byte {
	if known {
		return kind
	}
	return unknownToken
}

func spaced(before, kind byte) bool {
	switch before {
	case ',', ':', keywordToken, binaryToken:
		return true
	case ')':
		return kind == '(' || kind == '{'
	}
	return kind == binaryToken || before == wordToken && kind == wordToken
}

func isWordByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_'
}

func startsNumber(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("-"))
	return len(text) > 0 && '0' <= text[0] && text[0] <= '9'
}

// tokenLength measures the string, number, word or sign at the start of text.
func tokenLength(text []byte) int {
	end := 1
	switch {
	case text[0] == '"':
		for ; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		return min(end+1, len(text))
	case startsNumber(text):
		return len(text) - len(bytes.TrimLeft(text, "0123456789.+-e"))
	case isWordByte(text[0]):
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
	}
	return end
}
