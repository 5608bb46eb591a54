// Package source reads JSON and YAML files into one tree that remembers where
// each value was written. It refuses input that would exhaust time or memory.
package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// The limits on one file.
const (
	MaxBytes = 128 << 20
	MaxDepth = 1000
)

// Read parses the file at path. Its error is a diag.Errors.
func Read(path string) (*Node, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, errorAt(diag.Pos{File: path}, "%v", err)
	}
	return Parse(path, data)
}

// ReadBytes returns the content of a file of at most MaxBytes. Its error gives
// a remedy, and leaves naming the file to the caller.
func ReadBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(err)
	}
	return ReadAll(file, info.Size())
}

// ReadAll is ReadBytes for a stream whose size is known, or else negative.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	if size <= MaxBytes {
		buffer := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
		if _, err := buffer.ReadFrom(io.LimitReader(r, MaxBytes+1)); err != nil {
			return nil, unreadable(err)
		}
		if buffer.Len() <= MaxBytes {
			return buffer.Bytes(), nil
		}
	}
	return nil, fmt.Errorf("the file is larger than the limit of %d MB; remove the parts that you do not need", MaxBytes>>20)
}

func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read the file: %w; check its path", err)
}

// Decode returns as UTF-8 the content of a file that is in UTF-8 or, after a
// byte order mark, UTF-16. The error is a diag.Errors.
func Decode(file string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, errorAt(diag.Pos{File: file}, "cannot decode the file: %v; save it as UTF-8", err)
	}
	if at := firstNonText(text); at >= 0 {
		return nil, errorAt(PosAt(file, text, at), "byte 0x%02X is not UTF-8 text; save the file as UTF-8", text[at])
	}
	return text, nil
}

// Parse decodes data and reads it as JSON or YAML. An empty file gives a Null
// node. The error is a diag.Errors.
func Parse(file string, data []byte) (*Node, error) {
	text, err := Decode(file, data)
	if err != nil {
		return nil, err
	}
	// YAML parsers reject some JSON, such as surrogate pairs, and are slower.
	if json.Valid(text) {
		return parseJSON(file, string(text))
	}
	root, err := parseYAML(file, text)
	if err != nil && strings.EqualFold(filepath.Ext(file), ".json") {
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
			return nil, errorAt(PosAt(file, text, int(syntax.Offset)-1), "this is not valid JSON: %v; correct the syntax", syntax)
		}
	}
	return root, err
}

func firstNonText(text []byte) int {
	if utf8.Valid(text) {
		return bytes.IndexByte(text, 0)
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// PosAt is the line and the column of an offset in a text.
func PosAt(file string, text []byte, offset int) diag.Pos {
	before := text[:min(max(offset, 0), len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return diag.Pos{File: file, Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
}

func errorAt(pos diag.Pos, format string, args ...any) error {
	return diag.Errors{{Pos: pos, Message: fmt.Sprintf(format, args...)}}
}

func tooDeep(pos diag.Pos) error {
	return errorAt(pos, "values are nested more than %d levels deep; flatten them", MaxDepth)
}
