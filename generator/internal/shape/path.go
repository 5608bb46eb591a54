package shape

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

var (
	idWords   = []string{"id", "uid", "uuid", "guid", "identifier"}
	nameWords = []string{"name", "username", "login", "slug", "key", "code", "handle"}
	verbWords = strings.Fields("create new add get read show info inspect json update edit delete remove list")

	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
)

// Generic reports whether a parameter's name, such as "id", does not say what it identifies.
func Generic(name string) bool {
	return among(name, idWords) || among(name, nameWords) || Fold(name) == "pk"
}

// ID reports whether a name is that of an object's own id.
func ID(name string) bool { return among(name, idWords) }

// Template blanks the names of a path's parameters and drops a final slash, so
// that paths to the same place are equal.
func Template(path string) string {
	return strings.TrimSuffix(placeholder.ReplaceAllString(path, "{}"), "/")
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
		if segment != "" && !strings.Contains(segment, "{}") && !among(segment, verbWords) {
			return Singular(strings.Join(Words(segment), "_"))
		}
	}
	return ""
}

// Namesake finds the property that a path parameter names outright: "bookId"
// and "book_id" name a property of that name or, after /books/, one named "id".
// The objects are views of the object that the path leads to, and may be nil.
func Namesake(path string, param api.Param, objects ...*api.Schema) []string {
	names := []string{param.Name}
	noun := Fold(Noun(Prefix(path, param.Name)))
	words := Words(param.Name)
	for i := 1; i < len(words); i++ {
		if lead := strings.Join(words[:i], ""); strings.HasSuffix(noun, lead) || strings.HasSuffix(lead, noun) {
			names = append(names, strings.Join(words[i:], ""))
		}
	}
	return firstOf(objects, Scalar, names)
}

// Filler finds the path of the property whose value fills the parameter that
// picks one object, or returns nil. Give the request of the create first: what
// users choose is preferred to its echo.
func Filler(path string, param api.Param, objects ...*api.Schema) []string {
	if found := Namesake(path, param, objects...); found != nil {
		return found
	}
	if holder, name, dotted := strings.Cut(param.Name, "."); dotted {
		if found := within(objects, Scalar, []string{holder}, []string{name}); found != nil {
			return found
		}
	}
	words := Words(param.Name)
	noun := Noun(Prefix(path, param.Name))
	var hinted []string
	for _, word := range slices.Concat(idWords, nameWords, []string{"number"}) {
		if slices.Contains(words, word) {
			hinted = append(hinted, word, noun+word)
		}
	}
	if found := nested(objects, Scalar, append(hinted, param.Name)); found != nil {
		return found
	}
	return guessFiller(noun, param, objects)
}

// guessFiller goes by the usual names of ids, where the parameter's name points at no property.
func guessFiller(noun string, param api.Param, objects []*api.Schema) []string {
	words := Words(param.Name)
	guesses := slices.Concat(idWords, []string{noun + "id", param.Name + "id"}, nameWords, []string{noun + "name", param.Name + "name"})
	if param.Schema != nil && param.Schema.Kind == api.Integer {
		return nested(objects, func(s *api.Schema) bool { return s.Kind == api.Integer }, slices.Concat([]string{"number"}, guesses))
	}
	if slices.ContainsFunc(words, ID) {
		// An id that the object lacks is not its name: it comes with the answer to the create.
		if found := nested(objects, Scalar, idWords); found != nil || len(objects) == 0 || Find(objects[0], Scalar, "key") != nil {
			return found
		}
		return firstOf(objects[1:min(2, len(objects))], Scalar, []string{"key"}) // one that the server assigns
	}
	text := func(s *api.Schema) bool { return s.Kind == api.String }
	if found := firstOf(objects, text, guesses[:len(idWords)+2]); found != nil && !slices.Contains(words, "name") {
		return found
	}
	if len(objects) > 0 {
		if found := nested(objects[:1], text, guesses[len(idWords)+2:]); found != nil {
			return found
		}
	}
	if found := nested(objects, text, guesses); found != nil {
		return found
	}
	return nested(objects, Scalar, idWords)
}

func firstOf(objects []*api.Schema, test func(*api.Schema) bool, names []string) []string {
	for _, name := range names {
		for _, object := range objects {
			if p := Find(object, test, name); p != nil {
				return []string{p.Name}
			}
		}
	}
	return nil
}

// nested is firstOf that also looks where objects keep facts about themselves.
func nested(objects []*api.Schema, test func(*api.Schema) bool, names []string) []string {
	if found := firstOf(objects, test, names); found != nil {
		return found
	}
	return within(objects, test, []string{"metadata", "meta", "sys", "info", "attributes", "spec"}, names)
}

func within(objects []*api.Schema, test func(*api.Schema) bool, holders, names []string) []string {
	for _, object := range objects {
		if holder := Find(object, Structured, holders...); holder != nil {
			if p := Find(holder.Schema, test, names...); p != nil {
				return []string{holder.Name, p.Name}
			}
		}
	}
	return nil
}

// NewID finds where a receipt, the answer to a create that is not the object,
// holds the new object's id. names are what the API calls that id elsewhere.
// The path is empty for an answer that is the id alone, and nil if there is none.
func NewID(receipt *api.Schema, noun string, names ...string) []string {
	if Scalar(receipt) {
		return []string{}
	}
	specific := slices.DeleteFunc(slices.Clone(names), Generic)
	specific = append(specific, noun+"id", noun+"uid", "resourceid", "objectid", "entityid", "targetid")
	if p := Find(receipt, Scalar, specific...); p != nil && !Generic(p.Name) {
		return []string{p.Name}
	}
	general := slices.Concat(names, idWords)
	if holder := Find(receipt, Structured, noun, "reference", "resource", "target", "entity", "data", "result"); holder != nil {
		if p := Find(holder.Schema, Scalar, slices.Concat(specific, general)...); p != nil {
			return []string{holder.Name, p.Name}
		}
	}
	if p := Find(receipt, Scalar, general...); p != nil {
		return []string{p.Name}
	}
	return nil
}

// Referent names the property of an object that stands for the whole of it where
// requests take only a scalar: the id of a reference, or the value of a labelled
// choice. It returns "" if there is none.
func Referent(name string, written, object *api.Schema) string {
	fits := func(s *api.Schema) bool { return s.Kind == written.Kind }
	names := slices.Concat([]string{name, "value"}, idWords, []string{name + "id"})
	if written.Kind == api.String && written.Format != "uuid" {
		names = append(names, nameWords...)
	}
	if p := Find(object, fits, names...); p != nil {
		return p.Name
	}
	return ""
}
