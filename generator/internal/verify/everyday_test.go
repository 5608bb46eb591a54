package verify_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/verify"
	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/fake"
)

// learns is verify --fix as the command runs it.
func (w *world) learns(habits ...habit) {
	w.Helper()
	w.runner.Refines = true
	w.has(habits...).fix()
	w.wantPass()
	w.api.ForgetRequests()
}

// only is the one object of a collection.
func (w *world) only(collection string) fake.Object {
	if w.Helper(); len(w.api.List(collection)) != 1 {
		w.Fatalf("%s has %v", collection, w.api.List(collection))
	}
	return w.api.List(collection)[0]
}

func (w *world) wantRefusal(config string, parts ...string) {
	w.Helper()
	w.wantText("the plan's error", text(w.run(drive.Plan, config).Diagnostics.Err()), parts...)
}

// TestEveryday has what users expect of a provider after init and verify --fix. The package faults runs some under Terraform too.
func TestEveryday(t *testing.T) {
	runCases(t, "testdata/everyday", map[string]func(*world){
		"default-labels": defaultLabels, "generated-config": knownUnsetValues, "rotate-secret": rotateSecret,
		"rule-positions": rulePositions, "unknown-cascade": unknownCascade,
	})
}

func defaultLabels(w *world) {
	w.learns(listsInItems)
	config := block("monitor", `name = "own"`, `labels = { app = "shop", team = "blue" }`)
	for _, env := range []string{"test", "live"} {
		w.block = fmt.Sprintf(`default_labels = { env = %q, team = "core" }`, env)
		w.apply(config)
		w.want("the labels", w.only("/monitors")["labels"], fake.Object{"app": "shop", "env": env, "team": "blue"})
	}
	w.block = ""
	w.apply(block("monitor", `name = "own"`))
	w.want("the labels that are left", len(fake.Decode(fake.Encode(w.only("/monitors")["labels"]))), 0)
}

func knownUnsetValues(w *world) {
	w.learns(listsInItems, fills(`{"note": "", "port": 0, "enabled": true, "labels": {}}`))
	config := block("worker", `name = "a"`, `network_name = "main"`)
	w.apply(config)
	w.want("the create", w.api.Requests("POST")[0].Body, fake.Object{"name": "a", "network_name": "main"})
	id := text(w.stored("worker", "id"))
	for _, change := range []string{`{"labels": {"theirs": "x"}}`, `{"note": "theirs"}`, `{"enabled": false}`, `{"enabled": false}`} {
		w.api.Change("/workers/"+id, change)
		w.wantPlan(config, drive.Update)
		w.apply(config)
	}
	w.api.Change("/workers/"+id, `{"port": 80}`)
	w.state = drive.State{}
	w.apply(config + fmt.Sprintf("import {\n  to = acme_worker.a\n  id = %q\n}\n", id))
	w.wantHeld("/workers/"+id, `{"id": "`+id+`", "name": "a", "network_name": "main", "note": "", "port": 0, "enabled": true, "labels": {}}`)
}

func rotateSecret(w *world) {
	var made int
	renew := func(o fake.Object) { made++; o["client_secret"] = fmt.Sprint("made-up-secret-", made) }
	w.learns(listsInItems, on("POST /clients", func(r fake.Request, next next) fake.Answer {
		if held := w.api.Get(path.Dir(r.Path)); held != nil {
			renew(held)
			return w.api.Save(path.Dir(r.Path), held)
		}
		renew(r.Body)
		return next()
	}))
	var secrets, ids []any
	for _, lines := range []string{"note = 1\nrotation = 1", "note = 1\nrotation = 2", "note = 2\nrotation = 2"} {
		w.apply(block("client", `name = "app"`, lines) + block("setting", `name = "key"`, "value = acme_client.a.client_secret"))
		client := w.only("/clients")
		w.want("the secret in use", w.only("/settings")["value"], client["client_secret"])
		secrets, ids = append(secrets, client["client_secret"]), append(ids, client["id"])
	}
	w.want("what stays", []bool{secrets[0] == secrets[1], secrets[1] == secrets[2], ids[0] == ids[2]}, []bool{false, true, true})
}

func rulePositions(w *world) {
	w.learns(ranks("/rules", "position"), listsInItems)
	for _, names := range []string{"dbeac", "fdbgeac", "caegbfd", "agd"} {
		var config string
		for position, name := range names {
			config += fmt.Sprintf("resource \"acme_rule\" \"%c\" {\nname = \"%[1]c\"\nposition = %d\n}\n", name, position)
		}
		w.apply(config)
		for _, rule := range w.api.List("/rules") {
			w.want("the position of "+text(rule["name"]), rule["position"], strings.Index(names, text(rule["name"])))
		}
	}
}

