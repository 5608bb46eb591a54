package auth

import (
	"encoding/base64"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func basicLogin(w way) (transport.Login, error) {
	return fixedLogin(w.signAsBasic), nil
}

func (w way) signAsBasic(request *http.Request) {
	w.api.Secrets.Add(base64.StdEncoding.EncodeToString([]byte(w.credentials[0] + ":" + w.credentials[1])))
	request.SetBasicAuth(w.credentials[0], w.credentials[1])
}
