package verify

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The functions in this file read faults of a resource's calls from what a trial has seen. Until those
// are mended, no experiment with its values would mean anything.

// examineCreate finds where the answers have the object and its id. It removes an object that the provider has lost, and reports that.
func (s *session) examineCreate(ctx context.Context, failure error) (lost bool) {
	if !s.Real || s.metStranger != nil || s.observer.resource == nil || s.mapped.Create == nil {
		return false
	}
	creates := slices.DeleteFunc(slices.Clone(s.exchanges), func(e tap.Exchange) bool { return !e.Succeeded() || !s.observer.is(s.mapped.Create, e) })
	if len(creates) == 0 {
		return false
	}
	created := creates[len(creates)-1]
	wasRead := slices.ContainsFunc(s.exchanges, func(e tap.Exchange) bool { return e.Succeeded() && s.observer.is(s.mapped.Read, e) })
	if !wasRead && failure != nil && s.mapped.Create.Task == nil {
		s.findLostObject(ctx, created)
		s.found.of(s.resource.Name).losesObjects = true
		return true
	}
	for _, op := range s.mapped.Read.Calls() {
		if read, seen := s.observer.reads[op]; seen && op.Listing == nil {
			s.examineEnvelope(op, read, s.callKeys("read", s.mapped.Read, op)...)
		}
	}
	if len(s.advice) > 0 {
		s.examineOtherAnswers(ctx, created)
	}
	return false
}

// examineOtherAnswers follows up a finding about the read, since an API has one way to answer.
func (s *session) examineOtherAnswers(ctx context.Context, created tap.Exchange) {
	if !s.mapped.Create.Receipt {
		s.examineEnvelope(s.mapped.Create, created, s.callKeys("create", s.mapped.Create, s.mapped.Create)...)
	}
	lookup := s.mapped.Lookup
	if lookup == nil || lookup.Read == nil {
		return
	}
	name, _ := jsonv.Member(jsonv.Find(parse(created.Request), s.mapped.Create.RequestEnvelope), lookup.Attribute.Wire).(string)
	if found, err := s.w.tap.Send(ctx, s.request(lookup.Read, created, lookup.Attribute, name)); err == nil && found.Succeeded() {
		s.examineEnvelope(lookup.Read, found, "lookup", "read")
	}
}

// examineEnvelope looks for the part of an answer that has most of the object's properties.
func (s *session) examineEnvelope(op *model.Operation, e tap.Exchange, keys ...string) {
	known := map[string]bool{}
	for _, a := range s.mapped.Attributes {
		known[shape.Fold(cmp.Or(a.Wire, a.Name))] = true
	}
	place := likeliest(parse(e.Answer), op.ResponseEnvelope, known)
	if slices.Equal(place, op.ResponseEnvelope) || op.Part != nil || s.judge.isTaken(place) {
		return
	}
	edits := append([]amend.Edit{s.line(bodyPath(place), append(keys, "response_envelope")...)}, s.undeclared(op, place)...)
	s.advise(fmt.Sprintf("The answer to %s has the object at %s.", route(op), bodyPath(place)), "", edits...)
}

// findLostObject tries each value in the answer to a create as the id, until a read shows this run's label.
func (s *session) findLostObject(ctx context.Context, created tap.Exchange) {
	const mostTries = 12
	if len(s.mapped.Identity) == 0 || s.mapped.Read.Listing != nil {
		return
	}
	id := s.mapped.Identity[len(s.mapped.Identity)-1]
	candidates := slices.DeleteFunc(nodes(parse(created.Answer)), func(n node) bool { return jsonv.IsContainer(n.value) || isZero(n.value) })
	for _, n := range candidates[:min(len(candidates), mostTries)] {
		read, err := s.w.tap.Send(ctx, s.request(s.mapped.Read, created, id, fmt.Sprint(n.value)))
		if err != nil || !read.Succeeded() || !s.isOwn(read, created) {
			continue
		}
		s.adviseOnID(id, n.path)
		s.examineEnvelope(s.mapped.Read, read, s.callKeys("read", s.mapped.Read, s.mapped.Read)...)
		s.examineOtherAnswers(ctx, created) // while the object is there
		if s.remove(ctx, created, n.value) {
			s.regain(s.lost())
			return
		}
		break
	}
	if s.resource.Parent == "" {
		s.leave(s.lost())
	}
}

