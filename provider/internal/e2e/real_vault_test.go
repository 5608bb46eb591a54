//go:build real

package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestRealVault(t *testing.T) {
	t.Parallel()
	api, spec := startVault(t)
	r := vaultRepo(t, spec)
	binary := r.build("vault", ".")
	t.Run("take-over", func(t *testing.T) { takeOverVault(repo{t: t, dir: r.dir}) })
	t.Run("resources", func(t *testing.T) { manageVault(t, realServer{t, api.url, api.authorization}, binary) })
	t.Run("switch from HashiCorp's provider", func(t *testing.T) { switchToOurs(t, realServer{t, api.url, api.authorization}, binary) })
	t.Run("ephemeral secret id", func(t *testing.T) { useSecretID(t, realServer{t, api.url, api.authorization}, binary) })
}

func manageVault(t *testing.T, api realServer, binary string) {
	w := vaultWorkspace(t, api, binary)
	const policy, mount, backend, role, entity = "vault_policy.it", "vault_mount.it", "vault_auth_backend.it", "vault_approle_auth_backend_role.it", "vault_identity_entity.it"
	const policyPath, mountPath, backendPath, rolePath = "/sys/policies/acl/reader", "/sys/mounts/team/notes", "/sys/auth/team/robots", "/auth/team/robots/role/ci"
	const reads, lists = `"path \"a/*\" { capabilities = [\"read\"] }"`, `"path \"a/*\" { capabilities = [\"list\"] }"`
	always := settings{
		policy:  {`name = "reader"`, `policy = ` + reads},
		mount:   {`path = "team/notes"`, `type = "kv"`, `options = {version = "1"}`},
		backend: {`path = "team/robots"`, `type = "approle"`},
		role:    {`backend = ` + backend + `.path`, `role_name = "ci"`},
		entity:  {`name = "ada"`},
	}

	apply(t, w, "5 added, 0 changed, 0 destroyed", always.with(settings{
		mount:   {`description = "Notes"`, `default_lease_ttl_seconds = 600`, `max_lease_ttl_seconds = 1200`},
		backend: {`description = "Robots"`, tune("1h", "2h")},
		role:    {`token_ttl = 60`, `token_max_ttl = 120`, `token_policies = ["reader", "default"]`},
		entity:  {`policies = ["reader"]`, `metadata = {team = "a", floor = "1"}`},
	}))
	entityPath := "/identity/entity/id/" + w.Value(entity, "id")
	api.holds(policyPath, `{"data.policy": `+reads+`}`)
	api.holds(mountPath, `{"data.type": "kv", "data.description": "Notes", "data.options": {"version": "1"}, "data.config.default_lease_ttl": 600, "data.config.max_lease_ttl": 1200}`)
	api.holds(backendPath, `{"data.type": "approle", "data.description": "Robots", "data.config.default_lease_ttl": 3600, "data.config.max_lease_ttl": 7200}`)
	api.holds(rolePath, `{"data.bind_secret_id": true, "data.token_ttl": 60, "data.token_max_ttl": 120, "data.token_policies": ["default", "reader"]}`)
	api.holds(rolePath+"/role-id", fmt.Sprintf(`{"data.role_id": %q}`, w.Value(role, "role_id")))
	api.holds(entityPath, `{"data.name": "ada", "data.policies": ["reader"], "data.metadata": {"team": "a", "floor": "1"}, "data.disabled": false}`)

	t.Log("update")
	updated := always.with(settings{
		policy:  {`policy = ` + lists},
		mount:   {`description = "More notes"`, `options = {version = "2"}`, `default_lease_ttl_seconds = 1800`, `max_lease_ttl_seconds = 3600`},
		backend: {`description = "More robots"`, tune("90m", "2h")},
		role:    {`bind_secret_id = false`, `token_bound_cidrs = ["10.0.0.0/8"]`, `token_ttl = 90`, `token_max_ttl = 120`, `token_policies = ["reader"]`},
		entity:  {`name = "grace"`, `policies = ["writer"]`, `metadata = {team = "b"}`, `disabled = true`},
	})
	isUpdated := func() {
		t.Helper()
		api.holds(policyPath, `{"data.policy": `+lists+`}`)
		api.holds(mountPath, `{"data.description": "More notes", "data.options": {"version": "2"}, "data.config.default_lease_ttl": 1800, "data.config.max_lease_ttl": 3600}`)
		api.holds(backendPath, `{"data.description": "More robots", "data.config.default_lease_ttl": 5400, "data.config.max_lease_ttl": 7200}`)
		api.holds(rolePath, `{"data.bind_secret_id": false, "data.token_ttl": 90, "data.token_max_ttl": 120, "data.token_policies": ["reader"]}`)
		api.holds(entityPath, `{"data.name": "grace", "data.policies": ["writer"], "data.metadata": {"team": "b"}, "data.disabled": true}`)
	}
	apply(t, w, "0 added, 5 changed, 0 destroyed", updated)
	isUpdated()

	t.Log("drift")
	api.call(http.StatusNoContent, "POST "+policyPath, `{"policy": `+reads+`}`)
	api.call(http.StatusNoContent, "POST "+mountPath+"/tune", `{"default_lease_ttl": "1m"}`)
	api.call(http.StatusNoContent, "POST "+backendPath+"/tune", `{"max_lease_ttl": "3h"}`)
	api.call(http.StatusNoContent, "POST "+rolePath, `{"token_policies": ["other"]}`)
	api.call(http.StatusOK, "POST "+entityPath, `{"metadata": {"team": "c"}, "disabled": false}`)
	apply(t, w, "0 added, 5 changed, 0 destroyed", updated)
	isUpdated()
	for _, path := range []string{policyPath, mountPath, backendPath, entityPath} { // the role goes with its backend
		api.call(http.StatusNoContent, "DELETE "+path, "")
	}
	apply(t, w, "5 added, 0 changed, 0 destroyed", updated)
	entityPath = "/identity/entity/id/" + w.Value(entity, "id")
	isUpdated()

	t.Log("clearing")
	cleared := always.with(settings{mount: {`options = {version = "2"}`}})
	apply(t, w, "0 added, 5 changed, 0 destroyed", cleared)
	api.holds(mountPath, `{"data.description": "", "data.config.default_lease_ttl": 0, "data.config.max_lease_ttl": 0}`)
	api.holds(backendPath, `{"data.description": "", "data.config.default_lease_ttl": 0, "data.config.max_lease_ttl": 0}`)
	api.holds(rolePath, `{"data.bind_secret_id": true, "data.token_bound_cidrs": [], "data.token_ttl": 0, "data.token_max_ttl": 0, "data.token_policies": []}`)
	api.holds(entityPath, `{"data.policies": [], "data.metadata": {}, "data.disabled": false}`)

	t.Log("import")
	apply(t, w, "0 added, 5 changed, 0 destroyed", updated)
	for address, id := range map[string]string{policy: "reader", mount: "team/notes", backend: "team/robots", role: "auth/team/robots/role/ci", entity: w.Value(entity, "id")} {
		w.Reimport(address, id)
	}
	apply(t, w, "0 added, 1 changed, 0 destroyed", updated) // state takes the configuration's spelling of the times
	isUpdated()

	t.Log("a create that would overwrite")
	api.call(http.StatusOK, "POST /identity/entity", `{"name": "theirs", "policies": ["kept"]}`)
	w.Configure(updated, acctest.Resource("vault_identity_entity.twin", []string{`name = "theirs"`, `policies = ["lost"]`}, nil)).Fails("apply", "already exists")
	api.holds("/identity/entity/name/theirs", `{"data.policies": ["kept"]}`)

	t.Log("destroy")
	w.Run("destroy", "-auto-approve", "-target="+role)
	api.call(http.StatusNotFound, "GET "+rolePath, "")
	w.Destroy()
	for path, status := range map[string]int{policyPath: http.StatusNotFound, mountPath: http.StatusBadRequest, backendPath: http.StatusBadRequest, entityPath: http.StatusNotFound} {
		api.call(status, "GET "+path, "")
	}
}
