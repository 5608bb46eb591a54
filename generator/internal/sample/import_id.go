package sample

import (
	"regexp"
	"strings"
)

var templatePart = regexp.MustCompile(`\{[^{}]+\}`)

// FillTemplate writes an id from a resource's template, which has attribute paths in braces.
func FillTemplate(template string, valueAt func(path string) string) string {
	return templatePart.ReplaceAllStringFunc(template, func(part string) string { return valueAt(strings.Trim(part, "{}")) })
}
