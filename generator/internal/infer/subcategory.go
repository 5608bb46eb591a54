package infer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	// identifierTag matches a tag that is named as code is: in lower case, or with a capital or a sign between its words.
	identifierTag = regexp.MustCompile(`^([a-z][\w-]*|[A-Z]\w*([a-z][A-Z]|[_-])[\w-]*)$`)
	versionNote   = regexp.MustCompile(`\s*\([^()]*\bv\d[^()]*\)$`)
)

func subcategory(op *api.Operation) keys {
	tag := cmp.Or(op.Tags...)
	return text("subcategory", cmp.Or(tag.Heading, headingOf(tag.Group)))
}

// headingOf spells a tag for the registry's navigation.
func headingOf(tag string) string {
	if !identifierTag.MatchString(tag) {
		return versionNote.ReplaceAllString(tag, "")
	}
	words := shape.Words(tag)
	// The capitals of a name such as DBaaS start no words.
	if !strings.ContainsAny(tag, "_-") && slices.ContainsFunc(words, func(word string) bool { return len(word) == 1 }) {
		return tag
	}
	if len(words) > 1 && slices.Contains([]string{"service", "controller", "api"}, shape.Last(words)) {
		words = words[:len(words)-1]
	}
	heading := shape.Spelled(words)
	return strings.ToUpper(heading[:1]) + heading[1:]
}
