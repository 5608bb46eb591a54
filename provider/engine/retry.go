package engine

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// exchange follows one request through its attempts.
type exchange struct {
	// repeatable says that sending the request twice does no harm; once, that it does.
	repeatable, once bool
	// login marks a request for a token, which carries none itself.
	login bool
	// expected lists statuses that are an answer, and no reason to log in again.
	expected   []int
	loggedBody string

	attempts, failures int
	started            time.Time
	connected          bool
	// token is the one that the last attempt carried.
	token   string
	renewed bool
	// last is why the latest attempt failed.
	last error
	// mayHaveActed says that an attempt failed in a way that leaves its outcome unknown.
	mayHaveActed bool
	// unavailable is the 503 that ended a request which must not be sent twice.
	unavailable *http.Response
	// seeOther is the address in a 303, which is a write's success.
	seeOther *url.URL
}

type exchangeKey struct{}

func withExchange(ctx context.Context, state *exchange) context.Context {
	return context.WithValue(ctx, exchangeKey{}, state)
}

func exchangeOf(ctx context.Context) *exchange {
	state, _ := ctx.Value(exchangeKey{}).(*exchange)
	return state
}

const mostFailures = 8

func (s *session) newClient(base http.RoundTripper) *retryablehttp.Client {
	return &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport{s, base}, CheckRedirect: checkRedirect},
		RetryMax:     1 << 20, // checkRetry and the deadline end the attempts
		CheckRetry:   s.checkRetry,
		Backoff:      backoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
}

// Do sends a request with credentials and retries. Any status but a success is an *APIError.
func (s *session) Do(request *http.Request) (*http.Response, error) {
	if s.unusable != nil {
		return nil, s.unusable
	}
	state := exchangeOf(request.Context())
	if state == nil {
		state = &exchange{}
	}
	state.started = time.Now()
	state.repeatable = !state.once && (state.repeatable || request.Method != http.MethodPost)
	ctx := withExchange(request.Context(), state)
	retryable, err := retryablehttp.FromRequest(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(retryable)
	switch {
	case err == nil && response.StatusCode/100 == 2:
		return response, nil
	case err == nil && isSeeOther(response):
		return s.followSeeOther(request.Context(), response, state), nil
	case ctx.Err() != nil && state.last != nil:
		return nil, fmt.Errorf("%w; the last attempt: %v", ctx.Err(), state.last) //nolint:errorlint // a stale status must not count as the answer
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s %s: %w", request.Method, request.URL.EscapedPath(), ctx.Err())
	case err != nil && !state.connected:
		return nil, &unreachableError{requestError(request, err)}
	case err != nil:
		return nil, requestError(request, err)
	}
	return nil, state.last
}

func isSeeOther(response *http.Response) bool {
	return response.StatusCode == http.StatusSeeOther && response.Request.Method != http.MethodGet
}

// followSeeOther reads the result of a write in a request of its own, whose failure does not undo the write.
func (s *session) followSeeOther(ctx context.Context, response *http.Response, state *exchange) *http.Response {
	response.Body = bufferedBody{bytes.NewReader(nil), nil}
	location, err := response.Location()
	if err != nil {
		return response
	}
	state.seeOther = location
	if response.Request.Method != http.MethodPost || !sameOrigin(location, response.Request.URL) {
		return response
	}
	request, _ := http.NewRequestWithContext(withExchange(ctx, &exchange{login: state.login}), http.MethodGet, location.String(), nil) // the URL is parsed
	request.Header = response.Request.Header.Clone()
	request.Header.Del("Content-Type")
	result, err := s.Do(request)
	if err != nil {
		return response
	}
	result.Header.Set("Location", location.String())
	return result
}

// unreachableError is a request that never got a connection.
type unreachableError struct{ error }

func (e *unreachableError) Unwrap() error { return e.error }

// requestError leaves out the query, which may hold a secret.
func requestError(request *http.Request, err error) error {
	if wrapped := (*url.Error)(nil); errors.As(err, &wrapped) {
		err = wrapped.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("no answer in time") // of the attempt, not of the operation
	}
	return fmt.Errorf("%s %s on %s: %w", request.Method, request.URL.EscapedPath(), request.URL.Host, err)
}

func (s *session) checkRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	state := exchangeOf(ctx)
	state.attempts++
	if err != nil {
		return state.retriesAfter(ctx, err), nil
	}
	status := response.StatusCode
	if status/100 == 2 || isSeeOther(response) {
		return false, nil
	}
	answer := newAPIError(response.Request, response, bodyOf(response))
	answer.Message = shortened(s.secrets.conceal(answer.Message))
	state.last = answer
	if outlasts(ctx, response) {
		answer.hint = "The request has timed out, since the API asks for a wait that ends after the time limit"
	}
	switch {
	case status == http.StatusTooManyRequests:
		return !outlasts(ctx, response), nil
	case status == http.StatusServiceUnavailable:
		return state.retriesUnavailable(response) && !outlasts(ctx, response), nil
	case status == http.StatusFound:
		state.mayHaveActed = true // servers send it for a 303, and gateways for a login
	case status >= http.StatusInternalServerError && status != http.StatusNotImplemented || status == http.StatusRequestTimeout:
		state.failures++
		state.mayHaveActed = true
		return state.repeatable && state.failures < mostFailures && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout), nil
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && !state.login:
		answer.hint = s.missingCredentials
		if s.renewsAfter(answer, state) {
			return true, nil
		}
	}
	const passingRefusals = 3
	return response.Request.Method == http.MethodGet && state.attempts <= passingRefusals &&
		slices.Contains(s.provider.decl.additions.retriedReads, status), nil
}

