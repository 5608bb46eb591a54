package transport

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var (
	// challengeParameter follows RFC 9110, section 11.2.
	challengeParameter = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,"]*))`)
	quotedPair         = regexp.MustCompile(`\\(.)`)
)

// withChallenge adds to a message the reason that RFC 6750 puts into WWW-Authenticate, where many servers give it alone.
func withChallenge(message string, header http.Header) string {
	given := map[string]string{}
	for _, match := range challengeParameter.FindAllStringSubmatch(strings.Join(header.Values("WWW-Authenticate"), ","), -1) {
		given[strings.ToLower(match[1])] = quotedPair.ReplaceAllString(match[2], "$1") + match[3]
	}
	reasons := []string{given["error"], given["error_description"]}
	if given["error"] == "insufficient_scope" && given["scope"] != "" {
		reasons = append(reasons, "it needs the scope "+given["scope"])
	}
	reasons = slices.DeleteFunc(reasons, func(reason string) bool { return strings.Contains(message, reason) })
	if message != "" {
		reasons = slices.Insert(reasons, 0, message)
	}
	return strings.Join(reasons, ": ")
}
