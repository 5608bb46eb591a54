package simulation

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
)

// Nothing can listen on port 0, so an engine that dials for real reaches nobody.
const serverAddress = "127.0.0.1:0"

type request struct {
	// who is the instance for which the provider made the request.
	who                                  string
	method, path, authorization, ifMatch string
	query                                url.Values
	body                                 string
}

func (r request) String() string {
	return strings.TrimSpace(r.method + " " + strings.TrimSuffix(r.path+"?"+r.query.Encode(), "?") + " " + r.body)
}

type answer struct {
	status int // zero breaks the connection
	header http.Header
	body   string
}

func jsonAnswer(status int, body any) answer {
	return answer{status, http.Header{"Content-Type": {"application/json"}}, show(body)}
}

func refusal(status int, message string) answer {
	return jsonAnswer(status, object{"message": message})
}

func notFound() answer { return refusal(http.StatusNotFound, "no such object") }

// handler answers one request. reply reports whether the client was still there.
type handler func(r request, reply func(answer) bool)

// listening is the server of the case that is running.
var listening atomic.Pointer[handler]

func listen(h handler) { listening.Store(&h) }

// instanceKey is the context key of request.who.
type instanceKey struct{}

// pipeTransport uses a connection once, so that the context of the dial is that of the request.
func pipeTransport() *http.Transport {
	return &http.Transport{DialContext: dialPipe, DisableKeepAlives: true}
}

// dialPipe stands in for the network. A goroutine that waits on a socket would stop the fake clock.
func dialPipe(ctx context.Context, _, address string) (net.Conn, error) {
	if address != serverAddress {
		return nil, fmt.Errorf("the simulation has no server at %s", address)
	}
	near, far := net.Pipe()
	who, _ := ctx.Value(instanceKey{}).(string)
	go listening.Load().serveOne(far, who)
	return near, nil
}

func (h handler) serveOne(conn net.Conn, who string) {
	defer func() { _ = conn.Close() }()
	r, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	h(request{who, r.Method, r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("If-Match"), r.URL.Query(), string(body)}, func(a answer) bool {
		response := http.Response{
			StatusCode: a.status, ProtoMajor: 1, ProtoMinor: 1, Header: a.header, Close: true,
			ContentLength: int64(len(a.body)), Body: io.NopCloser(strings.NewReader(a.body)),
		}
		return a.status != 0 && response.Write(conn) == nil
	})
}
