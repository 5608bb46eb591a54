package transport

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"time"
)

const (
	LargestResponse = 64 << 20
	mostRedirects   = 5
)

var errTooLarge = fmt.Errorf("the answer is larger than %d MB", LargestResponse>>20)

// roundTripper makes one attempt at a request. Its answers are read to the end, so
// that a broken body counts as a broken connection.
type roundTripper struct{ *Client }

// withCredentials copies a request, and signs it if it is for the API's own host.
func (c *Client) withCredentials(original *http.Request, state *Attempts) (request *http.Request, err error) {
	request = original.Clone(original.Context())
	request.Header.Del("Referer") // on a redirect it would carry a key in the query
	request.Header.Set("User-Agent", c.UserAgent)
	if !c.isOwn(request) {
		return request, nil
	}
	if !state.ForLogin {
		for name, text := range c.Headers {
			request.Header.Set(name, text)
		}
	}
	for name, text := range c.UserHeaders {
		if !state.ForLogin || name != "Authorization" && name != "Content-Type" {
			setUserHeader(request, name, text)
		}
	}
	if c.Login != nil && !state.ForLogin {
		state.token, err = c.Login.Sign(request.Context(), request)
	}
	return request, err
}

func setUserHeader(request *http.Request, name, text string) {
	switch {
	case name == "Host":
		request.Host = text // Go ignores the header
	case name == "Cookie" && request.Header.Get(name) != "":
		request.Header.Set(name, request.Header.Get(name)+"; "+text)
	default:
		request.Header.Set(name, text)
	}
}

func (t roundTripper) RoundTrip(original *http.Request) (*http.Response, error) {
	ctx := original.Context()
	state := AttemptsOf(ctx)
	if err := t.Limiter.Wait(ctx); err != nil {
		<-ctx.Done() // the limiter gives up early when it sees the deadline coming
		return nil, ctx.Err()
	}
	request, err := t.withCredentials(original, state)
	if err != nil {
		return nil, &loginError{err}
	}
	if request.Method == http.MethodGet || state.ForLogin {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, Pace.readAttempt)
		defer cancel()
	}
	state.connected = false
	request = request.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { state.connected = true },
	}))

	started := time.Now()
	response, err := t.transportFor(request, state).RoundTrip(request)
	if err == nil {
		err = buffer(response)
	}
	t.log(ctx, original, state, time.Since(started), response, err)
	if err != nil {
		return nil, err
	}
	response.Request = original
	notePace(ctx, response)
	return response, nil
}

// bufferedBody is a response body that has been read into memory.
type bufferedBody struct {
	*bytes.Reader
	data []byte
}

func (bufferedBody) Close() error { return nil }

func buffer(response *http.Response) error {
	defer func(body io.Closer) { _ = body.Close() }(response.Body)
	data, err := readUnpacked(response)
	if err != nil {
		return fmt.Errorf("the answer broke off: %w", err)
	}
	if len(data) > LargestResponse {
		return errTooLarge
	}
	response.Body = bufferedBody{bytes.NewReader(data), data}
	return nil
}

// readUnpacked is for a request that names its encodings itself. Go unpacks only what it has asked for.
func readUnpacked(response *http.Response) (_ []byte, err error) {
	var body io.Reader = response.Body
	switch strings.ToLower(response.Header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		body, err = gzip.NewReader(body)
		response.Uncompressed = true
	case "deflate":
		body, err = zlib.NewReader(body)
		response.Uncompressed = true
	}
	if response.Uncompressed {
		response.Header.Del("Content-Encoding")
	}
	switch {
	case errors.Is(err, io.EOF), response.ContentLength == 0 && err != nil:
		return nil, nil // there is no body
	case err != nil:
		return nil, err
	}
	return io.ReadAll(io.LimitReader(body, LargestResponse+1))
}

func bodyOf(response *http.Response) []byte {
	if body, isRead := response.Body.(bufferedBody); isRead {
		return body.data
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body) // from an overlay's own client; a body that breaks off is not JSON
	return data
}

func SameOrigin(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		if u.Port() == "" {
			return map[string]string{"http": "80", "https": "443"}[u.Scheme]
		}
		return u.Port()
	}
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

// checkRedirect follows a write only where it stays the same request on the
// same host. Go would turn a redirected DELETE into a GET, and report success.
func checkRedirect(request *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > mostRedirects {
		return http.ErrUseLastResponse
	}
	if first.Method == http.MethodGet || SameOrigin(request.URL, first.URL) && request.Method == first.Method {
		if !SameOrigin(request.URL, first.URL) {
			request.Header = http.Header{} // a header parameter may be a secret
		}
		return nil
	}
	return http.ErrUseLastResponse
}

// loginError is a failure before the request itself was sent.
type loginError struct{ cause error }

func (e *loginError) Error() string { return "cannot log in: " + e.cause.Error() }

// Is passes on only the end of the context: the login's status is not the request's.
func (e *loginError) Is(target error) bool {
	return (target == context.Canceled || target == context.DeadlineExceeded) && errors.Is(e.cause, target)
}
