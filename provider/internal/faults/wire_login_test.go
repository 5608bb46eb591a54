package faults

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestWireLogin has the cases of the wire that are about logging in.
func TestWireLogin(t *testing.T) {
	runTheme(t, "wire-login", map[string]func(*lab){
		"client-certificate": clientCertificate,
		"oauth-scopes":       oauthScopes,
		"security-and":       securityAnd,
		"session-header":     sessionHeader,
		"token-url-slash":    tokenURLSlash,
	})
}

// newIdentity makes a self-signed client certificate and its key, as PEM text.
func newIdentity(t *testing.T) (certificate, key string) {
	public, private, _ := ed25519.GenerateKey(rand.Reader) // the reader does not fail
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	acctest.Equal(t, "the certificate's error", err, nil)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	acctest.Equal(t, "the key's error", err, nil)
	return pemText("CERTIFICATE", signed), pemText("PRIVATE KEY", encoded)
}

func pemText(kind string, data []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
}

func (l *lab) serveTLS(handler http.Handler, config *tls.Config) *httptest.Server {
	listener := httptest.NewUnstartedServer(handler)
	listener.TLS, listener.EnableHTTP2, listener.Config.ErrorLog = config, false, log.New(io.Discard, "", 0)
	listener.StartTLS()
	l.t.Cleanup(listener.Close)
	return listener
}

func clientCertificate(l *lab) {
	certificate, key := newIdentity(l.t)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(certificate))
	listener := l.serveTLS(l.api, &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: trusted})
	l.api.URL = listener.URL
	l.WriteFile("key.pem", key)
	authority := fmt.Sprintf("ca_certificate = %q", pemText("CERTIFICATE", listener.Certificate().Raw))
	shown := fmt.Sprintf("client_certificate = %q", certificate)
	bucket := resource("lab_bucket.a", `name = "first"`)

	l.Header = l.providerBlock(authority)
	output := l.configure(bucket).attemptApply()
	l.expectError(output, "client certificate and key")
	acctest.Lacks(l.t, output, "may exist")
	l.Header = l.providerBlock(authority, shown)
	l.expectError(l.configure(bucket).attemptApply(), "also set client_key")
	l.expectObjects()

	l.Header = l.providerBlock(authority, shown, `client_key = "key.pem"`)
	l.configure(bucket).Converge()
	l.expectObjects("/buckets/1")

	elsewhere := l.serveTLS(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		acctest.Equal(l.t, "the certificates that another host is shown", len(r.TLS.PeerCertificates), 0)
		success(l.api.Get("/buckets/1")).Send(w)
	}), &tls.Config{ClientAuth: tls.RequestClientCert})
	l.api.On("GET", func(request, func() answer) answer {
		return answer{Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL}}}
	})
	l.expectPlanned()
}

// issueTokens puts a token server before the API. It returns the forms that were posted, each with the user of its Basic login.
func (l *lab) issueTokens(path string, decide func(form url.Values) answer) (posted func() []string) {
	var mu sync.Mutex
	var forms []string
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != path {
			l.api.ServeHTTP(w, r)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		user, _, _ := r.BasicAuth()
		_ = r.ParseForm() // what cannot be read is missing
		forms = append(forms, strings.TrimSpace(user+" "+r.PostForm.Encode()))
		decide(r.PostForm).Send(w)
	}))
	l.t.Cleanup(listener.Close)
	l.api.URL = listener.URL
	l.api.Put("/crate", object{"name": "n"})
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return forms
	}
}

func issued(url.Values) answer { return success(object{"access_token": "issued-token"}) }

func (l *lab) asClient() *lab {
	l.Header = l.providerBlock(`client_id = "someone"`, `client_secret = "something"`)
	return l.configure(crateData)
}

