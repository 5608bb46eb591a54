package transport

import (
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
)

// Lend gives hand-written code a client with the login. As Go's own does, it returns every status and repeats no failed request.
func (c *Client) Lend() *http.Client {
	return &http.Client{Transport: lent{c}, CheckRedirect: checkRedirect}
}

type lent struct{ *Client }

func (t lent) RoundTrip(request *http.Request) (*http.Response, error) {
	response, token, err := t.attempt(request)
	if err != nil || response.StatusCode != http.StatusUnauthorized || token == "" {
		return response, err
	}
	t.Login.Expire(token)
	again := request.Clone(request.Context())
	if request.Body != nil && request.Body != http.NoBody {
		if request.GetBody == nil {
			return response, nil // the body is spent
		}
		if again.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	response, _, err = t.attempt(again)
	return response, err
}

// attempt also returns the token that the request carried, if that can expire.
func (t lent) attempt(request *http.Request) (response *http.Response, token string, err error) {
	state := &Attempts{}
	if err = t.Unusable; err == nil {
		response, err = roundTripper(t).RoundTrip(request.WithContext(WithAttempts(request.Context(), state)))
	}
	if err != nil && request.Body != nil {
		_ = request.Body.Close() // it may not have reached a transport
	}
	if err != nil && t.Secrets != nil && t.Secrets.Conceal(err.Error()) != err.Error() {
		err = errors.New(t.Secrets.Conceal(err.Error()))
	}
	return response, state.token, err
}

// Borrow sends each attempt through a hand-written provider's client, and tells secrets of the credentials that it adds.
func Borrow(client *http.Client, secrets *Concealer) http.RoundTripper {
	own := *client
	own.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse } // checkRedirect decides
	return borrowed{&own, secrets}
}

type borrowed struct {
	client  *http.Client
	secrets *Concealer
}

func (t borrowed) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.client.Do(request.Clone(request.Context()))
	if err == nil {
		if response.Request != nil {
			t.secrets.AddSigning(request, response.Request)
		}
		return response, nil
	}
	// The client need not report its connections, and a write that may have arrived must not be repeated.
	if !failedToConnect(err) {
		AttemptsOf(request.Context()).connected = true
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // its URL may hold a secret
	}
	return nil, err
}

func failedToConnect(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "dial" || errors.As(err, new(*tls.CertificateVerificationError))
}
