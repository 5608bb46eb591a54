package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestFix(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/workshop/openapi.yaml", "--mapping", must(filepath.Abs("testdata/workshop/mapping.yaml")))
	api := &workshop{moody: true, objects: map[string]properties{"/lamps/theirs": {"id": "theirs", "name": "theirs", "watts": 40}, "/boxes/theirs": {"text": "theirs"}}}
	api.objects["/plugs/theirs"] = properties{"id": "theirs", "socket": 1}
	strangers, given, endpoint := api.held(), r.read(mappingFile), serve(t, api)

	plain := r.verify("--endpoint", endpoint, "--yes", "--only", "box,desk,plug,lamp,kiln")
	api.change(func() { api.moody = false })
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
		acctest.Contains(t, plain.Resources[1].firstFault(), "No request that was tried clears text")
		acctest.Lacks(t, fmt.Sprint(plain.Resources[1].Advice), "clear:")
	})
	t.Run("a create that fails and makes the object", func(t *testing.T) {
		acctest.Contains(t, fmt.Sprint(plain.Resources[3].Advice), "answered 500, and had made the object", "attribute: name")
		acctest.Contains(t, plain.Resources[4].firstFault(), "create failed", "too hot")
		acctest.Equal(t, "what the server holds", api.held(), strangers)
	})
	t.Run("a create that meets a stranger", func(t *testing.T) {
		acctest.Contains(t, plain.Resources[2].firstFault(), "create failed", "a plug with the same socket exists")
		api.change(func() { api.objects["/plugs/theirs"]["socket"] = 7 })
		strangers = api.held()
		other := r.verify("--endpoint", endpoint, "--yes", "--only", "plug")
		acctest.Contains(t, other.Resources[0].firstFault(), "create failed", "the plug theirs, which was there before")
		acctest.Equal(t, "what the server holds", api.held(), strangers)
	})
	acctest.Equal(t, "the mapping after a plain verify", r.read(mappingFile), given)

	held := r.exits(1, "tfsmith", "verify", "--endpoint", endpoint, "--yes", "--fix", "--only", "flow")
	acctest.Contains(t, held.out, "Not written; it is a breaking change: resource shop_flow engine", "run again with --allow-breaking")
	acctest.Lacks(t, r.read(mappingFile), "mode: required")

	fixed := r.tfsmith("verify", "--endpoint", endpoint, "--yes", "--fix", "--allow-breaking", "--only", "box,desk,flow,trigger,lamp,kiln,vat")
	acctest.Contains(t, fixed.out, "+++ spec/mapping.yaml", "7 of 7 resources", "racks.depth is not verified", "program is not verified", "ticket is not verified")
	acctest.Lacks(t, fixed.out, "remove them by hand")
	text := r.read(mappingFile)
	acctest.Contains(t, text, "# The user's own words.", "flow: # one flow",
		"# verify: The server creates nothing without engine: POST /flows answered 400 Bad Request: engine is", "mode: required", `example: "steam"`,
		`"GET /flows/{id}": data`, "method: GET, response_envelope: data}", `{status: 400, message: "there is no flow called"}`,
		"read_at: style.paint", "send: create", "at_most_one_of: [every, once]",
		`update: {path: "/lamps/{id}", method: PUT}`, "Before, method was PATCH.", "unique: true", "read_at: burner.level",
		`{status: 400, message: "there is no vat called"}`, "a default that the spec lacks",
		`example: "my-name.example.com."`, "A new name gives the object another id. replace: true")
	for _, blinding := range []string{"returned: false", "normalized", "mode: computed", "The create takes program", "update_style"} {
		acctest.Lacks(t, text, blinding)
	}
	acctest.Equal(t, "what the server holds", api.held(), strangers)
	r.tfsmith("generate", "--check")
}
