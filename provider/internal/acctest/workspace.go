package acctest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// Workspace is a folder in which a test runs the CLI as a user would. It does
// what terraform-plugin-testing cannot: any command, warnings, and interrupts.
type Workspace struct {
	t   *testing.T
	Dir string
	// Env is added to the environment of each command.
	Env []string
	// Address is the provider's source, and Header the provider block that goes before each configuration.
	Address, Header string

	factory func() (tfprotov6.ProviderServer, error)
	running atomic.Pointer[os.Process]
}

func newWorkspace(t *testing.T, name, header string) *Workspace {
	return &Workspace{t: t, Dir: t.TempDir(), Address: "example.test/local/" + name, Header: header}
}

// InProcess serves the provider from the test, anew for each command.
func InProcess(t *testing.T, name string, factory func() (tfprotov6.ProviderServer, error), header string) *Workspace {
	w := newWorkspace(t, name, header)
	w.factory = factory
	return w
}

// WithBinary has the CLI start a provider's program, which must be alone in its folder.
func WithBinary(t *testing.T, binary, header string) *Workspace {
	w := newWorkspace(t, strings.TrimPrefix(filepath.Base(binary), "terraform-provider-"), header)
	w.UseBinary(binary)
	return w
}

// UseBinary switches to another release of the provider.
func (w *Workspace) UseBinary(binary string) {
	w.factory = nil
	w.WriteFile("cli.tfrc", fmt.Sprintf("provider_installation {\n dev_overrides { %q = %q }\n}\n", w.Address, filepath.Dir(binary)))
	w.Env = append(w.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(w.Dir, "cli.tfrc"))
}

// WriteFile puts a file into the folder.
func (w *Workspace) WriteFile(name, content string) {
	w.t.Helper()
	target := filepath.Join(w.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, []byte(content), 0o600)); err != nil {
		w.t.Fatal(err)
	}
}

// ReadFile is empty for a file that does not exist.
func (w *Workspace) ReadFile(name string) string {
	content, _ := os.ReadFile(filepath.Join(w.Dir, name))
	return string(content)
}

// Requirement is the terraform block that names the provider.
func (w *Workspace) Requirement() string {
	return fmt.Sprintf("terraform {\n required_providers {\n %s = { source = %q }\n }\n}\n", path.Base(w.Address), w.Address)
}

// Configure replaces the configuration.
func (w *Workspace) Configure(config ...string) *Workspace {
	w.WriteFile("main.tf", w.Requirement()+w.Header+"\n"+strings.Join(config, "\n")+"\n")
	return w
}

// Try runs a command, and returns all that it printed.
func (w *Workspace) Try(arguments ...string) (string, error) {
	command := exec.Command(cli.path, arguments...)
	command.Dir = w.Dir
	command.Env = append(os.Environ(), "TF_IN_AUTOMATION=1", "TF_INPUT=0")
	for _, name := range []string{"apply", "plan", "destroy", "import", "validate", "init", "query"} {
		command.Env = append(command.Env, "TF_CLI_ARGS_"+name+"=-no-color")
	}
	command.Env = append(command.Env, w.Env...)
	if w.factory != nil {
		server, err := w.factory()
		if err != nil {
			return "", err
		}
		at, stop, err := drive.Serve(w.Address, server)
		if err != nil {
			return "", err
		}
		defer stop()
		command.Env = append(command.Env, at.Variable(w.Address))
	}
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		return "", err
	}
	w.running.Store(command.Process)
	err := command.Wait()
	return output.String(), err
}

// Interrupt does what Ctrl-C would to the command that is running.
func (w *Workspace) Interrupt() { _ = w.running.Load().Signal(os.Interrupt) }

// Run fails the test if the command fails.
func (w *Workspace) Run(arguments ...string) string {
	w.t.Helper()
	output, err := w.Try(arguments...)
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", strings.Join(arguments, " "), err, output)
	}
	return output
}

