package mock

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

func (st *store) claimWrites() {
	deletes := st.Delete.Calls()
	for i, op := range deletes {
		st.server.partsOnly[op] = op.Listing == nil
		if i < len(deletes)-1 {
			st.claimWrite(op, st.withObject(op, st.beforeDelete(op)))
		} else {
			st.claimWrite(op, st.withObject(op, st.delete(op)))
		}
	}
	st.claimWrite(st.Create, st.create)
	for _, op := range slices.Concat(st.Update.Calls(), st.Create.Then) {
		if sendsObject(op) && !slices.Contains(st.Create.Then, op) {
			st.claimWrite(op, st.withObject(op, st.update(op)))
		} else {
			st.server.partsOnly[op] = true
			st.claimWrite(op, st.withObject(op, st.further(op)))
		}
	}
	if st.Status != nil {
		st.claim(st.Lifecycle.Suspend, st.transition(st.Lifecycle.Suspend, st.Status.Suspended))
		st.claim(st.Lifecycle.Resume, st.transition(st.Lifecycle.Resume, st.Status.Ready))
	}
}

func (st *store) claimWrite(op *model.Operation, h handler) {
	if op.Listing != nil {
		h = st.writeArray(op)
	}
	st.claim(op, h)
}

// objectIn takes the object out of a request. What lies beside its envelope belongs to it too.
func (st *store) objectIn(op *model.Operation, c *call) any {
	envelope := st.requestEnvelope(op)
	value := jsonv.At(c.body, envelope)
	if outer, _ := c.body.(object); len(envelope) > 0 && outer != nil && op.Part == nil {
		members, _ := value.(object)
		beside := maps.Clone(outer)
		maps.Copy(beside, members)
		return beside
	}
	return value
}

func (st *store) create(c *call) reply {
	o := &stored{address: st.addressIn(st.Create, c), value: object{}}
	if value := st.objectIn(st.Create, c); value != nil {
		o.value = merged(nil, value)
	}
	st.keepSent(st.Create, c, o)
	st.identify(o.address, o.value)
	st.giveName(o)
	st.keepQuery(c, o.value)
	parent, ok := st.parentOf(o.address)
	if !ok {
		return refusal(http.StatusNotFound, "there is no such %s to create it in", st.Parent.Resource)
	}
	if existing := st.find(o.address); existing != nil {
		return st.overwrite(c, existing)
	}
	if st.createsAtItem() && onlyUpdates(c.operation) {
		return refusal(http.StatusNotFound, "there is no such %s, and by the spec %s %s only updates; map the operation that creates one, "+
			"or, if this one does, declare its 201 with a spec patch", st.Name, c.Method, c.operation.Path)
	}
	st.add(o)
	st.link(parent, o.id(st))
	answer := st.answer(st.Create, c, o)
	located := c.operation.AnswersHeader("Location")
	if name := st.Create.IDHeader; name != "" && !strings.EqualFold(name, "Location") {
		answer.header.Set(name, jsonv.PlainText(o.id(st)))
	} else if (located || name != "") && len(o.address) > 0 && answer.header.Get("Location") == "" {
		answer.header.Set("Location", strings.TrimSuffix(c.URL.EscapedPath(), "/")+"/"+url.PathEscape(jsonv.PlainText(o.id(st))))
	}
	return answer
}

// overwrite serves a create of what exists. One operation may both create and update.
func (st *store) overwrite(c *call, o *stored) reply {
	updates := slices.ContainsFunc(st.Update.Calls(), func(op *model.Operation) bool { return op.API == c.operation })
	switch {
	case !st.Singleton && c.Method == http.MethodPost && !updates && !st.createsAtItem():
		return refusal(http.StatusConflict, "this %s exists already", st.Name)
	case !c.hasTag(o.revision):
		return outdated()
	}
	return st.change(st.Create, c, o)
}

// keepQuery stores the parameters that answers repeat as properties.
func (st *store) keepQuery(c *call, value any) {
	members, isObject := value.(object)
	for _, p := range c.operation.Params {
		given := cmp.Or(c.URL.Query().Get(p.Name), c.Header.Get(p.Name))
		if found := shape.Find(st.read, shape.Scalar, p.Name); isObject && found != nil && given != "" && members[found.Name] == nil {
			members[found.Name] = fromText(found.Schema, given)
		}
	}
}

func (st *store) link(parent *stored, id any) {
	if parent != nil && st.Parent.ChildID.Attribute != nil {
		jsonv.Put(parent.value, st.Parent.ChildID.PropertyPath(), id)
	}
}

// settle does what the server does to an object after each write.
func (st *store) settle(o *stored) {
	st.echo(o)
	complete(st.read, st.written, o.value, 0)
	for _, op := range st.Read.Then {
		st.completePart(op, o)
	}
	for _, path := range o.removed {
		remove(o.value, path)
	}
	st.revise(o)
	if st.Status != nil {
		o.statuses = append(st.passing(), cmp.Or(o.resting, st.Status.Ready[0]))
		if st.Run != nil {
			o.statuses = append(o.statuses, st.Status.Ready[0], st.Run.Succeeded[0])
		}
	}
}

// passing gives a status that is on the way to another, if the spec has one.
func (st *store) passing() []string {
	status := st.Status
	settled := slices.Concat(status.Ready, status.Failed, status.Suspended, status.Gone)
	if st.Run != nil {
		settled = append(settled, st.Run.Succeeded...)
	}
	for _, value := range status.Attribute.Limits.OneOf {
		if !slices.Contains(settled, value) {
			return []string{value}
		}
	}
	return nil
}

