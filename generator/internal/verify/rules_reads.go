package verify

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The rules in this file are about how the provider finds an object, and tells that there is none.

// otherIDs tries each value of a create as the id. The provider gets only one whose read shows this run's object, since it will delete that.
func (s *search) otherIDs(ctx context.Context, y *symptom) (all []remedy) {
	created := y.writes[0]
	if slices.ContainsFunc(s.observer.calls(s.mapped.Read, y.exchanges), s.isOwnRead(created)) {
		return nil
	}
	for _, id := range s.idsIn(ctx, s.mapped, s.addressOf(s.mapped, created), created) {
		evidence := fmt.Sprintf("%s finds the new object by the value at %s of the create.", route(s.mapped.Read), bodyPath(id.path))
		if id.isAnswered {
			all = append(all, s.advise(evidence, "", s.line(bodyPath(id.path), append(s.callKeys("create", s.mapped.Create, s.mapped.Create), "id")...)))
		}
		if own := s.mapped.Read.API.OwnParam(); own != nil && id.text == jsonv.PlainText(id.value) {
			alias := s.advise(evidence, "", s.line(amend.Quote(shape.Last(id.path)), "schema", "attributes", "aliases", own.Name))
			all = slices.Insert(all, max(len(all)-1, 0), alias)
		}
	}
	return all
}

func scalars(document any) []node {
	return slices.DeleteFunc(nodes(document), func(n node) bool { return jsonv.IsContainer(n.value) || isZero(n.value) })
}

// otherEnvelopes looks for the part of each answer that has most of the object's properties. An API has one way to answer, so all change together.
func (s *search) otherEnvelopes(ctx context.Context, y *symptom) []remedy {
	if s.updated {
		return nil // the present ones have shown an update
	}
	known := map[string]bool{}
	for _, a := range s.mapped.Attributes {
		known[shape.Fold(cmp.Or(a.Wire, a.Name))] = true
	}
	var edits []amend.Edit
	var evidence string
	examine := func(op *model.Operation, e tap.Exchange, keys ...string) {
		place := likeliest(parse(e.Answer), op.ResponseEnvelope, known)
		if e.Succeeded() && !slices.Equal(place, op.ResponseEnvelope) && answersWithObject(op) && !s.judge.isTaken(place) {
			edits = append(append(edits, s.line(bodyPath(place), append(keys, "response_envelope")...)), s.undeclared(op, place)...)
			evidence = cmp.Or(evidence, fmt.Sprintf("The answer to %s has the object at %s.", route(op), bodyPath(place)))
		}
	}
	for _, step := range []struct {
		name  string
		first *model.Operation
	}{{"read", s.mapped.Read}, {"create", s.mapped.Create}} {
		for _, op := range step.first.Calls() {
			if i := slices.IndexFunc(y.exchanges, func(e tap.Exchange) bool { return e.Succeeded() && s.observer.is(op, e) }); i >= 0 {
				examine(op, y.exchanges[i], s.callKeys(step.name, step.first, op)...)
			}
		}
	}
	if edits == nil {
		return nil
	}
	if lookup := s.mapped.Lookup; y.anew && lookup != nil && lookup.Read != nil {
		name := jsonv.Member(jsonv.Find(parse(y.writes[0].Request), s.mapped.Create.RequestEnvelope), lookup.Attribute.Wire)
		examine(lookup.Read, s.ask(ctx, lookup.Read, s.addressOf(s.mapped, y.writes[0]).with(lookup.Attribute, jsonv.PlainText(name))), "lookup", "read")
	}
	return []remedy{s.advise(evidence, "", edits...)}
}

func answersWithObject(op *model.Operation) bool {
	return op.Part == nil && op.Listing == nil && (!op.Receipt || op.Method == http.MethodGet)
}

// readFromList is for a read that does not find an object which the list shows.
func (s *search) readFromList(ctx context.Context, y *symptom) (all []remedy) {
	list, own := s.mapped.List, s.mapped.Read.API.OwnParam()
	if list == nil || list.Method != http.MethodGet || own == nil || s.mapped.Read.Listing != nil {
		return nil
	}
	items, _ := s.list(ctx, s.mapped, y.writes[0])
	if id := ownID(s.mapped); slices.ContainsFunc(items, s.isLabelled) && len(id.ReadPath()) > 0 {
		property := amend.Quote(s.property(id.Path()))
		edits := []amend.Edit{s.line(fmt.Sprintf("{path: %s, method: GET, items: %s, match: {%s: %s}}", jsonv.Text(list.Path), bodyPath(list.Listing.Items), bodyPath(id.ReadPath()), property), "read")}
		all = append(all, s.advise(fmt.Sprintf("%s does not find the new object, and %s shows it.", route(s.mapped.Read), route(list)), "", append(edits, s.addressing(property)...)...))
	}
	return all
}

