package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// This file reads what an operation is for from its words.

var (
	makingVerbs   = strings.Fields("create creates add adds new register enable mount install upload")
	changingVerbs = strings.Fields("update updates edit edits modify modifies change changes patch")
	// settingVerbs leave open whether the object exists.
	settingVerbs = strings.Fields("write writes set sets put upsert save store configure apply replace ensure")
	callingVerbs = strings.Fields("start run execute exec trigger invoke call send submit dispatch launch")
	// askingVerbs name a call that is made for its answer.
	askingVerbs = strings.Fields("list search query lookup get find fetch count render validate verify check preview wait encrypt decrypt sign")
	jobNouns    = strings.Fields("job run execution operation task invocation scan export import migration build")
)

// says reports whether an operation's id or summary has one of the verbs.
func says(op *api.Operation, verbs []string) bool {
	return shape.AnyOf(shape.Words(op.ID+" "+op.Summary), verbs)
}

// onlyUpdates reports a write to an item that does not make a missing one.
func onlyUpdates(op *api.Operation) bool {
	return says(op, changingVerbs) && !says(op, makingVerbs) && !says(op, settingVerbs) && op.Status != http.StatusCreated
}

// onlyCreates reports a write to an item that does not change an existing one. The id is the terser, and decides.
func onlyCreates(op *api.Operation) bool {
	words := shape.Words(cmp.Or(op.ID, op.Summary))
	return shape.AnyOf(words, makingVerbs) && !says(op, changingVerbs) && !shape.AnyOf(words, settingVerbs)
}

// onlyCalls reports a write that is named for running something, and not for making or setting it.
func onlyCalls(op *api.Operation) bool {
	words := shape.Words(cmp.Or(op.ID, op.Summary))
	return op.Method == http.MethodPost && shape.AnyOf(words, callingVerbs) && !shape.AnyOf(words, makingVerbs) && !shape.AnyOf(words, settingVerbs) && !shape.AnyOf(words, changingVerbs)
}

// isJob reports work that is started and then only watched, or a remote call whose path merely lies beside an object's.
func (r *resource) isJob() bool {
	words := shape.Words(shape.Noun(r.place))
	if len(words) == 0 || r.picked {
		return false
	}
	last := words[len(words)-1]
	if r.create.Method == http.MethodPost && !strings.HasSuffix(r.item(), "{}") && !shape.EndsInParam(r.place) && slices.Contains(askingVerbs, last) {
		return true
	}
	changes := r.update != nil && r.update != r.create && resemblesObject(r, r.update)
	if !r.deletes() {
		return !changes && (onlyCalls(r.create) || slices.Contains(jobNouns, last) && shape.EndsInParam(r.place))
	}
	return onlyCalls(r.create) && r.createsSomethingElse()
}

// deletes is false too for a call that only ends what runs.
func (r *resource) deletes() bool {
	return r.delete != nil && (r.delete.Method == http.MethodDelete || !slices.Contains(wordsBelow(r.item(), r.delete), "terminate"))
}

// createsSomethingElse reports a create of which neither the request nor the answer is like what the read shows.
func (r *resource) createsSomethingElse() bool {
	object := r.object()
	return shape.Structured(object) && !guess.Resembles(r.objectIn(r.create.Body), object) && !guess.Resembles(r.objectIn(r.create.Response), object)
}

// cutLast splits a template before its last word, which follows a slash or a colon.
func cutLast(template string) (before, last string) {
	end := strings.LastIndexAny(template, "/:")
	return template[:max(end, 0)], template[end+1:]
}

// subjectsOf lists the templates that a call such as POST /drives/{}/resize or /drives/{}:resize may act on.
func subjectsOf(op *api.Operation) (templates []string) {
	template := shape.Template(op.Path)
	for len(templates) < 2 && !op.Deprecated {
		before, last := cutLast(template)
		if before == "" || strings.Contains(last, "{}") {
			break
		}
		template, templates = before, append(templates, before)
	}
	return templates
}

// wordsBelow are those that an operation's path adds to an item's.
func wordsBelow(item string, op *api.Operation) []string {
	return shape.Words(strings.TrimPrefix(shape.Template(op.Path), item))
}

func isWrite(op *api.Operation) bool {
	return op.Method == http.MethodPost || op.Method == http.MethodPut || op.Method == http.MethodPatch
}

// sameNoun reports whether the words of one name end those of the other, plurals aside.
func sameNoun(a, b string) bool {
	long, short := "_"+shape.Singular(shape.Snake(a)), "_"+shape.Singular(shape.Snake(b))
	return a != "" && b != "" && (strings.HasSuffix(long, short) || strings.HasSuffix(short, long))
}
