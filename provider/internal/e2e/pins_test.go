package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/templates"
)

func TestNewProjectsPinTheTestedVersions(t *testing.T) {
	ours := strings.Join(strings.Fields(string(must(os.ReadFile(filepath.Join(checkout, "go.mod"))))), " ") + " "
	for _, pin := range templates.Requirements() {
		if !strings.Contains(ours, " "+pin.Path+" "+pin.Version+" ") {
			t.Errorf("go.mod does not have %s; run .scripts/pin.sh", pin)
		}
	}
}
