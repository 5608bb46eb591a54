// Package fake is the server of the tests: a JSON store that knows nothing of the engine, nor of a spec.
// A test scripts the habits of a real API into it.
package fake

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"
)

// Writes matches every request that may change something.
const Writes = "POST|PUT|PATCH|DELETE"

// Request is what a client sent.
type Request struct {
	Method, Path, Host string
	Header             http.Header
	// Body is nil unless it is a JSON object.
	Body Object
	// Target is the path and the query, and Text the body, as they were sent.
	Target, Text string
	At           time.Time
}

// Line is "METHOD PATH", which patterns are matched with.
func (r Request) Line() string   { return r.Method + " " + r.Path }
func (r Request) String() string { return r.Method + " " + r.Target + " " + Encode(r.Body) }

// Answer is what the server sends back.
type Answer struct {
	Status int
	Header http.Header
	// Body is sent as JSON, unless it is PlainText or nil.
	Body any
}

// PlainText is a body that is sent as it stands.
type PlainText string

// Success is a 200.
func Success(body any) Answer { return Answer{Status: http.StatusOK, Body: body} }

// Failure is an error with a message.
func Failure(status int, message string) Answer {
	return Answer{Status: status, Body: Object{"message": message}}
}

// Send writes the answer.
func (a Answer) Send(w http.ResponseWriter) {
	var text string
	switch body := a.Body.(type) {
	case nil:
	case PlainText:
		w.Header().Set("Content-Type", "text/plain")
		text = string(body)
	default:
		w.Header().Set("Content-Type", "application/json")
		text = Encode(body)
	}
	maps.Copy(w.Header(), a.Header)
	w.WriteHeader(a.Status)
	_, _ = fmt.Fprint(w, text) // the client may have gone
}

// Hook answers a request in the server's place. It may edit the request's body, and pass it on with next.
type Hook func(r Request, next func() Answer) Answer

type route struct {
	pattern *regexp.Regexp
	hook    Hook
}

// Server answers from its store, through the hooks that a test has set.
type Server struct {
	*Store
	// URL is set by Start.
	URL string
	// Turn lets one request in at a time, so hooks need no locks of their own.
	Turn sync.Mutex

	mu     sync.Mutex
	log    []Request
	routes []*route
}

// New makes a server that does not listen.
func New() *Server {
	return &Server{Store: &Store{objects: map[string]Object{}, counts: map[string]int{}}}
}

// Start makes a server that listens on loopback until the test ends.
func Start(t *testing.T) *Server {
	s := New()
	listener := httptest.NewServer(s)
	s.URL = listener.URL
	t.Cleanup(func() {
		listener.Close()
		if sent := s.Requests(Writes); t.Failed() && len(sent) > 0 {
			t.Logf("the writes were %v", sent)
		}
	})
	return s
}

// Requests returns the logged requests whose line matches the pattern.
func (s *Server) Requests(pattern string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Clone(s.log), func(r Request) bool { return !wanted.MatchString(r.Line()) })
}

// ForgetRequests empties the log.
func (s *Server) ForgetRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = nil
}

// On hooks the requests whose line matches the pattern, until off is called. Later hooks run first.
func (s *Server) On(pattern string, h Hook) (off func()) {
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

func (s *Server) ServeHTTP(w http.ResponseWriter, incoming *http.Request) { s.Answer(incoming).Send(w) }

// Answer logs a request, and passes it through the hooks to the store.
func (s *Server) Answer(incoming *http.Request) Answer {
	s.Turn.Lock()
	defer s.Turn.Unlock()
	raw, _ := io.ReadAll(incoming.Body) // a body that is cut short does not decode
	r := Request{incoming.Method, incoming.URL.Path, incoming.Host, incoming.Header, Decode(string(raw)), incoming.RequestURI, string(raw), time.Now()}
	logged := r
	logged.Body = Decode(string(raw))

	s.mu.Lock()
	s.log = append(s.log, logged)
	next := func() Answer { return s.Act(r) }
	for _, route := range s.routes {
		if route.pattern.MatchString(r.Line()) {
			inner := next
			next = func() Answer { return route.hook(r, inner) }
		}
	}
	s.mu.Unlock()
	return next()
}
