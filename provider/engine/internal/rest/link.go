package rest

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// The grammar of RFC 8288. A quoted string may hold any of the delimiters.
const linkParameter = `\s*;\s*([^\s=;,]*)\s*(?:=\s*("(?:[^"\\]|\\.)*"|[^;,]*))?`

var (
	linkValue      = regexp.MustCompile(`<([^>]*)>((?:` + linkParameter + `)*)`)
	linkParameters = regexp.MustCompile(linkParameter)
)

// nextLink is the target of rel="next", or empty.
func nextLink(header http.Header) string {
	for _, link := range linkValue.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		parameters := map[string]string{}
		// Of a parameter that is repeated, the first counts.
		for _, parameter := range slices.Backward(linkParameters.FindAllStringSubmatch(link[2], -1)) {
			parameters[strings.ToLower(parameter[1])] = strings.Trim(parameter[2], `" `)
		}
		aboutAnother := parameters["anchor"] != ""
		if !aboutAnother && slices.Contains(strings.Fields(strings.ToLower(parameters["rel"])), "next") {
			return link[1]
		}
	}
	return ""
}
