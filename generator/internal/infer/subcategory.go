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
	initialisms   = strings.Fields("acl ai api cdn dns http iam id ip kms ldap nat oidc saml sql ssh ssl sso tls url vm vpc vpn")
)

func subcategory(op *api.Operation) keys {
	return text("subcategory", headingOf(cmp.Or(op.Tags...).Name))
}

// headingOf spells a tag for the registry's navigation.
func headingOf(tag string) string {
	if !identifierTag.MatchString(tag) {
		return versionNote.ReplaceAllString(tag, "")
	}
	words := shape.Words(tag)
	if len(words) > 1 && slices.Contains([]string{"service", "controller", "api"}, shape.Last(words)) {
		words = words[:len(words)-1]
	}
	for i, word := range words {
		if slices.Contains(initialisms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	heading := strings.Join(words, " ")
	return strings.ToUpper(heading[:1]) + heading[1:]
}
