package auth

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// newTokenLogin makes a login that fetches tokens from the way's login address.
func newTokenLogin(w way, fetch func(ctx context.Context, address string) (token string, life time.Duration, err error)) (transport.Login, error) {
	address, err := loginURL(w)
	if err != nil {
		return nil, err
	}
	return newTokenCache(w, func(ctx context.Context) (string, time.Duration, error) {
		token, life, err := fetch(ctx, address)
		w.api.Secrets.Add(token)
		return token, life, err
	}), nil
}

func newTokenCache(w way, fetch func(context.Context) (string, time.Duration, error)) *tokenCache {
	return &tokenCache{turn: make(chan struct{}, 1), fetch: fetch, attach: w.attach}
}

func loginURL(w way) (string, error) {
	given, _ := w.settings.Argument(w.Login.Argument)
	if fallback, err := url.Parse(w.Login.Default); given == "" && err == nil && fallback.Host == "" {
		server, err := w.settings.Server()
		if err != nil {
			return "", err
		}
		if w.Login.Default == "" {
			return strings.TrimSuffix(server.String(), "/") + w.LoginPath, nil
		}
		return withPath(server.ResolveReference(fallback), w.LoginPath), nil
	}
	address, err := w.settings.Endpoint(w.Login)
	if err != nil {
		return "", err
	}
	return withPath(address, w.LoginPath), nil
}

// withPath keeps a final slash, unless a path follows it.
func withPath(address *url.URL, path string) string {
	if path == "" {
		return address.String()
	}
	return strings.TrimSuffix(address.String(), "/") + path
}

func forLogin(ctx context.Context) context.Context {
	return transport.WithAttempts(ctx, &transport.Attempts{ForLogin: true, Repeatable: true})
}

// tokenCache shares one token among all requests of the process.
type tokenCache struct {
	// turn is a lock that a cancelled request can stop waiting for.
	turn   chan struct{}
	fetch  func(context.Context) (token string, life time.Duration, err error)
	attach func(request *http.Request, token string)

	token   string
	renewAt time.Time
	// refusal spares the login server one bad attempt for every resource.
	refusal error
}

func (c *tokenCache) get(ctx context.Context) (string, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if c.refusal != nil {
		return "", c.refusal
	}
	if c.token != "" && (c.renewAt.IsZero() || time.Now().Before(c.renewAt)) {
		return c.token, nil
	}
	asked := time.Now()
	token, life, err := c.fetch(ctx)
	if err != nil {
		answer, refused := errors.AsType[*transport.APIError](err)
		if refused && answer.Status/100 == 4 && !transport.IsRateLimit(answer) && c.renewAt.IsZero() {
			c.refusal = err
		}
		return "", err
	}
	c.token, c.renewAt = token, time.Time{}
	if life > 0 {
		c.renewAt = asked.Add(life - min(time.Minute, life/4))
	}
	return token, nil
}

func (c *tokenCache) Expire(token string) {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if c.token == token {
		c.token = ""
	}
}

func (c *tokenCache) Sign(ctx context.Context, request *http.Request) (string, error) {
	token, err := c.get(ctx)
	c.attach(request, token)
	return token, err
}
