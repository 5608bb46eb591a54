package verify

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The rules in this file change the calls of an update or a delete.

// otherAddresses is for a write that picks the object by another property than the read does. No other object may have that value.
func (s *search) otherAddresses(ctx context.Context, y *symptom) (all []remedy) {
	isMissed := y.lastWrite().Status == http.StatusNotFound && !y.anew && !s.updated
	if len(y.writes) == 0 || y.stage != undeleted && !isMissed {
		return nil
	}
	for _, a := range s.mapped.Attributes {
		value := jsonv.Find(y.before.object, a.ReadPath())
		if a.Type.Scalar() && len(a.ReadPath()) > 0 && !strings.Contains(y.lastWrite().URL.Path, jsonv.PlainText(value)) && s.picksOnlyOwn(ctx, a, value) {
			all = append(all, s.advise(fmt.Sprintf("The writes pick the object by its %s: %s", a.Name, y.text), "", s.addressing(amend.Quote(s.property(a.Name)))...))
		}
	}
	return all
}

// picksOnlyOwn holds for a value that no other object has. A random text has to differ in another object, since it may be that of a folder or an owner.
func (s *search) picksOnlyOwn(ctx context.Context, a *model.Attribute, value any) bool {
	switch {
	case foreignID.MatchString(a.Name):
		return false
	case s.isLabelled(value) || shape.ID(a.Name) && s.isNew(s.mapped, value):
		return true
	case !isUnique(value):
		return false
	}
	other := jsonv.Find(s.try(ctx, draft{anew: true}).after.object, a.ReadPath())
	return other != nil && !same(other, value)
}

// deleteParameters fills a query parameter that the refusal names, such as a version, from the object.
func (s *search) deleteParameters(_ context.Context, y *symptom) (all []remedy) {
	for _, op := range s.mapped.Delete.Calls() {
		for _, p := range op.API.Params {
			if a := s.resource.Attributes.Find(shape.Snake(p.Name)); a != nil && p.In == "query" && y.names(p.Name) {
				line := s.line(amend.Quote(s.property(a.Name)), append(s.callKeys("delete", s.mapped.Delete, op), "params", p.Name)...)
				all = append(all, s.advise(route(op)+" needs "+p.Name+": "+y.text, "", line))
			}
		}
	}
	return all
}

// furtherDeletes adds a call that lets the delete through, or that finishes it.
func (s *search) furtherDeletes(_ context.Context, y *symptom) (all []remedy) {
	op := s.mapped.Delete
	if op == nil || op.Then != nil || op.Body != nil {
		return nil
	}
	before, after := guess.AroundDelete(s.Spec, op.API)
	if y.stage == undeleted && !y.lastWrite().Succeeded() {
		for _, first := range before {
			all = append(all, s.advise(fmt.Sprintf("The delete needs this call first: %s", y.text), "", s.line("["+s.call(first, op)+", "+s.call(op.API, op)+"]", "delete")))
		}
		return all
	}
	for _, last := range after {
		all = append(all, s.advise(fmt.Sprintf("%s alone only puts the object aside: %s", route(op), y.text), "", s.line("["+s.call(op.API, op)+", "+s.call(last, op)+"]", "delete")))
	}
	return all
}

// activity finds the argument that says whether an object is in use, with the value that says no. A protection against deletes is none: that is there to stop one.
func (s *search) activity() (_ *argument, off any) {
	for _, a := range s.judge.arguments {
		name := strings.TrimPrefix(a.Name, "is_")
		inactive := slices.IndexFunc(a.Limits.OneOf, func(value string) bool { return shape.EndsIn(value, strings.Fields("inactive disabled deactivated")) })
		switch {
		case a.Attribute != a.top || !a.returned || !updatable(a.Attribute):
		case a.Type == description.Bool && slices.Contains(strings.Fields("active enabled activated"), name):
			return a, false
		case a.Type == description.Bool && slices.Contains(strings.Fields("inactive disabled deactivated"), name):
			return a, true
		case inactive >= 0:
			return a, a.Limits.OneOf[inactive]
		}
	}
	return nil, nil
}

