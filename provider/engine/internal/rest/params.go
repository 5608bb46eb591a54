package rest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// paramValue is a parameter's value as JSON, and nil for one that is left out.
func (r *Request) paramValue(param decl.Param) any {
	texts := r.paramValues(param)
	if param.Attribute == "" {
		if len(texts) == 0 {
			return nil
		}
		return spread(param, strings.Join(texts, ","))
	}
	n, v := r.Root.Find(param.Attribute), r.Values.At(param.Attribute)
	switch {
	case !v.Known():
		return nil
	case n.IsScalar() && (param.Style != decl.AsJSON || param.HoldsJSON):
		return spread(param, texts[0])
	}
	value := tree.Encode(n, v, decl.OnWrite)
	items, isList := value.([]any)
	for i, item := range items {
		items[i] = spread(param, item)
	}
	if isList && len(items) == 0 && param.Style != decl.AsJSON {
		return nil
	}
	return value
}

// spread reads a string that stands for an object. Any other text is sent as it is.
func spread(param decl.Param, value any) any {
	if text, isText := value.(string); isText && param.HoldsJSON {
		if document, err := jsonv.Parse([]byte(text)); err == nil && (jsonv.IsContainer(document) || param.Style == decl.AsJSON) {
			return document
		}
	}
	return value
}

// segmentsOf is the pattern of a path parameter that may hold slashes, and otherwise empty.
func (r *Request) segmentsOf(param decl.Param) string {
	if param.Segments == "" && param.Attribute != "" && r.Root.Find(param.Attribute).Slashes {
		return "**"
	}
	return param.Segments
}

// fitsSegments matches a value with a pattern, in which * is one segment and ** is one or more.
func fitsSegments(pattern, value string) bool {
	wanted, given := strings.Split(pattern, "/"), strings.Split(value, "/")
	if i := slices.Index(wanted, "**"); i >= 0 && len(given) >= len(wanted) {
		given = slices.Delete(given, i+1, i+1+len(given)-len(wanted))
	}
	fits, _ := path.Match(pattern, strings.Join(given, "/")) // a pattern that cannot be read fits nothing
	return fits
}

// pathText is the escaped text for a placeholder. It refuses a value that would address another URL, where escaping does not help.
func (r *Request) pathText(param decl.Param, value any) (string, error) {
	s, segments := styler{param.Style, param.Separator, escapeAll, escapeAll}, r.segmentsOf(param)
	if param.Reserved {
		s.escape = escapeExcept(reservedInPath)
	}
	place := RouteOf(r.Operation) + ": " + cmp.Or(param.Attribute, param.Name)
	text := s.inPath(param.Name, value)
	plain, _ := url.PathUnescape(text) // it has just been escaped
	parts := []string{plain}
	if segments != "" {
		text, parts = strings.ReplaceAll(text, "%2F", "/"), strings.Split(plain, "/")
	}
	leadsAway := slices.ContainsFunc(parts, func(part string) bool {
		if param.Reserved {
			part, _, _ = strings.Cut(part, ";") // some servers drop a segment's parameters, and then resolve its dots
		}
		return part == "." || part == ".."
	}) || slices.Contains(parts, "")
	switch {
	case leadsAway && len(parts) > 1:
		return "", fmt.Errorf(`%s must have no part between slashes that is empty, "." or ".."`, place)
	case leadsAway || value == nil || value == "":
		return "", fmt.Errorf(`%s must not be empty, "." or ".."`, place)
	case segments != "" && !fitsSegments(segments, plain):
		return "", fmt.Errorf("%s must have the form %s", place, segments)
	}
	return text, nil
}

// path is the request's, below the server. Were one character of it left unescaped,
// Go would escape the whole path anew, and turn each %2F of a value into a slash.
func (r *Request) path() (string, error) {
	path := escapeExcept(validInTemplate)(strings.TrimPrefix(r.Operation.Path, "/"))
	for _, param := range r.Operation.Params {
		if param.In != decl.InPath {
			continue
		}
		before, after, _ := strings.Cut(path, "{"+param.Name+"}")
		value, err := r.withoutName(param, r.paramValue(param), before)
		if err != nil {
			return "", err
		}
		text, err := r.pathText(param, value)
		if err != nil {
			return "", err
		}
		if strings.HasSuffix(before, "'") && strings.HasPrefix(after, "'") {
			text = strings.NewReplacer("%27", "%27%27", "'", "''").Replace(text) // as OData escapes a quote inside a key
		}
		path = strings.ReplaceAll(path, "{"+param.Name+"}", text)
	}
	return path, nil
}

// queryText has the operation's parameters, unless the request's own Query replaces them, in the order of their names.
func (r *Request) queryText() string {
	var pairs []pair
	for _, param := range r.Operation.Params {
		if value := r.paramValue(param); param.In == decl.InQuery && value != nil && !r.Query.Has(param.Name) {
			pairs = append(pairs, formStyler(param.Style, param.Separator, param.Reserved).pairs(param.Name, value)...)
		}
	}
	for name, texts := range r.Query {
		for _, text := range texts {
			pairs = append(pairs, pair{escapeAll(name), escapeAll(text)})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return strings.Compare(a.name, b.name) })
	return joinPairs(pairs, "&")
}

func (r *Request) headers() (http.Header, error) {
	header := http.Header{"Accept": {cmp.Or(r.Operation.Accept, "application/json, */*;q=0.8")}}
	var cookies []pair
	for _, param := range r.Operation.Params {
		switch value := r.paramValue(param); {
		case value == nil:
		case param.In == decl.InHeader:
			header.Set(param.Name, styler{param.Style, param.Separator, escapeNothing, escapeNothing}.joined(value, ","))
		case param.In == decl.InCookie:
			s := formStyler(param.Style, param.Separator, param.Reserved)
			s.escapeName = escapeNothing
			if param.Style == decl.Unescaped {
				s.escape = escapeNothing
			}
			added := s.pairs(param.Name, value)
			if strings.Contains(joinPairs(added, ""), ";") {
				return nil, fmt.Errorf("%s: %s is a cookie, and must not hold a semicolon", RouteOf(r.Operation), cmp.Or(param.Attribute, param.Name))
			}
			cookies = append(cookies, added...)
		}
	}
	if cookies != nil {
		header.Set("Cookie", joinPairs(cookies, "; "))
	}
	r.addConditions(header)
	maps.Copy(header, r.Header)
	return header, nil
}

// addConditions fills the headers about entity tags that no parameter has.
func (r *Request) addConditions(header http.Header) {
	if r.NeedsTag && r.ETag != "" && header.Get("If-Match") == "" {
		header.Set("If-Match", r.ETag)
	}
	// A compressed answer has a tag of its own, which no write matches.
	if r.ForTag && header.Get("Accept-Encoding") == "" {
		header.Set("Accept-Encoding", "identity")
	}
}
