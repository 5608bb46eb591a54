package lifecycle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// template is text with attribute paths in braces, such as "zones/{zone}/disks/{name}".
type template string

var templatePart = regexp.MustCompile(`\{[^{}]+\}`)

func (t template) paths() []string {
	parts := templatePart.FindAllString(string(t), -1)
	for i, part := range parts {
		parts[i] = strings.Trim(part, "{}")
	}
	return parts
}

// fill spells each part that v lacks as its name in capitals.
func (t template) fill(v tree.Value) string {
	return templatePart.ReplaceAllStringFunc(string(t), func(part string) string {
		path := strings.Trim(part, "{}")
		if hasText(v.At(path)) {
			return v.At(path).Sent()
		}
		return strings.ToUpper(IdentityName(path))
	})
}

func (t template) form() string { return t.fill(tree.Value{}) }

// lacking lists the parts for which v has no value.
func (t template) lacking(v tree.Value) []string {
	return slices.DeleteFunc(t.paths(), func(path string) bool { return hasText(v.At(path)) })
}

func hasText(v tree.Value) bool { return v.Known() && v.Text != "" }

// The patterns of a part. They give different results only for a text that can be read in two ways.
const (
	shortestPart = "(.+?)"
	longestPart  = "(.+)"
)

// read takes from text the parts that v lacks. The others have to be there as v has them.
func (t template) read(root *tree.Node, v tree.Value, text, partPattern string) (_ tree.Value, matches bool) {
	literals := templatePart.Split(string(t), -1)
	pattern := "(?s)^" + regexp.QuoteMeta(literals[0])
	for i, path := range t.paths() {
		part := partPattern
		if hasText(v.At(path)) {
			part = regexp.QuoteMeta(v.At(path).Sent())
		}
		pattern += part + regexp.QuoteMeta(literals[i+1])
	}
	compiled, err := regexp.Compile(pattern + "$")
	if err != nil || !compiled.MatchString(text) {
		return v, false
	}
	found := compiled.FindStringSubmatch(text)[1:]
	for i, path := range t.lacking(v) {
		part := tree.Decode(root.Find(path), found[i])
		if !part.Known() {
			return v, false
		}
		v = v.With(path, tree.ScalarOf(part.Text))
	}
	return v, true
}
