package auth

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func keyLogin(w way) (transport.Login, error) {
	bare := strings.TrimPrefix(strings.TrimSpace(w.credentials[0]), w.Prefix)
	w.api.Secrets.Add(bare)
	return fixedLogin(func(request *http.Request) {
		switch key := w.Prefix + bare; {
		case w.Query != "":
			query := request.URL.Query()
			query.Set(w.Query, key)
			request.URL.RawQuery = transport.EncodeQuery(query)
		case w.Cookie != "":
			request.AddCookie(&http.Cookie{Name: w.Cookie, Value: key}) // a request's cookie has no flags
		default:
			request.Header.Set(w.Header, key)
		}
	}), nil
}
