// Package fault makes chosen requests to an HTTP server fail in the ways that networks, proxies
// and overloaded servers do.
package fault

import (
	"bytes"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
)

// Fault answers one request in the server's place. Unless it calls server, the server never acts.
type Fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Status answers with an HTTP status and a JSON message. A 429 says to retry at once, so that
// tests do not wait.
func Status(status int) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "0")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, `{"message":"injected fault"}`)
	}
}

// Page answers with an HTML page, as a proxy does.
func Page(status int) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<!DOCTYPE html><html><body><h1>"+http.StatusText(status)+"</h1></body></html>")
	}
}

// Reset drops the connection without an answer.
func Reset(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // sends RST in place of FIN
	}
	_ = conn.Close()
}

// Hang never answers, and returns when the client gives up.
func Hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body) // a server notices a closed connection only after the body
	<-r.Context().Done()
}

// Truncate lets the server act, and cuts the connection halfway through its answer.
func Truncate(w http.ResponseWriter, r *http.Request, server http.Handler) {
	answer := httptest.NewRecorder()
	server.ServeHTTP(answer, r)
	body := answer.Body.Bytes()
	maps.Copy(w.Header(), answer.Header())
	w.Header().Set("Content-Length", strconv.Itoa(max(1, len(body))))
	w.WriteHeader(answer.Code)
	_, _ = io.Copy(w, bytes.NewReader(body[:len(body)/2]))
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// AfterActing lets the server act, loses its answer, and then does fault.
func AfterActing(fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		server.ServeHTTP(httptest.NewRecorder(), r)
		fault(w, r, server)
	}
}

// Before calls event, which may expire the client's token or interrupt it, and then does fault.
func Before(event func(), fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		event()
		fault(w, r, server)
	}
}

// None lets the server answer.
func None(w http.ResponseWriter, r *http.Request, server http.Handler) { server.ServeHTTP(w, r) }
