//go:build bench

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
)

// TestBenchVault sets a generated provider against HashiCorp's hand-written one, on the same server.
func TestBenchVault(t *testing.T) {
	if os.Getenv("VAULT") == "" || os.Getenv("VAULT_PROVIDER") == "" {
		t.Skip("NOT RUN: VAULT and VAULT_PROVIDER must name Vault and HashiCorp's provider; make bench installs them with micromamba")
	}
	const count = 300
	config := fmt.Sprintf(`resource "vault_policy" "many" {
		count  = %d
		name   = "bench-${count.index}"
		policy = "path \"a/${count.index}\" { capabilities = [\"read\"] }"
	}`, count)
	api, spec := startVault(t)
	expectPolicies := func(want int) {
		if got := strings.Count(api.call(http.StatusOK, "GET /sys/policies/acl?list=true", ""), `"bench-`); got != want {
			t.Fatalf("Vault has %d policies of the benchmark, want %d", got, want)
		}
	}
	measure := func(binary string) func() usage {
		w := meter(t, vaultWorkspace(t, api, binary).Configure(config), binary)
		return func() usage {
			return w.usageOf(func() {
				w.Converge()
				expectPolicies(count)
				w.Destroy()
				expectPolicies(0)
			})
		}
	}
	used := inTurns(rounds, measure(vaultRepo(t, spec).build("vault", ".")), measure(hashiCorpVault(t)))
	ours, theirs := used[0], used[1]
	fmt.Printf("    apply, plan and destroy of %d policies: ours: %s; HashiCorp's: %s\n", count, ours, theirs)
	target(t, "processor time against HashiCorp's Vault provider", ours.seconds/theirs.seconds, 0.5)
	target(t, "peak memory against the same", ours.megabytes/theirs.megabytes, 0.6)
}