// update changes nothing if the spec gives no sign that the operation is one.
func (st *store) update(op *model.Operation) func(*call, *stored) reply {
	return func(c *call, o *stored) reply {
		switch {
		case c.sends("json-patch") || c.operation.TakesJSONPatch():
			return st.patch(op, c, o)
		case op.Changed == nil && c.Method != http.MethodPut && c.Method != http.MethodPatch && !guess.Resembles(st.requestSchema(op), st.read, st.written[0]):
			return success(c.operation, object{})
		}
		return st.change(op, c, o)
	}
}

func (st *store) patch(op *model.Operation, c *call, o *stored) reply {
	var document []byte
	steps, err := jsonpatch.DecodePatch([]byte(jsonv.Text(c.steps())))
	if err == nil {
		document, err = steps.Apply([]byte(jsonv.Text(jsonv.Put(nil, op.RequestEnvelope, jsonv.At(o.value, op.Part)))))
	}
	if err != nil {
		return refusal(http.StatusUnprocessableEntity, "%v", err)
	}
	o.value = jsonv.Put(o.value, op.Part, jsonv.At(jsonv.Of(document), op.RequestEnvelope))
	return st.changed(op, c, o)
}

// change replaces the object, or merges the request into it.
func (st *store) change(op *model.Operation, c *call, o *stored) reply {
	given := st.objectIn(op, c)
	members, isObject := jsonv.At(o.value, op.Part).(object)
	changes, _ := given.(object)
	schema, masked := st.requestSchema(op), st.masked(c)
	restoreID := st.keepID(o)
	for name := range members {
		_, replaced := changes[name]
		whole := st.replaces(op, c) && masked == nil || slices.Contains(masked, shape.Snake(name))
		if settable(schema, name) && (whole || replaced && !c.isMergePatch()) {
			drop(schema, members, name, changes[name])
		}
	}
	if given != nil || !isObject {
		o.value = jsonv.Put(o.value, op.Part, merged(jsonv.At(o.value, op.Part), given))
	}
	restoreID()
	st.clear(op, st.Attributes, given, o)
	return st.changed(op, c, o)
}

// drop removes a member that a request replaces. Of an object that it gives, what no request can set stays.
func drop(request *api.Schema, members object, name string, given any) {
	held, _ := members[name].(object)
	changes, isObject := given.(object)
	inner := shape.At(request, []string{name})
	if !isObject || held == nil || !shape.Structured(inner) || len(inner.Variants) > 0 {
		delete(members, name)
		return
	}
	for member := range held {
		if settable(inner, member) {
			drop(inner, held, member, changes[member])
		}
	}
}

// keepID returns a function that puts the id back if a write has left it out. What lies beside it is not spared.
func (st *store) keepID(o *stored) func() {
	id := jsonv.At(o.value, st.idPath)
	return func() {
		if len(st.idPath) > 0 && id != nil && jsonv.At(o.value, st.idPath) == nil {
			o.value = jsonv.Put(o.value, st.idPath, id)
		}
	}
}

// changed ends a write of the object, which may have renamed it.
func (st *store) changed(op *model.Operation, c *call, o *stored) reply {
	for _, carried := range op.Carries {
		if value := o.get(carried.Attribute); value != nil {
			o.set(carried.PropertyPath(), value) // it is no longer removed
		}
	}
	st.keepSent(op, c, o)
	st.reach(op, o)
	if id := jsonv.PlainText(jsonv.At(o.value, st.idPath)); st.idPath != nil && id != "" {
		o.address[len(o.address)-1] = id
	}
	st.settle(o)
	return st.answer(op, c, o)
}

// masked lists the names in a request's update mask, in snake case.
func (st *store) masked(c *call) []string {
	var names []string
	if mask := st.UpdateMask; mask != nil {
		for name := range strings.SplitSeq(c.FormValue(mask.Param)+jsonv.PlainText(jsonv.At(c.body, []string{mask.Property})), ",") {
			names = append(names, shape.Snake(name))
		}
	}
	return names
}

func settable(request *api.Schema, name string) bool {
	inner := shape.At(request, []string{name})
	return inner != nil && !inner.ReadOnly || shape.FreeForm(request) || request != nil && request.Values != nil
}

func (st *store) delete(op *model.Operation) func(*call, *stored) reply {
	return func(c *call, o *stored) reply {
		if st.Singleton && c.Method != http.MethodDelete && c.body != nil {
			return st.change(op, c, o) // a reset
		}
		answer := st.answer(op, c, o)
		if st.Run != nil {
			o.statuses = slices.Concat(st.Status.Failed, st.Run.Succeeded)[:1]
			return answer
		}
		parent, _ := st.parentOf(o.address)
		st.link(parent, nil)
		st.objects, st.deleted = slices.DeleteFunc(st.objects, func(other *stored) bool { return other == o }), append(st.deleted, o)
		return answer
	}
}

// transition serves an operation that leads to the first of the statuses.
func (st *store) transition(op *model.Operation, statuses []string) handler {
	return st.withObject(op, func(c *call, o *stored) reply {
		if st.Status != nil && len(statuses) > 0 {
			o.statuses = append(st.passing(), statuses[0])
		}
		return st.answer(op, c, o)
	})
}
