package auth

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func oauthLogin(w way) (transport.Login, error) {
	id, secret := w.credentials[0], w.credentials[1]
	w.api.Secrets.Add(base64.StdEncoding.EncodeToString([]byte(url.QueryEscape(id) + ":" + url.QueryEscape(secret))))
	return newTokenLogin(w, func(ctx context.Context, address string) (string, time.Duration, error) {
		config := clientcredentials.Config{ClientID: id, ClientSecret: secret, TokenURL: address, Scopes: w.Scopes}
		token, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Transport: loginTransport{ctx, w.api}}))
		if err != nil {
			return "", 0, err
		}
		if token.Expiry.IsZero() {
			return token.AccessToken, 0, nil
		}
		return token.AccessToken, time.Until(token.Expiry), nil
	})
}

// loginTransport gives the OAuth2 library the client's retries and certificates.
type loginTransport struct {
	ctx context.Context
	api *transport.Client
}

func (t loginTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return t.api.Do(request.WithContext(forLogin(t.ctx)))
}
