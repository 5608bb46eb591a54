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
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// attachment is what a running provider was started with.
type attachment struct {
	model   *model.Provider
	names   string
	patient bool
}

// attach starts the provider, unless it runs as it is wanted, and gives the workspace its drivers.
func (r *Runner) attach(ctx context.Context, w *workspace, names []string) error {
	for address := range w.stored { // they may no longer be needed, and have to go
		typeName, _, _ := strings.Cut(address, ".")
		names = append(slices.Clip(names), strings.TrimPrefix(typeName, r.Model.Name+"_"))
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	wanted := attachment{r.Model, strings.Join(names, ","), r.patient || !r.Real}
	if w.attached == wanted {
		return nil
	}
	w.detach()
	w.attached, w.detach = wanted, func() {}
	w.restart = func(ctx context.Context) error { w.attached = attachment{}; return r.attach(ctx, w, names) }
	start, terraform := r.startHere, w.cli
	if r.Program != "" {
		start = r.startProgram
	}
	server, at, err := start(w, names)
	if err != nil {
		return err
	}
	provider, problems := drive.Open(context.WithoutCancel(ctx), server)
	w.provider, w.direct, w.terraform = provider, provider, provider
	if terraform.program != "" {
		terraform.env = append(slices.Clip(terraform.env), at.Variable(terraform.source))
		w.terraform = terraform
	}
	if r.onlyTerraform {
		w.direct = w.terraform
	}
	return problems.Err()
}

// startHere runs the declarations in this process.
func (r *Runner) startHere(w *workspace, names []string) (_ drive.Server, at drive.Attachment, _ error) {
	terraform := w.cli
	env := map[string]string{}
	for _, entry := range terraform.env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	// Each command gets connections of its own, and thousands of idle ones would pile up.
	process := engine.Process{Verified: names, Hurried: !w.attached.patient, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}
	if !r.Real {
		proxy := (&httpproxy.Config{HTTPProxy: env["HTTP_PROXY"], HTTPSProxy: env["HTTPS_PROXY"]}).ProxyFunc()
		process.Getenv = func(name string) string { return env[name] }
		process.Transport.Proxy = func(request *http.Request) (*url.URL, error) { return proxy(request.URL) }
	}
	served := *r.Model
	served.Resources = r.Model.Related(names...)
	served.DataSources = slices.DeleteFunc(slices.Clone(served.DataSources), func(d *model.DataSource) bool { return !slices.Contains(names, d.Name) })
	served.Actions = nil
	server, err := served.Declared().FactoryIn(process, "dev")()
	if err != nil || terraform.program == "" {
		return server, at, err
	}
	at, stop, err := drive.Serve(terraform.source, server)
	if err == nil {
		w.detach = stop
	}
	return server, at, err
}

var (
	attachments = regexp.MustCompile(`TF_REATTACH_PROVIDERS='?(\{.*\})`)
	// lastWords is a panic, or else the last line.
	lastWords = regexp.MustCompile(`(?m:^panic: .*)|.+\s*$`)
)

// startProgram keeps a compiled overlay running. It ends with its input, so it cannot outlive verify.
func (r *Runner) startProgram(w *workspace, names []string) (_ drive.Server, at drive.Attachment, _ error) {
	terraform := w.cli
	var problems bytes.Buffer
	command := exec.Command(r.Program, "-debug")
	command.Dir, command.Stderr = terraform.folder, &problems
	command.Env = append(slices.Clip(terraform.env), "TFSMITH_VERIFY_TYPES="+strings.Join(names, ","), fmt.Sprint("TFSMITH_VERIFY_TYPES_HURRIED=", !w.attached.patient), "PLUGIN_UNIX_SOCKET_DIR="+r.Scratch)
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
	closed := make(chan struct{})
	go func() { _, _ = io.Copy(io.Discard, output); close(closed) }() // an overlay may print
	w.ended = func(failure error) (string, bool) {
		if strings.Contains(failure.Error(), "code = Unavailable") { // the connection may break a moment before the exit shows
			select {
			case <-closed:
			case <-time.After(5 * time.Second):
			}
		}
		select {
		case <-closed:
		default:
			return "", false
		}
		stop()
		return shortened(strings.Join(strings.Fields(lastWords.FindString(problems.String())), " "), 400), true
	}
	server, hangUp, err := drive.Dial(at)
	if w.detach = stop; err == nil {
		w.detach = func() { hangUp(); stop() }
	}
	return server, at, err
}
