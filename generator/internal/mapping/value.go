package mapping

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// Value is one value of the file, with its place there.
type Value[T any] struct {
	Value T
	Pos   diag.Pos
}

// Given reports whether the file has the value.
func (v Value[T]) Given() bool { return v.Pos.Line > 0 }

// Or returns the value, or fallback if the file does not have it.
func (v Value[T]) Or(fallback T) T {
	if v.Given() {
		return v.Value
	}
	return fallback
}

// The kinds of value.
type (
	// Text is any scalar, as it was written.
	Text = Value[string]
	// Flag is true or false.
	Flag = Value[bool]
	// Count is a whole number that is not negative.
	Count = Value[int]
	// Number is a number, as decimal text.
	Number = Value[json.Number]
	// Bound is a Number, and Length a Count, that may also be none. That is the empty text.
	Bound  = Value[boundText]
	Length = Value[lengthText]
	// Duration is a Go duration, such as 30m.
	Duration = Value[time.Duration]
	// JSON is any YAML value, as JSON.
	JSON = Value[json.RawMessage]
)

type (
	boundText  string
	lengthText string
)

// Values strips the places from a list.
func Values[T any](list []Value[T]) []T {
	var values []T
	for _, v := range list {
		values = append(values, v.Value)
	}
	return values
}

// Many is a list, of which a single entry may stand without brackets.
type Many[T any] []T

// First is nil if there is no entry.
func (m Many[T]) First() *T {
	if len(m) == 0 {
		return nil
	}
	return &m[0]
}

func (Many[T]) isMany() {}

// Entry is one member of a Map.
type Entry[T any] struct {
	Key   Text
	Value T
}

// Map has keys that the user chooses, in the order of the file.
type Map[T any] []Entry[T]

// Get finds the value of a key.
func (m Map[T]) Get(key string) (T, bool) {
	for _, entry := range m {
		if entry.Key.Value == key {
			return entry.Value, true
		}
	}
	var none T
	return none, false
}

// Names lists the keys.
func (m Map[T]) Names() (names []string) {
	for _, entry := range m {
		names = append(names, entry.Key.Value)
	}
	return names
}

func (Map[T]) isMap() {}

// Strings turns a Map of Text into a plain map, which is nil if it is empty.
func Strings(m Map[Text]) map[string]string {
	if len(m) == 0 {
		return nil
	}
	plain := make(map[string]string, len(m))
	for _, entry := range m {
		plain[entry.Key.Value] = entry.Value.Value
	}
	return plain
}

// SplitPath splits a property path or a body path into names. "." gives a path
// that is empty but not nil, and "" gives nil.
func SplitPath(text string) []string {
	switch text {
	case "":
		return nil
	case ".":
		return []string{}
	}
	var names []string
	var name strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text) && (text[i+1] == '.' || text[i+1] == '\\'):
			i++
			name.WriteByte(text[i])
		case text[i] == '.':
			names = append(names, name.String())
			name.Reset()
		default:
			name.WriteByte(text[i])
		}
	}
	return append(names, name.String())
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, ".", `\.`)

// JoinPath is the inverse of SplitPath.
func JoinPath(names []string) string {
	if names != nil && len(names) == 0 {
		return "."
	}
	escaped := make([]string, len(names))
	for i, name := range names {
		escaped[i] = pathEscaper.Replace(name)
	}
	return strings.Join(escaped, ".")
}
