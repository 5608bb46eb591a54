package guess

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	wrapperWords = strings.Fields("data result item payload response resource object body value entity record d")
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
		for _, p := range shape.Properties(object) {
			known[shape.Fold(p.Name)] = true
		}
	}
	for _, p := range shape.Properties(s) {
		if shape.Among(p.Name, commonWords) || shape.CreationStamp(p.Name) || shape.ChangeStamp(p.Name) {
			continue
		}
		telling++
		if known[shape.Fold(p.Name)] {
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

// Envelopes gives the paths from a body to the object in it. The last is nil, for the body itself. noun
// is what the API calls the object. The objects are other views of it, if any are known, and may be nil.
func Envelopes(body *api.Schema, noun string, objects ...*api.Schema) Paths {
	const deepest = 3
	found := Paths{nil}
	for p := wrapped(body, noun, objects); p != nil && len(found) <= deepest; p = wrapped(p.Schema, noun, objects) {
		found = slices.Insert(found, 0, append(slices.Clone(found[0]), p.Name))
	}
	return found
}

// Object is what lies in the likeliest envelope of a body, which may be nil.
func Object(body *api.Body, noun string, objects ...*api.Schema) *api.Schema {
	return shape.At(shape.BodySchema(body), Envelopes(shape.BodySchema(body), noun, objects...).Best())
}

// RequestEnvelopes puts the body itself first if something that users could set lies beside the envelope.
func RequestEnvelopes(op *api.Operation, noun string, objects ...*api.Schema) Paths {
	body := shape.BodySchema(op.Body)
	found := Envelopes(body, noun, objects...)
	for _, p := range shape.Properties(body) {
		inPath := slices.ContainsFunc(op.PathParams(), func(param api.Param) bool { return shape.Fold(param.Name) == shape.Fold(p.Name) })
		if found[0] != nil && p.Name != found[0][0] && !p.Schema.ReadOnly && !shape.UpdateMask(p.Name) && (!inPath || p.Required) {
			return ranked(Paths{nil}, found)
		}
	}
	return found
}

func wrapped(body *api.Schema, noun string, objects []*api.Schema) *api.Property {
	if !shape.Structured(body) || len(body.Variants) > 0 {
		return nil
	}
	var content []*api.Property
	for i, p := range body.Properties {
		if !shape.Among(p.Name, metaWords) {
			content = append(content, &body.Properties[i])
		}
	}
	outer, _ := overlap(body, objects)
	if best := mostAlike(body, objects, outer); best != nil && (len(content) == 1 || !Resembles(body, objects...)) {
		return best
	}
	if len(content) != 1 || !shape.Structured(content[0].Schema) {
		return nil
	}
	only := content[0]
	if namesWrapper(only.Name, noun) {
		return only
	}
	// A lone property with an id of its own is the object, unless requests nest it too.
	if len(body.Properties) == 1 && outer == 0 && shape.Find(only.Schema, shape.Scalar, shape.IDWords...) != nil {
		return only
	}
	return nil
}

func namesWrapper(name, noun string) bool {
	return shape.Among(name, wrapperWords) || noun != "" && strings.HasSuffix(shape.Fold(noun), shape.Fold(name))
}

// mostAlike finds the property that shares most with the objects, and more than toBeat, unless they nest it too.
func mostAlike(body *api.Schema, objects []*api.Schema, toBeat int) *api.Property {
	var best *api.Property
	for i, p := range body.Properties {
		if !shape.Structured(p.Schema) || slices.ContainsFunc(objects, func(o *api.Schema) bool { return shape.Structured(shape.At(o, []string{p.Name})) }) {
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
	return shape.Find(answer, shape.Scalar, "done", "state", "status", "progress", "taskid", "taskuid", "jobid", "operationid") != nil
}
