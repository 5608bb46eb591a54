package verify_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/fake"
)

func TestNoUnsetForWhatSomethingElseSets(t *testing.T) {
	t.Parallel()
	const properties = `users: {type: array, items: {type: string}}, engine_version: {type: string}, locked: {type: boolean}, size: {type: integer},
        visibility: {type: string, description: "Defaults to the project's."}`
	w := worldOf(t, kind{properties: properties, paths: "/things/{id}/lock: {parameters: *id, post: *done}"},
		kind{noun: "pass", required: "name, thing_id", properties: "thing_id: {type: string}"})
	w.runner.Refines = true
	w.has(fills(`{"users": [], "engine_version": "1.30", "locked": false, "size": 0, "visibility": "public"}`)).fix("thing")
	w.wantPass()
	w.want("the unset lines", slices.DeleteFunc(w.lines(), func(line string) bool { return !strings.Contains(line, ".unset") }),
		[]string{"thing.note.unset: null", "thing.size.unset: 0"})
}

func TestEachValueOfAnEnumIsTriedBeforeAValueIsStable(t *testing.T) {
	w := inferredWorld(t, kind{required: "name, plan", properties: "plan: {type: string, enum: [free, basic, plus, own]}, host: {type: string, readOnly: true}"})
	w.learns(stores(func(o, _ fake.Object) { o["host"] = fmt.Sprint("own-", o["plan"] == "own") }))
	w.wantLines(`thing.host.changes_with: ["plan"]`, "thing.note.unset: null", sharingLine)
}

func TestValuesThatThePlanForetoldWronglyAreReported(t *testing.T) {
	t.Parallel()
	w := worldOf(t, kind{properties: "host: {type: string, readOnly: true}", keys: keys{"schema": `{attributes: {overrides: {host: {stable: true}, note: {unset: "usual"}}}}`}})
	w.has(stores(func(o, _ fake.Object) { o["host"], o["note"] = "host-"+text(o["name"]), "another" }))
	w.wantText("the create's warning", fmt.Sprint(w.run(drive.Apply, block("thing", `name = "a"`)).Diagnostics), "note of acme_thing")
	w.wantText("the update's warning", fmt.Sprint(w.run(drive.Apply, block("thing", `name = "b"`)).Diagnostics), "host of acme_thing")
	w.wantPlan(block("thing", `name = "b"`), "")
}

func TestASwitchThatATypeDropsGetsARule(t *testing.T) {
	w := inferredWorld(t, kind{required: "name, type", properties: "type: {type: string, enum: [web, ping]}, tls: {type: boolean}"})
	w.learns(stores(func(o, _ fake.Object) {
		if o["type"] == "ping" {
			delete(o, "tls")
		}
	}))
	w.wantRefusal(block("thing", `name = "a"`, `type = "ping"`, "tls = true"), "tls", "web")
}

func TestTheDefaultOfAnEnumIsLearnt(t *testing.T) {
	w := inferredWorld(t, kind{properties: "access: {type: string, enum: [public, private]}"})
	w.learns(fills(`{"access": "public"}`))
	w.wantText("the new lines", strings.Join(w.lines(), " "), `thing.access.unset: "public"`)
}

func TestDeactivationInAGroupOfActions(t *testing.T) {
	w := inferredWorld(t, kind{paths: "/things/{id}/lifecycle/deactivate: {parameters: *id, post: *done}"})
	inactive := map[string]bool{}
	w.learns(on("/deactivate|DELETE", func(r fake.Request, next next) fake.Answer {
		if at, deactivates := strings.CutSuffix(r.Path, "/lifecycle/deactivate"); deactivates {
			inactive[at] = true
			return fake.Answer{Status: http.StatusNoContent}
		} else if !inactive[at] && w.api.Get(at) != nil {
			return fake.Failure(http.StatusBadRequest, "it is active")
		}
		return next()
	}))
}

func TestAnIDThatTheServerRequiresInTheQuery(t *testing.T) {
	t.Parallel()
	w := newWorld(t, specHead+`  /things:
    post:
      parameters: [{name: thingId, in: query, schema: {type: string}}]
      requestBody: {content: &json {application/json: {schema: {type: object, properties: {name: {type: string}, note: {type: string}}}}}}
      responses: &one {"200": {description: ok, content: *json}}
  /things/{thing}: {parameters: [{name: thing, in: path, required: true, schema: {type: string}}], get: {responses: *one}, delete: *done}
`, "")
	w.has(on("POST", func(r fake.Request, _ next) fake.Answer {
		_, id, _ := strings.Cut(r.Target, "thingId=")
		if id == "" {
			return fake.Failure(http.StatusBadRequest, "thing_id is required")
		}
		return w.api.Save("/things/"+id, fake.Patched(r.Body, fake.Object{"name": "things/" + id}))
	})).fix()
	w.wantPass()
	w.wantLines(`thing.thingId.mode: "required"`)
}