var wideningWords = strings.Fields("include includes expand embed with fields full verbose detail details detailed extended all view show")

// readParameters asks the read for a value that it leaves out by default.
func (s *search) readParameters(_ context.Context, y *symptom) (all []remedy) {
	a, read := y.argument, s.mapped.Read
	if len(a.place) == 0 || a.Sensitive || !isZero(y.after.held(a)) || y.culprit() == "" {
		return nil
	}
	for _, p := range read.API.Params {
		if p.In != "query" || p.Required || p.Schema == nil || !shape.AnyOf(shape.Words(p.Name), append(shape.Words(a.place[0]), wideningWords...)) {
			continue
		}
		earlier := slices.IndexFunc(read.Params, func(given model.Param) bool { return given.Name == p.Name && given.Value != "" })
		for _, value := range widening(cmp.Or(p.Schema.Items, p.Schema), a.place[0]) {
			if earlier >= 0 {
				value = read.Params[earlier].Value + "," + value
			}
			line := s.line("{value: "+jsonv.Text(value)+"}", append(s.callKeys("read", read, read), "params", p.Name)...)
			all = append(all, s.advise(fmt.Sprintf("%s shows %s only on request.", route(read), a.path), "", line))
		}
	}
	return all
}

// widening lists the values of a parameter that may bring a property into the answer.
func widening(parameter *api.Schema, property string) []string {
	switch {
	case parameter.Kind == api.Boolean:
		return []string{"true"}
	case parameter.Enum == nil:
		return []string{property}
	}
	return slices.DeleteFunc(parameter.Choices(), func(value string) bool {
		return !jsonv.SameLetters(value, property) && !shape.EndsIn(value, wideningWords)
	})
}

// addressing fills the parameter by which the update and the delete pick the object.
func (s *search) addressing(property string) (edits []amend.Edit) {
	for name, op := range map[string]*model.Operation{"delete": s.mapped.Delete, "update": s.mapped.Update} {
		if op != nil && op.API != s.mapped.Create.API && shape.EndsInParam(op.Path) {
			edits = append(edits, s.line(property, append(s.callKeys(name, op, op), "params", op.API.OwnParam().Name)...))
		}
	}
	slices.SortFunc(edits, func(a, b amend.Edit) int { return slices.Compare(a.Path, b.Path) })
	return edits
}

// lostAnswer is for a create that fails with the object made.
func (s *search) lostAnswer(ctx context.Context, y *symptom) (all []remedy) {
	created := y.lastWrite()
	if !y.anew || created.Status < http.StatusInternalServerError || s.mapped.Lookup != nil || s.mapped.List == nil {
		return nil
	}
	items, _ := s.list(ctx, s.mapped, created)
	for _, a := range s.judge.arguments {
		if sent := jsonv.Member(parse(created.Request), a.Wire); s.isLabelled(sent) && slices.ContainsFunc(items, func(item any) bool { return jsonv.Find(item, a.place) == sent }) {
			all = append(all, s.advise(fmt.Sprintf("%s answered %d, and had made the object. The provider can find it by its %s.", route(s.mapped.Create), created.Status, a.path), "",
				s.line(amend.Quote(s.property(a.path)), "lookup", "attribute")))
		}
	}
	return all
}

// slowServer looks once more, a little later. If the server has moved on by itself, the provider gets its full patience for the rest of the run.
func (s *search) slowServer(ctx context.Context, y *symptom) []remedy {
	const pause = 700 * time.Millisecond
	reads := s.observer.calls(s.mapped.Read, y.exchanges)
	if s.patient || s.waited&y.stage != 0 || len(reads) == 0 || s.updated && y.stage >= notKept {
		return nil
	}
	s.waited |= y.stage
	time.Sleep(pause)
	earlier := reads[len(reads)-1]
	later, err := s.w.tap.Send(ctx, earlier)
	hasMoved := later.Succeeded() != earlier.Succeeded() && later.Succeeded() != (y.stage == undeleted) || later.Succeeded() && slices.ContainsFunc(s.judge.arguments, func(a *argument) bool {
		return a.returned && !same(jsonv.Find(s.observer.objectIn(s.mapped.Read, later), a.place), jsonv.Find(s.observer.objectIn(s.mapped.Read, earlier), a.place))
	})
	if err != nil || !hasMoved || s.state() == nil && y.stage != undeleted {
		return nil
	}
	s.patient = true
	return []remedy{{Advice: Advice{Evidence: "waits longer, since reads lag behind writes", Argument: "."}}}
}

