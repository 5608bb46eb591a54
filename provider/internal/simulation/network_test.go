package simulation

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
)

// Nothing can listen on port 0, so an engine that dials for real reaches nobody.
const serverAddress = "127.0.0.1:0"

// listening is the server of the case that is running.
var listening atomic.Pointer[server]

// dialPipe stands in for the network. A goroutine that waits on a socket would stop the fake clock.
func dialPipe(_ context.Context, _, address string) (net.Conn, error) {
	if address != serverAddress {
		return nil, fmt.Errorf("the simulation has no server at %s", address)
	}
	near, far := net.Pipe()
	go listening.Load().serveOne(far)
	return near, nil
}

func (s *server) serveOne(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	r, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	a := s.serve(request{r.Method, r.URL.Path, r.Header.Get("Authorization"), r.Header.Get("If-Match"), string(body)})
	if a.status == 0 {
		return
	}
	response := http.Response{
		StatusCode: a.status, ProtoMajor: 1, ProtoMinor: 1, Header: a.header, Close: true,
		ContentLength: int64(len(a.body)), Body: io.NopCloser(strings.NewReader(a.body)),
	}
	_ = response.Write(conn) // the client may have given up
}