// deactivations has the update switch the object off before its delete. A whole write repeats the other arguments, in case the delete then fails.
func (s *search) deactivations(_ context.Context, y *symptom) []remedy {
	remove, update := s.mapped.Delete, s.mapped.Update
	flag, off := s.activity()
	if flag == nil || update == nil || remove == nil || remove.Then != nil || remove.Body != nil || y.lastWrite().Succeeded() {
		return nil
	}
	var parts []string
	for _, a := range s.mapped.Attributes {
		value := amend.Quote(s.property(a.Name))
		if a.Name == flag.Name {
			value = "{value: " + jsonv.Text(off) + "}"
		}
		if a.Name == flag.Name || a.Wire != "" && (a.Send&decl.OnEveryUpdate != 0 || a.Send&decl.OnUpdate != 0 && s.mapped.UpdateStyle == decl.FullUpdate) {
			parts = append(parts, bodyPath(append(slices.Clip(update.RequestEnvelope), a.Wire))+": "+value)
		}
	}
	first := fmt.Sprintf("%s, body: {%s}}", strings.TrimSuffix(s.call(update.API, update), "}"), strings.Join(parts, ", "))
	return []remedy{s.advise("The object has to be switched off before its delete: "+y.text, "", s.line("["+first+", "+s.call(remove.API, remove)+"]", "delete"))}
}

// call writes an operation whose path is filled as that of another: by name, and its last parameter as the other's last.
func (s *search) call(op *api.Operation, like *model.Operation) string {
	var params []string
	for _, p := range op.PathParams() {
		name := p.Name
		if p.Name == op.OwnParam().Name {
			name = like.API.OwnParam().Name
		}
		if i := slices.IndexFunc(like.Params, func(other model.Param) bool { return other.Name == name && other.Attribute.Attribute != nil }); i >= 0 {
			params = append(params, amend.Quote(p.Name)+": "+amend.Quote(s.property(like.Params[i].Attribute.Path())))
		}
	}
	return fmt.Sprintf("{path: %s, method: %s, params: {%s}}", jsonv.Text(op.Path), op.Method, strings.Join(params, ", "))
}

// otherUpdates has the other style, the other methods of the path, another place for the object, and the id once more in the body.
func (s *search) otherUpdates(_ context.Context, y *symptom) (all []remedy) {
	update := s.mapped.Update
	if update == nil || y.anew || len(s.observer.calls(update, y.exchanges)) == 0 || len(y.paths) > 1 {
		return nil
	}
	keys := s.callKeys("update", update, update)
	change := func(evidence, key, value string) {
		all = append(all, s.advise(route(update)+evidence+y.text, "", s.line(value, append(slices.Clip(keys), key)...)))
	}
	if !s.updated {
		all = s.repeatedIDs(y, keys)
	}
	all = append(all, s.otherStyle(update, y)...)
	if s.updated {
		return all
	}
	for _, op := range guess.Updates(s.Spec, update.API) {
		change(" does not change the object, and "+op.Method+" does: ", "method", op.Method)
	}
	if len(update.RequestEnvelope) > 0 {
		change(" takes the object itself: ", "request_envelope", amend.Quote("."))
	}
	return all
}

func (s *search) otherStyle(update *model.Operation, y *symptom) (all []remedy) {
	switch hasChanged := slices.ContainsFunc(lines(s.remedies), func(a Advice) bool { return shape.Last(a.Edits[0].Path) == "update_style" }); {
	case hasChanged, s.updated && (strings.Contains(y.culprit(), ".") || y.stage == refused && len(s.suspects(y)) > 0):
	case y.stage == reset && s.mapped.UpdateStyle == decl.MergePatch:
		all = append(all, s.advise(route(update)+" resets what it omits: "+y.text, "", s.line("full", "update_style")))
	case s.mapped.UpdateStyle == decl.MergePatch:
		all = append(all, s.advise(route(update)+" works only beside the other properties: "+y.text, "", s.line("full", "update_style")))
	case s.mapped.UpdateStyle == decl.FullUpdate && !s.updated:
		all = append(all, s.advise(route(update)+" works only without the other properties: "+y.text, "", s.line("merge_patch", "update_style")))
	}
	return all
}

