package mock

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mock/contract"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file gives an answer the status, headers, media type and required values that the spec declares.

const plainJSON = "application/json"

// finish shapes and checks an answer. It leaves alone an absence that the mapping describes as a
// success, and a refusal for which the spec has no shape, since specs list only some failures.
func (c *call) finish(answer reply) reply {
	declared := contract.Of(c.operation)
	mediaType, shaped := "", any(nil)
	if answer.status >= http.StatusBadRequest {
		mediaType, shaped = declared.Refusal(answer.status, jsonv.PlainText(jsonv.At(answer.body, []string{"message"})))
	}
	switch {
	case answer.succeeded():
		answer = c.asDeclared(answer)
	case mediaType != "":
		answer.mediaType, answer.body = mediaType, shaped
	default:
		return answer
	}
	if answer.header == nil {
		answer.header = http.Header{}
	}
	for name, value := range declared.RequiredHeaders(answer.status) {
		answer.header.Set(name, cmp.Or(answer.header.Get(name), value))
	}
	if answer.encoded() != nil {
		answer.header.Set("Content-Type", cmp.Or(answer.mediaType, plainJSON))
	}
	c.checkAnswer(answer)
	return answer
}

func (c *call) asDeclared(answer reply) reply {
	declared, response := contract.Of(c.operation), c.operation.Response
	if response == nil {
		return answer
	}
	if answer.status == c.operation.Status && answer.status != http.StatusAccepted {
		answer.status = cmp.Or(declared.StatusWithBody(), answer.status)
	}
	if answer.body == nil {
		answer.body = invent(response.Schema, "", 0, 0)
	}
	answer.body = withRequired(response.Schema, jsonv.Copy(answer.body), 0)
	answer.mediaType = mediaTypeFor(response.MediaType, answer.body)
	if declared.Bodiless(answer.status) {
		answer.body = nil
	}
	return answer
}

func isJSON(mediaType string) bool { return strings.HasSuffix(api.BaseType(mediaType), "json") }

// mediaTypeFor is the declared one, unless the mock cannot write the body in it. JSON is YAML too.
func mediaTypeFor(declared string, body any) string {
	_, isObject := body.(object)
	_, isList := body.([]any)
	base := api.BaseType(declared)
	switch {
	case base == "text/*":
		return "text/plain"
	case (isObject || isList) && !isJSON(base) && !strings.HasSuffix(base, "yaml") && base != "text/plain":
		return plainJSON
	}
	return declared
}

// encoded is nil for an answer without a body.
func (r reply) encoded() []byte {
	if r.body == nil || r.status == http.StatusNoContent {
		return nil
	}
	if plain, isText := r.body.(string); isText && r.mediaType != "" && !isJSON(r.mediaType) {
		return []byte(plain)
	}
	data, _ := json.Marshal(r.body) // it came from JSON
	return data
}

// deepestRequired ends a schema that requires itself.
const deepestRequired = 12

// withRequired adds what an answer must have and the object lacks, and drops each null that it may not have.
func withRequired(s *api.Schema, value any, depth int) any {
	if s == nil || depth > deepestRequired {
		return value
	}
	variant := closestVariant(s, value)
	switch typed := value.(type) {
	case []any:
		for i, item := range typed {
			typed[i] = withRequired(s.Items, item, depth+1)
		}
	case object:
		for name, member := range typed {
			if s.Property(name) == nil && shape.At(variant, []string{name}) == nil {
				typed[name] = withRequired(s.Values, member, depth+1)
			}
		}
		addTag(s, variant, typed)
		for _, p := range s.Properties {
			settleProperty(p, typed, depth)
		}
	}
	return withRequired(variant, value, depth+1)
}

func addTag(s, variant *api.Schema, members object) {
	i := slices.IndexFunc(s.Variants, func(v api.Variant) bool { return v.Schema == variant && v.Tag != "" })
	if i >= 0 && members[s.Discriminator] == nil {
		members[s.Discriminator] = s.Variants[i].Tag
	}
}

func settleProperty(p api.Property, members object, depth int) {
	member, given := members[p.Name]
	switch {
	case member != nil:
		members[p.Name] = withRequired(p.Schema, member, depth+1)
	case given && p.Required && unset(p.Schema, p.Name) != "":
		// The null means that there is no error or no next page, and any other value would say that there is.
	case p.Required && !p.Schema.WriteOnly:
		members[p.Name] = withRequired(p.Schema, unset(p.Schema, p.Name), depth+1)
	case !p.Schema.Nullable:
		delete(members, p.Name)
	}
}

// unset is what a server gives for a required value that nobody has set: null, the default or an empty one, if the spec allows that.
func unset(s *api.Schema, name string) any {
	empty := map[api.Kind]any{api.String: "", api.Integer: json.Number("0"), api.Number: json.Number("0"), api.Boolean: false, api.Array: []any{}, api.Object: object{}}[s.Kind]
	switch {
	case s.Nullable || s.Kind == api.Any:
		return nil
	case s.Default != nil:
		return jsonv.Of(s.Default)
	case s.Kind == api.Union:
		return unset(s.Variants[0].Schema, name)
	case shape.Structured(s), (s.Kind != api.String || s.Format == "") && (checker{}).check(s, empty, "") == "":
		return empty
	}
	return invent(s, name, 0, inventedDepth-1)
}
