package rules

import (
	"bufio"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// Both hosts are pipes. Nothing can listen on port 0, so an engine that dialled for real would reach nobody.
const ownHost, otherHost = "127.0.0.1:0", "127.0.0.2:0"

// api keeps objects under /things, and follows scripts.
type api struct {
	*fake.Server
	scripts []*script
	// refusedDials is the number of connections still to refuse.
	refusedDials atomic.Int32
	// onWrite edits an object as it is stored, and onAnswer a copy in the answer to a write.
	onWrite, onAnswer func(object)
}

func newAPI() *api {
	a := &api{Server: fake.New()}
	a.IDPrefix, a.Deep = "t", true
	a.Stores = func(stored, _ object) {
		if a.onWrite != nil {
			a.onWrite(stored)
		}
	}
	a.On("", a.answer)
	return a
}

// isCall takes a method, or a method and a path.
func isCall(r fake.Request, call string) bool { return call == r.Method || call == r.Line() }

// put stores an object behind the provider's back, or merges into it.
func (a *api) put(id, patch string) {
	a.Put("/things/"+id, fake.Merged(fake.Patched(a.Get("/things/"+id), object{"id": id}), members(parse(patch))))
}

func (a *api) calls(call string) []fake.Request {
	return slices.DeleteFunc(a.Requests(""), func(r fake.Request) bool { return !isCall(r, call) })
}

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

// dial stands in for the network. A goroutine that waited on a socket would stop the fake clock.
func (a *api) dial(_ context.Context, _, address string) (net.Conn, error) {
	if a.refusedDials.Add(-1) >= 0 || address != ownHost && address != otherHost {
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
	if answer, recorder := a.Answer(r), httptest.NewRecorder(); answer.Status != 0 {
		answer.Send(recorder)
		sent := recorder.Result()
		sent.Close, sent.ContentLength = true, int64(recorder.Body.Len())
		_ = sent.Write(conn) // a client that gives up is not judged
	}
}

func (a *api) answer(r fake.Request, next func() fake.Answer) fake.Answer {
	i := slices.IndexFunc(a.scripts, func(s *script) bool { return a.applies(s, r) })
	if i < 0 {
		answer := next()
		if answer.Status == http.StatusOK && r.Method != http.MethodGet && a.onAnswer != nil {
			a.onAnswer(members(answer.Body))
		}
		return answer
	}
	s := a.scripts[i]
	if s.used++; s.used == 1 {
		s.since = r.At
	}
	if s.acts {
		next()
	}
	if s.then != nil {
		s.then()
	}
	header, _ := textproto.NewReader(bufio.NewReader(strings.NewReader(s.header + "\r\n\r\n"))).ReadMIMEHeader()
	return fake.Answer{Status: s.status, Header: http.Header(header), Body: fake.PlainText(s.body)}
}

func (a *api) applies(s *script, r fake.Request) bool {
	over := s.times > 0 && s.used >= s.times || s.lasts > 0 && s.used > 0 && time.Since(s.since) >= s.lasts
	return isCall(r, s.to) && !over && (s.after == "" || len(a.calls(s.after)) > 0)
}

// sets is a habit: it merges a patch into each object.
func sets(patch string) func(object) {
	return func(o object) {
		merged := fake.Merged(o, members(parse(patch)))
		clear(o)
		maps.Copy(o, merged)
	}
}

// rejects is a habit: it refuses each body that has the text.
func rejects(text, reason string) func(fake.Request) string {
	return func(r fake.Request) string {
		if strings.Contains(r.Text, text) {
			return reason
		}
		return ""
	}
}
