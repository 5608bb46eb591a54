package rest

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var placeholder = regexp.MustCompile(`\\\{([^{}]*)\\\}`)

// ParamsIn reads the parameters from a URL that ends in a path template. They are nil for any other URL.
func ParamsIn(location *url.URL, template string) (params url.Values, prefix string) {
	template, _, _ = strings.Cut(template, "?")
	quoted := regexp.QuoteMeta(strings.TrimSuffix(template, "/"))
	match := regexp.MustCompile("(?i)^(.*?)" + placeholder.ReplaceAllString(quoted, "([^/]+)") + "/?$").FindStringSubmatch(location.EscapedPath())
	if match == nil {
		return nil, ""
	}
	params = location.Query()
	for i, name := range PlaceholdersOf(template) {
		text, _ := url.PathUnescape(match[i+2])
		params.Set(name, text)
	}
	return params, match[1]
}

// PlaceholdersOf names the parameters of a path template.
func PlaceholdersOf(template string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(regexp.QuoteMeta(template), -1) {
		names = append(names, strings.ReplaceAll(match[1], `\`, ""))
	}
	return names
}

// ParamAt takes a text that is the URL of an operation for the value of its last path parameter. Any other text stays as it is.
func ParamAt(text string, operation *decl.Operation) string {
	names := PlaceholdersOf(operation.Path)
	location, err := url.Parse(text)
	if err != nil || len(names) == 0 || strings.HasPrefix(operation.Path, "/{") || !location.IsAbs() && !strings.HasPrefix(text, "/") {
		return text
	}
	params, _ := ParamsIn(location, operation.Path)
	return cmp.Or(params.Get(names[len(names)-1]), text)
}
