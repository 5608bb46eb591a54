//go:build real || bench

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// startVault also returns the file with the server's spec.
func startVault(t *testing.T) (realServer, string) {
	address, home := fmt.Sprint("127.0.0.1:", freePort()), repo{t: t, dir: t.TempDir()}
	server := exec.Command(program(t, "VAULT"), "server", "-dev", "-dev-no-store-token", "-dev-root-token-id="+masterKey, "-dev-listen-address="+address)
	server.Dir, server.Env = home.dir, []string{"HOME=" + home.dir, "CHECKPOINT_DISABLE=1", "OPTOUT_LICENSE_REPORTING=true"}
	api := realServer{t, "http://" + address + "/v1", "Bearer " + masterKey}
	api.start(server, "/sys/mounts/secret")
	// The spec covers only what is mounted.
	api.call(http.StatusNoContent, "POST /sys/auth/approle", `{"type": "approle"}`)
	home.write("openapi.json", api.call(http.StatusOK, "GET /sys/internal/specs/openapi?generic_mount_paths=true", ""))
	return api, home.path("openapi.json")
}

func vaultRepo(t *testing.T, spec string) repo {
	return newRepo(t, spec, "--mapping", must(filepath.Abs(examples+"vault/mapping.yaml")), "--skip-docs")
}

// hashiCorpVault is HashiCorp's provider, alone in a folder and under the name that a workspace expects.
func hashiCorpVault(t *testing.T) string {
	link := filepath.Join(t.TempDir(), "terraform-provider-vault")
	must(0, os.Symlink(must(filepath.Abs(program(t, "VAULT_PROVIDER"))), link))
	return link
}

// vaultWorkspace keeps the user's own Vault settings from both providers.
func vaultWorkspace(t *testing.T, api realServer, binary string) *acctest.Workspace {
	w := acctest.WithBinary(t, binary, fmt.Sprintf("provider \"vault\" {\naddress = %q\ntoken = %q\nskip_child_token = true\n}", strings.TrimSuffix(api.url, "/v1"), masterKey))
	w.Env = append(w.Env, "HOME="+t.TempDir())
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "VAULT_") {
			w.Env = append(w.Env, name+"=")
		}
	}
	return w
}
