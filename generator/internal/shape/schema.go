package shape

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// Scalar reports whether s is a string, a number or a boolean, or a union of those.
func Scalar(s *api.Schema) bool {
	if s != nil && s.Kind == api.Union {
		return !slices.ContainsFunc(s.Variants, func(v api.Variant) bool { return !plain(v.Schema) })
	}
	return plain(s)
}

func plain(s *api.Schema) bool {
	return s != nil && (s.Kind == api.String || s.Kind == api.Integer || s.Kind == api.Number || s.Kind == api.Boolean)
}

// Structured reports whether s is an object with declared properties or variants.
func Structured(s *api.Schema) bool {
	return s != nil && s.Kind == api.Object && len(s.Properties)+len(s.Variants) > 0
}

// FreeForm reports whether s says nothing of what a value, or an object, holds.
func FreeForm(s *api.Schema) bool {
	if s == nil || s.Kind == api.Any {
		return s != nil
	}
	return s.Kind == api.Object && !Structured(s) && (s.Values == nil || s.Values.Kind == api.Any)
}

// Properties lists the properties of s and then those of its variants, each name
// once. One that comes from a variant is not required.
func Properties(s *api.Schema) []api.Property {
	if s == nil {
		return nil
	}
	if len(s.Variants) == 0 {
		return s.Properties
	}
	var all []api.Property
	names, seen := map[string]bool{}, map[*api.Schema]bool{}
	var visit func(*api.Schema)
	visit = func(member *api.Schema) {
		if seen[member] {
			return
		}
		seen[member] = true
		for _, p := range member.Properties {
			if !names[p.Name] {
				names[p.Name] = true
				p.Required = p.Required && member == s
				all = append(all, p)
			}
		}
		for _, v := range member.Variants {
			visit(v.Schema)
		}
	}
	visit(s)
	return all
}

// FirstElement is the one name by which a path enters an array.
const FirstElement = "0"

// At follows property names from s, through variants too. It returns nil if one is missing.
func At(s *api.Schema, path []string) *api.Schema {
	for _, name := range path {
		if name == FirstElement && s != nil && s.Kind == api.Array {
			s = s.Items
			continue
		}
		properties := Properties(s)
		i := slices.IndexFunc(properties, func(p api.Property) bool { return p.Name == name })
		if i < 0 {
			return nil
		}
		s = properties[i].Schema
	}
	return s
}

// Find returns the property of s that has the first of the names, in any
// spelling, and whose schema passes the test. It returns nil if there is none.
func Find(s *api.Schema, test func(*api.Schema) bool, names ...string) *api.Property {
	properties := Properties(s)
	folded := make([]string, len(properties))
	for i, p := range properties {
		folded[i] = Fold(p.Name)
	}
	for _, name := range names {
		var found *api.Property
		want := Fold(name)
		for i := range properties {
			p := &properties[i]
			if folded[i] == want && (found == nil || p.Name == name) && test(p.Schema) {
				found = p
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// BodySchema returns the schema of a body, or nil if there is no body.
func BodySchema(body *api.Body) *api.Schema {
	if body == nil {
		return nil
	}
	return body.Schema
}

var (
	wrapperWords = strings.Fields("data result item payload response resource object body value entity record")
	// metaWords name what an answer says about itself.
	metaWords = strings.Fields("meta metadata links included success ok error errors message messages msg code status statuscode " +
		"requestid traceid warnings resultinfo jsonapi timestamp time")
	// commonWords name what objects of every kind have, tasks included.
	commonWords = strings.Fields("id uid uuid description status state type kind url href self links message metadata")
)

// overlap counts the telling properties of s, and those of them that an object also has.
func overlap(s *api.Schema, objects []*api.Schema) (shared, telling int) {
	known := map[string]bool{}
	for _, object := range objects {
		for _, p := range Properties(object) {
			known[Fold(p.Name)] = true
		}
	}
	for _, p := range Properties(s) {
		if among(p.Name, commonWords) || CreationStamp(p.Name) || ChangeStamp(p.Name) {
			continue
		}
		telling++
		if known[Fold(p.Name)] {
			shared++
		}
	}
	return shared, telling
}

// Resembles reports whether s describes the same thing as the objects, which
// are other views of one object and may be nil.
func Resembles(s *api.Schema, objects ...*api.Schema) bool {
	if s == nil {
		return false
	}
	for _, object := range objects {
		if object != nil && (object == s || s.Origin != nil && object.Origin == s.Origin) {
			return true
		}
	}
	shared, telling := overlap(s, objects)
	return shared > 0 && 2*shared >= telling
}

// Envelope returns the path from a body to the object in it, which is empty
// when the body is the object. noun is what the API calls the object. The
// objects are other views of it, if any are known, and may be nil.
func Envelope(body *api.Schema, noun string, objects ...*api.Schema) []string {
	var path []string
	for len(path) < 3 {
		p := wrapped(body, noun, objects)
		if p == nil {
			break
		}
		path, body = append(path, p.Name), p.Schema
	}
	return path
}

func wrapped(body *api.Schema, noun string, objects []*api.Schema) *api.Property {
	if !Structured(body) || len(body.Variants) > 0 {
		return nil
	}
	var content []*api.Property
	for i, p := range body.Properties {
		if !among(p.Name, metaWords) {
			content = append(content, &body.Properties[i])
		}
	}
	outer, _ := overlap(body, objects)
	if best := mostAlike(body, objects, outer); best != nil && (len(content) == 1 || !Resembles(body, objects...)) {
		return best
	}
	if len(content) != 1 || !Structured(content[0].Schema) {
		return nil
	}
	only := content[0]
	if namesWrapper(only.Name, noun) {
		return only
	}
	// A lone property with an id of its own is the object, unless requests nest it too.
	if len(body.Properties) == 1 && outer == 0 && Find(only.Schema, Scalar, idWords...) != nil {
		return only
	}
	return nil
}

func namesWrapper(name, noun string) bool {
	return among(name, wrapperWords) || noun != "" && strings.HasSuffix(Fold(noun), Fold(name))
}

// mostAlike finds the property that shares most with the objects, and more than toBeat, unless they nest it too.
func mostAlike(body *api.Schema, objects []*api.Schema, toBeat int) *api.Property {
	var best *api.Property
	for i, p := range body.Properties {
		if !Structured(p.Schema) || slices.ContainsFunc(objects, func(o *api.Schema) bool { return Structured(At(o, []string{p.Name})) }) {
			continue
		}
		if shared, _ := overlap(p.Schema, objects); shared > toBeat && Resembles(p.Schema, objects...) {
			best, toBeat = &body.Properties[i], shared
		}
	}
	return best
}

// TaskLike reports whether an answer that is not the object seems to describe work in progress.
func TaskLike(answer *api.Schema) bool {
	return Find(answer, Scalar, "done", "state", "status", "progress", "taskid", "taskuid", "jobid", "operationid") != nil
}