func unknownCascade(w *world) {
	var writes int
	w.learns(on("/projects/[^/]+/domains$", func(r fake.Request, _ next) fake.Answer {
		if r.Method == http.MethodPost {
			return w.api.Create(r)
		}
		return fake.Success(w.api.List(r.Path))
	}), listsInItems, on("(POST /projects|PATCH /projects/[^/]+)$", func(r fake.Request, next next) fake.Answer {
		if writes++; r.Method == http.MethodPost {
			r.Body["network_id"], r.Body["hostname"] = fmt.Sprint("net-", writes), fmt.Sprintf("p%d.example.test", writes)
		}
		r.Body["updated_at"] = fmt.Sprintf("2024-01-01T00:%02d:%02dZ", writes/60, writes%60)
		return next()
	}))
	for _, note := range []string{"1", "2"} {
		w.api.ForgetRequests()
		w.apply(block("project", `name = "shop"`, "note = "+note) + block("store", `name = "s"`, `attach_to = "${acme_project.a.network_id} ${acme_project.a.hostname}"`))
	}
	w.want("the writes", len(w.api.Requests("POST|PATCH|DELETE")), 1)
	w.want("the note", w.only("/projects")["note"], "2")
}

func inferredWorld(t *testing.T, k kind) *world {
	t.Parallel()
	return newWorld(t, specHead+k.spec(), "")
}

func TestComputedValueThatFollowsOneArgument(t *testing.T) {
	w := inferredWorld(t, kind{properties: "url: {type: string, readOnly: true}"})
	w.learns(stores(func(o, _ fake.Object) { o["url"] = "https://" + text(o["name"]) }))
	w.wantLines("thing.note.unset: null", sharingLine, `thing.url.changes_with: ["name"]`)
	w.apply(block("thing", `name = "a"`))
	for config, known := range map[string]bool{block("thing", `name = "a"`, `note = "n"`): true, block("thing", `name = "b"`): false} {
		w.want("the url is known", w.run(drive.Plan, config).Changes["acme_thing.a"].Planned.Value.GetAttr("url").IsKnown(), known)
	}
}

func TestValueThatDiffersBetweenNewObjectsGetsNoUnset(t *testing.T) {
	w := inferredWorld(t, kind{properties: "port: {type: integer}"})
	w.learns(stores(func(o, _ fake.Object) {
		if o["port"] == nil {
			o["port"] = 4000 + len(w.api.List("/things"))
		}
	}))
	w.want("port has an unset", strings.Contains(strings.Join(w.lines(), " "), "port.unset"), false)
}

func TestOptionsOfAnotherTypeFailThePlan(t *testing.T) {
	w := inferredWorld(t, kind{required: "name, type", properties: "type: {type: string, enum: [ping, web]}, url: {type: string}"})
	w.learns(refuses("", "url is only allowed for the type web", func(o fake.Object) bool { return o["url"] != nil && o["type"] != "web" }))
	w.wantRefusal(block("thing", `name = "a"`, `type = "ping"`, `url = "u"`), "url", "web")
	w.apply(block("thing", `name = "a"`, `type = "web"`, `url = "u"`))
	w.wantText("the steps", fmt.Sprint(w.result("thing").Steps), "each_type passed")
}

func TestDependentRequiredFailsThePlan(t *testing.T) {
	t.Parallel()
	spec := strings.Replace(specHead+kind{properties: "cert: {type: string}, chain: {type: string}"}.spec(), "required: [name],", "required: [name], dependentRequired: {chain: [cert]},", 1)
	w := newWorld(t, strings.Replace(spec, "3.0.3", "3.1.0", 1), "")
	w.learns()
	w.wantRefusal(block("thing", `name = "a"`, `chain = "c"`), "chain", "cert")
	w.apply(block("thing", `name = "a"`, `chain = "c"`, `cert = "c"`))
}

