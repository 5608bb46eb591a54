package api

import "strings"

// The media types of forms.
const (
	Form      = "application/x-www-form-urlencoded"
	Multipart = "multipart/form-data"
)

// BaseType is a media type in lower case, without its parameters.
func BaseType(mediaType string) string {
	base, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(base))
}

// Style is how a value is written outside JSON.
type Style uint8

// The styles. Usual is "simple" or "form", and the delimited ones.
const (
	Usual Style = iota
	Label
	Matrix
	DeepObject
	AsJSON
	Unescaped
)

// Field says how one property goes into a form.
type Field struct {
	Name string
	// Style, Separator and Reserved are those of a Param.
	Style     Style
	Separator string
	Reserved  bool
	// ContentType takes their place.
	ContentType string
	// File marks a file, or a list of them. With Whole, the body is that file alone.
	File, Whole bool
}
