package verify_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// firstContacts are APIs on which a first init and verify --fix once went wrong. Each has a folder with its spec.
var firstContacts = map[string]func(w *world){
	"fix-blinds-other-kinds": func(w *world) {
		w.has(steps).fix()
		w.wantPass()
		w.want("the blinding lines", w.blinding(), nil)
		config := block("step", `name = "a"`, "type = 1", `options = { web_config = { url = "https://ours.example" } }`)
		w.apply(config)
		w.wantHeld("/steps/a", `{"name": "a", "note": "", "type": 1, "options": {"web_config": {"url": "https://ours.example"}, "mail_config": {}}}`)
		w.api.Change("/steps/a", `{"options": {"web_config": {"url": "https://theirs.example"}, "mail_config": {}}}`)
		w.wantPlan(config, drive.Update)
	},
	"generated-secret-is-lost": func(w *world) {
		w.has(robots).fix()
		w.wantPass()
		w.apply(block("robot", `name = "a"`))
		w.want("the secret in state", w.stored("robot", "secret"), "made-up-"+text(w.stored("robot", "id")))
	},
	"id-in-query": func(w *world) {
		w.has(tunnels).apply(block("tunnel", `name = "a"`))
		w.apply(block("tunnel", `name = "b"`))
		w.wantHeld("/tunnel/k1", `{"id": "k1", "name": "b"}`)
		w.wantPassAsInferred()
	},
	"id-in-url": func(w *world) {
		w.has(feeds).apply(block("feed", `name = "a"`))
		w.apply(block("feed", `name = "b"`))
		w.want("the id in state", w.stored("feed", "id"), "k1")
		w.wantHeld("/feeds/k1", `{"id": "k1", "name": "b"}`)
		w.wantPassAsInferred()
	},
	"id-or-embedded-object": func(w *world) {
		w.has(riders).fix()
		w.wantPass()
		w.wantLines()
		w.want("the unverified arguments", w.unverified("rider"), []string{"stable"})
		w.apply(block("rider", `name = "a"`, `stable = "s1"`))
		w.want("the rider's stable", w.api.List("/riders")[0]["stable"], "s1")
	},
	"inferred-from-the-path-alone": func(w *world) {
		config := block("label", `kind = "colour"`, `text = "red"`)
		w.has(labels).apply(config)
		w.state = drive.State{}
		w.apply(config + "import {\n  to = acme_label.a\n  id = \"colour/red\"\n}\n")
		w.want("the creates", len(w.api.Requests("POST")), 1)
		w.apply("")
		w.want("what the server holds", w.api.Paths(), []string{"/labels/colour/blue"})
		isRestore := func(line string) bool {
			return strings.HasPrefix(line, ".data_sources.") && strings.Contains(line, "/loadstate")
		}
		w.want("a data source restores a backup", slices.ContainsFunc(w.settings(w.mapping), isRestore), false)
	},
	"masked-secret-fails-import": func(w *world) {
		w.has(links).fix()
		w.wantPass()
		w.want("the blinding lines", w.blinding(), nil)
		w.apply(block("link", `name = "a"`, `password = "opens-it"`))
		w.want("the password", w.api.Get("/links/a")["password"], "opens-it")
	},
	"optional-need-fails-a-sound-resource": func(w *world) {
		w.has(desksAndRings).fix()
		w.wantPass()
		w.wantLines(`ring.tags.mode: "required"`)
	},
	"own-object-taken-for-stranger": func(w *world) {
		w.has(members).wantPassAsInferred()
	},
	"pass-without-any-update": func(w *world) {
		w.has(lanes).fix()
		w.wantPass()
		w.want("the blinding lines", w.blinding(), nil)
		w.want("the verified arguments", w.result("lane").Verified, 3)
		w.apply(block("lane", `name = "a"`, "width = 4", `note = "one"`))
		w.apply(block("lane", `name = "a"`, "width = 8", `note = "one"`))
		w.apply(block("lane", `name = "a"`, "width = 8"))
		w.wantHeld("/lanes/a", `{"name": "a", "width": 8, "note": null}`)
	},
	"read-in-array": func(w *world) {
		config := block("trunk", `name = "a"`, `note = "ours"`)
		w.has(trunks).apply(config)
		for _, wrapper := range []string{"trunks", "result_count"} {
			w.want("the attribute "+wrapper+" exists", strings.Contains(string(w.state["acme_trunk.a"].Attributes), wrapper), false)
		}
		w.api.Change("/trunks/k1", `{"note": "theirs"}`)
		w.wantPlan(config, drive.Update)
		w.wantPassAsInferred()
	},
	"stale-version": func(w *world) {
		w.has(watchers).apply(block("watcher", `name = "a"`, `note = "one"`))
		w.apply(block("watcher", `name = "a"`, `note = "two"`))
		w.wantHeld("/watchers/k1", `{"id": "k1", "name": "a", "note": "two", "version": 2}`)
		w.want("the version in state", w.stored("watcher", "version"), 2)
		w.want("version is an argument", !w.run(drive.Plan, block("watcher", `name = "a"`, "version = 2")).Diagnostics.Failed(), false)
		w.wantPassAsInferred()
	},
	"update-body-repeats-path-id": func(w *world) {
		w.has(shelves).apply(block("shelf", `name = "a"`))
		w.apply(block("shelf", `name = "b"`))
		w.wantHeld("/shelves/1", `{"id": "1", "name": "b"}`)
		w.want("shelf_id is an argument", !w.run(drive.Plan, block("shelf", `name = "b"`, `shelf_id = "made-up"`)).Diagnostics.Failed(), false)
		w.wantPassAsInferred()
	},
	"update-resets-argument": func(w *world) {
		w.has(columns).fix()
		w.wantNoTrace()
		w.wantLines()
		w.want("it passes", w.result("column").OK, false)
		w.wantText("the report", w.report.String(), "a call that keeps rank")
		// The user who goes on regardless sees the loss as drift, and keeps the object.
		w.apply(block("column", `name = "a"`, `note = "one"`, "rank = 5"))
		config := block("column", `name = "a"`, `note = "two"`, "rank = 5")
		w.run(drive.Apply, config)
		w.wantHeld("/columns/a", `{"name": "a", "note": "two", "rank": 0}`)
		w.wantPlan(config, drive.Update)
	},
	"verify-deletes-strangers": func(w *world) {
		w.has(quotasAndSetting).fix()
		for _, create := range w.api.Requests("POST /quotas") {
			w.want("a create for the stranger's port", text(create.Body["port"]) == "8080", false)
		}
		w.want("the quotas", w.api.List("/quotas"), []fake.Object{w.before["/quotas/1"], w.before["/quotas/2"], w.before["/quotas/3"], w.before["/quotas/4"]})
		w.want("the deletes of the setting", len(w.api.Requests("DELETE /settings")), 0)
		w.want("the setting passes", w.result("setting").OK, false)
		w.wantText("the report", w.report.String(), "two creates gave the same setting global")
	},
	"verify-finds-no-first-object": func(w *world) {
		w.has(entriesMountsAndFilters)
		refusal := w.run(drive.Apply, block("filter", `name = "a"`, `tests = [{ field = "size" }]`)).Diagnostics.Err()
		w.wantText("the user's error", text(refusal), `"values" must have at least 1 item`)
		w.fix()
		w.wantPass()
		w.want("the resources that pass", w.report.Passed(), 3)
	},
}

func TestFirstContact(t *testing.T) { runCases(t, "testdata/first-contact", firstContacts) }

func runCases(t *testing.T, cases string, checks map[string]func(*world)) {
	folders, err := os.ReadDir(cases)
	if err != nil || len(folders) != len(checks) {
		t.Fatalf("%d folders for %d cases: %v", len(folders), len(checks), err)
	}
	for name, check := range checks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec, err := os.ReadFile(filepath.Join(cases, name, "openapi.yaml"))
			if err != nil {
				t.Fatal(err)
			}
			mapping, _ := os.ReadFile(filepath.Join(cases, name, "mapping.yaml")) // most are inferred
			check(newWorld(t, string(spec), string(mapping)))
		})
	}
}

// wantPassAsInferred has what the test has applied so far stand for strangers.
func (w *world) wantPassAsInferred() {
	w.Helper()
	w.fix()
	w.wantPass()
	w.wantLines()
}
