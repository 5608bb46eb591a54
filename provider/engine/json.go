package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Document is a JSON object. Its numbers are json.Number.
type Document = map[string]any

func parseJSON(data []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	decoder.UseNumber()
	var document any
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more text follows the JSON value")
	}
	return document, nil
}

func jsonText(document any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document) // documents hold only what JSON can
	return strings.TrimSuffix(text.String(), "\n")
}

// plainText is a string without its quotes, nothing for null, or else JSON.
func plainText(document any) string {
	switch typed := document.(type) {
	case nil:
		return ""
	case string:
		return typed
	case json.Number:
		text, _ := canonicalNumber(string(typed))
		return text
	case bool:
		return strconv.FormatBool(typed)
	}
	return jsonText(document)
}

// find follows the path. Some servers answer in another case style than their
// spec's, so fooBar also finds foo_bar.
func (p Path) find(document any) any {
	for _, name := range p {
		members, _ := document.(Document)
		member, exact := members[name]
		if !exact {
			member = looseMember(members, name)
		}
		document = member
	}
	return document
}

func (p Path) findExact(document any) any {
	for _, name := range p {
		members, _ := document.(Document)
		document = members[name]
	}
	return document
}

func looseMember(members Document, name string) any {
	for key, member := range members {
		if sameLetters(key, name) {
			return member
		}
	}
	return nil
}

func sameLetters(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, "_"), strings.TrimLeft(b, "_")
		if a == "" || b == "" {
			return a == b
		}
		if unicode.ToLower(rune(a[0])) != unicode.ToLower(rune(b[0])) {
			return false
		}
		a, b = a[1:], b[1:]
	}
}

// put returns document with member at the path.
func (p Path) put(document, member any) any {
	if len(p) == 0 {
		return member
	}
	members, ok := document.(Document)
	if !ok {
		members = Document{}
	}
	members[p[0]] = p[1:].put(members[p[0]], member)
	return members
}

func (p Path) String() string { return strings.Join(p, ".") }

func isContainer(document any) bool {
	switch document.(type) {
	case Document, []any:
		return true
	}
	return false
}
