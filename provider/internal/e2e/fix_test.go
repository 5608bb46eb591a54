package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// workshopWithStrangers has objects that verify must leave as they are.
func workshopWithStrangers(t *testing.T, flags ...string) (r repo, api *workshop, endpoint string) {
	r = newRepo(t, "testdata/workshop/openapi.yaml", append(flags, "--mapping", must(filepath.Abs("testdata/workshop/mapping.yaml")))...)
	api = newWorkshop(t, map[string]properties{
		"/lamps/theirs": {"id": "theirs", "name": "theirs", "watts": 40}, "/boxes/theirs": {"text": "theirs"}, "/plugs/theirs": {"id": "theirs", "socket": 1},
	})
	return r, api, api.URL
}

func TestFixIsNeeded(t *testing.T) {
	t.Parallel()
	r, api, endpoint := workshopWithStrangers(t, "--skip-docs")
	api.moody.Store(true)
	strangers, given := api.held(), r.read(mappingFile)

	plain := r.verify("--endpoint", endpoint, "--yes", "--only", "box,desk,plug,lamp,kiln")
	api.moody.Store(false)
	t.Run("removal-passes-verify", func(t *testing.T) {
		box := plain.Resources[0]
		acctest.Contains(t, box.firstFault(), "remove_optional failed", "limits.size was removed, and the server still holds")
		acctest.Contains(t, fmt.Sprint(box.Advice), `clear: {"limits":{}}`)
	})
	t.Run("optional-id-skips-verify", func(t *testing.T) {
		desk := plain.Resources[1]
		acctest.Equal(t, "the create", desk.Steps[0].Status, "passed")
		acctest.Lacks(t, fmt.Sprint(desk.Steps), "skipped")
		acctest.Contains(t, fmt.Sprint(desk.Untested), "loan left out: loan.owner_id names something that has to exist")
	})
	t.Run("a value that nothing clears", func(t *testing.T) {
		acctest.Contains(t, plain.Resources[1].firstFault(), "text was removed")
		acctest.Contains(t, fmt.Sprint(plain.Resources[1].Advice), "No request that was tried clears it", "clear: never")
	})
	t.Run("a create that fails and makes the object", func(t *testing.T) {
		acctest.Contains(t, fmt.Sprint(plain.Resources[3].Advice), "answered 500, and had made the object", "attribute: name")
		acctest.Contains(t, plain.Resources[4].firstFault(), "create failed", "too hot")
		acctest.Equal(t, "what the server holds", api.held(), strangers)
	})
	t.Run("a create that meets a stranger", func(t *testing.T) {
		acctest.Contains(t, plain.Resources[2].firstFault(), "create failed", "a plug with the same socket exists")
		api.Change("/plugs/theirs", `{"socket": 7}`)
		strangers = api.held()
		other := r.verify("--endpoint", endpoint, "--yes", "--only", "plug")
		acctest.Contains(t, other.Resources[0].firstFault(), "create failed", "the plug theirs, which was there before")
		acctest.Equal(t, "what the server holds", api.held(), strangers)
	})
	acctest.Equal(t, "the mapping after a plain verify", r.read(mappingFile), given)
}

func TestFixHoldsBackBreakingLines(t *testing.T) {
	t.Parallel()
	r, _, endpoint := workshopWithStrangers(t)
	held := r.exits(1, "tfsmith", "verify", "--endpoint", endpoint, "--yes", "--fix", "--only", "flow")
	acctest.Contains(t, held.out, "Not written; it is a breaking change: resource shop_flow engine", "run again with --allow-breaking")
	acctest.Lacks(t, r.read(mappingFile), "mode: required")
}

func TestFixWritesWhatTheServerShows(t *testing.T) {
	t.Parallel()
	for kinds, want := range map[string]struct{ report, mapping []string }{
		"flow,trigger": {[]string{"2 of 2 resources"}, []string{"flow: # one flow",
			"# verify: The server creates nothing without engine: POST /flows answered 400 Bad Request: engine is", "mode: required", `example: "steam"`,
			`"GET /flows/{id}": data`, "method: GET, response_envelope: data}", `{status: 400, message: "there is no flow called"}`, "at_most_one_of: [every, once]",
			"read_at: style.paint", "send: create", `example: "my-name.example.com."`}},
		"box,desk,lamp,kiln,vat": {[]string{"5 of 5 resources", "racks is not verified", "program is not verified"}, []string{
			`update: {path: "/lamps/{id}", method: PUT}`, "Before, method was PATCH.", "unique: true", "read_at: burner.level",
			`{status: 400, message: "there is no vat called"}`, "clear: {\"watts\":null}", "the server ignored ticket",
			"A new name gives the object another id. replace: true"}},
	} {
		t.Run(kinds, func(t *testing.T) {
			t.Parallel()
			r, api, endpoint := workshopWithStrangers(t)
			strangers := api.held()
			fixed := r.tfsmith("verify", "--endpoint", endpoint, "--yes", "--fix", "--allow-breaking", "--only", kinds)
			acctest.Contains(t, fixed.out, append(want.report, "+++ spec/mapping.yaml")...)
			acctest.Lacks(t, fixed.out, "remove them by hand")
			acctest.Contains(t, r.read(mappingFile), append(want.mapping, "# The user's own words.")...)
			acctest.Lacks(t, r.read(mappingFile), "returned: false", "normalized", "The create takes program", "update_style")
			acctest.Equal(t, "what the server holds", api.held(), strangers)
			r.tfsmith("generate", "--check")
		})
	}
}
