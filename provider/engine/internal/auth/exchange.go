package auth

import (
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

// exchangeLogin posts the credentials as JSON, for a token.
func exchangeLogin(w way) (transport.Login, error) {
	tokenAt, lifeAt := w.Token, w.ExpiresIn
	if tokenAt == nil {
		tokenAt = decl.Path{"access_token"}
	}
	if lifeAt == nil {
		lifeAt = decl.Path{"expires_in"}
	}
	return newTokenLogin(w, func(ctx context.Context, address string) (string, time.Duration, error) {
		posted, err := w.posted()
		if err != nil {
			return "", 0, err
		}
		body := jsonv.Document{}
		for name, text := range posted {
			body[name] = text
		}
		request, err := http.NewRequestWithContext(forLogin(ctx), http.MethodPost, address, strings.NewReader(jsonv.Text(body)))
		if err != nil {
			return "", 0, err
		}
		request.Header.Set("Content-Type", "application/json")
		answer, err := transport.ReadAnswer(w.api.Do(request))
		if err != nil {
			return "", 0, err
		}
		token := jsonv.PlainText(jsonv.Find(answer.Body, tokenAt))
		if token == "" {
			return "", 0, fmt.Errorf("the answer from %s has no %s", request.URL.Host, tokenAt)
		}
		seconds, _ := strconv.ParseFloat(jsonv.PlainText(jsonv.Find(answer.Body, lifeAt)), 64)
		return token, time.Duration(seconds * float64(time.Second)), nil
	})
}
