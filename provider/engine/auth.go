package engine

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// chooseLogin takes the first way to log in whose credentials are all given. If the provider
// block has credentials, the environment may only complete them: it may be for another account.
func (s *session) chooseLogin(block value) error {
	ways := s.provider.decl.Auth
	inBlock := func(c Credential) bool { return block.at(c.Argument).text != "" }
	outsideBlock := func(c Credential) bool { return !inBlock(c) }
	whole := slices.DeleteFunc(slices.Clone(ways), func(a Auth) bool { return slices.ContainsFunc(a.Credentials, outsideBlock) })
	begun := slices.DeleteFunc(slices.Clone(ways), func(a Auth) bool { return !slices.ContainsFunc(a.Credentials, inBlock) })
	if len(begun) > 0 {
		ways = append(whole, begun...)
	}
	var remedies []string
	var incomplete error
	for _, auth := range ways {
		given, missing := s.credentialsOf(auth)
		if missing == nil {
			return s.useLogin(auth, given)
		}
		if given != nil && incomplete == nil {
			incomplete = fmt.Errorf("the credentials are incomplete: also set %s", strings.Join(missing, " and "))
		}
		remedies = append(remedies, strings.Join(missing, " and "))
	}
	if remedies != nil {
		s.missingCredentials = "No credentials are configured: set " + strings.Join(remedies, ", or ")
	}
	return incomplete
}

func (s *session) credentialsOf(auth Auth) (given, missing []string) {
	for _, credential := range auth.Credentials {
		if text := s.config.at(credential.Argument).text; text != "" {
			given = append(given, text)
		} else {
			missing = append(missing, fmt.Sprintf("%s (or %s)", credential.Argument, s.provider.variable(credential.Argument)))
		}
	}
	return given, missing
}

func (s *session) useLogin(auth Auth, credentials []string) error {
	switch auth.Kind {
	case Bearer:
		s.sign = func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+strings.TrimSpace(credentials[0])) }
	case Basic:
		s.secrets.add(base64.StdEncoding.EncodeToString([]byte(credentials[0] + ":" + credentials[1])))
		s.sign = func(r *http.Request) { r.SetBasicAuth(credentials[0], credentials[1]) }
	case APIKey:
		key := auth.Prefix + strings.TrimPrefix(strings.TrimSpace(credentials[0]), auth.Prefix)
		s.secrets.add(strings.TrimPrefix(key, auth.Prefix))
		s.sign = func(r *http.Request) { addKey(r, auth, key) }
	default:
		address, err := s.loginURL(auth)
		if err != nil {
			return err
		}
		fetch := s.exchangeToken
		if auth.Kind == ClientCredentials {
			fetch = s.oauthToken
		}
		s.tokens = &tokenCache{turn: make(chan struct{}, 1), fetch: func(ctx context.Context) (string, time.Duration, error) {
			token, life, err := fetch(ctx, auth, address, credentials)
			s.secrets.add(token)
			return token, life, err
		}}
	}
	return nil
}

func addKey(request *http.Request, auth Auth, key string) {
	switch {
	case auth.Query != "":
		query := request.URL.Query()
		query.Set(auth.Query, key)
		request.URL.RawQuery = encodeQuery(query)
	case auth.Cookie != "":
		request.AddCookie(&http.Cookie{Name: auth.Cookie, Value: key}) // a request's cookie has no flags
	default:
		request.Header.Set(auth.Header, key)
	}
}

func (s *session) loginURL(auth Auth) (string, error) {
	given := s.config.at(auth.Login.Argument).text
	if fallback, err := url.Parse(auth.Login.Default); given == "" && err == nil && fallback.Host == "" {
		return strings.TrimSuffix(s.server.ResolveReference(fallback).String(), "/") + auth.LoginPath, nil
	}
	address, err := s.endpoint(auth.Login)
	if err != nil {
		return "", err
	}
	if auth.LoginPath == "" {
		return address.String(), nil
	}
	return strings.TrimSuffix(address.String(), "/") + auth.LoginPath, nil
}

func (s *session) authenticate(ctx context.Context, request *http.Request, state *exchange) (err error) {
	if s.sign != nil {
		s.sign(request)
	}
	if s.tokens != nil {
		if state.token, err = s.tokens.get(ctx); err != nil {
			return err
		}
		request.Header.Set("Authorization", "Bearer "+state.token)
	}
	if hook := s.provider.decl.additions.authenticate; hook != nil {
		before := request.Clone(ctx)
		defer s.secrets.addSigning(before, request)
		return hook(ctx, Values{s.config}, request)
	}
	return nil
}

func (s *session) exchangeToken(ctx context.Context, auth Auth, address string, credentials []string) (string, time.Duration, error) {
	body := Document{}
	for i, credential := range auth.Credentials {
		body[cmp.Or(credential.Wire, credential.Argument)] = credentials[i]
	}
	ctx = withExchange(ctx, &exchange{login: true, repeatable: true})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(jsonText(body)))
	if err != nil {
		return "", 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	answer, err := readAnswer(s.Do(request))
	if err != nil {
		return "", 0, err
	}
	tokenAt, lifeAt := auth.Token, auth.ExpiresIn
	if tokenAt == nil {
		tokenAt = Path{"access_token"}
	}
	if lifeAt == nil {
		lifeAt = Path{"expires_in"}
	}
	token := plainText(tokenAt.find(answer.body))
	if token == "" {
		return "", 0, fmt.Errorf("the answer from %s has no %s", request.URL.Host, tokenAt)
	}
	seconds, _ := strconv.ParseFloat(plainText(lifeAt.find(answer.body)), 64)
	return token, time.Duration(seconds * float64(time.Second)), nil
}

func (s *session) oauthToken(ctx context.Context, auth Auth, address string, credentials []string) (string, time.Duration, error) {
	config := clientcredentials.Config{ClientID: credentials[0], ClientSecret: credentials[1], TokenURL: address, Scopes: auth.Scopes}
	s.secrets.add(base64.StdEncoding.EncodeToString([]byte(url.QueryEscape(credentials[0]) + ":" + url.QueryEscape(credentials[1]))))
	token, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Transport: loginTransport{ctx, s}}))
	if err != nil {
		return "", 0, err
	}
	if token.Expiry.IsZero() {
		return token.AccessToken, 0, nil
	}
	return token.AccessToken, time.Until(token.Expiry), nil
}

// loginTransport gives the OAuth2 library the session's retries and certificates.
type loginTransport struct {
	ctx     context.Context
	session *session
}

func (t loginTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return t.session.Do(request.WithContext(withExchange(t.ctx, &exchange{login: true, repeatable: true})))
}

// tokenCache shares one token among all requests of the process.
type tokenCache struct {
	// turn is a lock that a cancelled request can stop waiting for.
	turn  chan struct{}
	fetch func(context.Context) (token string, life time.Duration, err error)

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
		if answer := (*APIError)(nil); errors.As(err, &answer) && answer.Status/100 == 4 && answer.Status != http.StatusTooManyRequests && c.renewAt.IsZero() {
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

func (c *tokenCache) discard(token string) {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if c.token == token {
		c.token = ""
	}
}
