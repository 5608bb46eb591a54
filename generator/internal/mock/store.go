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
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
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
	// idPath is the property that holds the last part of the address.
	idPath []string
	slots  []slot
	*table
}

// table has the objects. Resources that read the same ones share it.
type table struct {
	objects, deleted []*stored
	// revision counts the changes to all of them.
	revision int
}

type stored struct {
	address []string
	value   any
	// statuses are those that the next reads give; the last one stays.
	statuses []string
	// resting is the status that a call has led to, if any.
	resting string
	// removed has the paths of the values that a call has taken away.
	removed  [][]string
	revision int
	// echoed has the keys of the values with a read_at that have ever been set.
	echoed []string
}

func (o *stored) passOneStatus() { o.statuses = o.statuses[min(1, max(len(o.statuses)-1, 0)):] }

func (s *Server) addStore(r *model.Resource, mapped mapping.Resource) {
	st := &store{Resource: r, server: s, mapped: mapped, noun: cmp.Or(shape.Noun(r.Read.Path), r.Name), slots: slotsOf(r), table: &table{}}
	for _, other := range s.stores {
		if st.readsAs(other) {
			st.table = other.table
		}
	}
	s.stores[r.Name] = st
	st.findSchemas()
	if last := len(st.slots) - 1; last >= 0 && !r.Singleton {
		st.idPath = st.findID(st.slots[last])
	}
	st.claimReads()
	st.claimWrites()
}

// readsAs reports whether two resources read the same objects.
func (st *store) readsAs(other *store) bool {
	constants := func(op *model.Operation) (values []string) {
		for _, p := range op.Params {
			values = append(values, p.Value)
		}
		for _, part := range op.Body {
			values = append(values, part.Value)
		}
		return values
	}
	return st.Read.API == other.Read.API && len(st.slots) == len(other.slots) && st.picks() == other.picks() &&
		slices.Equal(constants(st.Read), constants(other.Read)) && (!st.picks() || slices.Equal(st.Read.Listing.Items, other.Read.Listing.Items))
}

func (st *store) findSchemas() {
	st.written = []*api.Schema{guess.Object(st.Create.API.Body, st.noun)}
	st.read = shape.At(shape.BodySchema(st.Read.API.Response), st.envelope(st.Read.API.Response, st.Read.ResponseEnvelope))
	if st.picks() {
		st.read = partSchema(st.Read)
	}
	st.written = []*api.Schema{st.requestSchema(st.Create)}
	for _, op := range st.Update.Calls() {
		if !sendsObject(op) {
			continue
		}
		schema := st.requestSchema(op)
		for _, name := range slices.Backward(op.Part) {
			schema = &api.Schema{Kind: api.Object, Properties: []api.Property{{Name: name, Schema: schema}}}
		}
		st.written = append(st.written, schema)
	}
}

// sendsObject reports a call of an update whose body is the object, or a part of it.
func sendsObject(op *model.Operation) bool { return op.Changed == nil || op.Carries != nil }

func (st *store) requestSchema(op *model.Operation) *api.Schema {
	return shape.At(shape.BodySchema(op.API.Body), st.requestEnvelope(op))
}

// requestEnvelope believes the mapping about a body that is not the whole object.
func (st *store) requestEnvelope(op *model.Operation) []string {
	switch {
	case op.Listing != nil:
		return append(slices.Clone(op.Listing.Items), shape.FirstElement)
	case op.Changed != nil || op.Part != nil:
		return op.RequestEnvelope
	}
	found := st.envelope(op.API.Body, op.RequestEnvelope)
	if op.RequestEnvelope == nil && shape.Structured(shape.At(st.read, found)) {
		return nil // the object has it as a property
	}
	return found
}

func (st *store) claim(op *model.Operation, h handler) {
	if op != nil {
		// A further read also gives other stores' elements, and a write of an array also changes its holder.
		tellsMore := st.Outcomes(op) != nil || slices.Contains(st.Read.Then, op) || op.Listing != nil && op != st.Read
		st.server.claim(claim{op: op, store: st, handle: h, tellsMore: tellsMore})
	}
}