func TestMembersChangeWithoutAReplacement(t *testing.T) {
	t.Parallel()
	const member = `/things/{id}/members/{login}: {put: *done, delete: *done, parameters: [
    {name: id, in: path, required: true, schema: {type: string}}, {name: login, in: path, required: true, schema: {type: string}}]}`
	spec := specHead + kind{properties: "members: {type: array, items: {type: string}}", paths: member}.spec()
	w := newWorld(t, strings.Replace(spec, "put: *write, patch: *write, ", "", 1), "")
	w.has(on("/members/", func(r fake.Request, _ next) fake.Answer {
		held, login := w.api.Held(path.Dir(path.Dir(r.Path))), path.Base(r.Path)
		members, _ := held["members"].([]any)
		if members = slices.DeleteFunc(members, func(m any) bool { return m == login }); r.Method == http.MethodPut {
			members = append(members, login)
		}
		held["members"] = members
		return fake.Answer{Status: http.StatusNoContent}
	}))
	w.apply(block("thing", `name = "a"`, `members = ["ann", "bob"]`))
	w.apply(block("thing", `name = "a"`, `members = ["bob", "cy"]`))
	w.wantHeld("/things/1", `{"id": "1", "name": "a", "members": ["bob", "cy"]}`)
}

func TestWrappedSecretIsOneString(t *testing.T) {
	w := inferredWorld(t, kind{properties: "login: {type: object, properties: {user: {type: string}, password: {type: object, properties: {value: {type: string}}}}}"})
	w.apply(block("thing", `name = "a"`, `login = { user = "u", password = "opens-it" }`))
	w.want("the login", w.only("/things")["login"], fake.Decode(`{"user": "u", "password": {"value": "opens-it"}}`))
	w.apply(block("thing", `name = "a"`, `login = { user = "u", password_wo = "opens-too", password_wo_version = 1 }`))
	w.want("the login", w.only("/things")["login"], fake.Decode(`{"user": "u", "password": {"value": "opens-too"}}`))
	w.want("the secret is in state", strings.Contains(string(w.state["acme_thing.a"].Attributes), "opens-"), false)
}

func TestNameThatStaysTakenForAMoment(t *testing.T) {
	w := inferredWorld(t, kind{})
	w.learns(freesNamesLate)
	w.wantText("the new lines", strings.Join(w.lines(), " "), "thing.create.retry")
	w.apply(block("thing", `name = "a"`))
	w.must(w.run(drive.Apply, "").Diagnostics.Err())
	w.apply(block("thing", `name = "a"`))
	w.state = drive.State{}
	w.wantText("the error for a living namesake", text(w.run(drive.Apply, block("thing", `name = "a"`)).Diagnostics.Err()), "import")
}

func TestSiblingsThatConflict(t *testing.T) {
	cli, err := verify.FindCLI()
	if err != nil && os.Getenv("TF_ACC_TERRAFORM_PATH") == "" {
		t.Skip("NOT RUN: ", err)
	}
	// The engine itself sends a 409 again.
	for status, serialized := range map[int]bool{http.StatusConflict: false, http.StatusBadRequest: true} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			w := inferredWorld(t, kind{})
			front := httptest.NewServer(refusesOverlaps(w.api, status))
			t.Cleanup(front.Close)
			w.runner.Endpoint, w.runner.CLI = front.URL, cli
			w.learns()
			w.want("serialize is written", slices.Contains(w.lines(), "thing.serialize: true"), serialized)
			w.wantText("the steps", fmt.Sprint(w.result("thing").Steps), "siblings passed")
		})
	}
}

func TestSingletonThatIsEmptyAtFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t, specHead+`  /alarm:
    get: {responses: &one {"200": {description: ok, content: &json {application/json: {schema: {type: object, properties: {mode: {type: string}, note: {type: string}}}}}}}}
    put: {requestBody: {content: *json}, responses: *one}
`, "")
	w.runner.Singletons = true
	w.has(holds("/alarm", "{}")).fix()
	w.apply(block("alarm", `mode = "loud"`))
	w.want("the mode", w.api.Get("/alarm")["mode"], "loud")
}

func TestImportedObjectKeepsTheSecretThatIsNotConfigured(t *testing.T) {
	t.Parallel()
	const theirs = `{"id": "x", "name": "a", "login": {"user": "u", "password": {"value": "opens-it"}}}`
	k := kind{properties: "login: {type: object, properties: {user: {type: string}, password: {type: object, writeOnly: true, properties: {value: {type: string}}}}}"}
	w := newWorld(t, strings.Replace(specHead+k.spec(), " patch: *write,", "", 1), "")
	w.learns(holds("/things/x", theirs), shows(func(o fake.Object) {
		login, _ := o["login"].(fake.Object)
		delete(login, "password")
	}))
	w.apply(block("thing", `name = "a"`) + "import {\n  to = acme_thing.a\n  id = \"x\"\n}\n")
	w.wantText("the error", text(w.run(drive.Apply, block("thing", `name = "b"`)).Diagnostics.Err()), "would drop the secret in login")
	w.wantHeld("/things/x", theirs)
}

