package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
)

// FindCLI takes the program that TF_ACC_TERRAFORM_PATH names, or else terraform or tofu on PATH.
func FindCLI() (string, error) {
	for _, name := range []string{os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform", "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("verify needs terraform or tofu on PATH; install one, or name it with TF_ACC_TERRAFORM_PATH")
}

// workspace is one folder in which Terraform runs.
type workspace struct {
	cli, folder string
	env         []string
	header      string
	// mock is nil for a real API.
	mock *mock.Server
	// tap is what the provider calls, and bases are the paths at which its APIs start there.
	tap   *tap.Tap
	bases []string
}

func (w *workspace) close() {
	w.tap.Close()
	_ = os.RemoveAll(w.folder) // the whole scratch folder goes in the end
}

func (r *Runner) newWorkspace(name, endpoint string, types []string) (*workspace, error) {
	p := r.Description
	w := &workspace{cli: r.CLI}
	transport, err := r.transport()
	if err != nil {
		return nil, err
	}
	if w.folder, err = os.MkdirTemp(r.Scratch, name); err != nil {
		return nil, err
	}
	if w.tap, err = tap.Open(endpoint, transport); err != nil {
		return nil, err
	}
	w.bases, w.tap.Secrets = r.bases(endpoint), r.credentials()
	w.header = fmt.Sprintf("terraform {\n  required_providers {\n    %s = { source = %q }\n  }\n}\n%s", p.Name, p.Address, r.relayedBlock(w.tap.Endpoint, endpoint))
	prefix := strings.ToUpper(p.Name) + "_"
	named := slices.Concat(slices.Collect(maps.Values(p.Env))...)
	w.env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		isProviders := strings.HasPrefix(name, prefix) || slices.Contains(named, name)
		return strings.HasPrefix(name, "TF_") && !strings.HasPrefix(name, "TF_LOG") || !r.Real && isProviders
	})
	settings := filepath.Join(w.folder, "cli.tfrc")
	w.env = append(w.env, "TF_CLI_CONFIG_FILE="+settings, "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_IN_AUTOMATION=1", "TFSMITH_VERIFY_TYPES="+strings.Join(types, ","))
	w.env = append(w.env, "GOGC="+cmp.Or(os.Getenv("GOGC"), "800")) // collecting garbage is a quarter of such short runs
	if runtime.GOOS != "windows" {
		w.env = append(w.env, "TF_DISABLE_PLUGIN_TLS=1") // making its keys is a third of each run, and the socket is the user's own
	}
	if r.Real {
		// A test server's small database may refuse writes that overlap, which would pass for a fault of the mapping.
		w.env = append(w.env, "TF_CLI_ARGS_apply=-parallelism=1")
	} else {
		// As the proxy, the mock refuses whatever an overlay might send to another host.
		w.env = append(w.env, prefix+"TERRAFORM_TIMEOUT=15s", "HTTP_PROXY="+endpoint, "HTTPS_PROXY="+endpoint, "NO_PROXY=localhost")
	}
	return w, errors.Join(
		os.WriteFile(filepath.Join(w.folder, dummyTokenFile), []byte("dummy-token"), 0o600),
		os.WriteFile(settings, fmt.Appendf(nil, "provider_installation {\n  dev_overrides { %q = %q }\n}\n", p.Address, r.Scratch), 0o600))
}

func (w *workspace) configure(config string) error {
	return os.WriteFile(filepath.Join(w.folder, "main.tf"), []byte(w.header+config), 0o600)
}

// transcript is what one command said.
type transcript struct {
	diagnostics []diagnostic
	changes     int
	// read has the addresses of the data sources that were read, and opened those of the ephemeral resources.
	read, opened []string
}

// completed is false for an ephemeral resource after any error, since that of a close may have no address.
func (o transcript) completed(address string) bool {
	failed := slices.ContainsFunc(o.diagnostics, func(d diagnostic) bool { return d.Severity == "error" })
	return slices.Contains(o.read, address) || slices.Contains(o.opened, address) && !failed
}

type diagnostic struct {
	Severity, Summary, Detail, Address string
}

func (d diagnostic) String() string {
	return strings.TrimSuffix(d.Summary+": "+strings.Join(strings.Fields(d.Detail), " "), ": ")
}

// command asks Terraform to stop when the context ends, and waits until it has saved its state.
func (w *workspace) command(ctx context.Context, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, w.cli, arguments...)
	command.Dir, command.Env = w.folder, w.env
	isolate(command)
	var problems bytes.Buffer
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil && ctx.Err() == nil {
		err = errors.New(cmp.Or(strings.Join(strings.Fields(problems.String()), " "), err.Error()))
	}
	return output, err
}

// run is for the commands that report in JSON. Its error is their first one.
func (w *workspace) run(ctx context.Context, arguments ...string) (transcript, error) {
	output, err := w.command(ctx, slices.Insert(arguments, 1, "-json")...)
	var result transcript
	for line := range bytes.Lines(output) {
		var message struct {
			Type       string
			Diagnostic diagnostic
			Hook       struct{ Resource struct{ Addr string } }
		}
		switch {
		case json.Unmarshal(line, &message) != nil:
		case message.Type == "planned_change":
			result.changes++
		case message.Type == "apply_complete":
			result.read = append(result.read, message.Hook.Resource.Addr)
		case message.Type == "ephemeral_op_complete", message.Type == "ephemeral_action_complete": // the latter is OpenTofu's
			result.opened = append(result.opened, message.Hook.Resource.Addr)
		case message.Type == "diagnostic":
			result.diagnostics = append(result.diagnostics, message.Diagnostic)
		}
	}
	if i := slices.IndexFunc(result.diagnostics, func(d diagnostic) bool { return d.Severity == "error" }); i >= 0 {
		err = errors.New(result.diagnostics[i].String())
	}
	return result, err
}

func (w *workspace) apply(ctx context.Context, config string, flags ...string) (transcript, error) {
	if err := w.configure(config); err != nil {
		return transcript{}, err
	}
	return w.run(ctx, append([]string{"apply", "-auto-approve"}, flags...)...)
}

// plan is nil if there is nothing to do, unless always.
func (w *workspace) plan(ctx context.Context, always bool) (*tfjson.Plan, error) {
	result, err := w.run(ctx, "plan", "-out=plan")
	if err != nil || result.changes == 0 && !always {
		return nil, err
	}
	output, err := w.command(ctx, "show", "-json", "plan")
	plan := &tfjson.Plan{}
	plan.UseJSONNumber(true)
	return plan, errors.Join(err, json.Unmarshal(output, plan))
}

const stateFile = "terraform.tfstate"

// state has the attributes of each managed object, by address.
func (w *workspace) state() map[string]map[string]any {
	var stored struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []struct{ Attributes map[string]any }
		}
	}
	text, _ := os.ReadFile(filepath.Join(w.folder, stateFile)) // no file is an empty state
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&stored)
	objects := map[string]map[string]any{}
	for _, r := range stored.Resources {
		if r.Mode == "managed" && len(r.Instances) > 0 {
			objects[r.Type+"."+r.Name] = r.Instances[0].Attributes
		}
	}
	return objects
}

// keepState returns a function that puts the present state back.
func (w *workspace) keepState() func() error {
	name := filepath.Join(w.folder, stateFile)
	text, err := os.ReadFile(name)
	return func() error { return errors.Join(err, os.WriteFile(name, text, 0o600)) }
}
