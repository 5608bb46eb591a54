package infer

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file finds what the spec says of missing objects, and of secrets that a write leaves out.

var (
	saysMissing = regexp.MustCompile(`(?i)not (be )?found|(not|n't) exist|no such|non-?existent`)
	saysMore    = regexp.MustCompile(`(?i)\bor\b|[,;/]`)
	// ofTheLogin finds a refusal that may be about the caller.
	ofTheLogin = regexp.MustCompile(`(?i)forbidden|denied|permission|authori[sz]|authentic|\b(api.?key|token|credential|session)`)
	// denies finds the words that turn a promise to keep into its opposite.
	denies = regexp.MustCompile(`(?i)(\b(not|never|no longer|rather than|instead of)|n't)( be(ing)?)? (keep|kept|retain|preserv|(left |remain |stay )?unchanged)|` +
		`\b(omit\w*|left out|absent)\b[^.,;]{0,40}\b(delet|remov|clear|reset|eras)`)
	// deletionMarks are the folded properties that only a deleted object has.
	deletionMarks = strings.Fields("deletedat deletedon deletedtime deletetime deleted isdeleted")
	saysKept      = regexp.MustCompile(`(?is)\b(omit\w*|(left|leave)( \w+)? out|absent|not (be )?(provided|given|set|sent|specified|supplied|included|present))\b[^.]{0,80}` +
		`\b(keeps?|kept|unchanged|retain\w*|preserv\w*|(not|n't) (be )?(changed?|modified|updated))\b`)
)

// findAbsence states how reads answer for a missing object, where that is not the usual way.
func (in *inferrer) findAbsence(r *resource) {
	for _, status := range slices.Sorted(maps.Keys(r.read.Statuses)) {
		answer := r.read.Statuses[status]
		_, hasNotFound := r.read.Statuses[http.StatusNotFound]
		switch meansMissing := saysMissing.MatchString(answer.Description) && !hasNotFound && !r.picked; {
		case status == http.StatusNotFound && answer.Plain:
			in.addAbsence(r, statusList("gone", status))
		case meansMissing && status == http.StatusNoContent:
			in.addAbsence(r, literal("empty", true))
		case !meansMissing || status != http.StatusBadRequest && status != http.StatusForbidden:
		case r.list != nil:
			in.addAbsence(r, statusList("confirm", status))
		case !saysMore.MatchString(answer.Description) && !ofTheLogin.MatchString(answer.Description):
			in.addAbsence(r, statusList("gone", status))
		}
	}
	in.findMarker(r)
}

func statusList(name string, status int) keys {
	return keys{scalar(name), {Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: literal(name, status)[1:]}}
}

// addAbsence keeps the first entry for each key.
func (in *inferrer) addAbsence(r *resource, entry keys) {
	in.attempt(r, func(r *resource) { r.absence = r.absence.or(entry) })
}

// findMarker is for a delete after which reads may still show the object. With a status, such a value may be set before the delete has ended.
func (in *inferrer) findMarker(r *resource) {
	if r.delete == nil {
		return
	}
	schedules := slices.Contains(wordsBelow(r.item(), r.delete), "schedule")
	for _, a := range r.built.Attributes {
		name := shape.Fold(a.Wire)
		if !a.Input() && (schedules && a.Type == decl.String && strings.HasPrefix(name, "delet") || r.status == nil && slices.Contains(deletionMarks, name)) {
			in.addAbsence(r, fill("marker", a.Wire))
			return
		}
	}
	if schedules {
		r.doubts = append(r.doubts, "the delete only schedules. If reads still show the object, say under absence how they mark it.")
	}
}

// findKeptSecrets believes a full update, or each secret that it takes, if its description says that what is left out stays.
func (in *inferrer) findKeptSecrets(r *resource) {
	if r.update == nil || r.built.UpdateStyle != decl.FullUpdate {
		return
	}
	secrets := slices.DeleteFunc(slices.Clone(r.built.Attributes), func(a *model.Attribute) bool { return !a.Sensitive || a.Send&decl.OnUpdate == 0 })
	unexplained := slices.ContainsFunc(secrets, func(a *model.Attribute) bool {
		taken := shape.At(shape.At(shape.BodySchema(r.update.Body), r.built.Update.RequestEnvelope), []string{a.Wire})
		return taken == nil || !promisesToKeep(taken.Description)
	})
	if len(secrets) > 0 && (!unexplained || promisesToKeep(r.update.Description)) {
		in.attempt(r, func(r *resource) { r.keepsSecrets = true })
	}
}

func promisesToKeep(text string) bool { return saysKept.MatchString(text) && !denies.MatchString(text) }

// onlyArray is the array of objects in an answer that otherwise only counts them. It may be nil.
func onlyArray(read *api.Operation) *api.Property {
	content := slices.DeleteFunc(slices.Clone(shape.Properties(shape.BodySchema(read.Response))), func(p api.Property) bool {
		return shape.Scalar(p.Schema) && (shape.AnyOf(shape.Words(p.Name), strings.Fields("count total version success")) || guess.PagingProperty(p.Name))
	})
	if len(content) != 1 || !shape.Structured(content[0].Schema.Items) {
		return nil
	}
	return &content[0]
}

// readFirstOfMany is for a GET at an item's path that answers with an array of such objects: it is a filter.
func (r *resource) readFirstOfMany() {
	path, array := []string{shape.FirstElement}, shape.BodySchema(r.read.Response)
	if p := onlyArray(r.read); p != nil && shape.At(shape.BodySchema(r.create.Body), []string{p.Name}) == nil {
		path, array = []string{p.Name, shape.FirstElement}, p.Schema
	}
	if array == nil || !shape.Structured(array.Items) || len(path) == 1 && !takesObject(r.create) || !guess.Resembles(array.Items, shape.BodySchema(r.create.Response), shape.BodySchema(r.create.Body)) {
		return
	}
	r.readKeys, r.absence = fill("response_envelope", path...), literal("empty", true)
	r.doubts = append(r.doubts, "the read answers with an array, whose first element is taken for the object. If it can have others, pick from it with items and match.")
}
