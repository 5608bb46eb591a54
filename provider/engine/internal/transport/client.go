package transport

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"
)

// Login gives requests their credentials.
type Login interface {
	// Sign returns the token that it used, if that is one which can expire.
	Sign(ctx context.Context, request *http.Request) (token string, err error)
	// Expire has the next request get a token in place of this one.
	Expire(token string)
}

// Settings are what the provider block and the mapping say of one API.
type Settings struct {
	// Server is the base URL, with a final slash. Credentials and headers go nowhere else.
	Server    *url.URL
	UserAgent string
	Headers   map[string]string
	// UserHeaders win over Headers, and also go with a request to Server for a token.
	UserHeaders map[string]string
	// RetriedReads lists statuses on which a GET is tried a few more times.
	RetriedReads []int
	Limiter      *rate.Limiter
	Secrets      *Concealer
	// Quiet spares the work of a log that nobody reads.
	Quiet bool
	// LogsValues has the log show the values of requests, less the secrets.
	LogsValues bool
	// Identified, if set, takes the place of Base for Server and the logins. It has the client certificate, or checks none.
	Base, Identified http.RoundTripper
}

// Client sends the requests to one API.
type Client struct {
	Settings
	// Login is nil without credentials, and MissingCredentials then says how to give some.
	Login              Login
	MissingCredentials string
	// Unusable is why no request can be made. It is reported only when one is needed.
	Unusable error

	retrying *retryablehttp.Client
}

func NewClient(settings Settings) *Client {
	c := &Client{Settings: settings}
	c.retrying = &retryablehttp.Client{
		HTTPClient: &http.Client{Transport: roundTripper{c}, CheckRedirect: checkRedirect},
		RetryMax:   1 << 20, // checkRetry and the deadline end the attempts
		CheckRetry: c.checkRetry,
		Backoff: func(_, _ time.Duration, attempt int, response *http.Response) time.Duration {
			return Backoff(attempt, response)
		},
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	return c
}

func BaseTransport(given *http.Transport, certificates string) (*http.Transport, error) {
	const idlePerHost = 32
	base := &http.Transport{Proxy: http.ProxyFromEnvironment}
	if given != nil {
		base = given.Clone()
	}
	dial := base.DialContext
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	base.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, Pace.unreachable)
		defer cancel()
		return dial(ctx, network, address)
	}
	base.TLSHandshakeTimeout = 2 * Pace.unreachable
	base.ForceAttemptHTTP2 = true
	base.MaxIdleConnsPerHost = idlePerHost
	// Below most servers' limits: a write on a connection that the server is closing has no known outcome.
	base.IdleConnTimeout = 4 * time.Second
	if certificates == "" {
		return base, nil
	}
	text, err := ReadPEM(certificates)
	if err != nil {
		return nil, err
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM(text) {
		return nil, errors.New("holds no PEM certificate")
	}
	base.TLSClientConfig = &tls.Config{RootCAs: pool, MinVersion: tls.VersionTLS12}
	return base, nil
}

// Do sends a request with credentials and retries. Any status but a success is an *APIError.
func (c *Client) Do(request *http.Request) (*http.Response, error) {
	if c.Unusable != nil {
		return nil, c.Unusable
	}
	state := cmp.Or(AttemptsOf(request.Context()), &Attempts{})
	if state.Edit != nil {
		state.Edit(request)
	}
	state.started = time.Now()
	state.Repeatable = !state.NeverRepeat && (state.Repeatable || !state.NotIdempotent && IsIdempotent(request.Method))
	ctx := WithAttempts(request.Context(), state)
	retryable, err := retryablehttp.FromRequest(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	response, err := c.retrying.Do(retryable)
	switch {
	case err == nil && response.StatusCode/100 == 2:
		return response, nil
	case err == nil && isSeeOther(response):
		return c.followSeeOther(request.Context(), response, state), nil
	}
	return nil, state.failure(request, err)
}

// IsIdempotent follows RFC 9110, section 9.2.2.
func IsIdempotent(method string) bool {
	return slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodPut, http.MethodDelete, http.MethodOptions, http.MethodTrace, "QUERY"}, method)
}

func isSeeOther(response *http.Response) bool {
	return response.StatusCode == http.StatusSeeOther && response.Request.Method != http.MethodGet
}

// followSeeOther reads the result of a write in a request of its own, whose failure does not undo the write.
func (c *Client) followSeeOther(ctx context.Context, response *http.Response, state *Attempts) *http.Response {
	response.Body = bufferedBody{bytes.NewReader(nil), nil}
	location, err := response.Location()
	if err != nil {
		return response
	}
	state.SeeOther = location
	if response.Request.Method != http.MethodPost || !SameOrigin(location, response.Request.URL) {
		return response
	}
	request, _ := http.NewRequestWithContext(WithAttempts(ctx, &Attempts{ForLogin: state.ForLogin, Outline: "/" + Concealed}), http.MethodGet, location.String(), nil) // the URL is parsed
	request.Header = response.Request.Header.Clone()
	request.Header.Del("Content-Type")
	result, err := c.Do(request)
	if err != nil {
		return response
	}
	result.Header.Set("Location", location.String())
	return result
}

// EncodeQuery spells a space %20, which servers that refuse a plus sign accept.
func EncodeQuery(query url.Values) string {
	return strings.ReplaceAll(query.Encode(), "+", "%20")
}