func (st *store) claimReads() {
	if st.picks() {
		st.claim(st.Read, st.readArray)
	} else {
		st.claim(st.Read, st.withObject(st.Read, st.readObject))
	}
	for _, op := range st.Read.Then {
		st.claim(op, st.withObject(op, st.readPart(op)))
	}
	if lookup := st.Lookup; lookup != nil && lookup.Read != nil {
		st.claim(lookup.Read, st.withObject(lookup.Read, func(c *call, o *stored) reply { return st.answer(lookup.Read, c, o) }))
	}
	st.server.fallBack(st.List, st.list)
}

func (st *store) readObject(c *call, o *stored) reply {
	answer := st.answer(st.Read, c, o)
	answer.body = st.server.withElements(st.Read, c, answer.body)
	answer.header.Set("ETag", entityTag(o.revision))
	o.passOneStatus()
	return answer
}

// envelope believes the mapping only where the spec shows none, and the mapping's has the object in it.
func (st *store) envelope(body *api.Body, mapped decl.Path) []string {
	schema, views := shape.BodySchema(body), append(slices.Clone(st.written), st.read)
	if found := guess.Envelopes(schema, st.noun, slices.DeleteFunc(slices.Clone(views), func(s *api.Schema) bool { return s == schema })...).Best(); found != nil {
		return found
	}
	if inner := shape.At(schema, mapped); mapped != nil && guess.Resembles(inner, views...) && (!slices.Contains(views, schema) || schema.Kind == api.Array) {
		return mapped
	}
	return nil
}

