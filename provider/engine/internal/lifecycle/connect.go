package lifecycle

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/time/rate"

	"github.com/tfsmith/tfsmith/provider/engine/internal/auth"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// settings are those that hold whoever logs in.
func (s *Session) settings(userAgent string) (settings transport.Settings, err error) {
	declared, added := s.provider.Decl, overlay.HooksOfProvider(s.provider.Decl)
	limit := rate.Inf
	if declared.RequestsPerSecond > 0 {
		limit = rate.Limit(declared.RequestsPerSecond)
	}
	settings = transport.Settings{UserAgent: userAgent, Headers: declared.Headers,
		RetriedReads: added.RetriedReads, Limiter: rate.NewLimiter(limit, 1), Secrets: s.secrets, Quiet: s.provider.Process.Quiet, LogsValues: s.provider.LogsValues()}
	if settings.Server, err = s.Server(); err != nil && !failsOnlyCalls(err) {
		return settings, err
	}
	return settings, nil
}

// connect makes what all requests share: the connections, the rate limit and the logins.
func (s *Session) connect(userAgent string) error {
	declared, added := s.provider.Decl, overlay.HooksOfProvider(s.provider.Decl)
	settings, err := s.settings(userAgent)
	if err != nil {
		return err
	}
	if settings.UserHeaders, err = s.userHeaders(); err != nil {
		return err
	}
	if err := s.addTransports(&settings); err != nil {
		return err
	}
	s.api = &rest.Caller{HTTP: transport.NewClient(settings), Route: s.route}
	if s.logins, err = auth.Configure(s.api.HTTP, declared.Auth, s); err != nil {
		return err
	}
	if added.Authenticate != nil {
		s.logins.Signer = func(ctx context.Context, request *http.Request) error {
			return added.Authenticate(ctx, overlay.ValuesOf(s.config), request)
		}
	}
	s.api.HTTP.Login, s.api.HTTP.MissingCredentials = s.logins.For(nil)
	return nil
}

var headerName = regexp.MustCompile(`^[\w!#$%&'*+.^|~-]+$`)

func (s *Session) userHeaders() (map[string]string, error) {
	argument, offered := s.provider.common[headersArgument]
	if !offered {
		return nil, nil
	}
	headers := map[string]string{}
	for name, value := range s.config.At(argument).Fields {
		text := strings.TrimSpace(value.Text)
		if !headerName.MatchString(name) || strings.ContainsFunc(text, unicode.IsControl) {
			return nil, fmt.Errorf("%s has an entry that is not a valid HTTP header; remove spaces from its name and line breaks from its value", argument)
		}
		if value.Known() {
			headers[http.CanonicalHeaderKey(name)] = text
			s.secrets.Add(text[strings.LastIndex(text, " ")+1:]) // a token without its scheme
		}
	}
	return headers, nil
}

func (s *Session) addTransports(settings *transport.Settings) error {
	authority := s.provider.named(CAArgument)
	base, err := transport.BaseTransport(s.provider.Process.Transport, s.config.At(authority).Text)
	if err != nil {
		return fmt.Errorf("%s %w", authority, err)
	}
	settings.Base = base
	insecure, err := s.skipsCertificateCheck()
	if err != nil {
		return err
	}
	if insecure {
		base = transport.Trusting(base)
		settings.Identified = base
	}
	certificate, key := s.provider.common[certificateArgument], s.provider.common[keyArgument]
	// A key that is only in the environment may be there for another purpose.
	if key == "" || s.config.At(certificate).Text+s.block.At(key).Text == "" {
		return nil
	}
	var texts [2][]byte
	for i, argument := range []string{certificate, key} {
		if s.config.At(argument).Text == "" {
			return fmt.Errorf("the client certificate is incomplete: also set %s", s.Mention(argument))
		}
		if texts[i], err = transport.ReadPEM(s.config.At(argument).Text); err != nil {
			return fmt.Errorf("%s %w", argument, err)
		}
	}
	s.secrets.Add(string(texts[1]))
	pair, err := tls.X509KeyPair(texts[0], texts[1])
	if err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its unencrypted key: %w", certificate, key, err)
	}
	settings.Identified = transport.WithCertificate(base, pair)
	return nil
}
