//go:build real

package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func tune(usual, most string) string {
	return fmt.Sprintf("tune {\ndefault_lease_ttl = %q\nmax_lease_ttl = %q\n}", usual, most)
}

// switchToOurs has HashiCorp's provider make the objects, and ours go on from its state.
func switchToOurs(t *testing.T, api realServer, ours string) {
	w := vaultWorkspace(t, api, hashiCorpVault(t))
	const policy, mount, backend, role, entity = "vault_policy.it", "vault_mount.it", "vault_auth_backend.it", "vault_approle_auth_backend_role.it", "vault_identity_entity.it"
	const policyPath, mountPath, backendPath, rolePath = "/sys/policies/acl/heir", "/sys/mounts/old/notes", "/sys/auth/old/robots", "/auth/old/robots/role/ci"
	const reads, lists = `"path \"a/*\" { capabilities = [\"read\"] }"`, `"path \"a/*\" { capabilities = [\"list\"] }"`
	always := settings{
		policy:  {`name = "heir"`, `policy = ` + reads},
		mount:   {`path = "old/notes"`, `type = "kv"`, `description = "Notes"`, `options = {version = "1"}`, `default_lease_ttl_seconds = 600`, `max_lease_ttl_seconds = 1200`},
		backend: {`path = "old/robots"`, `type = "approle"`, `description = "Robots"`, tune("1h", "2h")},
		role:    {`backend = ` + backend + `.path`, `role_name = "ci"`, `bind_secret_id = true`, `token_ttl = 60`, `token_policies = [` + policy + `.id]`},
		entity:  {`name = "heir"`, `metadata = {team = "a"}`, `disabled = false`},
		// For these the other provider stores what Vault chose, and zeros.
		"vault_mount.bare":                     {`path = "bare"`, `type = "kv"`},
		"vault_auth_backend.bare":              {`path = "bare"`, `type = "approle"`},
		"vault_approle_auth_backend_role.bare": {`backend = vault_auth_backend.bare.id`, `role_name = "bare"`},
		"vault_identity_entity.bare":           {},
	}
	output := `output "kept" { value = [` + role + `.id, ` + backend + `.tune[0].max_lease_ttl, vault_auth_backend.bare.id] }`
	first := always.with(settings{role: {`token_max_ttl = 120`}, entity: {`policies = ["heir"]`}})
	acctest.Contains(t, w.Configure(first, output).Apply(), "9 added")
	acctest.Equal(t, "the schema version in their state", w.State()[backend][0].Version, 1)
	entityPath, roleID := "/identity/entity/id/"+w.Value(entity, "id"), w.Value(role, "role_id")
	accessors := map[string]string{mountPath: w.Value(mount, "accessor"), backendPath: w.Value(backend, "accessor")}

	w.UseBinary(ours)
	w.ExpectEmptyPlan()

	t.Log("an update, which also removes two arguments that only the other provider has seen")
	apply(t, w, "0 added, 5 changed, 0 destroyed", output+"\n"+always.with(settings{
		policy:  {`policy = ` + lists},
		mount:   {`default_lease_ttl_seconds = 900`},
		backend: {tune("90m", "2h")},
		role:    {`token_ttl = 90`},
		entity:  {`disabled = true`},
	}))
	api.holds(policyPath, `{"data.policy": `+lists+`}`)
	api.holds(mountPath, `{"data.description": "Notes", "data.config.default_lease_ttl": 900, "data.config.max_lease_ttl": 1200}`)
	api.holds(backendPath, `{"data.description": "Robots", "data.config.default_lease_ttl": 5400, "data.config.max_lease_ttl": 7200}`)
	api.holds(rolePath, `{"data.token_ttl": 90, "data.token_max_ttl": 0, "data.token_policies": ["heir"]}`)
	api.holds(rolePath+"/role-id", fmt.Sprintf(`{"data.role_id": %q}`, roleID))
	api.holds(entityPath, `{"data.disabled": true, "data.metadata": {"team": "a"}, "data.policies": []}`)
	for path, accessor := range accessors {
		api.holds(path, fmt.Sprintf(`{"data.accessor": %q}`, accessor))
	}

	w.Run("destroy", "-auto-approve", "-target="+role)
	api.call(http.StatusNotFound, "GET "+rolePath, "")
	acctest.Contains(t, w.Destroy(), "8 destroyed")
	for path, status := range map[string]int{policyPath: http.StatusNotFound, mountPath: http.StatusBadRequest, backendPath: http.StatusBadRequest, entityPath: http.StatusNotFound} {
		api.call(status, "GET "+path, "")
	}
}

// takeOverVault expects the example to keep all that the command would have it keep.
func takeOverVault(r repo) {
	r.write("theirs.json", acctest.WithBinary(r.t, hashiCorpVault(r.t), "").Configure().Run("providers", "schema", "-json"))
	acctest.Equal(r.t, "the lines that take-over adds", r.tfsmith("take-over", "theirs.json").out, "")
	breaks := r.breaks()
	acctest.Contains(r.t, breaks, "resource vault_policy: namespace is removed", "resource vault_auth_backend: path is now required", "resource vault_token is removed")
	acctest.Lacks(r.t, breaks, "vault_policy: id", "vault_policy: policy", ": tune is", "tune.max_lease_ttl", "token_ttl", "token_policies")
}
