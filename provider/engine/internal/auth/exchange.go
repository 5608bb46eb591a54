package auth

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// exchangeLogin sends the credentials as JSON or by basic authentication, for a token.
func exchangeLogin(w way) (transport.Login, error) {
	tokenAt, lifeAt := w.Token, w.ExpiresIn
	if tokenAt == nil {
		tokenAt = decl.Path{"access_token"}
	}
	if lifeAt == nil {
		lifeAt = decl.Path{"expires_in"}
	}
	return newTokenLogin(w, func(ctx context.Context, address string) (string, time.Duration, error) {
		request, err := w.exchangeRequest(forLogin(ctx), address)
		if err != nil {
			return "", 0, err
		}
		answer, err := transport.ReadAnswer(w.api.Do(request))
		if err != nil {
			return "", 0, err
		}
		token := answer.ValueAt(w.TokenHeader, tokenAt)
		if token == "" {
			return "", 0, fmt.Errorf("the answer from %s has no %s", request.URL.Host, cmp.Or(w.TokenHeader, tokenAt.String(), "token"))
		}
		seconds, _ := strconv.ParseFloat(jsonv.PlainText(jsonv.Find(answer.Body, lifeAt)), 64)
		return token, time.Duration(seconds * float64(time.Second)), nil
	})
}

func (w way) exchangeRequest(ctx context.Context, address string) (request *http.Request, err error) {
	values := w.Params
	if !w.AsBasic {
		if values, err = w.posted(); err != nil {
			return nil, err
		}
	}
	inQuery, body := w.Method == http.MethodGet, ""
	if !inQuery && len(values) > 0 {
		body = jsonv.Text(values)
	}
	if request, err = http.NewRequestWithContext(ctx, cmp.Or(w.Method, http.MethodPost), address, strings.NewReader(body)); err != nil {
		return nil, err
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for name, text := range values {
		if inQuery {
			request.URL.RawQuery = withParam(request.URL.RawQuery, name, text)
		}
	}
	if w.AsBasic {
		w.signAsBasic(request)
	}
	return request, nil
}
