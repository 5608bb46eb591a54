package fault

import (
	"net/http"
	"regexp"
	"slices"
	"sync"
)

// Injector is a middleware that applies faults to chosen requests. It is safe for concurrent use.
type Injector struct {
	server http.Handler

	mu       sync.Mutex
	rules    []*rule
	requests int
	injected int
}

type rule struct {
	matches func(*http.Request) bool
	fault   Fault
	lasting bool
}

// New returns an Injector that passes every request to server until it is told otherwise.
func New(server http.Handler) *Injector { return &Injector{server: server} }

// At applies fault to the nth request from now, counting from one.
func (in *Injector) At(n int, fault Fault) {
	target := in.Requests() + n
	in.add(&rule{matches: func(*http.Request) bool { return in.requests == target }, fault: fault})
}

// Once applies fault to the next request whose "METHOD /path?query" matches a regular expression.
func (in *Injector) Once(pattern string, fault Fault) {
	in.add(&rule{matches: matcher(pattern), fault: fault})
}

// Always is Once for every such request, until Clear.
func (in *Injector) Always(pattern string, fault Fault) {
	in.add(&rule{matches: matcher(pattern), fault: fault, lasting: true})
}

// Clear drops the faults that are still waiting.
func (in *Injector) Clear() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.rules = nil
}

// Requests counts the requests that have arrived.
func (in *Injector) Requests() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.requests
}

// Injected counts the requests that have met a fault.
func (in *Injector) Injected() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.injected
}

// ServeHTTP applies the oldest fault that matches r, if there is one.
func (in *Injector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	in.take(r)(w, r, in.server)
}

func (in *Injector) take(r *http.Request) Fault {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.requests++
	for i, rule := range in.rules {
		if rule.matches(r) {
			in.injected++
			if !rule.lasting {
				in.rules = slices.Delete(in.rules, i, i+1)
			}
			return rule.fault
		}
	}
	return None
}

func (in *Injector) add(r *rule) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.rules = append(in.rules, r)
}

func matcher(pattern string) func(*http.Request) bool {
	compiled := regexp.MustCompile(pattern)
	return func(r *http.Request) bool { return compiled.MatchString(r.Method + " " + r.URL.RequestURI()) }
}
