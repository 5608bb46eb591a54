package simulation

import (
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

const collection = "/things"

// thing is one object at the server.
type thing struct {
	id       string
	values   object
	revision int
	// ours says that the provider made the object or imported it, and has not given it up.
	ours bool
	// returned has the properties that a read has ever shown, down to the second level.
	returned map[string]bool
	// missedWrite says that a write was answered with a 2xx, and not carried out.
	missedWrite bool
}

// exchange is one line of the request log.
type exchange struct {
	request
	// made is the id of the object that the request made, and stranger that of somebody else's that it wrote or deleted.
	made, stranger string
}

// staleView is what the next few reads show of an object. A nil body is a 404.
type staleView struct {
	body  object
	reads int
}

type server struct {
	*api
	record *record
	mutex  sync.Mutex
	things map[string]*thing
	lastID int
	log    []exchange
	fault  fault
	stale  map[string]*staleView
}

func newServer(a *api, r *record) *server {
	s := &server{api: a, record: r, things: map[string]*thing{}}
	s.calm()
	listen(s.serve)
	return s
}

func (s *server) serve(r request, reply func(answer) bool) {
	s.mutex.Lock()
	e := &exchange{request: r}
	a, struck := s.disturb(e)
	s.record.tellRequest(r, a.status, struck)
	if s.log = append(s.log, *e); struck == overtaken {
		s.fault.meanwhile()
	}
	s.mutex.Unlock()
	reply(a)
}

// target is the id in the request's path.
func (r request) target() string {
	id, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(r.path, collection), "/"), "/")
	return id
}

func (s *server) callOf(r request) call {
	switch f, _ := s.below(r); {
	case !strings.HasPrefix(r.path, collection):
		return elsewhere
	case r.method == http.MethodGet && r.target() == "" && s.reading != pickedOut:
		return listCall
	case r.method == http.MethodGet:
		return readCall
	case f != nil:
		return updateCall
	case r.method == http.MethodDelete:
		return deleteCall
	case r.method == http.MethodPost, r.method == http.MethodPut && s.addressing == putChosen && s.things[r.target()] == nil:
		return createCall
	}
	return updateCall
}

// act answers as the API does when all is well. The next lag reads do not show a write.
func (s *server) act(e *exchange, lag int) answer {
	call, t := s.callOf(e.request), s.things[e.target()]
	switch f, _ := s.below(e.request); {
	case f != nil && t != nil:
		return s.actBelow(e, t, lag)
	case call == elsewhere:
		return answer{http.StatusOK, http.Header{"Content-Type": {"text/html"}}, "<html>Welcome</html>"}
	case e.method == http.MethodGet && e.target() == "":
		return s.list()
	case call == readCall:
		return s.read(e.target())
	case call == createCall:
		return s.create(e, members(parse(e.body)), lag)
	}
	if t == nil {
		return notFound()
	}
	if status := s.objection(e, t); status != 0 {
		return refusal(status, "not now")
	}
	s.touch(e, t, lag)
	if call == deleteCall {
		delete(s.things, t.id)
		return answer{status: http.StatusNoContent}
	}
	values := s.patched(e.method, t.values, parse(e.body))
	if values == nil {
		return refusal(http.StatusUnprocessableEntity, "the body does not fit the object")
	}
	s.write(t, values, updater)
	return jsonAnswer(http.StatusOK, s.view(t))
}

func (s *server) patched(method string, values object, body any) object {
	switch {
	case method == http.MethodPut:
		return members(body)
	case s.updating == jsonPatch:
		return applyPatch(values, elements(body))
	case s.updating == deepPatch:
		return members(mergePatch(values, body))
	}
	result := maps.Clone(values)
	maps.Copy(result, members(body))
	return result
}

func (s *server) create(e *exchange, body object, lag int) answer {
	t := s.named(body["name"])
	if t != nil && s.addressing != assignedID {
		s.touch(e, t, lag)
	} else {
		t = s.add(asText(body["name"]))
		t.ours, e.made = true, t.id
		s.stale[t.id] = &staleView{reads: lag}
	}
	s.write(t, body, creator)
	return jsonAnswer(http.StatusCreated, s.view(t))
}

func (s *server) add(name string) *thing {
	s.lastID++
	t := &thing{id: strconv.Itoa(s.lastID), returned: map[string]bool{}}
	if s.chosenID() {
		t.id = name
	}
	s.things[t.id] = t
	return t
}

func (s *server) named(name any) *thing {
	for _, id := range keys(s.things) {
		if equal(s.things[id].values["name"], name) {
			return s.things[id]
		}
	}
	return nil
}

func (s *server) touch(e *exchange, t *thing, lag int) {
	if !t.ours {
		e.stranger = t.id
	}
	s.stale[t.id] = &staleView{s.view(t), lag}
}

func (s *server) write(t *thing, values object, by writer) {
	t.values = with(s.storeChildren(s.root, t.values, values, by), carriedProperty, values[carriedProperty])
	t.revision++
}

func (s *server) view(t *thing) object {
	v := with(s.root.renderChildren(t.values), carriedProperty, t.values[carriedProperty])
	v[revisionProperty] = t.revision
	for _, f := range s.root.children {
		if f.route == ownURL {
			delete(v, f.name)
		}
	}
	if !s.chosenID() {
		v[idProperty] = t.id
	}
	return v
}

// shown is nil if a read finds nothing.
func (s *server) shown(id string) object {
	if old := s.stale[id]; old != nil && old.reads > 0 {
		old.reads--
		count("stale read")
		return old.body
	}
	t := s.things[id]
	if t == nil {
		return nil
	}
	v := s.view(t)
	for name := range v {
		t.returned[name] = true
		for _, object := range append(elements(v[name]), v[name]) {
			for child := range members(object) {
				t.returned[name+"."+child] = true
			}
		}
	}
	return v
}

func (s *server) read(id string) answer {
	v := s.shown(id)
	if v == nil {
		return notFound()
	}
	a := jsonAnswer(http.StatusOK, v)
	a.header.Set("ETag", entityTag(v[revisionProperty]))
	return a
}

func (s *server) list() answer {
	views := []any{}
	for _, id := range keys(s.things) {
		if s.reading == readAlone {
			views = append(views, s.view(s.things[id]))
		} else if v := s.shown(id); v != nil {
			views = append(views, v)
		}
	}
	return jsonAnswer(http.StatusOK, views)
}

// valuesOf is nil if there is no such object.
func (s *server) valuesOf(id string) object {
	if t := s.things[id]; t != nil {
		return t.values
	}
	return nil
}
