package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/ratelimit"
)

// Attempts follows one request through its attempts.
type Attempts struct {
	// Repeatable says that sending the request twice does no harm; NeverRepeat, that it does.
	Repeatable, NeverRepeat bool
	// NotIdempotent has the request treated as a POST, whatever its method.
	NotIdempotent bool
	// Redrafted leaves each further attempt to the caller, whose body may be stale by then. Pause says when one is due.
	Redrafted bool
	Pause     time.Duration
	// Harmless also has it repeated after a 500.
	Harmless bool
	// RepeatOn, if set, picks the refusals that the API gives while it cannot act yet.
	RepeatOn func(*APIError) bool
	// Edit, if set, changes the request before its first attempt.
	Edit func(*http.Request)
	// ForLogin marks a request for a token, which carries none itself.
	ForLogin bool
	// Expected lists statuses that are an answer, and no reason to log in again.
	Expected []int
	// Outline is what the log has in place of the path and the query, and LoggedBody in place of the body.
	Outline, LoggedBody string

	count, failures int
	started         time.Time
	connected       bool
	// token is the one that the last attempt carried.
	token   string
	renewed bool
	// last is why the latest attempt failed.
	last error
	// MayHaveActed says that an attempt failed in a way that leaves its outcome unknown.
	MayHaveActed bool
	// Unavailable is the 503 that ended a request which must not be sent twice.
	Unavailable *http.Response
	// SeeOther is the address in a 303, which is a write's success.
	SeeOther *url.URL
}

type attemptLogKey struct{}

func WithAttempts(ctx context.Context, state *Attempts) context.Context {
	return context.WithValue(ctx, attemptLogKey{}, state)
}

func AttemptsOf(ctx context.Context) *Attempts {
	state, _ := ctx.Value(attemptLogKey{}).(*Attempts)
	return state
}

const MostFailures = 8

// failure explains why the attempts ended. err is that of the last one, if it got no answer.
func (state *Attempts) failure(request *http.Request, err error) error {
	switch ended := request.Context().Err(); {
	case ended != nil && state.last != nil:
		return fmt.Errorf("%w; the last attempt: %v", ended, state.last) //nolint:errorlint // a stale status must not count as the answer
	case ended != nil:
		return fmt.Errorf("%s %s: %w", request.Method, request.URL.EscapedPath(), ended)
	case refusesCertificate(err):
		return &unreachableError{fmt.Errorf("%w. Give the provider block a client certificate and key that the server accepts", requestError(request, err))}
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return &unreachableError{fmt.Errorf("%w. If you trust the server, give the provider block its certificate authority", requestError(request, err))}
	case err != nil && !state.connected:
		return &unreachableError{requestError(request, err)}
	case err != nil:
		return requestError(request, err)
	}
	return state.last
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

func (c *Client) checkRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	state := AttemptsOf(ctx)
	state.count++
	again := c.retries(ctx, response, err, state)
	if again && state.Redrafted {
		state.Pause = Backoff(state.count-1, response)
		return false, nil
	}
	return again, nil
}

func (c *Client) retries(ctx context.Context, response *http.Response, err error, state *Attempts) bool {
	if err != nil {
		return state.retriesAfter(ctx, err)
	}
	if response.StatusCode/100 == 2 || isSeeOther(response) {
		return false
	}
	refusal := newAPIError(response.Request, response, bodyOf(response))
	refusal.conceal(c.Secrets)
	state.last = refusal
	if refusal.Status == http.StatusPreconditionRequired && response.Request.Header.Get("If-Match") == "" {
		refusal.hint = "No read has given an entity tag to send. If the object has one as a property, the provider's mapping can say `params: {If-Match: PROPERTY}`"
	}
	again := c.retriesRefusal(refusal, response, state)
	if Outlasts(ctx, response) {
		refusal.hint = "The request has timed out, since the API asks for a wait that ends after the time limit"
		return false
	}
	return again
}

func (c *Client) retriesRefusal(refusal *APIError, response *http.Response, state *Attempts) bool {
	switch status := refusal.Status; {
	case refusal.limited || state.RepeatOn != nil && state.RepeatOn(refusal):
		return true
	case status == http.StatusServiceUnavailable:
		return state.retriesUnavailable(response)
	case status == http.StatusFound:
		state.MayHaveActed = true // servers send it for a 303, and gateways for a login
	case leavesOutcomeOpen(status):
		return state.retriesFailure(status)
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && !state.ForLogin:
		refusal.hint = c.MissingCredentials
		if c.renewsAfter(refusal, state) {
			return true
		}
	}
	const passingRefusals = 3
	return refusal.Method == http.MethodGet && state.count <= passingRefusals && slices.Contains(c.RetriedReads, refusal.Status)
}

func leavesOutcomeOpen(status int) bool {
	return status >= http.StatusInternalServerError && status != http.StatusNotImplemented || status == http.StatusRequestTimeout
}

func (state *Attempts) retriesFailure(status int) bool {
	const mostHarmlessFailures = 3
	state.failures++
	state.MayHaveActed = true
	fromGateway := status == http.StatusBadGateway || status == http.StatusGatewayTimeout
	return state.Repeatable && fromGateway && state.failures < MostFailures || state.Harmless && state.failures < mostHarmlessFailures
}

// retriesUnavailable takes a 503 for a refusal only if it says when to come back. Gateways also send one for a lost answer.
func (state *Attempts) retriesUnavailable(response *http.Response) bool {
	_, invited := RetryAfter(response)
	state.failures++
	if state.Repeatable || invited && !state.NeverRepeat {
		return invited || state.failures < MostFailures
	}
	state.MayHaveActed, state.Unavailable = true, response
	return false
}

func (state *Attempts) retriesAfter(ctx context.Context, err error) bool {
	var login *loginError
	var certificate *tls.CertificateVerificationError
	if errors.As(err, &login) {
		return false
	}
	if refusesCertificate(err) {
		state.connected = false
		return false
	}
	state.MayHaveActed = state.MayHaveActed || state.connected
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
		return state.failures < 4 && time.Since(state.started) < Pace.unreachable
	}
	return state.Repeatable && state.failures < MostFailures
}

// renewsAfter logs in again, once, when a refusal may be down to an expired token.
func (c *Client) renewsAfter(answer *APIError, state *Attempts) bool {
	if state.token == "" || state.renewed {
		return false
	}
	// An API's own 403 has been seen on a call that it carried out.
	if answer.Status == http.StatusForbidden && answer.structured && (!state.Repeatable || slices.Contains(state.Expected, answer.Status)) {
		return false
	}
	state.renewed = true
	c.Login.Expire(state.token)
	return true
}

func RetryAfter(response *http.Response) (time.Duration, bool) {
	if response == nil {
		return 0, false
	}
	return ratelimit.Wait(response.StatusCode, response.Header)
}

// Outlasts reports whether the wait that the API asks for ends after the deadline.
func Outlasts(ctx context.Context, response *http.Response) bool {
	wait, _ := RetryAfter(response)
	deadline, limited := ctx.Deadline()
	return limited && wait > 0 && time.Until(deadline) < wait
}

func Backoff(attempt int, response *http.Response) time.Duration {
	ceiling := min(Pace.FirstRetry<<min(attempt, 10), Pace.longestRetry)
	asked, _ := RetryAfter(response)
	return max(asked, ceiling/2+rand.N(ceiling/2)) // jitter
}

// LastFailure is why the latest attempt failed.
func (state *Attempts) LastFailure() error { return state.last }
