package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/auth"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Session is a configured provider: one for each provider process.
type Session struct {
	provider *Provider
	// block is the provider block as it was written, and config has the environment's values too.
	block, config tree.Value
	api           *rest.Caller
	secrets       *transport.Concealer
	fetches       sharedFetches
	ledger        ledger
	locks         sync.Map
}

// offline is a session for work that makes no request.
func (c *Provider) offline() *Session { return &Session{provider: c, secrets: &transport.Concealer{}} }

func NewSession(provider *Provider, block tree.Value, userAgent string) (*Session, error) {
	if _, err := provider.timeLimit("read", decl.Timeouts{}, tree.Value{}); err != nil {
		return nil, err
	}
	s := provider.offline()
	s.block, s.config = block, provider.withEnvironment(block)
	if block.HasUnknown() {
		s.api = &rest.Caller{HTTP: &transport.Client{Unusable: errors.New("the provider's configuration depends on values that are not known yet; apply those first, with -target")}}
		return s, nil
	}
	s.Conceal(provider.Arguments, s.config)
	api, err := s.connect(userAgent)
	s.api = &rest.Caller{HTTP: api}
	return s, err
}

func (s *Session) connect(userAgent string) (*transport.Client, error) {
	declared, added := s.provider.Decl, overlay.HooksOfProvider(s.provider.Decl)
	server, err := s.Endpoint(declared.Endpoint)
	if err != nil {
		return nil, err
	}
	base, err := transport.BaseTransport(s.config.At(s.provider.named(CAArgument)).Text)
	if err != nil {
		return nil, fmt.Errorf("%s %w", s.provider.named(CAArgument), err)
	}
	limit := rate.Inf
	if declared.RequestsPerSecond > 0 {
		limit = rate.Limit(declared.RequestsPerSecond)
	}
	api := transport.NewClient(transport.Settings{Server: server.JoinPath("/"), UserAgent: userAgent, Headers: declared.Headers,
		RetriedReads: added.RetriedReads, Limiter: rate.NewLimiter(limit, 1), Secrets: s.secrets, Base: base})
	if err := auth.Configure(api, declared.Auth, s); err != nil {
		return nil, err
	}
	if added.Authenticate != nil {
		auth.AddSigner(api, func(ctx context.Context, request *http.Request) error {
			return added.Authenticate(ctx, overlay.ValuesOf(s.config), request)
		})
	}
	return api, nil
}

// unusable is why no request can be made, or nil.
func (s *Session) unusable() error { return s.api.HTTP.Unusable }

// Conceal keeps the secrets inside v out of logs and errors.
func (s *Session) Conceal(root *tree.Node, v tree.Value) { s.secrets.Add(tree.SecretsIn(root, v)...) }

func (s *Session) Argument(name string) (text string, inBlock bool) {
	return s.config.At(name).Text, s.block.At(name).Text != ""
}

func (s *Session) Mention(name string) string { return s.provider.mention(name) }

func (s *Session) Endpoint(e decl.Endpoint) (*url.URL, error) {
	remedy := fmt.Sprintf("set %s to a URL such as https://api.example.com", s.Mention(e.Argument))
	text := strings.TrimSpace(cmp.Or(s.config.At(e.Argument).Text, e.Default))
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
	if e.Path != "" {
		address = address.JoinPath("/", e.Path)
	}
	return address, nil
}

// lock waits until no other operation holds the key.
func (s *Session) lock(ctx context.Context, key string) (unlock func(), err error) {
	stored, _ := s.locks.LoadOrStore(key, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for other writes to end: %w", ctx.Err())
	}
}
