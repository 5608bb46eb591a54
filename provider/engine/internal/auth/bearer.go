package auth

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func bearerLogin(w way) (transport.Login, error) {
	return fixedLogin(func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+strings.TrimSpace(w.credentials[0])) }), nil
}
