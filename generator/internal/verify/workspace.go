package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// driver runs a command over a state.
type driver interface {
	Run(context.Context, drive.State, drive.Command) drive.Outcome
}

// workspace is one running provider, with one state that both drivers work on.
type workspace struct {
	// direct makes no process. In an experiment it stands in for terraform too.
	terraform, direct driver
	provider          *drive.Provider
	stored            drive.State
	header            string
	// mock is nil for a real API.
	mock *mock.Server
	// tap is what the provider calls, and bases are the paths at which its APIs start there.
	tap   *tap.Tap
	bases []string
	stops []func()
	// cli has the folder and the environment. attached says which provider runs, and detach ends it.
	cli      cli
	attached attachment
	detach   func()
	// limit bounds each command, unless it is zero.
	limit time.Duration
	// ended gives the last words of a program that has exited, and restart starts it anew.
	ended   func(failure error) (string, bool)
	restart func(context.Context) error
}

func (w *workspace) close() {
	w.detach()
	for _, stop := range slices.Backward(w.stops) {
		stop()
	}
}

// open serves the blocks with the given names. Without the program of a CLI, the workspace is for experiments.
func (r *Runner) open(ctx context.Context, program string, names []string) (*workspace, error) {
	w := &workspace{stored: drive.State{}, detach: func() {}}
	folder, err := os.MkdirTemp(r.Scratch, "workspace")
	if err != nil {
		return nil, err
	}
	w.stops = append(w.stops, func() { _ = os.RemoveAll(folder) }) // the whole scratch folder goes in the end
	env, err := r.relay(w, folder)
	if err == nil {
		w.cli = cli{program, folder, r.Description.Address, env}
		err = r.attach(ctx, w, names)
	}
	if err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

// relay puts a tap before the API, and returns the environment for the provider and for Terraform.
func (r *Runner) relay(w *workspace, folder string) (env []string, err error) {
	p, endpoint, stop := r.Description, r.Endpoint, func() {}
	transport, err := r.transport()
	if err == nil && !r.Real {
		w.mock, endpoint, stop, err = r.NewMock()
	}
	if err != nil {
		return nil, err
	}
	w.stops = append(w.stops, stop)
	if w.tap, err = tap.Open(endpoint, transport); err != nil {
		return nil, err
	}
	tokenFile, settings := filepath.Join(folder, dummyToken), filepath.Join(folder, "cli.tfrc")
	w.stops, w.bases, w.tap.Secrets = append(w.stops, w.tap.Close), r.bases(endpoint), r.credentials()
	w.header = fmt.Sprintf("terraform {\n  required_providers {\n    %s = { source = %q }\n  }\n}\n%s", p.Name, p.Address, r.relayedBlock(w.tap.Endpoint, endpoint, tokenFile))

	prefix, named := strings.ToUpper(p.Name)+"_", slices.Concat(slices.Collect(maps.Values(p.Env))...)
	env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		isProviders := strings.HasPrefix(name, prefix) || slices.Contains(named, name)
		return strings.HasPrefix(name, "TF_") && !strings.HasPrefix(name, "TF_LOG") || !r.Real && isProviders
	})
	env = append(env, "TF_CLI_CONFIG_FILE="+settings, "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_IN_AUTOMATION=1",
		"GOGC="+cmp.Or(os.Getenv("GOGC"), "800")) // collecting garbage is a quarter of such short runs
	if !r.Real {
		// As the proxy, the mock refuses whatever might be sent to another host.
		env = append(env, prefix+"TERRAFORM_TIMEOUT=15s", "HTTP_PROXY="+endpoint, "HTTPS_PROXY="+endpoint, "NO_PROXY=localhost")
	}
	return env, errors.Join(os.WriteFile(tokenFile, []byte(dummyToken), 0o600), os.WriteFile(settings, nil, 0o600))
}

// transcript is the outcome of a command, with what the provider has said of the kinds of its failures.
type transcript struct {
	drive.Outcome
	diagnostics []diagnostic
}

// diagnostic is also the error of a command that it has failed.
type diagnostic struct {
	drive.Diagnostic
	description.Failure
}

func (d diagnostic) Error() string {
	return strings.TrimSuffix(d.Summary+": "+strings.Join(strings.Fields(d.Detail), " "), ": ")
}

// failureOf has no kind for any other error.
func failureOf(err error) description.Failure {
	d, _ := errors.AsType[diagnostic](err)
	return d.Failure
}

// run gives the command's first error.
func (w *workspace) run(ctx context.Context, by driver, c drive.Command) (transcript, error) {
	return w.runOver(ctx, by, w.stored, c)
}

func (w *workspace) runOver(ctx context.Context, by driver, state drive.State, c drive.Command) (t transcript, err error) {
	c.Config = w.header + c.Config
	if w.limit > 0 {
		limited, cancel := context.WithTimeout(ctx, w.limit)
		defer cancel()
		ctx = limited
	}
	t.Outcome = by.Run(ctx, state, c)
	if w.ended != nil && t.Diagnostics.Err() != nil {
		if words, hasEnded := w.ended(t.Diagnostics.Err()); hasEnded {
			return t, errors.Join(fmt.Errorf("the provider has exited: %s", words), w.restart(context.WithoutCancel(ctx)))
		}
	}
	for _, given := range t.Diagnostics {
		d := diagnostic{Diagnostic: given}
		d.Detail, d.Failure = description.CutMark(d.Detail)
		if t.diagnostics = append(t.diagnostics, d); err == nil && !d.Warning {
			err = d
		}
	}
	return t, err
}

// attributes is nil for an object that the state lacks.
func (w *workspace) attributes(address string) map[string]any {
	attributes, _ := parse(w.stored[address].Attributes).(map[string]any)
	return attributes
}

// keepState returns a function that puts the present state back.
func (w *workspace) keepState() (restore func()) {
	kept := maps.Clone(w.stored)
	return func() { w.stored = kept }
}