// Fails expects the command to fail, saying each of the parts.
func (w *Workspace) Fails(command string, parts ...string) string {
	w.t.Helper()
	arguments := strings.Fields(command)
	if arguments[0] == "apply" || arguments[0] == "destroy" {
		arguments = append(arguments, "-auto-approve")
	}
	output, err := w.Try(arguments...)
	if err == nil {
		w.t.Fatalf("%s succeeded:\n%s", command, output)
	}
	Contains(w.t, output, parts...)
	Lacks(w.t, output, "Provider produced", "Provider returned invalid", "panicked")
	return output
}

// Apply applies the configuration.
func (w *Workspace) Apply(flags ...string) string {
	w.t.Helper()
	return w.Run(append([]string{"apply", "-auto-approve"}, flags...)...)
}

// Converge applies, and expects no change to be left.
func (w *Workspace) Converge(flags ...string) string {
	w.t.Helper()
	output := w.Apply(flags...)
	w.ExpectEmptyPlan()
	return output
}

// Destroy destroys everything in state.
func (w *Workspace) Destroy() string {
	w.t.Helper()
	return w.Run("destroy", "-auto-approve")
}

// ExpectEmptyPlan fails if there is anything to do.
func (w *Workspace) ExpectEmptyPlan() {
	w.t.Helper()
	w.Run("plan", "-detailed-exitcode")
}

// ExpectPlan fails unless the plan has each of the parts.
func (w *Workspace) ExpectPlan(parts ...string) {
	w.t.Helper()
	Contains(w.t, w.Run("plan"), parts...)
}

// Reimport forgets an object and imports it again.
func (w *Workspace) Reimport(address, id string) {
	w.t.Helper()
	w.Run("state", "rm", address)
	w.Run("import", address, id)
}

// Stored is one object in state.
type Stored struct {
	Status     string         `json:"status"`
	Version    int            `json:"schema_version"`
	Private    []byte         `json:"private"`
	Attributes map[string]any `json:"attributes"`
}

// State returns the objects by address, without module or index.
func (w *Workspace) State() map[string][]Stored {
	w.t.Helper()
	var state struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []Stored
		}
	}
	decoder := json.NewDecoder(strings.NewReader(w.ReadFile("terraform.tfstate") + "{}"))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		w.t.Fatal(err)
	}
	objects := map[string][]Stored{}
	for _, r := range state.Resources {
		address := map[string]string{"data": "data."}[r.Mode] + r.Type + "." + r.Name
		if len(r.Instances) > 0 {
			objects[address] = append(objects[address], r.Instances...)
		}
	}
	return objects
}

// Value prints what state has at a dotted path of an object; "#" is a list's length.
func (w *Workspace) Value(address, at string) string {
	w.t.Helper()
	stored := w.State()[address]
	if len(stored) == 0 {
		w.t.Fatalf("%s is not in state", address)
	}
	var value any = stored[0].Attributes
	for name := range strings.SplitSeq(at, ".") {
		switch typed := value.(type) {
		case map[string]any:
			value = typed[name]
		case []any:
			if index, err := strconv.Atoi(name); err == nil && index < len(typed) {
				value = typed[index]
			} else {
				value = len(typed)
			}
		}
	}
	return fmt.Sprint(value)
}

// Expect fails unless state has that value.
func (w *Workspace) Expect(address, at string, want any) {
	w.t.Helper()
	Equal(w.t, address+"."+at, w.Value(address, at), want)
}

// Resource writes a resource. A line of changes replaces the default that starts with the same word.
func Resource(address string, defaults, changes []string) string {
	var lines []string
	for _, line := range defaults {
		if !strings.Contains("\n"+strings.Join(changes, "\n"), "\n"+strings.Fields(line)[0]+" ") {
			lines = append(lines, line)
		}
	}
	kind, name, _ := strings.Cut(address, ".")
	return fmt.Sprintf("resource %q %q {\n%s\n}\n", kind, name, strings.Join(append(lines, changes...), "\n"))
}
