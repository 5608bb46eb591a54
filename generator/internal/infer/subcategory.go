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
	// laterWord matches the start of a word, unless only one letter is before it.
	laterWord   = regexp.MustCompile(`(\w\w)([A-Z][a-z]{2}|API$)`)
	versionNote = regexp.MustCompile(`\s*\([^()]*\bv\d[^()]*\)$`)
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
	words := wordsOf(tag)
	if len(words) > 1 && slices.Contains([]string{"service", "controller", "api"}, shape.Last(words)) {
		words = words[:len(words)-1]
	}
	heading := shape.Spelled(words)
	return strings.ToUpper(heading[:1]) + heading[1:]
}

// wordsOf keeps whole a name such as DBaaS or OAuth, whose capitals start no words.
func wordsOf(tag string) (words []string) {
	if strings.ContainsAny(tag, "_-") {
		return shape.Words(tag)
	}
	for _, part := range strings.Fields(laterWord.ReplaceAllString(tag, "$1 $2")) {
		split := shape.Words(part)
		if len(split) > 1 && slices.ContainsFunc(split, func(word string) bool { return len(word) == 1 }) {
			split = []string{part}
		}
		words = append(words, split...)
	}
	return words
}
