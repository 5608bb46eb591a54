package auth

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// fileLife is how long a token from a file is used before the file is read again.
const fileLife = time.Minute

// keyLogin sends an API key or a bearer token as it is given.
func keyLogin(w way) (transport.Login, error) {
	read := func() (string, error) {
		text, err := w.credential(0)
		bare := strings.TrimPrefix(strings.TrimSpace(text), w.Prefix)
		w.api.Secrets.Add(bare)
		return bare, err
	}
	if w.Credentials[0].File {
		return newTokenCache(w, func(context.Context) (string, time.Duration, error) {
			token, err := read()
			return token, fileLife, err
		}), nil
	}
	key, err := read()
	return fixedLogin(func(request *http.Request) { w.attach(request, key) }), err
}