// findID believes the mapping only where the spec does not name the id outright.
func (st *store) findID(own slot) []string {
	mapped := own.attribute
	if named := guess.Namesakes(st.Read.Path, own.Param, st.written[0], st.read).Best(); named != nil && own.inPath() {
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

// missing says that an object does not exist, in the way that the mapping expects.
func (st *store) missing(op *model.Operation) reply {
	absence := st.Absence
	answer := refusal(slices.Concat(absence.Gone, absence.Confirm, []int{http.StatusNotFound})[0], "there is no such %s", st.Name)
	switch {
	case absence.Empty && op == st.Read:
		answer = success(op.API, object{})
	case absence.Refusals != nil:
		answer = refusal(absence.Refusals[0].Status, "%s", absence.Refusals[0].Message)
	}
	answer.absent = true
	return answer
}

// marked is the deleted object at an address, with its mark, if reads still give such a one.
func (st *store) marked(address []string) *stored {
	marker := st.Absence.Marker
	i := slices.IndexFunc(st.deleted, func(o *stored) bool { return slices.Equal(o.address, address) })
	if i < 0 || marker == nil {
		return nil
	}
	var mark any = true
	if schema := shape.At(st.read, marker); schema != nil && schema.Kind != api.Boolean {
		mark = invent(schema, marker[len(marker)-1], 1, 1)
	}
	st.deleted[i].set(marker, mark)
	return st.deleted[i]
}

// location is the path at which the object is read. An element has none.
func (st *store) location(o *stored) string {
	var values []string
	for i, s := range st.slots {
		if s.inPath() {
			values = append(values, o.address[i])
		}
	}
	if st.picks() || values == nil {
		return ""
	}
	return filled(st.Read.Path, values, values[len(values)-1])
}

// parentOf is nil if the resource has no parent in the mock. ok is false if that is missing.
func (st *store) parentOf(address []string) (parent *stored, ok bool) {
	if st.Parent == nil || st.server.stores[st.Parent.Resource] == nil {
		return nil, true
	}
	parents := st.server.stores[st.Parent.Resource]
	var wanted []string
	for _, a := range st.Parent.Attributes {
		i := slotFor(st.slots, a.Attribute)
		if i < 0 || address[i] == "" {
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
		o, address := st.locate(op, c)
		_, parentExists := st.parentOf(address)
		switch {
		case o == nil && st.Singleton && parentExists:
			o = &stored{address: address, value: st.preset()}
			st.add(o)
		case o == nil && op == st.Read:
			o = st.marked(address)
		}
		switch {
		case o == nil || !parentExists:
			return st.missing(op)
		case !c.hasTag(o.revision):
			return outdated()
		}
		return handle(c, o)
	}
}

func (st *store) add(o *stored) {
	st.objects = append(st.objects, o)
	st.startValues(o)
	st.emptyArrays(o)
	st.settle(o)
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

// preset is a singleton before its first write. It has a value, since an empty answer is no evidence of it.
func (st *store) preset() any {
	value := st.blank()
	if members, isObject := value.(object); isObject && st.read != nil && !st.Absence.Empty {
		if i := slices.IndexFunc(st.read.Properties, func(p api.Property) bool { return !p.Schema.WriteOnly }); i >= 0 {
			p := st.read.Properties[i]
			members[p.Name] = invent(p.Schema, p.Name, 0, inventedDepth)
		}
	}
	return value
}

func (st *store) list(c *call) reply {
	address := st.addressIn(st.List, c)
	if _, ok := st.parentOf(address); !ok {
		return st.missing(st.List)
	}
	var items []any
	schema := shape.At(shape.BodySchema(st.List.API.Response), itemsPath(st.List))
	for _, o := range st.objects {
		if o.within(address) && schema != nil {
			items = append(items, render(schema.Items, "", st.current(o)))
		}
	}
	return page(c, st.List, itemsPath(st.List), items)
}

func (st *store) current(o *stored) any {
	if len(o.statuses) > 0 {
		return asRead(st.Attributes, jsonv.Put(o.value, st.Status.Attribute.PropertyPath(), o.statuses[0]))
	}
	return asRead(st.Attributes, o.value)
}

// answer gives the object in the shape that the spec declares for op.
func (st *store) answer(op *model.Operation, c *call, o *stored) reply {
	if op.Task != nil {
		return st.server.receipt(op, c, o.id(st), st.location(o))
	}
	body := shape.BodySchema(op.API.Response)
	envelope := st.envelope(op.API.Response, op.ResponseEnvelope)
	schema := shape.At(body, envelope)
	inner := render(schema, "", st.current(o))
	if inner == nil && schema != nil && schema.Kind == api.Array {
		inner = asOnlyItem(schema, st.current(o))
	}
	if op == st.Create {
		inner = st.created(schema, inner, o)
	}
	answer := success(op.API, jsonv.Put(nil, envelope, inner))
	if op == st.Read && answer.body == nil && op.API.Status != http.StatusNoContent && st.expectsValues() {
		answer.status, answer.body = http.StatusOK, inner
	}
	if op == st.Create && op.ID != nil && st.mapped.Create.First().ID.Given() && shape.Scalar(shape.At(body, op.ID)) && jsonv.At(answer.body, op.ID) == nil {
		answer.body = jsonv.Put(answer.body, op.ID, o.id(st))
	}
	return answer
}

// expectsValues reports whether the provider takes any value from the read, which may declare no body all the same.
func (st *store) expectsValues() bool {
	return slices.ContainsFunc(st.Attributes, func(a *model.Attribute) bool { return a.Wire != "" && !a.Unread })
}

// asOnlyItem is for a write that answers with a list of what it has written.
func asOnlyItem(list *api.Schema, value any) any {
	if item := render(list.Items, "", value); item != nil {
		return []any{item}
	}
	return []any{}
}

// created adds to an object what only the answer to a create has.
func (st *store) created(schema *api.Schema, rendered any, o *stored) any {
	if members, isObject := rendered.(object); isObject {
		complete(schema, append(slices.Clone(st.written), st.read), members, 0)
	}
	hasID := st.idPath != nil && shape.At(schema, st.idPath) != nil
	if len(st.slots) == 0 || schema == nil || hasID {
		return rendered
	}
	if shape.Scalar(schema) && rendered == nil {
		return fromText(schema, jsonv.PlainText(o.id(st)))
	}
	// A receipt has the id, under a name of its own.
	if found := guess.NewIDs(schema, st.noun, append(slices.Clone(st.idPath), st.slots[len(st.slots)-1].Name)...).Best(); found != nil {
		return jsonv.Put(rendered, found, fromText(shape.At(schema, found), jsonv.PlainText(o.id(st))))
	}
	return rendered
}
