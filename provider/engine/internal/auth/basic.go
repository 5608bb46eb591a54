package auth

import (
	"encoding/base64"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func basicLogin(w way) (transport.Login, error) {
	w.api.Secrets.Add(base64.StdEncoding.EncodeToString([]byte(w.credentials[0] + ":" + w.credentials[1])))
	return fixedLogin(func(r *http.Request) { r.SetBasicAuth(w.credentials[0], w.credentials[1]) }), nil
}