// remove deletes the object of a create without the provider, if one plain call can do that.
func (s *session) remove(ctx context.Context, created tap.Exchange, id any) bool {
	op := s.mapped.Delete
	if op == nil || op.Then != nil || op.ContentType != "" {
		return false
	}
	answer, err := s.w.tap.Send(context.WithoutCancel(ctx), s.request(op, created, s.mapped.Identity[len(s.mapped.Identity)-1], fmt.Sprint(id)))
	return err == nil && answer.Succeeded()
}

// examineBrokenCreate looks for the object of a create that failed or was interrupted. Some servers refuse a value only after they have made it.
func (s *session) examineBrokenCreate(ctx context.Context) {
	if !s.Real || s.metStranger != nil || s.observer.resource == nil || !assignsID(s.mapped) || s.state() != nil {
		return
	}
	broken := slices.IndexFunc(s.exchanges, func(e tap.Exchange) bool {
		return s.observer.is(s.mapped.Create, e) && !e.Succeeded() && e.Status != http.StatusConflict
	})
	if broken >= 0 && s.Spec.Operation(http.MethodGet, s.mapped.Create.Path) != nil {
		s.findInCollection(ctx, s.exchanges[broken])
	}
}

// findInCollection removes the one object that has the name which a create sent.
func (s *session) findInCollection(ctx context.Context, created tap.Exchange) {
	id := s.mapped.Identity[len(s.mapped.Identity)-1]
	listed, _ := s.w.tap.Send(context.WithoutCancel(ctx), tap.Exchange{Method: http.MethodGet, URL: created.URL, Header: created.Header}) // without an answer it stays lost
	sent := jsonv.Find(parse(created.Request), s.mapped.Create.RequestEnvelope)
	for _, a := range s.mapped.Attributes {
		name, _ := jsonv.Member(sent, a.Wire).(string)
		made := slices.DeleteFunc(elements(parse(listed.Answer)), func(item any) bool {
			return jsonv.Find(item, a.ReadPath()) != name || jsonv.Find(item, id.ReadPath()) == nil
		})
		if !isName(a.Name, "") || !strings.Contains(shape.Fold(name), shape.Fold(s.writer.label)) || len(made) != 1 {
			continue
		}
		found := jsonv.Find(made[0], id.ReadPath())
		// The list may be of something else, such as imports, whose ids are those of other objects too.
		if !s.readShows(ctx, created, found, name) {
			s.leave(s.lost())
			return
		}
		if s.mapped.Lookup == nil && s.mapped.List != nil && created.Status >= http.StatusInternalServerError {
			s.advise(fmt.Sprintf("%s answered %d, and had made the object. The provider can find it by its %s.", route(s.mapped.Create), created.Status, a.Name), "",
				s.line(amend.Quote(s.property(a.Name)), "lookup", "attribute"))
		}
		if s.remove(ctx, created, found) {
			s.regain(s.lost())
		} else {
			s.leave(fmt.Sprint(s.Name, " ", found))
		}
		return
	}
}

// readShows reports whether the read of an id has a name in its answer.
func (s *session) readShows(ctx context.Context, created tap.Exchange, id any, name string) (shows bool) {
	read, _ := s.w.tap.Send(context.WithoutCancel(ctx), s.request(s.mapped.Read, created, s.mapped.Identity[len(s.mapped.Identity)-1], fmt.Sprint(id)))
	eachScalar(parse(read.Answer), "", func(_ string, scalar any) { shows = shows || scalar == name })
	return shows && read.Succeeded()
}

// isOwn holds for an answer that has the name which a create sent, as a property of the object and not of its parent.
func (s *session) isOwn(read, created tap.Exchange) (own bool) {
	label := shape.Fold(s.writer.label)
	eachScalar(parse(created.Request), "", func(name string, sent any) {
		own = own || strings.Contains(spelling(sent), label) && slices.ContainsFunc(nodes(parse(read.Answer)), func(n node) bool {
			return len(n.path) <= 2 && n.path[len(n.path)-1] == name && n.value == sent
		})
	})
	return own
}

func (s *session) adviseOnID(id model.Ref, place []string) {
	evidence := fmt.Sprintf("%s finds the new object by the value at %s in the answer to the create.", route(s.mapped.Read), bodyPath(place))
	if !id.Input() {
		s.advise(evidence, "", s.line(bodyPath(place), append(s.callKeys("create", s.mapped.Create, s.mapped.Create), "id")...))
		return
	}
	for _, p := range s.mapped.Read.Params {
		if p.Attribute == id {
			s.advise(evidence, "", s.line(amend.Quote(place[len(place)-1]), "schema", "attributes", "aliases", p.Name))
		}
	}
}

