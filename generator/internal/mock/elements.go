package mock

import (
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file is about objects that are elements of an array. What has the array is their holder.

func (st *store) picks() bool { return st.Read.Match != nil }

// holders lists the stores of the objects that have the array, if the mapping has any.
func (st *store) holders() (holders []*store) {
	for _, cl := range st.server.claims[st.Read.API] {
		if cl.store != nil && !cl.store.picks() && cl.op == cl.store.Read {
			holders = append(holders, cl.store)
		}
	}
	return holders
}

// elementStores has one store for each array in the answer to a read.
func (s *Server) elementStores(read *model.Operation) (stores []*store) {
	for _, cl := range s.claims[read.API] {
		if st := cl.store; st != nil && st.picks() && cl.op == st.Read && !slices.ContainsFunc(stores, func(other *store) bool { return other.table == st.table }) {
			stores = append(stores, st)
		}
	}
	return stores
}

func (st *store) elements(address []string) (items []any) {
	for _, o := range st.objects {
		if !o.within(address) {
			continue
		}
		item := render(st.read, "", st.current(o))
		for _, m := range st.Read.Match {
			item = jsonv.Put(item, m.At, st.valueOf(o, m.Attribute.Attribute))
		}
		items = append(items, item)
		o.passOneStatus()
	}
	return items
}

// withElements adds to the answer to a read the objects that other stores keep in its arrays.
func (s *Server) withElements(read *model.Operation, c *call, body any) any {
	for _, st := range s.elementStores(read) {
		own, _ := jsonv.At(body, st.Read.Listing.Items).([]any)
		body = jsonv.Put(body, st.Read.Listing.Items, append(append([]any{}, own...), st.elements(st.addressIn(st.Read, c))...))
	}
	return body
}

// emptyArrays keeps a new holder from getting invented elements.
func (st *store) emptyArrays(o *stored) {
	envelope := st.envelope(st.Read.API.Response, st.Read.ResponseEnvelope)
	for _, inner := range st.server.elementStores(st.Read) {
		if items := inner.Read.Listing.Items; !st.picks() && hasPrefix(items, envelope) && jsonv.At(o.value, items[len(envelope):]) == nil {
			o.set(items[len(envelope):], []any{})
		}
	}
}

// readArray invents the holder, unless that is an object of the mock.
func (st *store) readArray(c *call) reply {
	for _, holder := range st.holders() {
		if o, _ := holder.locate(holder.Read, c); o != nil {
			return holder.withObject(holder.Read, holder.readObject)(c)
		}
	}
	address := st.addressIn(st.Read, c)
	_, parentExists := st.parentOf(address)
	// Where the holder is a resource, only an element shows that one exists which the mock has not made.
	implied := len(st.holders()) == 0 || slices.ContainsFunc(slices.Concat(st.objects, st.deleted), func(o *stored) bool { return o.within(address) })
	if !parentExists || !implied {
		return st.missing(nil)
	}
	if st.Read.Listing.Style != decl.OnePage {
		return page(c, st.Read, st.Read.Listing.Items, st.elements(address))
	}
	holder := invent(shape.BodySchema(st.Read.API.Response), "", 0, 1)
	for _, inner := range st.server.elementStores(st.Read) {
		holder = jsonv.Put(holder, inner.Read.Listing.Items, []any{})
	}
	answer := success(st.Read.API, st.server.withElements(st.Read, c, holder))
	answer.header.Set("ETag", entityTag(st.revision))
	return answer
}

// writeArray serves a write of the whole array: an element that it lacks is gone.
func (st *store) writeArray(op *model.Operation) handler {
	return func(c *call) reply {
		scope := st.addressIn(op, c)
		holder, ok := st.parentOf(scope)
		revision := &st.revision
		if holder != nil && len(st.holders()) > 0 {
			revision = &holder.revision
		}
		switch {
		case !ok:
			return st.missing(op)
		case !c.hasTag(*revision):
			return outdated()
		}
		*revision++
		items, given := jsonv.At(c.body, op.Listing.Items).([]any)
		if given || c.Method != http.MethodPatch {
			st.replaceElements(scope, items)
		}
		return st.answerForHolder(op, c, holder)
	}
}

func (st *store) replaceElements(scope []string, items []any) {
	for _, o := range st.objects {
		if o.within(scope) {
			st.deleted = append(st.deleted, o)
		}
	}
	st.objects = slices.DeleteFunc(st.objects, func(o *stored) bool { return o.within(scope) })
	for _, item := range items {
		o := &stored{address: slices.Clone(scope), value: object{}}
		if _, isObject := item.(object); isObject {
			o.value = merged(nil, item)
		}
		for _, m := range st.Read.Match {
			o.address[slotFor(st.slots, m.Attribute.Attribute)] = jsonv.PlainText(jsonv.At(item, m.At))
		}
		st.identify(o.address, o.value)
		st.add(o)
	}
}

// answerForHolder lets the holder take the rest of the request, if that is its update too.
func (st *store) answerForHolder(op *model.Operation, c *call, holder *stored) reply {
	for _, up := range st.holders() {
		if holder != nil && slices.Contains(up.objects, holder) && up.Update != nil && up.Update.API == op.API {
			c.body = jsonv.Put(c.body, op.Listing.Items, []any{}) // the elements are this store's
			return up.change(up.Update, c, holder)
		}
	}
	if op.Task != nil {
		return st.server.receipt(op, c, nil, "")
	}
	return success(op.API, render(shape.BodySchema(op.API.Response), "", c.body))
}
