package rest

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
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

// nextInBody is the link to the next page where HAL, JSON:API or OData put it, or empty.
func nextInBody(body any, items decl.Path) string {
	for _, place := range []decl.Path{{"links", "next"}, {"@odata.nextLink"}, {"odata.nextLink"}, {"@nextLink"}, {"nextLink"}} {
		if link := hrefOf(jsonv.Find(body, place)); link != "" {
			return link
		}
	}
	if link, _ := holderOf(body, items)["__next"].(string); link != "" {
		return link
	}
	links, _ := jsonv.Member(body, "links").([]any)
	return hrefOf(links)
}

// hrefOf reads a URL, a link object, or an array of those in which one has the relation "next".
func hrefOf(link any) string {
	switch typed := link.(type) {
	case string:
		return typed
	case []any:
		for _, one := range typed {
			if jsonv.Member(one, "rel") == "next" {
				return hrefOf(one)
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
