package mock

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file plays the further calls of a step, of whose effect only the mapping knows.

func (o *stored) get(a *model.Attribute) any { return jsonv.At(o.value, a.PropertyPath()) }

// set with nil removes a value for good, where the server would otherwise invent one.
func (o *stored) set(path []string, value any) {
	if _, isObject := o.value.(object); !isObject || len(path) == 0 {
		return
	}
	o.removed = slices.DeleteFunc(o.removed, func(other []string) bool { return hasPrefix(path, other) })
	if value == nil {
		o.removed = append(o.removed, path)
		remove(o.value, path)
		return
	}
	jsonv.Put(o.value, path, value)
}

func collectionOf(op *model.Operation) *model.Attribute {
	return cmp.Or(op.EachAdded.Attribute, op.EachRemoved.Attribute)
}

func isMemberOf(op *model.Operation, a *model.Attribute) bool {
	each := collectionOf(op)
	return each != nil && hasPrefix(a.PropertyPath(), each.PropertyPath())
}

// keepSent stores the arguments that a request has outside the object.
func (st *store) keepSent(op *model.Operation, c *call, o *stored) {
	clearParts(op, c, o)
	for _, given := range c.sentBy(op) {
		isProperty := op == st.Create && given.Wire != "" && given.Type.Scalar() && slotFor(st.slots, given.Attribute) < 0
		isKept := isProperty || inBody(op, given.Attribute) || given.Send&decl.OnCall != 0 || slices.Contains(st.Create.Then, op)
		if isKept && given.Input() && !isMemberOf(op, given.Attribute) {
			o.set(given.PropertyPath(), given.value)
		}
	}
}

func (c *call) member(op *model.Operation) (member any) {
	for _, given := range c.sentBy(op) {
		if isMemberOf(op, given.Attribute) {
			member = jsonv.Put(member, given.PropertyPath()[len(collectionOf(op).PropertyPath()):], given.value)
		}
	}
	return member
}

// hasMember reports whether the object has the member that a request removes.
func (o *stored) hasMember(op *model.Operation, c *call) bool {
	if op.EachRemoved.Attribute == nil {
		return false
	}
	members, _ := o.get(op.EachRemoved.Attribute).([]any)
	return slices.ContainsFunc(members, func(other any) bool { return hasAllOf(other, c.member(op)) })
}

// changeMembers adds or removes the member that a request names.
func changeMembers(op *model.Operation, c *call, o *stored) {
	each, member := collectionOf(op), c.member(op)
	members, _ := o.get(each).([]any)
	members = slices.DeleteFunc(append([]any{}, members...), func(other any) bool { return hasAllOf(other, member) })
	if op.EachAdded.Attribute != nil {
		members = append(members, member)
	}
	o.set(each.PropertyPath(), members)
}

func hasAllOf(value, wanted any) bool {
	members, isObject := wanted.(object)
	for name, member := range members {
		if !hasAllOf(jsonv.At(value, []string{name}), member) {
			return false
		}
	}
	return isObject || reflect.DeepEqual(value, wanted) || jsonv.PlainText(value) == jsonv.PlainText(wanted)
}

// reach gives the object the values that a call leads to.
func (st *store) reach(op *model.Operation, o *stored) {
	for _, outcome := range st.Outcomes(op) {
		a, wanted := outcome.Attribute.Attribute, outcome.Values[0]
		switch {
		case st.Status != nil && st.Status.Attribute.Attribute == a:
			o.resting = wanted
		case wanted == "":
			o.set(a.PropertyPath(), nil)
		default:
			o.set(a.PropertyPath(), fromText(a.Schema, wanted))
		}
	}
}

// further serves a write that sends at most some values of the object.
func (st *store) further(op *model.Operation) func(*call, *stored) reply {
	return func(c *call, o *stored) reply {
		st.keepSent(op, c, o)
		if collectionOf(op) != nil {
			changeMembers(op, c, o)
		}
		st.reach(op, o)
		st.settle(o)
		return st.answer(op, c, o)
	}
}

// beforeDelete serves a call that makes way for a delete, by which what called for it ends.
func (st *store) beforeDelete(op *model.Operation) func(*call, *stored) reply {
	return func(c *call, o *stored) reply {
		if collectionOf(op) != nil {
			changeMembers(op, c, o)
		}
		for _, condition := range op.When {
			if condition.Values == nil {
				o.set(condition.Attribute.PropertyPath(), nil)
			}
		}
		return st.answer(op, c, o)
	}
}

// startValues gives a new object the empty collections and the flags that calls change, and no mark of deletion.
func (st *store) startValues(o *stored) {
	for _, op := range slices.Concat(st.Create.Then, st.Update.Calls()) {
		if each := op.EachAdded.Attribute; each != nil && o.get(each) == nil {
			o.set(each.PropertyPath(), []any{})
		}
		for _, outcome := range st.Outcomes(op) {
			if a := outcome.Attribute.Attribute; a.Type == decl.Bool && o.get(a) == nil {
				o.set(a.PropertyPath(), false)
			}
		}
	}
	o.set(st.Absence.Marker, nil)
}

// partSchema is that of what a further read adds to the object.
func partSchema(op *model.Operation) *api.Schema {
	body := shape.BodySchema(op.API.Response)
	switch {
	case op.Match != nil:
		return shape.At(body, append(slices.Clone(op.Listing.Items), shape.FirstElement))
	case op.Listing != nil:
		return shape.At(body, op.Listing.Items)
	}
	return shape.At(body, op.ResponseEnvelope)
}

// completePart invents what only the server sets of a further read. A part that a write makes is absent until then.
func (st *store) completePart(op *model.Operation, o *stored) {
	schema := partSchema(op)
	written := inside(st.written, func(s *api.Schema) *api.Schema { return shape.At(s, op.Part) })
	if len(op.Part) > 0 && jsonv.At(o.value, op.Part) == nil && len(written) == 0 {
		if _, isObject := o.value.(object); isObject {
			jsonv.Put(o.value, op.Part, invent(schema, "", 0, 1))
		}
	}
	complete(schema, written, jsonv.At(o.value, op.Part), 0)
}

func (st *store) readPart(op *model.Operation) func(*call, *stored) reply {
	return func(c *call, o *stored) reply {
		part := render(partSchema(op), "", jsonv.At(st.current(o), op.Part))
		items, _ := part.([]any)
		switch {
		case op.Match != nil && part != nil:
			for _, m := range op.Match {
				part = jsonv.Put(part, m.At, st.valueOf(o, m.Attribute.Attribute))
			}
			return page(c, op, op.Listing.Items, []any{part})
		case op.Listing != nil:
			all := st.server.withElements(op, c, jsonv.Put(nil, op.Listing.Items, items))
			items, _ = jsonv.At(all, op.Listing.Items).([]any)
			return page(c, op, op.Listing.Items, items)
		case part == nil:
			return refusal(http.StatusNotFound, "this %s has no %s", st.Name, strings.Join(op.Part, "."))
		}
		return success(op.API, st.server.withElements(op, c, jsonv.Put(nil, op.ResponseEnvelope, part)))
	}
}

func (st *store) valueOf(o *stored, a *model.Attribute) any {
	if i := slotFor(st.slots, a); i >= 0 {
		return fromText(a.Schema, o.address[i])
	}
	return o.get(a)
}
