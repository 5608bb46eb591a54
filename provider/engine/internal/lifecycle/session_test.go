package lifecycle

import (
	"bytes"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

func operationAt(method, path string) *decl.Operation {
	if method == http.MethodPost {
		return &decl.Operation{Method: method, Path: path, ContentType: "application/json"}
	}
	return &decl.Operation{Method: method, Path: path}
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func sessionFor(t *testing.T, p overlay.Provider, arguments ...string) *Session {
	t.Helper()
	p.Name = "fake"
	c := Prepare(&p)
	config := tree.ObjectOf(nil)
	for i := 0; i < len(arguments); i += 2 {
		config = config.With(arguments[i], tree.ScalarOf(arguments[i+1]))
	}
	s, err := NewSession(c, config, "agent/1")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func get(ctx context.Context, s *Session) (transport.Answer, error) {
	return s.api.Get(ctx, &rest.Request{Operation: operationAt("GET", "/things")})
}

var bearer = []decl.Auth{{Kind: decl.Bearer, Credentials: []decl.Credential{{Argument: "token"}}}}

func TestLogins(t *testing.T) {
	var logins atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if id, secret, _ := r.BasicAuth(); r.URL.Path == "/oauth/token" {
			logins.Add(1)
			_, _ = fmt.Fprintf(w, `{"access_token": "for-%s-%s-%s", "expires_in": 3600}`, id, secret, r.FormValue("scope"))
			return
		}
		_, _ = io.WriteString(w, jsonv.Text(r.Header.Get("Authorization")+r.Header.Get("X-Key")+r.Header.Get("Cookie")+r.URL.RawQuery+" "+r.UserAgent()))
	})
	one, two := []decl.Credential{{Argument: "a"}}, []decl.Credential{{Argument: "a", Public: true}, {Argument: "b"}}
	for want, auth := range map[string]decl.Auth{
		"Bearer first":              {Kind: decl.Bearer, Credentials: one},
		"token first":               {Kind: decl.APIKey, Credentials: one, Header: "X-Key", Prefix: "token "},
		"key=first":                 {Kind: decl.APIKey, Credentials: one, Query: "key"},
		"session=first":             {Kind: decl.APIKey, Credentials: one, Cookie: "session"},
		"Basic Zmlyc3Q6c2Vjb25k":    {Kind: decl.Basic, Credentials: two},
		"Bearer for-first-second-s": {Kind: decl.ClientCredentials, Credentials: two, Login: decl.Endpoint{Argument: "token_url", Default: "/oauth/token"}, Scopes: []string{"s"}},
	} {
		s := sessionFor(t, overlay.Provider{Auth: []decl.Auth{auth}}, "endpoint", server.URL, "a", "first", "b", "second")
		for range 2 {
			a, err := get(t.Context(), s)
			acctest.Equal(t, "the credentials", fmt.Sprint(a.Body, " ", err), want+" agent/1 <nil>")
		}
	}
	acctest.Equal(t, "the logins", logins.Load(), 1)
}

func TestEnvironmentAndBadSettings(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	t.Setenv("FAKE_ENDPOINT", server.URL)
	_, err := get(t.Context(), sessionFor(t, overlay.Provider{Auth: bearer}))
	acctest.Contains(t, err.Error(), "401", "set token (or FAKE_TOKEN)")
	acctest.Equal(t, "a bare host", sessionFor(t, overlay.Provider{}, "endpoint", "api.invalid:443").api.HTTP.Server, "https://api.invalid:443/")

	c := Prepare(&overlay.Provider{Name: "fake", Auth: []decl.Auth{{Kind: decl.Basic, Credentials: []decl.Credential{{Argument: "username"}, {Argument: "password"}}}}})
	for argument, want := range map[string]string{"username": "also set password", "endpoint": "not an HTTP address", CAArgument: "neither PEM text nor"} {
		_, err := NewSession(c, tree.ObjectOf(nil).With(argument, tree.ScalarOf("ftp://x")), "")
		acctest.Contains(t, fmt.Sprint(err), want)
	}
}

func TestCustomCertificateAuthority(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	_, err := get(t.Context(), sessionFor(t, overlay.Provider{}, "endpoint", server.URL))
	acctest.Contains(t, fmt.Sprint(err), "certificate")
	authority := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	_, err = get(t.Context(), sessionFor(t, overlay.Provider{}, "endpoint", server.URL, CAArgument, authority))
	acctest.Equal(t, "the error", err, nil)
}

func TestRetries(t *testing.T) {
	defer func(usual time.Duration) { transport.Pace.FirstRetry = usual }(transport.Pace.FirstRetry)
	transport.Pace.FirstRetry = 4 * time.Millisecond
	faults := fault.New(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `"some answer"`) }))
	server := serve(t, faults.ServeHTTP)
	s := sessionFor(t, overlay.Provider{}, "endpoint", server.URL)
	for _, failure := range []fault.Fault{fault.Status(429), fault.Status(502), fault.Status(503), fault.Status(504), fault.Reset, fault.Truncate} {
		faults.Once("GET", failure)
	}
	a, err := get(t.Context(), s)
	acctest.Equal(t, "the answer", fmt.Sprint(a.Body, " ", err), "some answer <nil>")

	faults.Once("GET", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err = get(ctx, s)
	acctest.Contains(t, fmt.Sprint(err), "429")
	acctest.Equal(t, "the wait", transport.Backoff(0, &http.Response{Header: http.Header{"Retry-After": {"7"}}}), 7*time.Second)

	server.Close()
	_, err = get(ctx, s)
	acctest.Equal(t, "an unreachable endpoint gives up before the deadline", transport.CannotConnect(err) && ctx.Err() == nil, true)
}