func oauthScopes(l *lab) {
	l.part("asks for what is mapped", func(l *lab) {
		posted := l.issueTokens("/token", issued)
		l.asClient().Run("plan")
		l.expectList("the logins", posted(), []string{"someone grant_type=client_credentials&scope=read"})
	})
	l.part("gives the real reason", func(l *lab) {
		posted := l.issueTokens("/token", func(url.Values) answer {
			return answer{Status: http.StatusBadRequest, Body: object{"error": "invalid_scope"}}
		})
		l.expectError(l.asClient().attempt("plan"), "invalid_scope")
		acctest.Equal(l.t, "the logins", len(posted()), 1)
	})
	l.part("gives both reasons", func(l *lab) {
		l.issueTokens("/token", func(form url.Values) answer {
			if form.Has("client_secret") {
				return failure(http.StatusUnauthorized, "invalid_client")
			}
			return failure(http.StatusBadRequest, "the account is locked")
		})
		l.expectError(l.asClient().attempt("plan"), "the account is locked", "invalid_client")
	})
	l.part("posts an audience and a file", func(l *lab) {
		posted := l.issueTokens("/token", issued)
		l.use("workload")
		l.WriteFile("jwt", "signed-assertion\n")
		l.Header = l.providerBlock(`client_id = "someone"`, `assertion_file = "jwt"`)
		l.configure(crateData).Run("plan")
		l.expectList("the logins", posted(), []string{"audience=crates&client_assertion=signed-assertion&client_id=someone&grant_type=client_credentials&scope=read"})
	})
	l.part("reads a token's file again", tokenFileIsReadAgain)
}

func tokenFileIsReadAgain(l *lab) {
	l.use("workload")
	l.WriteFile("jwt", "stale-token\n")
	l.api.On("", func(r request, _ func() answer) answer {
		l.WriteFile("jwt", "fresh-token\n")
		return failure(http.StatusUnauthorized, "refused "+r.Header.Get("Authorization"))
	})
	l.Header = l.providerBlock(`token_file = "jwt"`)
	l.Env = append(l.Env, "TF_LOG_PROVIDER=DEBUG", "LAB_LOG_VALUES=1")
	output := l.configure(crateData).attempt("plan")
	acctest.Equal(l.t, "the last token", l.lastHeader("GET", "Authorization"), "Bearer fresh-token")
	acctest.Contains(l.t, output, "API request", "refused Bearer ***")
	acctest.Lacks(l.t, output, "stale-token", "fresh-token")
}

func securityAnd(l *lab) {
	l.api.On("", func(r request, _ func() answer) answer {
		if r.Header.Get("X-Api-Key") != "first-key" || r.Header.Get("X-App-Key") != "second-key" {
			return failure(http.StatusUnauthorized, "two keys are needed")
		}
		return success(object{"name": "n"})
	})
	l.Header = l.providerBlock(`api_key = "first-key"`)
	l.expectError(l.configure(crateData).attempt("plan"), "set app_key (or LAB_APP_KEY)")
	l.Env = append(l.Env, "LAB_APP_KEY=second-key")
	l.Run("plan")
}

func sessionHeader(l *lab) {
	l.api.On("POST /sessions", func(r request, _ func() answer) answer {
		acctest.Equal(l.t, "the login", encode(r.Body), `{"password":"made-up","userName":"ann"}`)
		return success(object{"sessionID": "the-session"})
	})
	l.Header = l.providerBlock(`username = "ann"`, `password = "made-up"`)
	l.configure(resource("lab_bucket.a", `name = "first"`)).Apply()
	acctest.Equal(l.t, "the session", l.lastHeader("POST /buckets", "X-Session"), "the-session")
	acctest.Equal(l.t, "the authorization", l.lastHeader("POST /buckets", "Authorization"), "")
}

func tokenURLSlash(l *lab) {
	l.issueTokens("/o/token/", issued)
	l.asClient().Run("plan")
	acctest.Equal(l.t, "the token", l.lastHeader("GET /crate", "Authorization"), "Bearer issued-token")
}
