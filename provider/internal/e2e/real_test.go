//go:build real || bench

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

const (
	examples  = checkout + "/docs/examples/"
	masterKey = "only-for-this-test-0123456789"
)

// realServer is a program that a test has started on loopback.
type realServer struct {
	t                  *testing.T
	url, authorization string
}

func program(t *testing.T, variable string) string {
	if os.Getenv(variable) == "" {
		t.Fatalf("%s must name the server's program; make test-real installs it", variable)
	}
	return os.Getenv(variable)
}

func freePort() int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

// start runs the server's program until the test ends, and waits for a path to answer.
func (s realServer) start(command *exec.Cmd, health string) {
	t := s.t
	t.Helper()
	logName := filepath.Join(t.TempDir(), "server.log")
	command.Stdout = must(os.Create(logName))
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	for range 1200 {
		if response, err := s.send("GET "+health, ""); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("the server did not start:\n%s", must(os.ReadFile(logName)))
}

func (s realServer) send(request, body string) (*http.Response, error) {
	method, path, _ := strings.Cut(request, " ")
	outgoing := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	outgoing.Header = http.Header{"Authorization": {s.authorization}, "Content-Type": {"application/json"}}
	return http.DefaultClient.Do(outgoing)
}

// call acts behind Terraform's back.
func (s realServer) call(status int, request, body string) string {
	s.t.Helper()
	response, err := s.send(request, body)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer := string(must(io.ReadAll(response.Body)))
	if response.StatusCode != status {
		s.t.Fatalf("%s answered %d, want %d: %s", request, response.StatusCode, status, answer)
	}
	return answer
}

func (s realServer) get(path, property string) string {
	s.t.Helper()
	var object properties
	_ = json.Unmarshal([]byte(s.call(http.StatusOK, "GET "+path, "")), &object)
	return fmt.Sprint(object[property])
}

// holds fails unless the server's answer has each value of a JSON object, whose keys are dotted paths.
func (s realServer) holds(path, values string) {
	s.t.Helper()
	var answer any
	var wanted map[string]any
	text := s.call(http.StatusOK, "GET "+path, "")
	if err := errors.Join(json.Unmarshal([]byte(text), &answer), json.Unmarshal([]byte(values), &wanted)); err != nil {
		s.t.Fatal(err)
	}
	for at, want := range wanted {
		if got, found := valueAt(answer, at); !found || !reflect.DeepEqual(got, want) {
			s.t.Errorf("%s of %s is %#v, want %#v: %s", at, path, got, want, text)
		}
	}
}

func valueAt(value any, at string) (_ any, found bool) {
	for name := range strings.SplitSeq(at, ".") {
		items, _ := value.([]any)
		members, _ := value.(map[string]any)
		if index, err := strconv.Atoi(name); err == nil && index < len(items) {
			value = items[index]
		} else if value, found = members[name]; !found {
			return nil, false
		}
	}
	return value, true
}

// settings has the lines of each resource, by its address.
type settings map[string][]string

// with writes the resources, with some lines added or changed.
func (s settings) with(changes settings) (config string) {
	for address, lines := range s {
		config += acctest.Resource(address, lines, changes[address])
	}
	return config
}

// apply expects that summary, no warning from the provider, and an empty plan afterwards.
func apply(t *testing.T, w *acctest.Workspace, summary, config string) {
	t.Helper()
	output := w.Configure(config).Converge()
	acctest.Contains(t, output, "Resources: "+summary)
	acctest.Lacks(t, strings.ReplaceAll(output, "Warning: Provider development overrides", ""), "Warning:")
}
