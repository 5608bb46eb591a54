package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// writes matches every request that may change something.
const writes = "POST|PUT|PATCH|DELETE"

type object = map[string]any

type request struct {
	method, path string
	header       http.Header
	body         object
	// target is the path and the query, and text the body, as they were sent.
	target, text string
	host         string
}

func (r request) line() string   { return r.method + " " + r.path }
func (r request) String() string { return r.line() + " " + encode(r.body) }

type answer struct {
	status int
	header http.Header
	// body is sent as JSON, unless it is plainText or nil.
	body any
}

type plainText string

func success(body any) answer { return answer{status: http.StatusOK, body: body} }

func failure(status int, message string) answer {
	return answer{status: status, body: object{"message": message}}
}

// hook answers a request in the server's place. It may edit the request's body, and pass it on with next.
type hook func(r request, next func() answer) answer

type route struct {
	pattern *regexp.Regexp
	hook    hook
}

// server is a JSON store that knows nothing of the engine, nor of the spec.
//
// A POST to /KIND makes /KIND/1, /KIND/2 and so on, and a GET of a plural /KIND lists them. A POST to
// a longer path makes or patches that object. PUT replaces an object, or makes the singleton
// /KIND. PATCH replaces the top-level properties that it carries, and null removes one.
type server struct {
	url string
	// turn lets one request in at a time, so hooks need no locks of their own.
	turn sync.Mutex

	mu sync.Mutex
	// objects holds JSON by path, so that no caller shares a value with the store.
	objects map[string]string
	counts  map[string]int
	log     []request
	routes  []*route
}

func newServer(t *testing.T) *server {
	s := &server{objects: map[string]string{}, counts: map[string]int{}}
	listener := httptest.NewServer(s)
	s.url = listener.URL
	t.Cleanup(func() {
		listener.Close()
		if sent := s.requests(writes); t.Failed() && len(sent) > 0 {
			t.Logf("the writes were %v", sent)
		}
	})
	return s
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// decode keeps numbers as text. It gives nil for anything but a JSON object.
func decode(text string) object {
	var decoded object
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&decoded) != nil {
		return nil
	}
	return decoded
}

// get returns a copy of an object, or nil.
func (s *server) get(at string) object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return decode(s.objects[at])
}

// put stores an object without a request; nil removes it.
func (s *server) put(at string, held object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if held == nil {
		delete(s.objects, at)
		return
	}
	s.objects[at] = encode(held)
}

// change patches or makes an object as another client would, without a request.
func (s *server) change(at, properties string) { s.put(at, patched(s.get(at), decode(properties))) }

func patched(held, patch object) object {
	result := object{}
	maps.Copy(result, held)
	maps.Copy(result, patch)
	maps.DeleteFunc(result, func(_ string, value any) bool { return value == nil })
	return result
}

func (s *server) paths() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.objects))
}

func (s *server) list(collection string) []object {
	members := []object{}
	for _, at := range s.paths() {
		if path.Dir(at) == collection {
			members = append(members, s.get(at))
		}
	}
	return members
}

// requests returns the logged requests whose "METHOD PATH" matches the pattern.
func (s *server) requests(pattern string) []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Clone(s.log), func(r request) bool { return !wanted.MatchString(r.line()) })
}

// on hooks the requests whose "METHOD PATH" matches the pattern, until off is called. Later hooks run first.
func (s *server) on(pattern string, h hook) (off func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	added := &route{regexp.MustCompile(pattern), h}
	s.routes = append(s.routes, added)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.routes = slices.DeleteFunc(s.routes, func(r *route) bool { return r == added })
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	s.turn.Lock()
	defer s.turn.Unlock()
	raw, _ := io.ReadAll(incoming.Body) // a body that is cut short does not decode
	r := request{incoming.Method, incoming.URL.Path, incoming.Header, decode(string(raw)), incoming.RequestURI, string(raw), incoming.Host}
	logged := r
	logged.body = decode(string(raw))

	s.mu.Lock()
	s.log = append(s.log, logged)
	next := func() answer { return s.act(r) }
	for _, route := range s.routes {
		if route.pattern.MatchString(r.line()) {
			inner := next
			next = func() answer { return route.hook(r, inner) }
		}
	}
	s.mu.Unlock()
	next().send(w)
}

func (a answer) send(w http.ResponseWriter) {
	maps.Copy(w.Header(), a.header)
	var text string
	switch body := a.body.(type) {
	case nil:
	case plainText:
		w.Header().Set("Content-Type", "text/plain")
		text = string(body)
	default:
		w.Header().Set("Content-Type", "application/json")
		text = encode(body)
	}
	w.WriteHeader(a.status)
	_, _ = fmt.Fprint(w, text) // the client may have gone
}

// act is what the server does when no hook steps in.
func (s *server) act(r request) answer {
	held, topLevel := s.get(r.path), path.Dir(r.path) == "/"
	switch {
	case r.method == http.MethodPost && topLevel:
		id := s.nextID(r.path)
		return s.store(r.path+"/"+id, patched(r.body, object{"id": id}))
	case r.method == http.MethodPost:
		return s.store(r.path, patched(held, r.body))
	case r.method == http.MethodPut && topLevel:
		return s.store(r.path, patched(r.body, nil))
	case held == nil && r.method == http.MethodGet && topLevel && strings.HasSuffix(r.path, "s"):
		return success(s.list(r.path))
	case held == nil:
		return failure(http.StatusNotFound, "not found")
	case r.method == http.MethodPut:
		return s.store(r.path, patched(r.body, object{"id": held["id"]}))
	case r.method == http.MethodPatch:
		return s.store(r.path, patched(held, r.body))
	case r.method == http.MethodDelete:
		s.put(r.path, nil)
		return answer{status: http.StatusNoContent}
	}
	return success(held)
}

func (s *server) nextID(collection string) string {
	for {
		s.counts[collection]++
		id := strconv.Itoa(s.counts[collection])
		if s.get(collection+"/"+id) == nil {
			return id
		}
	}
}

func (s *server) store(at string, held object) answer {
	s.put(at, held)
	return success(s.get(at))
}
