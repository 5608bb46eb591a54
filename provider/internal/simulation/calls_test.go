package simulation

import (
	"net/http"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file has the APIs whose steps take several calls: how they are declared, and how they answer.

// route is how an update reaches a field that the object's own update leaves alone.
type route string

const (
	inObject    route = ""
	ownCall     route = "has a call of its own"
	ownURL      route = "is read and written at its own URL"
	memberCalls route = "changes by add and remove calls"
	switchCalls route = "has a call for each direction, and blocks a delete"
)

var routeOf = map[kind]route{text: ownCall, number: ownCall, group: ownURL, wordSet: memberCalls, flagKind: switchCalls}

// reading is where a read finds the object.
type reading string

const (
	readAlone     reading = "read alone"
	pickedOut     reading = "picked from the list"
	sharedRefresh reading = "refreshed from the list"
)

func (a *api) drawCalls(t *rapid.T) {
	a.reading, a.tagged = pick(t, readAlone, readAlone, pickedOut, sharedRefresh), oneIn(t, 3)
	a.tagged = a.tagged && a.reading == readAlone
	a.lookup = a.lookup || a.reading == sharedRefresh
	for _, f := range a.root.children[1:] {
		if f.createOnly || f.habit == skipsOnCreate || routeOf[f.kind] == inObject || oneIn(t, 4) {
			continue
		}
		if f.route = routeOf[f.kind]; f.route == switchCalls {
			f.habit = plain
		}
		for _, child := range f.children {
			if child.habit == ignoresUpdate {
				child.habit = plain // no write would ever set it, which looks like a value that reads never return
			}
		}
	}
}

func (a *api) declareCalls(r *engine.Resource) {
	id, object := a.idAttribute(), r.Update
	at := func(method string, f *field) engine.Operation {
		o := *operation(method, id)
		o.Path, o.Receipt = o.Path+"/"+f.name, true
		if method != http.MethodGet {
			o.Changed = []string{f.name}
		}
		return o
	}
	for i, f := range a.root.children {
		put, remove, attribute := at(http.MethodPut, f), at(http.MethodDelete, f), &r.Attributes[i]
		switch f.route {
		case inObject:
			object.Carries = append(object.Carries, f.name)
		case ownCall:
			post := at(http.MethodPost, f)
			post.Body = []decl.BodyPart{{At: engine.Path{"type"}, Value: `"set"`}, {At: engine.Path{"value"}, Attribute: f.name}}
			attribute.Send, object.Then = engine.OnCreate|decl.OnCall, append(object.Then, post)
		case ownURL:
			for j := range f.children {
				attribute.Attributes[j].Send = engine.OnUpdate
			}
			read := at(http.MethodGet, f)
			read.Part, put.Part, put.Carries = engine.Path{f.name}, engine.Path{f.name}, []string{f.name}
			attribute.Send, object.Then, r.Read.Then = engine.OnUpdate, append(object.Then, put), append(r.Read.Then, read)
		case memberCalls:
			for _, o := range []*engine.Operation{&put, &remove} {
				o.Path, o.Params = o.Path+"/{member}", append(o.Params, engine.Param{Name: "member", Attribute: f.name})
			}
			put.EachAdded, remove.EachRemoved = f.name, f.name
			attribute.Send, object.Then = engine.OnCreate|decl.OnCall, append(object.Then, put, remove)
		case switchCalls:
			put.When, remove.When = []decl.Condition{{Attribute: f.name}}, []decl.Condition{{Attribute: f.name, Values: []string{"false"}}}
			attribute.Send, object.Then = decl.OnCall, append(object.Then, put, remove)
			remove.When, remove.Changed = put.When, nil
			last := *r.Delete
			remove.Then, last.Then = append([]engine.Operation{last}, last.Then...), nil
			remove.Then[0].Then, r.Delete = nil, &remove
		}
	}
	if object.Changed = object.Carries; object.Then == nil {
		object.Changed, object.Carries = nil, nil
	}
	if a.tagged {
		object.Params = append(object.Params, engine.Param{Name: "If-Match", In: engine.InHeader, ETag: true})
	}
	match := []decl.Match{{At: engine.Path{id}, Attribute: id}}
	switch a.reading {
	case pickedOut:
		r.Read.Path, r.Read.Params, r.Read.Listing, r.Read.Match = collection, nil, &engine.Listing{}, match
	case sharedRefresh:
		r.RefreshFromList, r.List.Match = true, match
	}
}

// below is the field that the request's path leads to, and the member of it.
func (s *server) below(r request) (f *field, member string) {
	parts := append(strings.SplitN(r.path, "/", 5), "", "", "")
	for _, child := range s.root.children {
		if child.name == parts[3] {
			return child, parts[4]
		}
	}
	return nil, ""
}

// actBelow answers a call for one field.
func (s *server) actBelow(e *exchange, t *thing, lag int) answer {
	f, member := s.below(e.request)
	old, body := t.values[f.name], parse(e.body)
	if e.method == http.MethodGet {
		if t.returned[f.name] = t.returned[f.name] || old != nil; old == nil {
			return notFound()
		}
		return jsonAnswer(http.StatusOK, f.render(old))
	}
	count("call: " + string(f.route))
	switch adds := e.method == http.MethodPut; f.route {
	case ownCall:
		body = members(body)["value"]
	case switchCalls:
		body = adds
	case memberCalls:
		if contains(elements(old), member) == adds {
			return jsonAnswer(map[bool]int{true: http.StatusConflict, false: http.StatusNotFound}[adds], object{"message": "not as you think"})
		}
		others := slices.DeleteFunc(append([]any{}, elements(old)...), func(other any) bool { return other == member })
		if body = others; adds {
			body = append(others, member)
		}
	}
	s.touch(e, t, lag)
	t.values = with(t.values, f.name, s.store(f, old, body, fieldUpdater))
	t.revision++
	return answer{status: http.StatusNoContent}
}

// objection is the status with which the API refuses a write of the object itself, or zero.
func (s *server) objection(e *exchange, t *thing) int {
	locked := s.root.has(func(f *field) bool { return f.route == switchCalls && t.values[f.name] == true })
	switch {
	case e.method == http.MethodDelete && locked:
		return http.StatusConflict
	case s.tagged && s.callOf(e.request) == updateCall && e.ifMatch != entityTag(t.revision):
		count("412")
		return http.StatusPreconditionFailed
	}
	return 0
}

func entityTag(revision any) string { return `"` + show(revision) + `"` }
