package rules

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Both hosts are pipes. Nothing can listen on port 0, so an engine that dialled for real would reach nobody.
const ownHost, otherHost = "127.0.0.1:0", "127.0.0.2:0"

// api keeps objects under /things.
type api struct {
	mu       sync.Mutex
	objects  map[string]object
	made     int
	requests []request
	scripts  []*script
	// refusedDials is the number of connections still to refuse.
	refusedDials int
	// onWrite edits an object as it is stored, onRead a copy as it is read, and onAnswer a copy in the answer to a write.
	onWrite, onRead, onAnswer func(object)
	// refuses gives a reason to answer 400 to a body.
	refuses func(body string) string
}

type request struct {
	*http.Request
	body string
	at   time.Time
}

// is takes a method, or a method and a path.
func (r request) is(call string) bool { return call == r.Method || call == r.Method+" "+r.URL.Path }

// script answers some requests in the API's place.
type script struct {
	// to picks the requests, from the first request that is after.
	to, after string
	// times and lasts end the script, if they are set.
	times int
	lasts time.Duration
	// acts has the API carry the request out all the same, and then runs after that.
	acts bool
	then func()
	// status is zero for a connection that breaks.
	status       int
	body, header string

	used  int
	since time.Time
}

func (a *api) script(s script) { a.scripts = append(a.scripts, &s) }

// put stores an object behind the provider's back, or merges into it.
func (a *api) put(id, patch string) {
	a.objects[id] = mergePatch(mergePatch(a.objects[id], object{"id": id}), members(parse(patch)))
}

func (a *api) calls(call string) []request {
	return slices.DeleteFunc(slices.Clone(a.requests), func(r request) bool { return !r.is(call) })
}

// dial stands in for the network. A goroutine that waited on a socket would stop the fake clock.
func (a *api) dial(_ context.Context, _, address string) (net.Conn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.refusedDials--; a.refusedDials >= 0 || address != ownHost && address != otherHost {
		return nil, fmt.Errorf("%s refuses the connection", address)
	}
	near, far := net.Pipe()
	go a.serve(far)
	return near, nil
}

func (a *api) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	r, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	body, _ := io.ReadAll(r.Body) // a client that gives up is not judged
	answer := a.answer(request{r, string(body), time.Now()})
	if answer.status == 0 {
		return
	}
	_, _ = fmt.Fprintf(conn, "HTTP/1.1 %d -\r\nConnection: close\r\nContent-Length: %d\r\n%s\r\n\r\n%s",
		answer.status, len(answer.body), cmp.Or(answer.header, "Server: fake"), answer.body)
}

func (a *api) answer(r request) script {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.requests = append(a.requests, r)
	for _, s := range a.scripts {
		if !a.applies(s, r) {
			continue
		}
		if s.used++; s.used == 1 {
			s.since = r.at
		}
		if s.acts {
			a.handle(r)
		}
		if s.then != nil {
			s.then()
		}
		return *s
	}
	status, body := a.handle(r)
	return script{status: status, body: show(body)}
}

func (a *api) applies(s *script, r request) bool {
	over := s.times > 0 && s.used >= s.times || s.lasts > 0 && s.used > 0 && time.Since(s.since) >= s.lasts
	return r.is(s.to) && !over && (s.after == "" || len(a.calls(s.after)) > 0)
}

func (a *api) handle(r request) (status int, body any) {
	id := strings.TrimPrefix(r.URL.Path, "/things/")
	switch {
	case r.is("GET /things"):
		list := []any{}
		for _, id := range slices.Sorted(maps.Keys(a.objects)) {
			list = append(list, edited(a.objects[id], a.onRead))
		}
		return http.StatusOK, list
	case !r.is("POST /things") && a.objects[id] == nil:
		return http.StatusNotFound, object{"message": "no such thing"}
	case r.is("GET"):
		return http.StatusOK, edited(a.objects[id], a.onRead)
	case r.is("DELETE"):
		delete(a.objects, id)
		return http.StatusOK, object{}
	case a.refuses != nil && a.refuses(r.body) != "":
		return http.StatusBadRequest, object{"message": a.refuses(r.body)}
	}
	return http.StatusOK, edited(edited(a.write(r, id), a.onRead), a.onAnswer)
}

func (a *api) write(r request, id string) object {
	stored := object{"id": id}
	switch {
	case r.is("POST /things"):
		a.made++
		stored["id"] = fmt.Sprint("t", a.made)
	case !r.is("PUT"):
		stored = a.objects[id]
	}
	stored = edited(mergePatch(stored, members(parse(r.body))), a.onWrite)
	a.objects[stored["id"].(string)] = stored
	return stored
}

func edited(o object, edit func(object)) object {
	o = members(parse(show(o)))
	if edit != nil {
		edit(o)
	}
	return o
}

// sets is a habit: it merges a patch into each object.
func sets(patch string) func(object) {
	return func(o object) { mergePatch(o, members(parse(patch))) }
}

// rejects is a habit: it refuses each body that has the text.
func rejects(text, reason string) func(string) string {
	return func(body string) string {
		if strings.Contains(body, text) {
			return reason
		}
		return ""
	}
}
