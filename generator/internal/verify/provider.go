package verify

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// attach starts the provider, and gives the workspace its drivers.
func (r *Runner) attach(ctx context.Context, w *workspace, terraform cli, names []string) error {
	start := r.startHere
	if r.Program != "" {
		start = r.startProgram
	}
	server, at, err := start(w, terraform, names)
	if err != nil {
		return err
	}
	provider, problems := drive.Open(ctx, server)
	w.provider, w.direct, w.terraform = provider, provider, provider
	if terraform.program != "" {
		terraform.env = append(terraform.env, at.Variable(terraform.source))
		w.terraform = terraform
	}
	if r.onlyTerraform {
		w.direct = w.terraform
	}
	return problems.Err()
}

// startHere runs the declarations in this process.
func (r *Runner) startHere(w *workspace, terraform cli, names []string) (_ drive.Server, at drive.Attachment, _ error) {
	env := map[string]string{}
	for _, entry := range terraform.env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	// Each command gets connections of its own, and thousands of idle ones would pile up.
	process := engine.Process{Verified: names, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}
	if !r.Real {
		proxy := (&httpproxy.Config{HTTPProxy: env["HTTP_PROXY"], HTTPSProxy: env["HTTPS_PROXY"]}).ProxyFunc()
		process.Getenv = func(name string) string { return env[name] }
		process.Transport.Proxy = func(request *http.Request) (*url.URL, error) { return proxy(request.URL) }
	}
	server, err := r.Model.Declared().FactoryIn(process, "dev")()
	if err != nil || terraform.program == "" {
		return server, at, err
	}
	at, stop, err := drive.Serve(terraform.source, server)
	if err == nil {
		w.stops = append(w.stops, stop)
	}
	return server, at, err
}

var attachments = regexp.MustCompile(`TF_REATTACH_PROVIDERS='?(\{.*\})`)

// startProgram keeps a compiled overlay running. It ends with its input, so it cannot outlive verify.
func (r *Runner) startProgram(w *workspace, terraform cli, names []string) (_ drive.Server, at drive.Attachment, _ error) {
	var problems bytes.Buffer
	command := exec.Command(r.Program, "-debug")
	command.Dir, command.Stderr = terraform.folder, &problems
	command.Env = append(terraform.env, "TFSMITH_VERIFY_TYPES="+strings.Join(names, ","), "PLUGIN_UNIX_SOCKET_DIR="+r.Scratch)
	input, _ := command.StdinPipe() // a failure shows at the start
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		return nil, at, err
	}
	stop := func() { _, _ = input.Close(), command.Wait() } // it has nothing left to do
	var byAddress map[string]drive.Attachment
	for lines := bufio.NewScanner(output); byAddress == nil && lines.Scan(); {
		if found := attachments.FindSubmatch(lines.Bytes()); found != nil {
			_ = json.Unmarshal(found[1], &byAddress) // reported below
			break
		}
	}
	at, listens := byAddress[terraform.source]
	if !listens {
		stop()
		return nil, at, fmt.Errorf("the provider did not start; its main must call engine.Serve: %s", bytes.TrimSpace(problems.Bytes()))
	}
	go func() { _, _ = io.Copy(io.Discard, output) }() // an overlay may print
	server, hangUp, err := drive.Dial(at)
	if w.stops = append(w.stops, stop); err == nil {
		w.stops = append(w.stops, hangUp)
	}
	return server, at, err
}
