// Package links finds the link to the next page of a list, where published conventions put it.
package links

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The grammar of RFC 8288. A quoted string may hold any of the delimiters.
const linkParameter = `\s*;\s*([^\s=;,]*)\s*(?:=\s*("(?:[^"\\]|\\.)*"|[^;,]*))?`

var (
	linkValue      = regexp.MustCompile(`<([^>]*)>((?:` + linkParameter + `)*)`)
	linkParameters = regexp.MustCompile(linkParameter)
)

// NextInHeader is the target of rel="next", or empty.
func NextInHeader(header http.Header) string {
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

// NextInBody is the link to the next page where HAL, JSON:API or OData put it, or empty. items is the path of the page's array.
func NextInBody(body any, items []string) string {
	for _, place := range [][]string{{"links", "next"}, {"@odata.nextLink"}, {"odata.nextLink"}, {"@nextLink"}, {"nextLink"}} {
		if link := Href(jsonv.Find(body, place)); link != "" {
			return link
		}
	}
	if link, _ := jsonv.MembersOf(jsonv.Find(body, items[:max(0, len(items)-1)]))["__next"].(string); link != "" {
		return link
	}
	all, _ := jsonv.Member(body, "links").([]any)
	return Href(all)
}

// Href reads a URL, a link object, or an array of those in which one has the relation "next".
func Href(link any) string {
	switch typed := link.(type) {
	case string:
		return typed
	case []any:
		for _, one := range typed {
			if jsonv.Member(one, "rel") == "next" {
				return Href(one)
			}
		}
	}
	href, _ := jsonv.Member(link, "href").(string)
	if jsonv.Member(link, "templated") == true {
		href = templateExpression.ReplaceAllString(href, "") // with no values, each expands to nothing
	}
	return href
}

var templateExpression = regexp.MustCompile(`\{[^{}]*\}`)