func TestMembersThatAreObjects(t *testing.T) {
	t.Parallel()
	const members = `/things/{id}/members: {parameters: *id, post: {<<: *done, requestBody: {content: {application/json: {schema: *member}}}}}
  /things/{id}/members/{login}: {delete: *done, parameters: [
    {name: id, in: path, required: true, schema: {type: string}}, {name: login, in: path, required: true, schema: {type: string}}]}`
	k := kind{properties: "members: {type: array, items: &member {type: object, required: [login], properties: {login: {type: string}, role: {type: string}}}}", paths: members}
	w := newWorld(t, strings.Replace(specHead+k.spec(), "put: *write, patch: *write, ", "", 1), "")
	w.has(on("/members", func(r fake.Request, _ next) fake.Answer {
		held := w.api.Held("/things/1")
		members := slices.DeleteFunc(held["members"].([]any), func(m any) bool { return m.(fake.Object)["login"] == path.Base(r.Path) })
		if held["members"] = members; r.Method == http.MethodPost {
			held["members"] = append(members, r.Body)
		}
		return fake.Answer{Status: http.StatusNoContent}
	}))
	w.apply(block("thing", `name = "a"`, `members = [{ login = "ann" }, { login = "bob", role = "guest" }]`))
	w.apply(block("thing", `name = "a"`, `members = [{ login = "bob", role = "owner" }, { login = "cy" }]`))
	w.wantHeld("/things/1", `{"id": "1", "name": "a", "members": [{"login": "bob", "role": "owner"}, {"login": "cy"}]}`)
}

func TestDefaultTagsThatArePairs(t *testing.T) {
	w := inferredWorld(t, kind{properties: "tags: {type: array, items: {type: object, required: [key], properties: {key: {type: string}, value: {type: string}}}}"})
	w.learns()
	config := block("thing", `name = "a"`, `tags = [{ key = "team", value = "blue" }]`)
	for _, env := range []string{"test", "live"} {
		w.block = fmt.Sprintf(`default_tags = { env = %q, team = "core" }`, env)
		w.apply(config)
		w.want("the tags", w.only("/things")["tags"], []fake.Object{{"key": "team", "value": "blue"}, {"key": "env", "value": env}})
	}
	w.state = drive.State{}
	w.wantPlan(config+fmt.Sprintf("import {\n  to = acme_thing.a\n  id = %q\n}\n", w.only("/things")["id"]), "")
	w.apply(block("thing", `name = "a"`) + fmt.Sprintf("import {\n  to = acme_thing.a\n  id = %q\n}\n", w.only("/things")["id"]))
	w.want("the tags", w.only("/things")["tags"], []fake.Object{{"key": "env", "value": "live"}, {"key": "team", "value": "core"}})
}

// rotating has a secret that only the create and the rotation show, and the rotation under a name of its own.
func rotating(t *testing.T, answer fake.Object) *world {
	w := inferredWorld(t, kind{properties: "signing_secret: {type: string, readOnly: true}", paths: `/things/{id}/rotate: {parameters: *id, post: {responses: {
    "200": {description: ok, content: {application/json: {schema: {type: object, properties: {secret: {type: string}}}}}}}}}`})
	w.has(wraps("POST /things$", func(o fake.Object) any { return fake.Patched(o, fake.Object{"signing_secret": "made-up-1"}) }), answers("/rotate", fake.Success(answer)))
	w.apply(block("thing", `name = "a"`, "rotation = 1"))
	return w
}

func TestRotationThatAnswersUnderAnotherName(t *testing.T) {
	w := rotating(t, fake.Object{"secret": "made-up-2"})
	w.apply(block("thing", `name = "a"`, "rotation = 2"))
	w.want("the secret in state", w.stored("thing", "signing_secret"), "made-up-2")
}

func TestRotationThatBringsNoSecretFailsAndStaysInThePlan(t *testing.T) {
	w, config := rotating(t, fake.Object{"ok": true}), block("thing", `name = "a"`, "rotation = 2")
	w.wantText("the error", text(w.run(drive.Apply, config).Diagnostics.Err()), "asked for a new signing_secret")
	w.wantPlan(config, drive.Update)
}

func TestCallThatTakesArgumentsIsNoRotation(t *testing.T) {
	w := inferredWorld(t, kind{properties: "password: {type: string, readOnly: true}", paths: `/things/{id}/password/reset: {parameters: *id, post: {<<: *done,
    requestBody: {content: {application/json: {schema: {type: object, properties: {note: {type: string}}}}}}}}`})
	w.want("the mapping has a rotation", strings.Contains(w.mapping, "changed: rotation"), false)
}
