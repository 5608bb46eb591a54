package auth

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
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
}

// way is one way to log in, with all that it needs.
type way struct {
	decl.Auth
	credentials []string
	settings    Settings
	api         *transport.Client
}

var logins = map[decl.AuthKind]func(way) (transport.Login, error){
	decl.Bearer: bearerLogin, decl.APIKey: keyLogin, decl.Basic: basicLogin, decl.ClientCredentials: oauthLogin, decl.TokenExchange: exchangeLogin,
}

// Configure gives a client the first way to log in whose credentials are all given.
func Configure(api *transport.Client, ways []decl.Auth, settings Settings) (err error) {
	var remedies []string
	var incomplete error
	for _, auth := range preferred(ways, settings) {
		given, missing := credentialsOf(auth, settings)
		if missing == nil {
			api.Login, err = logins[auth.Kind](way{auth, given, settings, api})
			return err
		}
		if given != nil && incomplete == nil {
			incomplete = fmt.Errorf("the credentials are incomplete: also set %s", strings.Join(missing, " and "))
		}
		remedies = append(remedies, strings.Join(missing, " and "))
	}
	if remedies != nil {
		api.MissingCredentials = "No credentials are configured: set " + strings.Join(remedies, ", or ")
	}
	return incomplete
}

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