// repeatedIDs fills a property that only the update takes, and that its refusal names, from the identity.
func (s *search) repeatedIDs(y *symptom, keys []string) (all []remedy) {
	id := ownID(s.mapped)
	for _, a := range s.mapped.Attributes {
		if a.Input() && y.names(a.Wire) && guess.Version(a.Wire) {
			all = append(all, s.override(fmt.Sprintf("The server keeps %s itself, and an update has to repeat it: %s", a.Wire, y.text), a.Name, "mode", "computed", "send", "always"))
		}
		if id.Attribute == nil || !y.names(a.Wire) || jsonv.Member(parse(y.lastWrite().Request), a.Wire) != nil {
			continue
		}
		evidence := fmt.Sprintf("%s wants %s in its body: %s", route(s.mapped.Update), a.Wire, y.text)
		if a.Unread && a.Send&decl.OnCreate == 0 && a.Type == id.Type {
			place := bodyPath(append(slices.Clip(s.mapped.Update.RequestEnvelope), a.Wire))
			all = append(all, s.advise(evidence, "", s.line(amend.Quote("."), append(slices.Clip(keys), "from")...),
				s.line(amend.Quote(s.property(id.Path())), append(slices.Clip(keys), "body", strings.Trim(place, `"`))...)))
		} else if !a.Unread && (!a.Input() || a.Send&decl.OnUpdate == 0) {
			all = append(all, s.override(evidence, a.Name, "send", "always"))
		}
	}
	return all
}

// newID is for an update that the server took, and after which the object is elsewhere, or that it fails on since the value is the id.
func (s *search) newID(ctx context.Context, y *symptom) []remedy {
	path := y.culprit()
	if was := valueAt(y.before.state, path); path != "" && y.hasCrashed() && was != nil && same(was, valueAt(y.before.state, shape.Last(s.Identity))) {
		return []remedy{s.override(fmt.Sprintf("%s is the object's id, and no update changes it: %s", path, y.text), path, "replace", "true")}
	}
	if path == "" || s.resource.Attributes.Find(path).Type == description.Bool || y.anew || !y.lastWrite().Succeeded() || s.observer.resource == nil {
		return nil
	}
	if old, err := s.w.tap.Send(ctx, y.before.answer); err != nil || old.Succeeded() {
		return nil
	}
	return []remedy{s.override(fmt.Sprintf("A new %s gives the object another id.", path), path, "replace", "true")}
}

// oneRequest is for an argument that only the create takes, or only the update. An update that requires the property goes on sending it.
func (s *search) oneRequest(_ context.Context, y *symptom) []remedy {
	a := s.argument(y.culprit())
	switch {
	case a == nil || !a.SentOnCreate || !updatable(a.Attribute) || len(y.paths) == 0 || y.hasCrashed() && !y.names(a.Wire):
		return nil
	case y.anew && s.proved[a.path] && !slices.Contains(s.fresh.config.set, a.path):
		return []remedy{s.override(fmt.Sprintf("The update takes %s, and the create does not: %s", a.path, y.text), a.path, "send", "update")}
	case y.anew || !s.updated && !y.names(a.Wire):
		return nil // the fault may be the call's
	}
	evidence := fmt.Sprintf("The create takes %s, and the update does not: %s", a.path, y.text)
	replace := s.override(evidence, a.path, "replace", "true")
	if s.updateRequires(a.path) {
		return []remedy{replace}
	}
	return []remedy{s.override(evidence, a.path, "send", "create"), replace}
}

func (s *search) updateRequires(path string) bool {
	update := s.mapped.Update
	if update == nil { // an overlay may make the only update
		return false
	}
	p := shape.Property(shape.At(shape.BodySchema(update.API.Body), update.RequestEnvelope), s.property(path))
	return p != nil && p.Required
}
