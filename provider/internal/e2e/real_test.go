//go:build real

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const examples = checkout + "/docs/examples/"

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

func start(t *testing.T, command *exec.Cmd, health string) {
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
	for range 600 {
		if response, err := http.Get(health); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("the server did not start:\n%s", must(os.ReadFile(logName)))
}

// call acts behind Terraform's back.
func (s realServer) call(status int, request, body string) string {
	s.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	outgoing := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	outgoing.Header = http.Header{"Authorization": {s.authorization}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(outgoing)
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
