package auth

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// oauthClient asks for tokens, one at a time.
type oauthClient struct {
	way
	// style is where the server has been seen to take the secret.
	style oauth2.AuthStyle
}

func oauthLogin(w way) (transport.Login, error) {
	return newTokenLogin(w, (&oauthClient{way: w}).fetch)
}

func (c *oauthClient) fetch(ctx context.Context, address string) (string, time.Duration, error) {
	posted, err := c.posted("client_id", "client_secret")
	if err != nil {
		return "", 0, err
	}
	config := clientcredentials.Config{TokenURL: address, Scopes: c.Scopes, EndpointParams: url.Values{}}
	for name, text := range posted {
		switch name {
		case "client_id":
			config.ClientID = text
		case "client_secret":
			config.ClientSecret = text
		default:
			config.EndpointParams.Set(name, text)
		}
	}
	c.api.Secrets.Add(base64.StdEncoding.EncodeToString([]byte(url.QueryEscape(config.ClientID) + ":" + url.QueryEscape(config.ClientSecret))))
	token, err := c.inEitherStyle(context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Transport: loginTransport{ctx, c.api}}), config)
	if err != nil {
		return "", 0, err
	}
	if token.Expiry.IsZero() {
		return token.AccessToken, 0, nil
	}
	return token.AccessToken, time.Until(token.Expiry), nil
}

// clientAccepted matches the reasons that a server gives only once it knows the client.
var clientAccepted = regexp.MustCompile(`invalid_scope|invalid_target|unsupported_grant_type`)

// inEitherStyle sends the secret as Basic, and then in the body. The library would do so too, but hide the first refusal.
func (c *oauthClient) inEitherStyle(ctx context.Context, config clientcredentials.Config) (*oauth2.Token, error) {
	if config.ClientSecret == "" {
		c.style = oauth2.AuthStyleInParams
	}
	config.AuthStyle = cmp.Or(c.style, oauth2.AuthStyleInHeader)
	token, err := config.Token(ctx)
	_, refused := errors.AsType[*transport.APIError](err)
	_, refusedInBody := errors.AsType[*oauth2.RetrieveError](err)
	if (refused || refusedInBody) && c.style == oauth2.AuthStyleAutoDetect && !clientAccepted.MatchString(err.Error()) {
		first := err
		config.AuthStyle = oauth2.AuthStyleInParams
		token, err = config.Token(ctx)
		if err != nil && err.Error() != first.Error() {
			err = fmt.Errorf("%w\nWith the secret in the body: %w", first, err)
		}
	}
	if err == nil {
		c.style = config.AuthStyle
	}
	return token, err
}

// loginTransport gives the OAuth2 library the client's retries and certificates.
type loginTransport struct {
	ctx context.Context
	api *transport.Client
}

func (t loginTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return t.api.Do(request.WithContext(forLogin(t.ctx)))
}
