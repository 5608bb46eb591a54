package guess

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// Namesakes finds the properties that a path parameter names outright: "bookId"
// and "book_id" name a property of that name or, after /books/, one named "id".
// The objects are views of the object that the path leads to, and may be nil.
func Namesakes(path string, param api.Param, objects ...*api.Schema) Paths {
	names := []string{param.Name}
	noun := shape.Fold(shape.Noun(shape.Prefix(path, param.Name)))
	words := shape.Words(param.Name)
	for i := 1; i < len(words); i++ {
		if lead := strings.Join(words[:i], ""); strings.HasSuffix(noun, lead) || strings.HasSuffix(lead, noun) {
			names = append(names, strings.Join(words[i:], ""))
		}
	}
	return ranked(named(objects, shape.Scalar, names))
}

// IDs finds the properties whose value may fill the parameter that picks one object.
// Give the request of the create first: what users choose is preferred to its echo.
func IDs(path string, param api.Param, objects ...*api.Schema) Paths {
	found := Namesakes(path, param, objects...)
	if holder, name, dotted := strings.Cut(param.Name, "."); dotted {
		found = append(found, within(objects, shape.Scalar, []string{holder}, []string{name})...)
	}
	words, noun := shape.Words(param.Name), shape.Noun(shape.Prefix(path, param.Name))
	var hinted []string
	for _, word := range slices.Concat(shape.IDWords, shape.KeyWords, []string{"number"}) {
		if slices.Contains(words, word) {
			hinted = append(hinted, word, noun+word)
		}
	}
	return ranked(found, nested(objects, shape.Scalar, append(hinted, param.Name)), usualIDs(noun, param, objects))
}

// usualIDs goes by the usual names of ids, for a parameter whose name points at no property.
func usualIDs(noun string, param api.Param, objects []*api.Schema) Paths {
	ids := slices.Concat(shape.IDWords, []string{noun + "id", param.Name + "id"})
	keys := slices.Concat(shape.KeyWords, []string{noun + "name", param.Name + "name"})
	if param.Schema != nil && param.Schema.Kind == api.Integer {
		return nested(objects, shape.Is(api.Integer), slices.Concat([]string{"number"}, ids, keys))
	}
	words, isText := shape.Words(param.Name), shape.Is(api.String)
	request, anyID := objects[:min(1, len(objects))], nested(objects, shape.Scalar, shape.IDWords)
	if slices.ContainsFunc(words, shape.ID) {
		// An id that the object lacks is not its name: it comes with the answer to the create, or is a key that the server assigns.
		if len(objects) < 2 || shape.Find(objects[0], shape.Scalar, "key") != nil {
			return anyID
		}
		return append(anyID, named(objects[1:2], shape.Scalar, []string{"key"})...)
	}
	var assigned Paths
	if !slices.Contains(words, "name") {
		assigned = named(objects, isText, ids)
	}
	return slices.Concat(assigned, nested(request, isText, keys), nested(objects, isText, slices.Concat(ids, keys)), anyID)
}

func named(objects []*api.Schema, test func(*api.Schema) bool, names []string) (found Paths) {
	for _, name := range names {
		for _, object := range objects {
			if p := shape.Find(object, test, name); p != nil {
				found = append(found, []string{p.Name})
			}
		}
	}
	return found
}

// nested is named that also looks where objects keep facts about themselves.
func nested(objects []*api.Schema, test func(*api.Schema) bool, names []string) Paths {
	return append(named(objects, test, names), within(objects, test, []string{"metadata", "meta", "sys", "info", "attributes", "spec"}, names)...)
}

func within(objects []*api.Schema, test func(*api.Schema) bool, holders, names []string) (found Paths) {
	for _, object := range objects {
		if holder := shape.Find(object, shape.Structured, holders...); holder != nil {
			for _, path := range named([]*api.Schema{holder.Schema}, test, names) {
				found = append(found, []string{holder.Name, path[0]})
			}
		}
	}
	return found
}

// NewIDs finds where a receipt may hold the new object's id. names are what the API calls that id
// elsewhere. The path is empty for an answer that is the id alone.
func NewIDs(receipt *api.Schema, noun string, names ...string) Paths {
	if shape.Scalar(receipt) {
		return Paths{{}}
	}
	specific := slices.DeleteFunc(slices.Clone(names), shape.Generic)
	specific = append(specific, noun+"id", noun+"uid", "resourceid", "objectid", "entityid", "targetid")
	general, top := slices.Concat(names, shape.IDWords), []*api.Schema{receipt}
	holders := []string{noun, "reference", "resource", "target", "entity", "data", "result"}
	return ranked(slices.DeleteFunc(named(top, shape.Scalar, specific), func(path []string) bool { return shape.Generic(path[0]) }),
		within(top, shape.Scalar, holders, slices.Concat(specific, general)), named(top, shape.Scalar, general))
}

// Referent names the property of an object that stands for the whole of it where
// requests take only a scalar: the id of a reference, or the value of a labelled
// choice. It returns "" if there is none.
func Referent(name string, written, object *api.Schema) string {
	names := slices.Concat([]string{name, "value"}, shape.IDWords, []string{name + "id"})
	if written.Kind == api.String && written.Format != "uuid" {
		names = append(names, shape.KeyWords...)
	}
	if p := shape.Find(object, shape.Is(written.Kind), names...); p != nil {
		return p.Name
	}
	return ""
}

// EndsInID is true of a name such as bookId, and false of idOrName.
func EndsInID(name string) bool {
	words := shape.Words(name)
	return shape.ID(shape.Last(words)) && !slices.Contains(words, "or")
}

// IDAmong picks the name that is most likely that of the noun's id.
func IDAmong(names []string, noun string) string {
	noun = shape.Fold(noun)
	for _, fits := range []func(string) bool{
		shape.ID,
		func(name string) bool { return name == noun+"id" },
		func(name string) bool { return strings.HasSuffix(name, noun+"id") },
		func(name string) bool { return name == noun+"name" || name == noun },
		shape.Generic,
	} {
		if i := slices.IndexFunc(names, func(name string) bool { return fits(shape.Fold(name)) }); i >= 0 {
			return names[i]
		}
	}
	return ""
}

// IDFor finds an object's name for an id that a call takes outside its path. It is empty if there is none.
func IDFor(object *api.Schema, input, noun string) string {
	if input == "" {
		return ""
	}
	if p := shape.Find(object, shape.Scalar, input, strings.TrimPrefix(shape.Fold(input), shape.Fold(noun))); p != nil {
		return p.Name
	}
	return IDAmong(shape.Names(object, shape.Scalar), noun)
}

// IDOrObject gives the schema of the id, for a property that is either that or the object which it names. Otherwise it is nil.
func IDOrObject(s *api.Schema) (id *api.Schema) {
	if s == nil || s.Kind != api.Union || len(s.Variants) != 2 {
		return nil
	}
	for i, v := range s.Variants {
		other := s.Variants[1-i].Schema
		hasID := shape.Find(other, shape.Scalar, shape.IDWords...) != nil || shape.Structured(other) && v.Schema.Format == "uuid"
		if (v.Schema.Kind == api.String || v.Schema.Kind == api.Integer) && v.Schema.Enum == nil && hasID {
			return v.Schema
		}
	}
	return nil
}
