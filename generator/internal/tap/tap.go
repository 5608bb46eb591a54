// Package tap stands between a provider and its API, on loopback. It keeps what
// passes, so that a test can judge by the server's own words and repeat a request.
package tap

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/ratelimit"
)

// longestAnswer is one byte more than a provider reads.
const longestAnswer = 64<<20 + 1

// Exchange is one request with its answer. It holds credentials, so it must not be printed.
type Exchange struct {
	Method string
	// URL has only a path and a query.
	URL     url.URL
	Header  http.Header
	Request []byte

	Status       int
	AnswerHeader http.Header
	Answer       []byte
}

// Succeeded reports an answer that is no refusal.
func (e Exchange) Succeeded() bool { return e.Status > 0 && e.Status < http.StatusBadRequest }

// Tap passes requests on to one host.
type Tap struct {
	// Endpoint is what a provider is given in place of the API's.
	Endpoint string
	// Secrets are taken out of refusals, as are the credentials that a request is seen to carry. The provider gets the original.
	Secrets []string
	// Guard, if set, may keep a request of the provider's from being sent.
	Guard func(context.Context, Exchange) error

	own, target url.URL
	transport   http.RoundTripper
	server      *http.Server

	mu   sync.Mutex
	seen []Exchange
}

// Open starts a tap in front of an endpoint.
func Open(endpoint string, transport http.RoundTripper) (*Tap, error) {
	given, err := url.Parse(endpoint)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	t := &Tap{own: url.URL{Scheme: "http", Host: listener.Addr().String()}, target: url.URL{Scheme: given.Scheme, Host: given.Host}, transport: transport}
	given.Scheme, given.Host = t.own.Scheme, t.own.Host
	t.Endpoint = given.String()
	t.server = &http.Server{Handler: t, ReadHeaderTimeout: time.Minute}
	go func() { _ = t.server.Serve(listener) }() // it ends when it is closed
	return t, nil
}

// Close ends the tap.
func (t *Tap) Close() { _ = t.server.Close() }

// Take returns what has passed since it was last called.
func (t *Tap) Take() []Exchange {
	t.mu.Lock()
	defer t.mu.Unlock()
	seen := t.seen
	t.seen = nil
	return seen
}

// Send makes the request of an exchange, and returns it with the new answer. It waits out a rate limit, and follows no redirect.
func (t *Tap) Send(ctx context.Context, e Exchange) (_ Exchange, err error) {
	// Clean-up heeds no interrupt, and must end all the same.
	const longestAttempt, longestWait = 30 * time.Second, 2 * time.Minute
	for pause, until := 100*time.Millisecond, time.Now().Add(longestWait); ; pause *= 2 {
		attempt, cancel := context.WithTimeout(ctx, longestAttempt)
		e, err = t.send(attempt, e)
		cancel()
		asked, _ := ratelimit.Wait(e.Status, e.AnswerHeader)
		wait := max(asked, pause)
		if !e.isLimited() || time.Until(until) < wait {
			return t.recorded(e), err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return t.recorded(e), ctx.Err()
		}
	}
}

func (e Exchange) isLimited() bool { return ratelimit.Hit(e.Status, e.AnswerHeader, e.Answer) }

// keep forgets the attempts at the same request that a rate limit has turned away.
func (t *Tap) keep(e Exchange) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seen = append(slices.DeleteFunc(t.seen, func(old Exchange) bool { return old.isLimited() && old.Method == e.Method && old.URL == e.URL }), t.recorded(e))
}

// recorded has 429 for any rate limit, so that nobody takes a 403 for a word about the object.
func (t *Tap) recorded(e Exchange) Exchange {
	if e.isLimited() {
		e.Status = http.StatusTooManyRequests
	}
	if !e.Succeeded() {
		e.Answer = t.concealed(e)
	}
	return e
}

func (t *Tap) send(ctx context.Context, e Exchange) (Exchange, error) {
	e.Status, e.AnswerHeader, e.Answer = 0, nil, nil
	request, err := http.NewRequestWithContext(ctx, e.Method, t.target.String()+e.URL.RequestURI(), bytes.NewReader(e.Request))
	if err != nil {
		return e, err
	}
	request.Header = e.Header.Clone()
	request.Header.Del("Connection") // it is about the way here. A server that obeyed it would close a connection that is kept for the next request
	if request.Header.Get("Accept-Encoding") != "identity" {
		request.Header.Del("Accept-Encoding") // the transport then unpacks the answer
	}
	response, err := t.transport.RoundTrip(request)
	if err != nil {
		return e, err
	}
	defer func() { _ = response.Body.Close() }()
	if e.Answer, err = io.ReadAll(io.LimitReader(response.Body, longestAnswer)); err == nil {
		e.Status, e.AnswerHeader = response.StatusCode, response.Header
	}
	return e, err
}

func (t *Tap) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the provider has gone
	}
	e := Exchange{Method: r.Method, URL: *r.URL, Header: r.Header, Request: []byte(redirecting(t.own, t.target).Replace(string(body)))}
	if t.Guard != nil {
		if err := t.Guard(r.Context(), e); err != nil {
			http.Error(w, err.Error(), http.StatusMisdirectedRequest)
			return
		}
	}
	e, err = t.send(r.Context(), e)
	t.keep(e)
	if err != nil {
		reportFailure(w, err)
		return
	}
	// A provider logs in only at its own endpoint, so links to tasks and pages have to lead back here.
	back := redirecting(t.target, t.own)
	maps.Copy(w.Header(), e.AnswerHeader.Clone())
	for _, values := range w.Header() {
		for i := range values {
			values[i] = back.Replace(values[i])
		}
	}
	w.Header().Del("Content-Length")
	w.WriteHeader(e.Status)
	_, _ = back.WriteString(w, string(e.Answer)) // it fails only if the provider has gone
}

// redirecting replaces one origin by another, also as JSON may escape it.
func redirecting(from, to url.URL) *strings.Replacer {
	escaped := func(origin url.URL) string { return strings.ReplaceAll(origin.String()+"/", "/", `\/`) }
	return strings.NewReplacer(from.String()+"/", to.String()+"/", escaped(from), escaped(to))
}

// reportFailure tells a request that never left from one whose outcome is unknown.
func reportFailure(w http.ResponseWriter, err error) {
	status := http.StatusBadGateway
	network, _ := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if untrusted || network != nil && (network.Op == "dial" || network.Op == "remote error") {
		status = http.StatusMisdirectedRequest
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"message": "tfsmith verify got no answer from the API: " + err.Error()})
}
