package verify

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// examineAbsence learns from the answer for an object that has just been deleted.
func (t *trial) examineAbsence(ctx context.Context) {
	said := t.observer.ask(ctx)
	if !said.known {
		return
	}
	if said.answer.Succeeded() {
		advised := len(t.advice)
		t.examineRemains(said.object)
		// Nothing says that it is deleted, so each experiment would leave another.
		t.undeleted = t.undeleted || t.Real && len(t.advice) == advised
		if t.undeleted && t.resource.Parent == "" {
			t.leave(t.lost() + ", which can still be read after its delete")
		}
		return
	}
	var ids []string
	for _, path := range t.Identity {
		ids = append(ids, fmt.Sprint(valueAt(t.observer.state, path)))
	}
	t.adviseOnAbsence(said.answer, ids, "has been deleted")
}

// examineFreeAddress learns from the read that kept a create from being sent. Its name is this run's, so nothing is there.
func (t *trial) examineFreeAddress() {
	if t.observer.resource == nil || t.stuckOn != "" || len(t.observer.calls(t.mapped.Create, t.exchanges)) > 0 {
		return
	}
	reads := t.observer.calls(t.mapped.Read, t.exchanges)
	if len(reads) == 0 {
		return
	}
	switch read := reads[len(reads)-1]; {
	case read.Succeeded() && isZero(parse(read.Answer)):
		t.advise(route(t.mapped.Read)+" answers without an object for one that does not exist.", "", t.line("true", "absence", "empty"))
	// A 403 may as well be for this login, which no create has yet shown to work.
	case read.Status == http.StatusBadRequest || read.Status == http.StatusNotFound || read.Status == http.StatusUnprocessableEntity:
		_, ids, _ := t.observer.match(t.mapped.Read, read)
		t.adviseOnAbsence(read, ids, "does not exist")
	}
}

func (t *trial) adviseOnAbsence(refusal tap.Exchange, ids []string, why string) {
	status := refusal.Status
	entry, key, message := strconv.Itoa(status), "gone", commonWords(refusal.Answer, ids)
	evidence := fmt.Sprintf("%s answers %d for an object that %s.", route(t.mapped.Read), status, why)
	switch {
	case status == http.StatusNotFound || status == http.StatusGone:
	case message != "" && status != http.StatusForbidden && status != http.StatusUnauthorized:
		entry = fmt.Sprintf("{status: %d, message: %s}", status, jsonv.Text(message))
	case slices.Contains(t.mapped.Absence.Confirm, status):
		return // the fault is the list's, and the step says so
	case t.mapped.List != nil:
		key = "confirm"
	default:
		evidence += " CHECK: if it answers so for another reason too, Terraform forgets an object that exists. With a `list`, `confirm` is safer."
	}
	edit := t.line(entry, "absence", key)
	edit.Append = true
	t.advise(evidence, "", edit)
}

// commonWords is the longest stretch of an error's explanation that does not speak of this one object or login.
func commonWords(answer []byte, ids []string) (words string) {
	const shortest, longest = 8, 80
	eachScalar(parse(answer), "", func(_ string, scalar any) {
		text, _ := scalar.(string)
		for _, id := range ids {
			text = strings.ReplaceAll(text, id, tap.Concealed)
		}
		for _, stretch := range particular.Split(text, -1) {
			stretch = strings.TrimSpace(stretch)
			if strings.Contains(stretch, " ") && len(stretch) > max(len(words), shortest) && len(stretch) < longest {
				words = stretch
			}
		}
	})
	return words
}

// particular finds quotations, and words that are likely to be ids, paths or concealed credentials.
var particular = regexp.MustCompile(`"[^"]*"|\B'[^']*'\B|\S*[0-9/"*]\S*`)

// examineRemains finds what tells a deleted object that can still be read from a living one.
func (t *trial) examineRemains(object any) {
	if isZero(object) {
		t.advise(route(t.mapped.Read)+" answers without an object for one that has been deleted.", "", t.line("true", "absence", "empty"))
		return
	}
	for _, n := range nodes(object) {
		name := n.path[len(n.path)-1]
		if jsonv.IsContainer(n.value) || isZero(n.value) || same(n.value, jsonv.Find(t.now.object, n.path)) {
			continue
		}
		evidence := fmt.Sprintf("A deleted object can still be read, with the %s %s.", name, printed(n.value))
		if status := t.statusAttribute(); status != nil && slices.Equal(n.path, []string{status.Wire}) {
			gone := t.line(printed(n.value), "status", "gone")
			gone.Append = true
			t.advise(evidence, "", t.line(amend.Quote(t.property(status.Name)), "status", "attribute"), gone)
			return
		}
		if strings.Contains(shape.Fold(name), "delet") && isZero(jsonv.Find(t.now.object, n.path)) {
			t.advise(evidence, "", t.line(bodyPath(n.path), "absence", "marker"))
			return
		}
	}
}
