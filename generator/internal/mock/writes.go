package mock

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// objectIn takes the object out of a request. What lies beside its envelope belongs to it too.
func (st *store) objectIn(op *model.Operation, c *call) any {
	envelope := st.envelope(op.API.Body, op.RequestEnvelope)
	value := at(c.body, envelope)
	if outer, _ := c.body.(object); len(envelope) > 0 {
		members, _ := value.(object)
		beside := maps.Clone(outer)
		maps.Copy(beside, members)
		return beside
	}
	return value
}

// propertyFor finds the property that repeats a path parameter of the read, if there is one.
func (st *store) propertyFor(p api.Param, last bool) []string {
	switch {
	case last && !st.Singleton:
		return st.idPath
	case shape.Generic(p.Name) && !st.Singleton:
		return nil
	}
	return shape.Namesake("", p, st.read, st.written[0])
}

// newObject gives a request's object its whole address, and puts the parts of that into the object.
func (st *store) newObject(c *call) (address []string, value any) {
	address, value = st.addressIn(st.Create, c), st.objectIn(st.Create, c)
	if value == nil {
		value = object{}
	}
	params := st.Read.API.PathParams()
	for i, p := range params {
		var property []string
		if _, isObject := value.(object); isObject {
			property = st.propertyFor(p, i == len(params)-1)
		}
		if address[i] == "" && property != nil {
			address[i] = text(at(value, property))
		}
		if address[i] == "" {
			st.server.sequence++
			schema := p.Schema
			if own := shape.At(st.read, property); property != nil && own != nil && saysMore(own, schema) {
				schema = own
			}
			id := text(newID(schema, st.server.sequence))
			address[i] = strings.NewReplacer("**", id, "*", id).Replace(cmp.Or(p.Segments, "*"))
		}
		if property != nil && at(value, property) == nil {
			value = put(value, property, fromText(cmp.Or(shape.At(st.read, property), p.Schema), address[i]))
		}
	}
	return address, value
}

func (st *store) create(c *call) reply {
	address, value := st.newObject(c)
	st.keepQuery(c, value)
	parent, ok := st.parentOf(address)
	if !ok {
		return refusal(http.StatusNotFound, "there is no such %s to create it in", st.Parent.Resource)
	}
	if existing := st.find(address); existing != nil {
		// One operation may both create and update.
		if st.Singleton || c.Method != http.MethodPost || st.Update != nil && st.Update.API == c.operation {
			return st.change(st.Create, c, existing)
		}
		return refusal(http.StatusConflict, "this %s exists already", st.Name)
	}
	o := &stored{address: address, value: merged(nil, value)}
	st.objects = append(st.objects, o)
	st.settle(o)
	st.link(parent, o.id(st))
	answer := st.answer(st.Create, o)
	if len(address) > 0 && slices.ContainsFunc(c.operation.ResponseHeaders, func(name string) bool { return strings.EqualFold(name, "Location") }) {
		answer.header.Set("Location", strings.TrimSuffix(c.URL.EscapedPath(), "/")+"/"+url.PathEscape(address[len(address)-1]))
	}
	return answer
}

// saysMore reports whether an id's property limits it further than its path parameter, which is often just text.
func saysMore(property, param *api.Schema) bool {
	return param == nil || param.Kind == api.String && (param.Format+param.Pattern == "" || property.Kind == api.Integer)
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
		put(parent.value, st.Parent.ChildID.PropertyPath(), id)
	}
}

// settle does what the server does to an object after each write.
func (st *store) settle(o *stored) {
	for _, entry := range st.mapped.Schema.Attributes.Overrides {
		path := mapping.SplitPath(entry.Key.Value)
		for _, other := range st.mapped.Schema.Attributes.Overrides {
			if len(path) > 0 && other.Value.Split.Value == path[0] {
				path[0] = other.Key.Value
			}
		}
		if given := at(o.value, path); entry.Value.ReadAt.Given() && !strings.HasPrefix(entry.Value.ReadAt.Value, ".") && given != nil {
			put(o.value, slices.Concat(path[:len(path)-1], mapping.SplitPath(entry.Value.ReadAt.Value)), given)
		}
	}
	complete(st.read, st.written, o.value, 0)
	if st.Status != nil {
		o.statuses = append(st.passing(), st.Status.Ready[0])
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
func (st *store) update(c *call, o *stored) reply {
	if c.Method != http.MethodPut && c.Method != http.MethodPatch && !shape.Resembles(st.written[1], st.read, st.written[0]) {
		return success(c.operation, object{})
	}
	return st.change(st.Update, c, o)
}

// change goes by the method, and not by what the mapping says of it: a PUT replaces, and others merge.
func (st *store) change(op *model.Operation, c *call, o *stored) reply {
	given := st.objectIn(op, c)
	members, isObject := o.value.(object)
	changes, _ := given.(object)
	schema := shape.At(shape.BodySchema(op.API.Body), st.envelope(op.API.Body, op.RequestEnvelope))
	masked := st.masked(c)
	for name := range members {
		_, replaced := changes[name]
		whole := c.Method == http.MethodPut && masked == nil || slices.Contains(masked, shape.Snake(name))
		isID := len(st.idPath) > 0 && st.idPath[0] == name
		if settable(schema, name) && !isID && (whole || replaced && !strings.Contains(c.Header.Get("Content-Type"), "merge-patch")) {
			delete(members, name)
		}
	}
	if given != nil || !isObject {
		o.value = merged(o.value, given)
	}
	if id := text(at(o.value, st.idPath)); st.idPath != nil && id != "" {
		o.address[len(o.address)-1] = id
	}
	st.settle(o)
	return st.answer(op, o)
}

// masked lists the names in a request's update mask, in snake case.
func (st *store) masked(c *call) []string {
	var names []string
	if mask := st.UpdateMask; mask != nil {
		for name := range strings.SplitSeq(c.FormValue(mask.Param)+text(at(c.body, []string{mask.Property})), ",") {
			names = append(names, shape.Snake(name))
		}
	}
	return names
}

func settable(request *api.Schema, name string) bool {
	inner := shape.At(request, []string{name})
	return inner != nil && !inner.ReadOnly || shape.FreeForm(request) || request != nil && request.Values != nil
}

func (st *store) delete(_ *call, o *stored) reply {
	answer := st.answer(st.Delete, o)
	if st.Run != nil {
		o.statuses = slices.Concat(st.Status.Failed, st.Run.Succeeded)[:1]
		return answer
	}
	parent, _ := st.parentOf(o.address)
	st.link(parent, nil)
	st.objects = slices.DeleteFunc(st.objects, func(other *stored) bool { return other == o })
	return answer
}

// transition serves an operation that leads to the first of the statuses.
func (st *store) transition(op *model.Operation, statuses []string) handler {
	return st.withObject(op, func(_ *call, o *stored) reply {
		if st.Status != nil && len(statuses) > 0 {
			o.statuses = append(st.passing(), statuses[0])
		}
		return st.answer(op, o)
	})
}
