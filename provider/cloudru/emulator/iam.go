package emulator

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// The only access key that IAM accepts.
const (
	KeyID  = "emulator-key-id"
	Secret = "emulator-secret"
)

const (
	loginPath      = "/api/v1/auth/token"
	loginOperation = "Login" // names logins in the request log; IAM is not in the OpenAPI file
)

func (s *Server) login(body []byte) (Object, error) {
	var key struct {
		KeyID  string `json:"keyId"`
		Secret string `json:"secret"`
	}
	if err := json.Unmarshal(body, &key); err != nil || key.KeyID == "" || key.Secret == "" {
		return nil, invalidArgument("the body must be JSON with keyId and secret")
	}

	defer s.lock()()
	if key.KeyID != KeyID || key.Secret != Secret {
		status := cmp.Or(s.options.WrongKeyStatus, http.StatusUnauthorized)
		return nil, &apiError{status: status, code: codeUnauthenticated, message: "invalid access key"}
	}
	lifetime := cmp.Or(s.options.TokenLifetime, time.Hour)
	expiry := s.now.Add(lifetime)
	token := newJWT(expiry)
	s.tokens[token] = expiry
	return Object{
		"access_token":       token,
		"id_token":           newJWT(expiry),
		"refresh_token":      "",
		"token_type":         "Bearer",
		"expires_in":         max(1, int(lifetime.Seconds())),
		"refresh_expires_in": 0,
		"not_before":         0,
		"scopes":             []string{"openid"},
	}, nil
}

// newJWT makes a token with readable claims. Its signature is random: tokens are looked up, not verified.
func newJWT(expiry time.Time) string {
	encode := base64.RawURLEncoding.EncodeToString
	claims := fmt.Appendf(nil, `{"sub":%q,"project_id":%q,"exp":%d}`, userID, ProjectID, expiry.Unix())
	return encode([]byte(`{"alg":"RS256","typ":"JWT"}`)) + "." + encode(claims) + "." + encode([]byte(rand.Text()))
}

func (s *Server) authorise(r *http.Request, operationID string) error {
	token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	expiry, issued := s.tokens[token]
	switch {
	case !isBearer || !issued:
		return &apiError{status: http.StatusForbidden, message: "access denied"}
	case !s.now.Before(expiry) && s.options.ExpiredTokenForbidden:
		return &apiError{status: http.StatusForbidden, message: "access denied"}
	case !s.now.Before(expiry):
		return &apiError{status: http.StatusUnauthorized, message: "token expired"}
	case s.overRateLimit():
		return &apiError{status: http.StatusTooManyRequests, code: codeResourceExhausted, message: "Too many requests"}
	case s.revoked[operationID]:
		return errAccessDenied
	}
	return nil
}

func (s *Server) overRateLimit() bool {
	if s.now.Sub(s.windowStart) >= time.Second {
		s.windowStart, s.windowCalls = s.now, 0
	}
	s.windowCalls++
	return s.options.RateLimit > 0 && s.windowCalls > s.options.RateLimit
}
