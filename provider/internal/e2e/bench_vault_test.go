//go:build bench

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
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
	seconds := func(binary string) float64 {
		w, started := vaultWorkspace(t, api, binary).Configure(config), time.Now()
		w.Converge()
		expectPolicies(count)
		w.Destroy()
		expectPolicies(0)
		return time.Since(started).Seconds()
	}
	generated, handWritten := vaultRepo(t, spec).build("vault", "."), hashiCorpVault(t)
	// They take turns, so that a slow spell of the machine falls on both.
	var ours, theirs []float64
	for range rounds {
		ours, theirs = append(ours, seconds(generated)), append(theirs, seconds(handWritten))
	}
	fmt.Printf("    apply, plan and destroy of %d policies: ours %.1fs, HashiCorp's %.1fs\n", count, median(ours), median(theirs))
	target(t, "time against HashiCorp's Vault provider", median(ours)/median(theirs), 1.1)
}
