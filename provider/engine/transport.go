package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const (
	largestResponse = 64 << 20
	mostRedirects   = 5
)

var errTooLarge = fmt.Errorf("the answer is larger than %d MB", largestResponse>>20)

// transport makes one attempt at a request. Its answers are read to the end, so
// that a broken body counts as a broken connection.
type transport struct {
	session *session
	next    http.RoundTripper
}

func (t transport) RoundTrip(original *http.Request) (*http.Response, error) {
	s, ctx := t.session, original.Context()
	state := exchangeOf(ctx)
	if err := s.limiter.Wait(ctx); err != nil {
		<-ctx.Done() // the limiter gives up early when it sees the deadline coming
		return nil, ctx.Err()
	}
	request := original.Clone(ctx)
	request.Header.Del("Referer") // on a redirect it would carry a key in the query
	request.Header.Set("User-Agent", s.userAgent)
	if !state.login && sameOrigin(request.URL, s.server) {
		for name, text := range s.provider.decl.Headers {
			request.Header.Set(name, text)
		}
		if err := s.authenticate(ctx, request, state); err != nil {
			return nil, &loginError{err}
		}
	}
	if request.Method == http.MethodGet || state.login {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, pace.readAttempt)
		defer cancel()
	}
	state.connected = false
	request = request.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { state.connected = true },
	}))

	fields := map[string]any{"method": request.Method, "url": s.secrets.conceal(original.URL.Redacted())}
	if state.loggedBody != "" {
		fields["body"] = s.secrets.conceal(state.loggedBody)
	}
	started := time.Now()
	response, err := t.next.RoundTrip(request)
	if err == nil {
		err = buffer(response)
	}
	fields["duration"] = time.Since(started).Round(time.Millisecond).String()
	if err != nil {
		fields["error"] = s.secrets.conceal(err.Error())
		tflog.Debug(ctx, "API request failed", fields)
		return nil, err
	}
	fields["status"] = response.StatusCode
	tflog.Debug(ctx, "API request", fields)
	response.Request = original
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
	data, err := io.ReadAll(io.LimitReader(response.Body, largestResponse+1))
	if err != nil {
		return fmt.Errorf("the answer broke off: %w", err)
	}
	if len(data) > largestResponse {
		return errTooLarge
	}
	response.Body = bufferedBody{bytes.NewReader(data), data}
	return nil
}

func bodyOf(response *http.Response) []byte {
	body, _ := response.Body.(bufferedBody)
	return body.data
}

func sameOrigin(a, b *url.URL) bool {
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
	if first.Method == http.MethodGet || sameOrigin(request.URL, first.URL) && request.Method == first.Method {
		if !sameOrigin(request.URL, first.URL) {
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
