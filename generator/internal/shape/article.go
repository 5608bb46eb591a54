package shape

import (
	"regexp"
	"strings"
)

var (
	// vowelSound includes the initialisms whose first letter is spoken with one, as in "an SSH key".
	vowelSound     = regexp.MustCompile(`^((?i:[aeiou])|[FHLMNRSX][A-Z]{1,3}s?\b)`)
	consonantSound = regexp.MustCompile(`^((?i:us[aeu]|uni|uti|eu|one)|U[A-Z]|(NAT|SAML|SCIM|REST|MAC|LAN|NIC|SIP)\b)`)
	afterNoun      = regexp.MustCompile(` (for|of|on|between) .*`)
)

// WithArticle leaves alone what looks like a plural, since a name such as "redis" only does.
func WithArticle(object string) string {
	noun := strings.ToLower(afterNoun.ReplaceAllString(object, ""))
	switch {
	case Singular(noun) != noun || strings.HasSuffix(noun, "data") || strings.HasSuffix(noun, "information"):
		return object
	case vowelSound.MatchString(object) && !consonantSound.MatchString(object):
		return "an " + object
	}
	return "a " + object
}
