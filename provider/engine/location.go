package engine

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// location is where an answer points, or nil.
func (a answer) location() *url.URL {
	if a.seeOther != nil {
		return a.seeOther
	}
	location, err := a.url.Parse(a.header.Get("Location"))
	if err != nil || a.header.Get("Location") == "" {
		return nil
	}
	return location
}

func lastSegment(location *url.URL) string {
	path := strings.TrimRight(location.EscapedPath(), "/")
	segment, _ := url.PathUnescape(path[strings.LastIndex(path, "/")+1:])
	return segment
}

// locatedID is the id in an answer's Location, if that is the address of an object of ours. It may as well be a task's.
func (o *instance) locatedID(a answer, values value) string {
	location := a.location()
	if location == nil {
		return ""
	}
	later := a.status == http.StatusAccepted
	if bare := strings.TrimPrefix(a.header.Get("Location"), "./"); !later && a.seeOther == nil && !strings.ContainsAny(bare, "/?:") {
		return lastSegment(location)
	}
	params, prefix := paramsIn(location, o.decl.Read.Path)
	// A proxy may have moved the API, but under another prefix a 202 is likely to name a task.
	if params == nil || later && !strings.HasPrefix(a.url.EscapedPath(), prefix+"/") {
		return ""
	}
	var id string
	for _, param := range o.decl.Read.Params {
		known, located := values.at(param.Attribute), params.Get(param.Name)
		if param.Attribute == o.idPath() {
			id = located
		} else if known.known() && located != "" && later && !strings.EqualFold(known.sent(), located) {
			return ""
		}
	}
	return id
}

var placeholder = regexp.MustCompile(`\\\{([^{}]*)\\\}`)

// paramsIn reads the parameters from a URL that ends in a path template. They are nil for any other URL.
func paramsIn(location *url.URL, template string) (params url.Values, prefix string) {
	template, _, _ = strings.Cut(template, "?")
	quoted := regexp.QuoteMeta(strings.TrimSuffix(template, "/"))
	match := regexp.MustCompile("(?i)^(.*?)" + placeholder.ReplaceAllString(quoted, "([^/]+)") + "/?$").FindStringSubmatch(location.EscapedPath())
	if match == nil {
		return nil, ""
	}
	params = location.Query()
	for i, name := range placeholder.FindAllStringSubmatch(quoted, -1) {
		text, _ := url.PathUnescape(match[i+2])
		params.Set(strings.ReplaceAll(name[1], `\`, ""), text)
	}
	return params, match[1]
}
