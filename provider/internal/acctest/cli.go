// Package acctest runs real Terraform or OpenTofu in tests.
package acctest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-version"
)

// cli is the program under test.
var cli struct {
	path    string
	tofu    bool
	version *version.Version
}

// scratch lasts as long as the test binary.
var scratch string

// Main is the TestMain of every package with acceptance tests. They fail, and
// are not skipped, when there is no Terraform.
func Main(m *testing.M) {
	if err := setUp(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

func setUp() (err error) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "TF_") && name != "TF_ACC_TERRAFORM_PATH" || strings.HasPrefix(name, "CLOUDRU_") || strings.HasPrefix(name, "NUBES_") {
			_ = os.Unsetenv(name)
		}
	}
	onPath := func(name string) string {
		path, _ := exec.LookPath(name)
		return path
	}
	if cli.path = cmp.Or(os.Getenv("TF_ACC_TERRAFORM_PATH"), onPath("terraform"), onPath("tofu")); cli.path == "" {
		return fmt.Errorf("these tests need terraform or tofu on PATH; make test installs one")
	}
	if scratch, err = os.MkdirTemp("", "acctest-"); err != nil {
		return err
	}
	// An empty mirror keeps the CLI from looking for providers on the network.
	settings := map[string]string{
		"TF_ACC": "1", "TF_ACC_TERRAFORM_PATH": cli.path, "CHECKPOINT_DISABLE": "1", "TF_DISABLE_PLUGIN_TLS": "1", "TF_CLI_CONFIG_FILE": filepath.Join(scratch, "cli.tfrc"),
	}
	if err := os.WriteFile(settings["TF_CLI_CONFIG_FILE"], fmt.Appendf(nil, "provider_installation {\n filesystem_mirror { path = %q }\n}\n", scratch), 0o600); err != nil {
		return err
	}
	for name, value := range settings {
		_ = os.Setenv(name, value)
	}
	output, err := exec.Command(cli.path, "version").Output()
	words := strings.Fields(string(output))
	if err != nil || len(words) < 2 {
		return fmt.Errorf("%s version: %w", cli.path, err)
	}
	if cli.tofu = words[0] == "OpenTofu"; cli.tofu {
		_ = os.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
		_ = os.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp")
	}
	cli.version, err = version.NewVersion(words[1])
	return err
}

// CLI is the path of the program under test.
func CLI() string { return cli.path }

// HasTerraform reports whether the CLI is Terraform, and not OpenTofu, of at least that version.
func HasTerraform(least string) bool {
	return !cli.tofu && cli.version.GreaterThanOrEqual(version.Must(version.NewVersion(least)))
}

// NeedTerraform skips a test of a feature that the CLI lacks.
func NeedTerraform(t *testing.T, least string) {
	t.Helper()
	if !HasTerraform(least) {
		t.Skipf("this feature needs Terraform %s", least)
	}
}

var builds sync.Map

// Build compiles one of the repository's commands, once, and returns the program's path.
func Build(t *testing.T, command string) string {
	t.Helper()
	build, _ := builds.LoadOrStore(command, sync.OnceValues(func() (string, error) {
		binary := filepath.Join(scratch, command, command)
		output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "github.com/tfsmith/tfsmith/cmd/"+command).CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", command, err, output)
		}
		return binary, nil
	}))
	binary, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Contains fails unless text has every part, however Terraform has wrapped its lines.
func Contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(unwrapped(text), unwrapped(part)) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

// Lacks fails if text has any of the parts.
func Lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(unwrapped(text), unwrapped(part)) {
			t.Fatalf("%q is in:\n%s", part, text)
		}
	}
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

// Equal fails unless the two print alike, which lets 3 equal a json.Number.
func Equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
