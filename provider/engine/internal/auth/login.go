package auth

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// Settings is the provider block, as the logins see it.
type Settings interface {
	// Argument is an argument's value, from the block or else the environment.
	Argument(name string) (text string, inBlock bool)
	// Mention names an argument in a message, with its environment variable.
	Mention(name string) string
	Endpoint(decl.Endpoint) (*url.URL, error)
	// Server is the base URL of the provider's own endpoint, with a final slash.
	Server() (*url.URL, error)
}

// way is one way to log in, with all that it needs.
type way struct {
	decl.Auth
	credentials []string
	settings    Settings
	api         *transport.Client
}

var logins = map[decl.AuthKind]func(way) (transport.Login, error){
	decl.Bearer: keyLogin, decl.APIKey: keyLogin, decl.Basic: basicLogin, decl.ClientCredentials: oauthLogin, decl.TokenExchange: exchangeLogin,
}

// Configure prepares each way to log in whose credentials are all given. api sends the requests for tokens.
func Configure(api *transport.Client, ways []decl.Auth, settings Settings) (*Logins, error) {
	l := &Logins{ready: map[string]transport.Login{}, missing: map[string]string{}, passedOver: map[string]string{}, secrets: api.Secrets}
	var remedies []string
	var incomplete error
	leading := preferred(ways, settings)
	for i, auth := range slices.Concat(leading, ways) {
		given, missing := credentialsOf(auth, settings)
		w, leads := way{auth, given, settings, api}, i < len(leading)
		if missing == nil {
			if err := l.add(w, leads); err != nil {
				return nil, err
			}
			continue
		}
		l.missing[w.place()] = cmp.Or(l.missing[w.place()], strings.Join(missing, " and "))
		if leads {
			remedies = append(remedies, strings.Join(missing, " and "))
		}
		if leads && given != nil && incomplete == nil {
			incomplete = fmt.Errorf("the credentials are incomplete: also set %s", strings.Join(missing, " and "))
		}
	}
	if l.leading != nil || remedies == nil {
		return l, nil
	}
	l.noCredentials = "No credentials are configured: set " + strings.Join(remedies, ", or ")
	return l, incomplete
}

// add keeps the first way for each place. Only the very first must work, since the others may never be needed.
func (l *Logins) add(w way, leads bool) error {
	if l.ready[w.place()] != nil {
		return nil
	}
	login, err := logins[w.Kind](w)
	switch {
	case err != nil && leads && l.leading == nil:
		return err
	case err != nil:
		login = brokenLogin{err}
	}
	l.ready[w.place()] = login
	if leads {
		l.leading = append(l.leading, w.place())
		return nil
	}
	var arguments []string
	for _, credential := range w.Credentials {
		arguments = append(arguments, credential.Argument)
	}
	l.passedOver[w.place()] = strings.Join(arguments, " and ")
	return nil
}

// brokenLogin is one that could not be prepared.
type brokenLogin struct{ err error }

func (l brokenLogin) Sign(context.Context, *http.Request) (string, error) { return "", l.err }

func (brokenLogin) Expire(string) {}

// preferred lets the environment only complete the credentials of the provider block, since it may be for another account.
func preferred(ways []decl.Auth, settings Settings) []decl.Auth {
	var whole, begun []decl.Auth
	for _, auth := range ways {
		count := 0
		for _, credential := range auth.Credentials {
			if _, inBlock := settings.Argument(credential.Argument); inBlock {
				count++
			}
		}
		if count == len(auth.Credentials) {
			whole = append(whole, auth)
		} else if count > 0 {
			begun = append(begun, auth)
		}
	}
	if len(whole)+len(begun) == 0 {
		return ways
	}
	return append(whole, begun...)
}

func credentialsOf(auth decl.Auth, settings Settings) (given, missing []string) {
	for _, credential := range auth.Credentials {
		if text, _ := settings.Argument(credential.Argument); text != "" {
			given = append(given, text)
		} else {
			missing = append(missing, settings.Mention(credential.Argument))
		}
	}
	return given, missing
}

// fixedLogin is one whose credentials never expire.
type fixedLogin func(*http.Request)

func (l fixedLogin) Sign(_ context.Context, request *http.Request) (string, error) {
	l(request)
	return "", nil
}

func (fixedLogin) Expire(string) {}