// request addresses the object of a create with another call, for a given value of its id.
func (s *session) request(op *model.Operation, created tap.Exchange, id model.Ref, value string) tap.Exchange {
	base, inPath, _ := s.observer.match(s.mapped.Create, created)
	values := map[model.Ref]string{}
	for i, p := range s.mapped.Create.Params {
		values[p.Attribute] = created.URL.Query().Get(p.Name)
		if i < len(inPath) {
			values[p.Attribute], _ = url.PathUnescape(inPath[i]) // it comes from a URL
		}
	}
	values[id] = value
	path, query := op.Path, url.Values{}
	for _, p := range op.Params {
		text := cmp.Or(p.Value, values[p.Attribute])
		if p.In == decl.InQuery && text != "" {
			query.Set(p.Name, text)
		}
		path = strings.Replace(path, "{"+p.Name+"}", url.PathEscape(cmp.Or(text, "-")), 1)
	}
	address := url.URL{RawPath: base + path, RawQuery: query.Encode()}
	address.Path, _ = url.PathUnescape(address.RawPath) // it was escaped just above
	return tap.Exchange{Method: op.Method, URL: address, Header: created.Header}
}

// examineUpdate finds a merge patch that is none: values that the request did not have are lost.
func (s *session) examineUpdate(before, after snapshot, found []fault) {
	if s.observer.resource == nil || s.mapped.UpdateStyle != decl.MergePatch {
		return
	}
	updates := s.observer.calls(s.mapped.Update, s.exchanges)
	blanked := slices.DeleteFunc(slices.Clone(found), func(f fault) bool {
		return f.kind != undone || len(updates) == 0 || jsonv.Member(jsonv.Find(parse(updates[0].Request), s.mapped.Update.RequestEnvelope), f.top.Wire) != nil
	})
	if len(blanked) > 0 && before.known && after.known {
		s.advise(fmt.Sprintf("%s resets what it omits: %s.", route(s.mapped.Update), listed(blanked)), "", s.line("full", "update_style"))
	}
}

// examineMove finds the argument from which the server makes the id, by the states around an update that failed.
// Where it may be one of several, a survey has to try them one at a time.
func (s *session) examineMove(config Config, before, after map[string]any) {
	changed := func(path string) bool { return !same(valueAt(before, path), valueAt(after, path)) }
	if s.observer.resource == nil || after == nil || !slices.ContainsFunc(s.Identity, changed) ||
		len(s.observer.calls(s.mapped.Update, s.exchanges)) == 0 || len(s.observer.calls(s.mapped.Create, s.exchanges)) > 0 {
		return
	}
	suspects := slices.DeleteFunc(slices.Clone(s.judge.arguments), func(a *argument) bool {
		return !slices.Contains(config.set, a.path) || !changed(a.path) || !s.varies(a.path, a.Attribute)
	})
	if len(suspects) > 1 {
		id := shape.Fold(s.importID(after, s.Identity))
		suspects = slices.DeleteFunc(suspects, func(a *argument) bool {
			return !isName(a.path, "") || !strings.Contains(id, shape.Fold(fmt.Sprint(valueAt(after, a.path))))
		})
	}
	if len(suspects) == 1 {
		s.override(fmt.Sprintf("A new %s gives the object another id.", suspects[0].path), suspects[0].path, "replace", "true")
		s.moved = true
	}
}

func (s *session) statusAttribute() *description.Attribute {
	for _, a := range s.resource.Attributes {
		if !a.Settable() && a.Type == description.String && shape.StatusProperty(a.Name) {
			return a
		}
	}
	return nil
}

func (s *session) adviseOnLateStatus(status *description.Attribute, first, later any) {
	if s.mapped != nil && s.mapped.Status == nil {
		s.advise(fmt.Sprintf("The API finishes later than it answers: %s went from %s to %s after the create.", status.Name, printed(first), printed(later)), "",
			s.line(amend.Quote(s.property(status.Name)), "status", "attribute"), s.line("["+printed(later)+"]", "status", "ready"))
	}
}

func (s *session) adviseOnNamesake() {
	const evidence = "A create overwrites the object that has the same name."
	unique := s.line("true", "lookup", "unique")
	named := slices.IndexFunc(s.Full.set, func(path string) bool { return isName(path, "") })
	switch {
	case s.mapped == nil:
	case s.mapped.Lookup != nil && !s.mapped.Lookup.Unique:
		s.advise(evidence, "", unique)
	case s.mapped.Lookup == nil && s.mapped.List != nil && named >= 0:
		s.advise(evidence, "", s.line(amend.Quote(s.property(s.Full.set[named])), "lookup", "attribute"), unique)
	}
}