// retriesUnavailable takes a 503 for a refusal only if it says when to come back. Gateways also send one for a lost answer.
func (state *exchange) retriesUnavailable(response *http.Response) bool {
	_, invited := retryAfter(response)
	state.failures++
	if state.repeatable || invited && !state.once {
		return invited || state.failures < mostFailures
	}
	state.mayHaveActed, state.unavailable = true, response
	return false
}

func (state *exchange) retriesAfter(ctx context.Context, err error) bool {
	var login *loginError
	var certificate *tls.CertificateVerificationError
	if errors.As(err, &login) {
		return false
	}
	state.mayHaveActed = state.mayHaveActed || state.connected
	if ctx.Err() != nil {
		return false
	}
	if wrapped := (*url.Error)(nil); errors.As(err, &wrapped) {
		state.last = wrapped.Err
	}
	state.failures++
	switch {
	case errors.Is(err, errTooLarge) || errors.As(err, &certificate) || errors.Is(err, http.ErrSchemeMismatch):
		return false
	case !state.connected:
		return state.failures < 4 && time.Since(state.started) < pace.unreachable
	}
	return state.repeatable && state.failures < mostFailures
}

// renewsAfter logs in again, once, when a refusal may be down to an expired token.
func (s *session) renewsAfter(answer *APIError, state *exchange) bool {
	if s.tokens == nil || state.renewed {
		return false
	}
	// An API's own 403 has been seen on a call that it carried out.
	if answer.Status == http.StatusForbidden && answer.structured && (!state.repeatable || slices.Contains(state.expected, answer.Status)) {
		return false
	}
	state.renewed = true
	s.tokens.discard(state.token)
	return true
}

func retryAfter(response *http.Response) (time.Duration, bool) {
	if response == nil {
		return 0, false
	}
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	moment, err := http.ParseTime(header)
	return max(0, time.Until(moment)), err == nil
}

// outlasts reports whether the wait that the API asks for ends after the deadline.
func outlasts(ctx context.Context, response *http.Response) bool {
	wait, _ := retryAfter(response)
	deadline, limited := ctx.Deadline()
	return limited && wait > 0 && time.Until(deadline) < wait
}

func backoff(_, _ time.Duration, attempt int, response *http.Response) time.Duration {
	ceiling := min(pace.firstRetry<<min(attempt, 10), pace.longestRetry)
	asked, _ := retryAfter(response)
	return max(asked, ceiling/2+rand.N(ceiling/2)) // jitter
}
