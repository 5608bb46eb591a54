package tap

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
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
