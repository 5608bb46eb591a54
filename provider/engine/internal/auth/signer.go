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

func (l signedAlso) Sign(ctx context.Context, request *http.Request) (string, error) {
	token, err := l.Login.Sign(ctx, request)
	if err != nil {
		return "", err
	}
	defer l.secrets.AddSigning(request.Clone(ctx), request)
	return token, l.hook(ctx, request)
}
