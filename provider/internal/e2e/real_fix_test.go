//go:build real

package e2e

import (
	"cmp"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// fixTarget is a server, with the names that infer gives to the kinds of object that a person would manage there.
type fixTarget struct {
	start       func(*testing.T) (api realServer, spec string)
	kinds       string
	login       string
	credential  string
	leastPassed int
}

var fixTargets = map[string]fixTarget{
	"airflow": {startAirflow, "connection,variable,pool", "[{type: bearer}]", "TOKEN", 3},
	"garage":  {startGarage, "bucket,key,admin_token,bucket_alias,bucket_key", "", "TOKEN", 5},
	"gitea":   {startGitea, giteaKinds, giteaLogin, "API_KEY", 5},
	"vault":   {startVault, "policy_acl,mount,auth,auth_approle_role,identity_entity", "[{type: api_key, header: X-Vault-Token}]", "API_KEY", 5},
	"meilisearch": {func(t *testing.T) (realServer, string) {
		return startMeilisearch(t), cmp.Or(os.Getenv("MEILISEARCH_SPEC"), examples+"meilisearch/openapi.yaml")
	}, "index,key", "", "TOKEN", 2},
}

var inferredLogin = regexp.MustCompile(`\n  auth:.*(\n   .*)*`)

// TestRealFix goes from a server's own spec to a verified provider, with no line written by hand but the login.
// FIX names the servers, since each takes minutes.
func TestRealFix(t *testing.T) {
	t.Parallel()
	for name := range strings.FieldsSeq(cmp.Or(os.Getenv("FIX"), "garage airflow")) {
		t.Run(name, func(t *testing.T) {
			target, known := fixTargets[name]
			if !known {
				t.Fatalf("FIX takes %v", slices.Sorted(maps.Keys(fixTargets)))
			}
			t.Parallel()
			api, spec := target.start(t)
			r := newRepo(t, spec, "--name", name, "--skip-docs")
			if line := "\n  name: " + name + "\n"; target.login != "" {
				head, blocks, _ := strings.Cut(r.read(mappingFile), "\nresources:") // one of those may be called auth
				r.write(mappingFile, inferredLogin.ReplaceAllString(head, "")+"\nresources:"+blocks)
				r.edit(mappingFile, line, line+"  auth: "+target.login+"\n")
			}
			_, token, _ := strings.Cut(api.authorization, " ")
			r.env = []string{strings.ToUpper(name) + "_" + target.credential + "=" + token}
			got := r.verify("--endpoint", api.url, "--yes", "--fix", "--only", target.kinds)
			kinds, passed := strings.Split(target.kinds, ","), 0
			for _, v := range got.Resources[:len(kinds)] {
				if v.OK {
					passed++
				}
				t.Log(v.Name, cmp.Or(v.firstFault(), "ok"), v.Untested)
			}
			t.Logf("%s: %d of %d kinds before, and %d after\n%s", name, got.OKBefore, len(kinds), passed, got.Diff)
			if passed < target.leastPassed {
				t.Errorf("%d kinds pass, want %d", passed, target.leastPassed)
			}
			acctest.Equal(t, "what is left", got.Left, []string{})
			acctest.Lacks(t, r.read(mappingFile), token)
		})
	}
}
