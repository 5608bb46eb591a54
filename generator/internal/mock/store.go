package mock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// store holds the objects of one resource.
type store struct {
	*model.Resource
	server *Server
	mapped mapping.Resource
	noun   string
	// read is the object's schema in answers, and written its schemas in the create and the update.
	read    *api.Schema
	written []*api.Schema
	// idPath is the property that holds the last parameter of the read's path.
	idPath  []string
	objects []*stored
}

type stored struct {
	// address has the parameters of the read's path.
	address []string
	value   any
	// statuses are those that the next reads give; the last one stays.
	statuses []string
}

func (s *Server) addStore(r *model.Resource, mapped mapping.Resource) {
	st := &store{Resource: r, server: s, mapped: mapped, noun: cmp.Or(shape.Noun(r.Read.Path), r.Name)}
	s.stores[r.Name] = st
	request := shape.BodySchema(r.Create.API.Body)
	st.written = []*api.Schema{shape.At(request, shape.Envelope(request, st.noun))}
	st.read = shape.At(shape.BodySchema(r.Read.API.Response), st.envelope(r.Read.API.Response, r.Read.ResponseEnvelope))
	st.written = []*api.Schema{shape.At(request, st.envelope(r.Create.API.Body, r.Create.RequestEnvelope))}
	if r.Update != nil {
		st.written = append(st.written, shape.At(shape.BodySchema(r.Update.API.Body), st.envelope(r.Update.API.Body, r.Update.RequestEnvelope)))
	}
	if params := r.Read.API.PathParams(); len(params) > 0 && !r.Singleton {
		st.idPath = st.findID(params[len(params)-1], r.Read.Params[len(params)-1].Attribute.Attribute)
	}

	s.handle(r.Read, st.withObject(r.Read, func(c *call, o *stored) reply {
		answer := st.answer(r.Read, o)
		o.statuses = o.statuses[min(1, max(len(o.statuses)-1, 0)):]
		return answer
	}))
	s.handle(r.Delete, st.withObject(r.Delete, st.delete))
	s.handle(r.Create, st.create)
	s.handle(r.Update, st.withObject(r.Update, st.update))
	s.handle(r.List, st.list)
	if r.Status != nil {
		s.handle(r.Lifecycle.Suspend, st.transition(r.Lifecycle.Suspend, r.Status.Suspended))
		s.handle(r.Lifecycle.Resume, st.transition(r.Lifecycle.Resume, r.Status.Ready))
	}
}

// envelope believes the mapping only where the spec shows none, and the mapping's has the object in it.
func (st *store) envelope(body *api.Body, mapped model.Path) []string {
	schema, views := shape.BodySchema(body), append(slices.Clone(st.written), st.read)
	if found := shape.Envelope(schema, st.noun, slices.DeleteFunc(slices.Clone(views), func(s *api.Schema) bool { return s == schema })...); found != nil {
		return found
	}
	if inner := shape.At(schema, mapped); mapped != nil && shape.Resembles(inner, views...) && !slices.Contains(views, schema) {
		return mapped
	}
	return nil
}

// findID believes the mapping only where the spec does not name the id outright.
func (st *store) findID(param api.Param, mapped *model.Attribute) []string {
	if named := shape.Namesake(st.Read.Path, param, st.written[0], st.read); named != nil {
		return named
	}
	if mapped == nil || mapped.Wire == "" {
		return nil
	}
	return mapped.PropertyPath()
}

func newID(s *api.Schema, sequence int) any {
	switch {
	case s == nil || !shape.Scalar(s) || s.Kind == api.String && s.Format+s.Pattern+s.MaxLength+s.MinLength == "" && s.Enum == nil:
		return "mock-" + strconv.Itoa(sequence)
	case s.Kind == api.Integer || s.Kind == api.Number:
		return json.Number(strconv.Itoa(sequence))
	case strings.HasPrefix(s.Format, "uuid"):
		return fmt.Sprintf("00000000-0000-4000-8000-%012d", sequence)
	}
	return invent(s, "id", sequence, 0)
}

// addressIn gives the parameters of the read's path, as far as a request to op has them in its own path.
func (st *store) addressIn(op *model.Operation, c *call) []string {
	address := make([]string, len(st.Read.API.PathParams()))
	for i := range address {
		wanted := st.Read.Params[i]
		for j, p := range op.Params[:len(c.path)] {
			samePlace := shape.Prefix(op.Path, p.Name) == shape.Prefix(st.Read.Path, wanted.Name)
			if samePlace || address[i] == "" && p.Attribute.Attribute != nil && wanted.Attribute.Attribute != nil && p.Attribute.Path() == wanted.Attribute.Path() {
				address[i] = c.path[j]
			}
		}
	}
	return address
}