func TestAnswersAreCapped(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, transport.LargestResponse+1))
	})
	_, err := get(t.Context(), sessionFor(t, overlay.Provider{}, "endpoint", server.URL))
	acctest.Contains(t, fmt.Sprint(err), "larger than 64 MB")
}

func TestRateLimit(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1") })
	s := sessionFor(t, overlay.Provider{RequestsPerSecond: 0.001}, "endpoint", server.URL)
	_, first := get(t.Context(), s)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, second := get(ctx, s)
	acctest.Equal(t, "only the first request is sent", first == nil && errors.Is(second, context.DeadlineExceeded), true)
}

func TestCredentialsStayWithTheConfiguredHost(t *testing.T) {
	var leaked atomic.Int32
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		leaked.Add(int32(len(r.Header.Get("Authorization") + r.Header.Get("X-Tenant"))))
		_, _ = io.WriteString(w, `{"items": [2]}`)
	})
	elsewhere := strings.Replace(other.URL, "127.0.0.1", "localhost", 1)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/list" {
			_, _ = fmt.Fprintf(w, `{"items": [1], "next": %q}`, elsewhere)
			return
		}
		http.Redirect(w, r, other.URL, http.StatusFound)
	})
	s := sessionFor(t, overlay.Provider{Auth: bearer, Headers: map[string]string{"X-Tenant": "t"}}, "endpoint", server.URL, "token", "secret")
	_, err := get(t.Context(), s)
	acctest.Equal(t, "a redirected read", err, nil)
	_, err = s.api.Send(t.Context(), &rest.Request{Operation: operationAt("DELETE", "/things")})
	acctest.Contains(t, fmt.Sprint(err), "302", "not followed")
	list := operationAt("GET", "/list")
	list.Listing = &decl.Listing{Items: decl.Path{"items"}, Style: decl.NextURL, Next: decl.Path{"next"}}
	items, _, _ := s.api.List(t.Context(), rest.Request{Operation: list})
	acctest.Equal(t, "the items", items, []int{1, 2})
	acctest.Equal(t, "the bytes leaked", leaked.Load(), 0)
}

