package tap

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func call(t *testing.T, address, body string) (*http.Response, string) {
	response, err := http.Post(address, "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(answer)
}

func open(t *testing.T, endpoint string, transport http.RoundTripper) *Tap {
	tap, err := Open(endpoint, transport)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tap.Close)
	return tap
}

func TestLinksLeadBackAndTheRecordIsRaw(t *testing.T) {
	var targets []string
	api := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		targets = append(targets, r.RequestURI)
		w.Header().Set("Location", "https://"+r.Host+"/v1/tasks/1")
		w.WriteHeader(http.StatusAccepted)
		_, _ = fmt.Fprintf(w, `{"next": "https:\/\/%s\/v1\/more"}`, r.Host)
	}))
	defer api.Close()
	tap := open(t, api.URL+"/v1", api.Client().Transport)
	response, answer := call(t, tap.Endpoint+"/a%2Fb?c=d", "{}")
	if got := response.Header.Get("Location"); got != tap.Endpoint+"/tasks/1" || !strings.Contains(answer, `http:\/\/`+tap.own.Host) {
		t.Errorf("the provider is sent to %s and %s", got, answer)
	}
	seen := tap.Take()
	if len(seen) != 1 || !strings.Contains(string(seen[0].Answer), "https:") || len(tap.Take()) > 0 {
		t.Fatalf("recorded %d exchanges, or not as they were", len(seen))
	}
	again, err := tap.Send(t.Context(), seen[0])
	if want := []string{"/v1/a%2Fb?c=d", "/v1/a%2Fb?c=d"}; err != nil || again.Status != http.StatusAccepted || !slices.Equal(targets, want) {
		t.Errorf("repeating gave %d, %v; the server saw %v", again.Status, err, targets)
	}
}

func TestFailuresSayWhetherTheRequestLeft(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	tap := open(t, api.URL, &http.Transport{})
	if response, _ := call(t, tap.Endpoint, "{}"); response.StatusCode != http.StatusBadGateway {
		t.Errorf("a broken connection gives %d", response.StatusCode)
	}
	api.Close()
	if response, answer := call(t, tap.Endpoint, "{}"); response.StatusCode != http.StatusMisdirectedRequest || !strings.Contains(answer, "refused") {
		t.Errorf("a closed port gives %d %s", response.StatusCode, answer)
	}
}

func TestRefusalsAreRecordedWithoutCredentials(t *testing.T) {
	const quoting = `no: sesame, open/up, open%2Fup, hunter2 or by-query for ann`
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, quoting)
	}))
	defer api.Close()
	tap := open(t, api.URL, &http.Transport{})
	tap.Secrets = []string{"", "open/up"}
	request := httptest.NewRequest(http.MethodGet, "/?api_key=by-query", nil)
	request.Header.Set("X-Auth", "token sesame")
	request.SetBasicAuth("ann", "hunter2")
	passed := httptest.NewRecorder()
	tap.ServeHTTP(passed, request)
	seen := tap.Take()[0]
	again, err := tap.Send(t.Context(), seen)
	if want := "no: ***, ***, ***, *** or *** for ann"; err != nil || string(seen.Answer) != want || string(again.Answer) != want || passed.Body.String() != quoting {
		t.Errorf("recorded %q, then %q, %v; the provider got %q", seen.Answer, again.Answer, err, passed.Body)
	}
}

func TestRateLimitIsWaitedOutAndForgotten(t *testing.T) {
	var refusals atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refusals.Add(-1) >= 0 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, r.Header.Get("Accept-Encoding"))
	}))
	defer api.Close()
	tap := open(t, api.URL, &http.Transport{})
	refusals.Store(1)
	first, _ := call(t, tap.Endpoint, "{}")
	call(t, tap.Endpoint, "{}")
	seen := tap.Take()
	if first.StatusCode != http.StatusForbidden || len(seen) != 1 || !seen[0].Succeeded() {
		t.Fatalf("the provider got %d, and %d exchanges are recorded", first.StatusCode, len(seen))
	}
	refusals.Store(2)
	seen[0].Header.Set("Accept-Encoding", "identity")
	if again, err := tap.Send(t.Context(), seen[0]); err != nil || !again.Succeeded() || string(again.Answer) != "identity" {
		t.Errorf("repeating gave %d %q, %v", again.Status, again.Answer, err)
	}
}

func TestTheClientsConnectionIsNotTheAPIs(t *testing.T) {
	var closes atomic.Bool
	api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { closes.Store(r.Close) }))
	defer api.Close()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(open(t, api.URL, api.Client().Transport).Endpoint + "/things")
	if err != nil {
		t.Fatal(err)
	}
	if _ = response.Body.Close(); closes.Load() {
		t.Error("the API was asked to close the connection")
	}
}