func (st *store) find(address []string) *stored {
	for _, o := range st.objects {
		if slices.Equal(o.address, address) {
			return o
		}
	}
	return nil
}

func (st *store) missing() reply {
	return refusal(slices.Concat(st.Absence.Gone, st.Absence.Confirm, []int{http.StatusNotFound})[0], "there is no such %s", st.Name)
}

// parentOf is nil if the resource has no parent in the mock. ok is false if that is missing.
func (st *store) parentOf(address []string) (parent *stored, ok bool) {
	if st.Parent == nil || st.server.stores[st.Parent.Resource] == nil {
		return nil, true
	}
	parents := st.server.stores[st.Parent.Resource]
	var wanted []string
	for _, a := range st.Parent.Attributes {
		i := slices.IndexFunc(st.Read.Params[:len(address)], func(p model.Param) bool { return p.Attribute == a })
		if i < 0 {
			return nil, true
		}
		wanted = append(wanted, address[i])
	}
	parent = parents.find(wanted)
	if parent != nil {
		_, ok = parents.parentOf(parent.address)
	}
	return parent, ok
}

func (st *store) withObject(op *model.Operation, handle func(*call, *stored) reply) handler {
	return func(c *call) reply {
		address := st.addressIn(op, c)
		if last := len(address) - 1; last >= 0 && address[last] == "" && st.idPath != nil {
			address[last] = text(at(st.objectIn(op, c), st.idPath))
		}
		o := st.find(address)
		_, parentExists := st.parentOf(address)
		if o == nil && st.Singleton && parentExists {
			o = &stored{address: address, value: st.blank()}
			st.objects = append(st.objects, o)
			st.settle(o)
		}
		if o == nil || !parentExists {
			return st.missing()
		}
		return handle(c, o)
	}
}

func (st *store) blank() any {
	if st.read != nil && st.read.Kind == api.Array {
		return []any{}
	}
	if shape.Scalar(st.read) {
		return invent(st.read, "", 0, 0)
	}
	return object{}
}

func (st *store) list(c *call) reply {
	address := st.addressIn(st.List, c)
	if _, ok := st.parentOf(address); !ok {
		return st.missing()
	}
	var items []any
	schema := shape.At(shape.BodySchema(st.List.API.Response), itemsPath(st.List))
	for _, o := range st.objects {
		inScope := true
		for i, part := range address {
			inScope = inScope && (part == "" || part == o.address[i])
		}
		if inScope && schema != nil {
			items = append(items, render(schema.Items, "", st.current(o)))
		}
	}
	return page(c, st.List, items)
}

func (st *store) current(o *stored) any {
	if len(o.statuses) > 0 {
		return asRead(st.Attributes, put(o.value, st.Status.Attribute.PropertyPath(), o.statuses[0]))
	}
	return asRead(st.Attributes, o.value)
}

// answer gives the object in the shape that the spec declares for op.
func (st *store) answer(op *model.Operation, o *stored) reply {
	if op.Task != nil {
		return st.server.receipt(op, o.id(st))
	}
	body := shape.BodySchema(op.API.Response)
	envelope := st.envelope(op.API.Response, op.ResponseEnvelope)
	schema := shape.At(body, envelope)
	inner := render(schema, "", st.current(o))
	if op == st.Create {
		inner = st.created(schema, inner, o)
	}
	answer := success(op.API, put(nil, envelope, inner))
	if op == st.Read && answer.body == nil {
		answer.status, answer.body = http.StatusOK, inner
	}
	if op == st.Create && op.ID != nil && st.mapped.Create.First().ID.Given() && shape.Scalar(shape.At(body, op.ID)) && at(answer.body, op.ID) == nil {
		answer.body = put(answer.body, op.ID, o.id(st))
	}
	return answer
}

// created adds to an object what only the answer to a create has.
func (st *store) created(schema *api.Schema, rendered any, o *stored) any {
	if members, isObject := rendered.(object); isObject {
		complete(schema, append(slices.Clone(st.written), st.read), members, 0)
	}
	params := st.Read.API.PathParams()
	hasID := st.idPath != nil && shape.At(schema, st.idPath) != nil
	if len(params) == 0 || schema == nil || hasID {
		return rendered
	}
	// A receipt has the id, under a name of its own.
	if found := shape.NewID(schema, st.noun, append(slices.Clone(st.idPath), params[len(params)-1].Name)...); found != nil {
		return put(rendered, found, fromText(shape.At(schema, found), text(o.id(st))))
	}
	return rendered
}

func (o *stored) id(st *store) any {
	if len(o.address) == 0 {
		return nil
	}
	return fromText(st.Read.API.PathParams()[len(o.address)-1].Schema, o.address[len(o.address)-1])
}
