package lifecycle

import (
	"errors"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/auth"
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
	logins        *auth.Logins
	secrets       *transport.Concealer
	// fetches has the lists that refreshes share until a write, and names those in which they resolve references.
	fetches sharedFetches[any]
	names   sharedFetches[tree.Value]
	// lists has a *sharedList for each type and list, until a write.
	lists sync.Map
	// hints has, by their path, the lists in which names are looked up.
	hints sync.Map
	// looks has the lists in which creates look for namesakes.
	looks  sharedFetches[tree.Value]
	ledger ledger
	turns  turns
	// siblings has a *siblings, and orders an *order, for each collection that is written.
	siblings, orders sync.Map
}

// offline is a session for work that makes no request.
func (c *Provider) offline() *Session {
	return &Session{provider: c, secrets: &transport.Concealer{}, looks: sharedFetches[tree.Value]{life: transport.Pace.LookLife}}
}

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
	return s, s.connect(userAgent)
}

// unusable is why no request can be made, or nil.
func (s *Session) unusable() error { return s.api.HTTP.Unusable }

// Conceal keeps the secrets inside v out of logs and errors.
func (s *Session) Conceal(root *tree.Node, v tree.Value) { s.secrets.Add(tree.SecretsIn(root, v)...) }

func (s *Session) Argument(name string) (text string, inBlock bool) {
	return s.config.At(name).Text, s.block.At(name).Text != ""
}

func (s *Session) Mention(name string) string { return s.provider.mention(name) }
