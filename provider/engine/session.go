package engine

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"
)

const caArgument = "ca_certificate"

// session is a configured provider: one for each provider process.
type session struct {
	provider *compiled
	config   value
	// unusable is why no request can be made. It is reported only when one is needed.
	unusable error

	server    *url.URL
	userAgent string
	client    *retryablehttp.Client
	limiter   *rate.Limiter
	secrets   concealer

	sign               func(*http.Request)
	tokens             *tokenCache
	missingCredentials string

	ledger ledger
	locks  sync.Map
}

func newSession(provider *compiled, config value, userAgent string) (*session, error) {
	s := &session{provider: provider, config: provider.withEnvironment(config), userAgent: userAgent, limiter: rate.NewLimiter(rate.Inf, 1)}
	if config.hasUnknown() {
		s.unusable = errors.New("the provider's configuration depends on values that are not known yet; apply those first, with -target")
		return s, nil
	}
	s.secrets.addAll(provider.arguments, s.config)
	if perSecond := provider.decl.RequestsPerSecond; perSecond > 0 {
		s.limiter.SetLimit(rate.Limit(perSecond))
	}
	server, err := s.endpoint(provider.decl.Endpoint)
	if err != nil {
		return nil, err
	}
	s.server = server.JoinPath("/")
	base, err := baseTransport(s.config.at(caArgument).text)
	if err != nil {
		return nil, err
	}
	s.client = s.newClient(base)
	return s, s.chooseLogin(config)
}

// variable is the environment variable that an argument falls back to.
func (c *compiled) variable(argument string) string {
	return strings.ToUpper(c.decl.Name + "_" + argument[strings.LastIndex(argument, ".")+1:])
}

// withEnvironment fills the string arguments that the provider block leaves unset.
func (c *compiled) withEnvironment(config value) value {
	var fill func(parent *node, at place)
	fill = func(parent *node, at place) {
		for _, n := range parent.children {
			path := string(at.child(n.Name))
			given := config.at(path)
			switch text := os.Getenv(c.variable(path)); {
			case n.Type == Object && at == "":
				fill(n, place(n.Name))
			case n.Type == String && text != "" && !given.unknown() && given.text == "":
				config = config.with(path, scalar(text))
			case given.null() && n.defaultValue.known():
				config = config.with(path, n.defaultValue)
			}
		}
	}
	fill(c.arguments, "")
	return config
}

func (s *session) endpoint(e Endpoint) (*url.URL, error) {
	remedy := fmt.Sprintf("set %s, or %s, to a URL such as https://api.example.com", e.Argument, s.provider.variable(e.Argument))
	text := strings.TrimSpace(cmp.Or(s.config.at(e.Argument).text, e.Default))
	if text == "" {
		return nil, errors.New("the API has no default address: " + remedy)
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http" || address.User != nil {
		return nil, errors.New("the endpoint is not an HTTP address without a password: " + remedy)
	}
	return address, nil
}

func baseTransport(certificates string) (*http.Transport, error) {
	const idlePerHost = 32
	base := &http.Transport{DialContext: new(net.Dialer).DialContext}
	if standard, ok := http.DefaultTransport.(*http.Transport); ok && standard.DialContext != nil {
		base = standard.Clone() // so that a test can stand in for the network
	}
	dial := base.DialContext
	base.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, pace.unreachable)
		defer cancel()
		return dial(ctx, network, address)
	}
	base.Proxy = http.ProxyFromEnvironment
	base.TLSHandshakeTimeout = 2 * pace.unreachable
	base.ForceAttemptHTTP2 = true
	base.MaxIdleConnsPerHost = idlePerHost
	// Below most servers' limits: a write on a connection that the server is closing has no known outcome.
	base.IdleConnTimeout = 4 * time.Second
	if certificates == "" {
		return base, nil
	}
	text := []byte(certificates)
	if !strings.Contains(certificates, "-----BEGIN") {
		var err error
		if text, err = os.ReadFile(certificates); err != nil { // the user names the file
			return nil, fmt.Errorf("%s is neither PEM text nor a readable file: %w", caArgument, err)
		}
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no PEM certificate", caArgument)
	}
	base.TLSClientConfig = &tls.Config{RootCAs: pool, MinVersion: tls.VersionTLS12}
	return base, nil
}

// lock waits until no other operation holds the key.
func (s *session) lock(ctx context.Context, key string) (unlock func(), err error) {
	stored, _ := s.locks.LoadOrStore(key, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for other writes to end: %w", ctx.Err())
	}
}
