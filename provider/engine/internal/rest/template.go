package rest

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var placeholder = regexp.MustCompile(`\\\{([^{}]*)\\\}`)

// keyMarks unescapes what a template such as /Cars('{id}') has as it is.
var keyMarks = strings.NewReplacer("%27", "'", "%28", "(", "%29", ")")

// ParamsIn reads the parameters from a URL that ends in a path template. They are nil for any other URL.
func ParamsIn(location *url.URL, template string) (params url.Values, prefix string) {
	template, _, _ = strings.Cut(template, "?")
	quoted := regexp.QuoteMeta(strings.TrimSuffix(template, "/"))
	match := regexp.MustCompile("(?i)^(.*?)" + placeholder.ReplaceAllString(quoted, "([^/]+)") + "/?$").FindStringSubmatch(keyMarks.Replace(location.EscapedPath()))
	if match == nil {
		return nil, ""
	}
	params = location.Query()
	for i, name := range PlaceholdersOf(template) {
		text, _ := url.PathUnescape(match[i+2])
		if strings.Contains(template, "'{"+name+"}'") {
			text = strings.ReplaceAll(text, "''", "'")
		}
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

// ParamAt takes a text that is the URL of an operation, or a resource name, for the value of its last path parameter. Any other text stays as it is.
func ParamAt(text string, operation *decl.Operation) string {
	names := PlaceholdersOf(operation.Path)
	if id := jsonv.IDInName(text, ownParam(operation).Collection); id != text && !strings.HasPrefix(text, "/") && !strings.Contains(text, "://") {
		return id
	}
	location, err := url.Parse(text)
	if err != nil || len(names) == 0 || strings.HasPrefix(operation.Path, "/{") || !location.IsAbs() && !strings.HasPrefix(text, "/") {
		return text
	}
	params, _ := ParamsIn(location, operation.Path)
	return cmp.Or(params.Get(names[len(names)-1]), text)
}

// ownParam is the last of the path, or zero.
func ownParam(operation *decl.Operation) (last decl.Param) {
	for _, param := range operation.Params {
		if param.In == decl.InPath {
			last = param
		}
	}
	return last
}
