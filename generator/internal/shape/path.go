package shape

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// IDWords name what a server assigns to pick an object, and KeyWords what people choose for that.
	IDWords   = []string{"id", "uid", "uuid", "guid", "identifier"}
	KeyWords  = []string{"name", "username", "login", "slug", "key", "code", "handle"}
	verbWords = strings.Fields("create new add get read show info inspect json update edit delete remove list")
)

// Generic reports whether a parameter's name, such as "id", does not say what it identifies.
func Generic(name string) bool {
	return Among(name, IDWords) || Among(name, KeyWords) || Fold(name) == "pk"
}

// ID reports whether a name is that of an object's own id.
func ID(name string) bool { return Among(name, IDWords) }

// Template blanks the names of a path's parameters and drops a final slash, so
// that paths to the same place are equal. Its keys are Slashed.
func Template(path string) string {
	template, opened := make([]byte, 0, len(path)), -1
	for _, c := range []byte(Slashed(path)) {
		switch {
		case c == '{':
			opened = len(template)
		case c == '}' && opened >= 0:
			template, opened = template[:opened+1], -1
		}
		template = append(template, c)
	}
	return strings.TrimSuffix(string(template), "/")
}

// keyInParentheses matches each key of /Cars({id}), /Cars('{id}') and /Parts(Car={car},No={no}).
var keyInParentheses = regexp.MustCompile(`[(,](?:\w+=)?(?:\w*')?(\{[^{}]*\})'?\)?`)

// Slashed gives each key that OData puts into parentheses a segment of its own.
func Slashed(path string) string {
	if !strings.Contains(path, "(") {
		return path
	}
	return keyInParentheses.ReplaceAllString(path, "/$1")
}

// Prefix is the Template of a path up to and including one of its parameters.
func Prefix(path, param string) string {
	before, _, _ := strings.Cut(path, "{"+param+"}")
	return Template(before + "{}")
}

// EndsInParam reports whether the last segment of a path has a parameter.
func EndsInParam(path string) bool {
	template := Template(path)
	return strings.Contains(template[strings.LastIndex(template, "/")+1:], "{}")
}

// Noun is what a path calls the object that it leads to: "book" for both
// /shelves/{id}/books and /shelves/{id}/books/{name}. It may be empty.
func Noun(path string) string {
	for _, segment := range slices.Backward(strings.Split(Template(path), "/")) {
		segment, _, _ = strings.Cut(segment, ":")
		segment = strings.TrimSuffix(segment, ".json")
		if segment != "" && !strings.Contains(segment, "{}") && !Among(segment, verbWords) {
			return Singular(strings.Join(Words(segment), "_"))
		}
	}
	return ""
}
