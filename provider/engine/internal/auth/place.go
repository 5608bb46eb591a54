package auth

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// place is where a way's credentials go, as decl.Operation.Security spells it.
func (w way) place() string {
	switch {
	case w.Kind == decl.Basic:
		return "basic"
	case w.Query != "":
		return "query " + w.Query
	case w.Cookie != "":
		return "cookie " + w.Cookie
	case w.Header != "":
		return "header " + strings.ToLower(w.Header)
	}
	return "bearer"
}

// attach puts a key or a token into its place.
func (w way) attach(request *http.Request, token string) {
	token = w.Prefix + token
	switch {
	case w.Query != "":
		request.URL.RawQuery = withParam(request.URL.RawQuery, w.Query, token)
	case w.Cookie != "":
		request.AddCookie(&http.Cookie{Name: w.Cookie, Value: token}) // a request's cookie has no flags
	case w.Header != "":
		request.Header.Set(w.Header, token)
	default:
		request.Header.Set("Authorization", "Bearer "+token)
	}
}

// withParam leaves the other parameters as they are spelt.
func withParam(query, name, value string) string {
	others := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		escaped, _, _ := strings.Cut(pair, "=")
		key, _ := url.QueryUnescape(escaped) // what cannot be read is another name
		return pair == "" || key == name
	})
	return strings.Join(append(others, transport.EncodeQuery(url.Values{name: {value}})), "&")
}
