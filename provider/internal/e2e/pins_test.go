package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/templates"
)

// TestNewProjectsPinTheTestedVersions asks Go, since go.mod does not list every module whose version it settles.
func TestNewProjectsPinTheTestedVersions(t *testing.T) {
	command := exec.Command("go", "list", "-m", "-e", "-f", "{{.Path}}@{{.Version}}")
	for _, pin := range templates.Requirements() {
		command.Args = append(command.Args, pin.Path)
	}
	ours := strings.Fields(string(must(command.Output())))
	for _, pin := range templates.Requirements() {
		if !slices.Contains(ours, pin.String()) {
			t.Errorf("this module does not use %s; run .scripts/pin.sh", pin)
		}
	}
}
