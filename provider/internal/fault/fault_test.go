package fault_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/fault"
)

// serve starts a server that counts how often it acts.
func serve(t *testing.T) (injector *fault.Injector, url string, acts *atomic.Int32) {
	t.Helper()
	acts = new(atomic.Int32)
	injector = fault.New(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		acts.Add(1)
		_, _ = io.WriteString(w, "done")
	}))
	server := httptest.NewServer(injector)
	t.Cleanup(server.Close)
	return injector, server.URL, acts
}

func post(ctx context.Context, t *testing.T, url string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if errors.Is(err, context.Canceled) {
		return "gave up"
	} else if err != nil {
		return "no answer"
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %.9s %v", response.StatusCode, body, err)
}

func TestFaults(t *testing.T) {
	hanging, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	for name, test := range map[string]struct {
		fault fault.Fault
		want  string
		acts  int32
	}{
		"status":       {fault.Status(503), `503 {"message <nil>`, 0},
		"status after": {fault.AfterActing(fault.Status(500)), `500 {"message <nil>`, 1},
		"page":         {fault.Page(404), "404 <!DOCTYPE <nil>", 0},
		"reset":        {fault.Reset, "no answer", 0},
		"reset after":  {fault.AfterActing(fault.Reset), "no answer", 1},
		"truncate":     {fault.Truncate, "200 do unexpected EOF", 1},
		"hang":         {fault.Before(giveUp, fault.Hang), "gave up", 0},
	} {
		t.Run(name, func(t *testing.T) {
			injector, url, acts := serve(t)
			injector.At(1, test.fault)
			ctx := t.Context()
			if name == "hang" {
				ctx = hanging
			}
			if got := post(ctx, t, url); got != test.want || acts.Load() != test.acts {
				t.Errorf("got %q after %d acts, want %q after %d", got, acts.Load(), test.want, test.acts)
			}
		})
	}
}

func TestFaultsMeetOnlyTheChosenRequests(t *testing.T) {
	injector, url, _ := serve(t)
	statuses := func(paths ...string) (all string) {
		for _, path := range paths {
			all += post(t.Context(), t, url+path)[:4]
		}
		return all
	}
	statuses("/")
	injector.At(2, fault.Status(429))
	injector.Once("^POST /once", fault.Status(500))
	injector.Always("/always", fault.Status(503))
	got := statuses("/", "/", "/once", "/once", "/always", "/always")
	injector.Clear()
	got += statuses("/always")
	if want := "200 429 500 200 503 503 200 "; got != want || injector.Injected() != 4 || injector.Requests() != 8 {
		t.Errorf("got %q with %d faults in %d requests, want %q with 4 in 8", got, injector.Injected(), injector.Requests(), want)
	}
}