// freeAddress learns from the read that kept a create from being sent. Its name is this run's, so nothing is there.
func (s *search) freeAddress(_ context.Context, y *symptom) []remedy {
	reads := s.observer.calls(s.mapped.Read, y.exchanges)
	if !y.anew || len(y.writes) > 0 || len(reads) == 0 {
		return nil
	}
	read := reads[len(reads)-1]
	_, ids, _ := s.observer.match(s.mapped.Read, read)
	if read.Status == http.StatusUnauthorized || !s.isLabelled(read.URL.String()) && !read.Succeeded() && read.Status == http.StatusForbidden {
		return nil
	}
	return s.absenceIn(read, ids, "does not exist")
}

// absence learns from the answer for an object that has just been deleted.
func (s *search) absence(_ context.Context, y *symptom) []remedy {
	if !y.after.known || !y.lastWrite().Succeeded() {
		return nil
	}
	var ids []string
	for _, path := range s.Identity {
		ids = append(ids, fmt.Sprint(valueAt(y.before.state, path)))
	}
	return append(s.absenceIn(y.after.answer, ids, "has been deleted"), s.marks(y)...)
}

func (s *search) absenceIn(read tap.Exchange, ids []string, why string) []remedy {
	if read.Succeeded() {
		if !isZero(s.observer.objectIn(s.mapped.Read, read)) {
			return nil
		}
		return []remedy{s.advise(route(s.mapped.Read)+" answers without an object for one that "+why+".", "", s.line("true", "absence", "empty"))}
	}
	status, message := strconv.Itoa(read.Status), commonWords(read.Answer, ids)
	evidence := fmt.Sprintf("%s answers %s for an object that %s.", route(s.mapped.Read), status, why)
	gone := func(evidence, entry string) remedy {
		return s.advise(evidence, "", s.appended(entry, "absence", "gone"))
	}
	var all []remedy
	switch {
	case read.Status == http.StatusNotFound || read.Status == http.StatusGone:
		return []remedy{gone(evidence, status)}
	case message != "" && read.Status != http.StatusForbidden && read.Status != http.StatusUnauthorized:
		all = append(all, gone(evidence, fmt.Sprintf("{status: %s, message: %s}", status, jsonv.Text(message))))
	}
	confirm := s.appended(status, "absence", "confirm")
	if list := s.listOf(s.mapped); s.mapped.List != nil {
		all = append(all, s.advise(evidence, "", confirm))
	} else if list != nil {
		all = append(all, s.advise(evidence, "", confirm, s.line(fmt.Sprintf("{path: %s, method: GET}", jsonv.Text(list.Path)), "list")))
	}
	if read.Status < http.StatusInternalServerError && !slices.Contains(s.mapped.Absence.Confirm, read.Status) {
		all = append(all, gone(evidence+" CHECK: if it answers so for another reason too, Terraform forgets an object that exists. With a `list`, `confirm` is safer.", status))
	}
	return all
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

// marks finds what tells a deleted object that can still be read from a living one.
func (s *search) marks(y *symptom) (all []remedy) {
	for _, n := range scalars(y.after.object) {
		name, before := shape.Last(n.path), jsonv.Find(y.before.object, n.path)
		evidence := fmt.Sprintf("A deleted object can still be read, with the %s %s.", name, printed(n.value))
		switch status := s.statusAttribute(); {
		case same(n.value, before):
		case status != nil && slices.Equal(n.path, []string{status.Wire}):
			all = append(all, s.advise(evidence, "", s.line(amend.Quote(s.property(status.Name)), "status", "attribute"), s.appended(printed(n.value), "status", "gone")))
		case isZero(before) && (deletionWord.MatchString(name) || n.value == true && !hasProperty(y.before.object, n.path)):
			all = append(all, s.advise(evidence, "", s.line(bodyPath(n.path), "absence", "marker")))
		}
	}
	return all
}

var deletionWord = regexp.MustCompile(`(?i)delet|archiv|remov|revok|trash`)

func (s *session) statusAttribute() *description.Attribute {
	for _, a := range s.resource.Attributes {
		if !a.Settable() && a.Type == description.String && shape.StatusProperty(a.Name) {
			return a
		}
	}
	return nil
}