func TestLogsMaskSecrets(t *testing.T) {
	t.Setenv("FAKE_LOG_VALUES", "1")
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"token": "in-the-answer"}`) })
	s := sessionFor(t, overlay.Provider{Auth: []decl.Auth{{Kind: decl.APIKey, Query: "key", Credentials: []decl.Credential{{Argument: "api_key"}}}}}, "endpoint", server.URL, "api_key", "the-key")
	var logged bytes.Buffer
	root := tree.NewRoot([]decl.Attribute{{Name: "name", Wire: "name"}, {Name: "user", Wire: "user", Type: decl.Object, Attributes: []decl.Attribute{{Name: "pin", Wire: "pin", Sensitive: true}}}}, true)
	_, err := s.api.Send(tflogtest.RootLogger(t.Context(), &logged),
		&rest.Request{Operation: operationAt("POST", "/things"), Root: root, Body: jsonv.Document{"name": "visible", "user": jsonv.Document{"pin": "q9"}}})
	acctest.Equal(t, "the error", err, nil)
	acctest.Contains(t, logged.String(), "POST", "/things", "visible", "***")
	acctest.Lacks(t, logged.String(), "q9", "the-key", "in-the-answer")
}

func TestPaging(t *testing.T) {
	const total, size = 7, 3
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		start, _ := strconv.Atoi(r.FormValue("from"))
		if page, err := strconv.Atoi(r.FormValue("page")); err == nil {
			start = (page - 1) * size
		}
		body := jsonv.Document{"items": []int{0, 1, 2, 3, 4, 5, 6}[min(start, total):min(start+size, total)], "total": total, "stuck": "same"}
		if start+size < total {
			body["token"], body["url"] = start+size, fmt.Sprint("?from=", start+size)
			w.Header().Set("Link", fmt.Sprintf(`</things?from=0>; rel="first", </things?from=%d>; rel="next"`, start+size))
		}
		_, _ = io.WriteString(w, jsonv.Text(body))
	})
	s := sessionFor(t, overlay.Provider{}, "endpoint", server.URL)
	list := func(listing decl.Listing) ([]any, error) {
		operation := operationAt("GET", "/things")
		if operation.Listing = &listing; listing.Items == nil {
			listing.Items = decl.Path{"items"}
		}
		items, _, err := s.api.List(t.Context(), rest.Request{Operation: operation})
		return items, err
	}
	for _, listing := range []decl.Listing{
		{Style: decl.PageToken, Param: "from", Next: decl.Path{"token"}}, {Style: decl.PageNumber, Param: "page", First: 1, SizeParam: "limit", Size: 100},
		{Style: decl.Offset, Param: "from", Total: decl.Path{"total"}}, {Style: decl.NextURL, Next: decl.Path{"url"}}, {Style: decl.LinkHeader},
	} {
		items, err := list(listing)
		acctest.Equal(t, fmt.Sprint("the items of ", listing), fmt.Sprint(items, err), "[0 1 2 3 4 5 6] <nil>")
	}
	for want, listing := range map[string]decl.Listing{
		"has no end":           {Style: decl.PageToken, Param: "ignored", Next: decl.Path{"stuck"}},
		"so the list has no":   {Style: decl.Offset, Param: "ignored", Total: decl.Path{"total"}},
		"without a list at \"": {Items: decl.Path{"wrong"}},
	} {
		_, err := list(listing)
		acctest.Contains(t, fmt.Sprint(err), want)
	}
}

// TestPollSchedule computes the schedule; it measures no time.
func TestPollSchedule(t *testing.T) {
	polls := 0
	for elapsed := time.Duration(0); elapsed < 30*time.Minute; polls++ {
		interval := transport.Pace.PollInterval(elapsed)
		if interval > max(time.Second, elapsed/10) {
			t.Fatalf("after %s the end could go unnoticed for %s", elapsed, interval)
		}
		elapsed += interval
	}
	// Each poll may read both the task and the object.
	if 2*polls > 200 {
		t.Fatalf("%d polls in 30 minutes", polls)
	}
}
