package auth

import (
	"context"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// signedAlso has an overlay sign each request after the mapping's login.
type signedAlso struct {
	transport.Login
	hook    func(context.Context, *http.Request) error
	secrets *transport.Concealer
}

// AddSigner has hook called on each request to the API's own host.
func AddSigner(api *transport.Client, hook func(context.Context, *http.Request) error) {
	if api.Login == nil {
		api.Login = fixedLogin(func(*http.Request) {})
	}
	api.Login = signedAlso{api.Login, hook, api.Secrets}
}

func (l signedAlso) Sign(ctx context.Context, request *http.Request) (string, error) {
	token, err := l.Login.Sign(ctx, request)
	if err != nil {
		return "", err
	}
	defer l.secrets.AddSigning(request.Clone(ctx), request)
	return token, l.hook(ctx, request)
}
