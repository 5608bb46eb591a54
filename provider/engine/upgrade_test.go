package engine

import (
	"fmt"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"

	d "github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestRenamedIdentityIsUpgraded(t *testing.T) {
	f := newFixture(t)
	f.set().Apply()
	f.Attribute("id").Name, f.Identity = "uid", []string{"uid"}
	for _, operation := range []*Operation{f.Read, f.Update, f.Delete} {
		operation.Params[0].Attribute = "uid"
	}
	f.Version, f.Upgrades = 1, []Upgrade{{Steps: []d.StateChange{{At: "id", Do: d.Rename, To: "uid"}}}}
	f.Workspace.Run("plan", "-detailed-exitcode", "-refresh=false")
	f.ExpectEmptyPlan()
	f.Apply("-refresh-only")
	f.Expect(thing, "uid", "t1")
	f.Destroy()
}

// Users' state holds these bytes, so every later release has to read them alike.
func TestStoredPrivateStateStillOpens(t *testing.T) {
	f := newFixture(t, input("host", String), collection("labels", Map))
	f.api.Put("/things/t1", Document{"id": "t1", "host": "example.com", "labels": Document{"a": "1", "added": "x"}})
	const stored = `{"configured":["host","labels"],"echoes":{"host":"429ac56f82ee2f1bcf776d91"},"extras":{"labels":["fcd3845e9834ceee64aa92ed"]}}`
	private := jsonv.Text(map[string][]byte{"tfsmith": []byte(stored)})
	f.WriteFile("terraform.tfstate", fmt.Sprintf(`{"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "l", "resources": [{
		"mode": "managed", "type": "fake_thing", "name": "test", "provider": "provider[\"%s\"]",
		"instances": [{"schema_version": 0, "attributes": {"id": "t1", "host": "Example.com.", "labels": {"a": "1"}}, "private": %s}]}]}`,
		f.Address, jsonv.Text([]byte(private))))
	f.set(`host = "Example.com."`, `labels = { a = "1" }`).ExpectEmptyPlan()
	f.set(`labels = { a = "1" }`).Apply()
	acctest.Equal(t, "the host", f.only(t)["host"], nil)
}
