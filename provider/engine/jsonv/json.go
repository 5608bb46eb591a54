package jsonv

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

func Parse(data []byte) (any, error) {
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

func Text(document any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document) // documents hold only what JSON can
	return strings.TrimSuffix(text.String(), "\n")
}

// PlainText is a string without its quotes, nothing for null, or else JSON.
func PlainText(document any) string {
	switch typed := document.(type) {
	case nil:
		return ""
	case string:
		return typed
	case json.Number:
		text, _ := CanonicalNumber(string(typed))
		return text
	case bool:
		return strconv.FormatBool(typed)
	}
	return Text(document)
}

// firstItem is the one index that a path can hold.
const firstItem = "0"

// Find follows a path, taking each step as Member does.
func Find(document any, path []string) any {
	for _, name := range path {
		document = Member(document, name)
	}
	return document
}

func FindExact(document any, p []string) any {
	for _, name := range p {
		members, _ := document.(Document)
		document = members[name]
	}
	return document
}

// Member finds a property. Some servers answer in another case style than their spec's, so fooBar also finds foo_bar.
func Member(document any, name string) any {
	if items, isList := document.([]any); isList && name == firstItem && len(items) > 0 {
		return items[0]
	}
	members, _ := document.(Document)
	if member, exact := members[name]; exact {
		return member
	}
	for key, member := range members {
		if SameLetters(key, name) {
			return member
		}
	}
	return nil
}

func SameLetters(a, b string) bool {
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

// Put returns document with member at the path.
func Put(document any, p []string, member any) any {
	if len(p) == 0 {
		return member
	}
	members, ok := document.(Document)
	if !ok && p[0] == firstItem {
		return []any{Put(Member(document, firstItem), p[1:], member)}
	}
	if !ok {
		members = Document{}
	}
	members[p[0]] = Put(members[p[0]], p[1:], member)
	return members
}

func IsContainer(document any) bool {
	switch document.(type) {
	case Document, []any:
		return true
	}
	return false
}

// Canonical returns text that is not JSON as it is.
func Canonical(text string) string {
	document, err := Parse([]byte(text))
	if err != nil {
		return text
	}
	return Text(withScalars(document, asCanonicalNumber))
}

// withScalars replaces each scalar of a document, in place.
func withScalars(document any, replace func(scalar any) any) any {
	switch typed := document.(type) {
	case Document:
		for key, member := range typed {
			typed[key] = withScalars(member, replace)
		}
	case []any:
		for i, member := range typed {
			typed[i] = withScalars(member, replace)
		}
	default:
		return replace(document)
	}
	return document
}

func asCanonicalNumber(scalar any) any {
	if _, isNumber := scalar.(json.Number); isNumber {
		return json.Number(PlainText(scalar))
	}
	return scalar
}

// Copy shares nothing with the document.
func Copy(document any) any { return WithoutPaths[[]string](document, nil) }

// Of is the document of a text, and nil for one that is not JSON.
func Of(data []byte) any {
	document, _ := Parse(data)
	return document
}

// At is Find for one who is strict about spelling.
func At(document any, path []string) any {
	for _, name := range path {
		if items, _ := document.([]any); len(items) > 0 && name == firstItem {
			document = items[0]
		} else {
			document = FindExact(document, []string{name})
		}
	}
	return document
}
