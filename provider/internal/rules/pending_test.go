package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// useTasks has writes answer with the task j1, which runs until finish is called.
func (w *world) useTasks(write string, operation *engine.Operation) (finish func(report string)) {
	poll := call("GET", "/jobs/{id}")
	poll.Params[0].Attribute = ""
	operation.Task = &engine.Task{ID: engine.Path{"job"}, ObjectID: engine.Path{"object"}, Poll: poll,
		State: engine.Path{"phase"}, Succeeded: []string{"done"}, Failed: []string{"failed"}}
	w.Timeouts = engine.Timeouts{Create: time.Minute, Update: time.Minute, Delete: time.Minute}
	w.script(script{to: write, times: 1, status: 202, body: `{"job":"j1"}`})
	w.script(script{to: "GET /jobs/j1", status: 200, body: `{"phase":"running"}`})
	task := w.scripts[len(w.scripts)-1]
	return func(report string) { task.body = report }
}

func TestTaskThatOutlastsItsRun(t *testing.T) {
	rule(t, "gives the next run the object", func(w *world) {
		finish := w.useTasks("POST", w.Create)
		w.applyFails(named, "task j1")
		w.planFails(named, "task j1")
		w.put("t1", named)
		finish(`{"phase":"done","object":"t1"}`)
		w.plansNothing(named)
		w.stores("id", `"t1"`)
	})
	rule(t, "leaves nothing in state if it fails", func(w *world) {
		finish := w.useTasks("POST", w.Create)
		w.applyFails(named, "task j1")
		finish(`{"phase":"failed"}`)
		w.plan(named)
		w.storesNothing()
	})
	rule(t, "keeps an object that cannot be read yet", func(w *world) {
		w.useChosenID()
		w.useTasks("POST", w.Create)
		w.applyFails(chosen, "task j1")
		w.planFails(chosen, "task j1")
		w.stores("id", `"t1"`)
	})
	rule(t, "does not take another's object at a chosen id", func(w *world) {
		w.useChosenID()
		finish := w.useTasks("POST", w.Create)
		w.applyFails(chosen, "task j1")
		w.put("t1", renamed)
		finish(`{"phase":"failed"}`)
		w.plan(chosen)
		w.storesNothing()
	})
	rule(t, "gives the next run an update's new id", func(w *world) {
		w.apply(named)
		finish := w.useTasks("PATCH", w.Update)
		w.applyFails(renamed, "task j1")
		w.Put("/things/t1", nil)
		w.put("t2", renamed)
		finish(`{"phase":"done","object":"t2"}`)
		w.plansNothing(renamed)
		w.stores("id", `"t2"`)
	})
	rule(t, "keeps the new id that it gave, though no read could follow", func(w *world) {
		w.apply(`{"name":"a","note":"old"}`)
		const changed = `{"name":"b","note":"new"}`
		w.useTasks("PATCH", w.Update)(`{"phase":"done","object":"t2"}`)
		w.scripts[0].then = func() {
			w.Put("/things/t1", nil)
			w.put("t2", changed)
			w.script(script{to: "GET", status: 403, body: `{"message":"no"}`})
		}
		w.applyFails(changed, "403")
		w.scripts = nil
		w.plansNothing(changed)
		w.stores("id", `"t2"`)
	})
	rule(t, "is kept through an update that fails while its polls are refused", func(w *world) {
		w.apply(named)
		finish := w.useTasks("PATCH", w.Update)
		w.applyFails(renamed, "task j1")
		w.scripts = slices.Insert(w.scripts, 0, &script{to: "GET /jobs/j1", status: 404, body: "404 page not found"}, &script{to: "PATCH", status: 400, body: `{"message":"busy"}`})
		w.applyFails(renamed, "busy")
		w.scripts = w.scripts[2:]
		w.Put("/things/t1", nil)
		w.put("t2", renamed)
		finish(`{"phase":"done","object":"t2"}`)
		w.plansNothing(renamed)
		w.stores("id", `"t2"`)
	})
	rule(t, "is awaited by the next update, which does not do its work again", func(w *world) {
		w.Update.Changed, w.Update.Carries = []string{"name"}, []string{"name"}
		w.apply(named)
		finish := w.useTasks("PATCH", w.Update)
		w.applyFails(renamed, "task j1")
		w.meanwhile = func() { w.put("t1", renamed); finish(`{"phase":"done"}`) }
		w.apply(renamed)
		w.sent()
	})
	namesObject := func(w *world) (finish func(string)) {
		finish = w.useTasks("POST", w.Create)
		w.scripts[0].body = `{"job":"j1","object":"t1"}`
		w.applyFails(named, "task j1")
		return finish
	}
	for _, status := range []int{400, 403, 404} {
		rule(t, fmt.Sprint("has not ended because one poll answers ", status), func(w *world) {
			namesObject(w)
			w.scripts = slices.Insert(w.scripts, 0, &script{to: "GET /jobs/j1", times: 1, status: status, body: `{"message":"no"}`})
			w.planFails(named, "not known yet")
			w.stores("id", `"t1"`)
		})
	}
	rule(t, "is over once the API has forgotten it", func(w *world) {
		namesObject(w)
		w.scripts = slices.Insert(w.scripts, 0, &script{to: "GET /jobs/j1", status: 404, body: `{"message":"no such job"}`})
		w.plan(named)
		w.storesNothing()
	})
	rule(t, "is not passed over by a replacement without a refresh", func(w *world) {
		namesObject(w)
		p := w.command()
		w.state.private = w.ok(p.plan(entry{}, parse(named))).private // as the CLI destroys a tainted object
		w.expect(failed(p.destroy(w.state)), "a refusal")
		w.said("with a refresh")
	})
	rule(t, "may be awaited for longer by the variable", func(w *world) {
		finish := w.useTasks("POST", w.Create)
		const config = `{"name":"a","timeouts":{"create":"2s"}}`
		w.applyFails(config, "task j1")
		w.planFails(config, "FAKE_TERRAFORM_TIMEOUT")
		w.t.Setenv("FAKE_TERRAFORM_TIMEOUT", "10m")
		w.script(script{to: "GET /jobs/j1", status: 200, body: `{"phase":"failed"}`})
		finish(`{"phase":"running"}`)
		w.scripts[1].lasts, w.scripts[1].since = time.Minute, time.Now()
		w.plan(config)
	})
	rule(t, "is awaited by a destroy if it may move the object", func(w *world) {
		w.apply(named)
		w.useTasks("PATCH", w.Update)
		w.applyFails(renamed, "task j1")
		w.applyFails("", "task j1")
		w.called("DELETE", 0)
	})
	rule(t, "does not quote a reason that may hold a write-only value", func(w *world) {
		const config = `{"password_wo":"made-up-pw"}`
		w.Attribute("password").WriteOnly = true
		finish := w.useTasks("POST", w.Create)
		w.Create.Task.Error = engine.Path{"reason"}
		w.applyFails(config, "task j1")
		finish(`{"phase":"failed","reason":"made-up-pw is too weak"}`)
		w.plan(config)
		w.conceals("made-up-pw")
	})
	rule(t, "may have changed a secret that reads leave out", func(w *world) {
		w.Shows = sets(`{"password":null}`)
		w.apply(`{"password":"one-one"}`)
		finish := w.useTasks("PATCH", w.Update)
		w.applyFails(`{"password":"two-two"}`, "task j1")
		w.put("t1", `{"password":"two-two"}`)
		finish(`{"phase":"done"}`)
		w.converges(`{"password":"one-one"}`)
		w.holds(`{"password":"one-one"}`)
	})
	rule(t, "a create that was only promised is awaited too", func(w *world) {
		w.Timeouts.Create = time.Minute
		w.script(script{to: "POST", status: 202, body: `{"id":"t1","name":"a"}`})
		w.applyFails(named, "tainted")
		w.planFails(named, "not known yet")
		w.put("t1", named)
		w.plansNothing(named)
	})
}

func TestLaterPrivateStateIsRefused(t *testing.T) {
	rule(t, "format 2", func(w *world) {
		w.apply(named)
		var keys map[string][]byte
		w.expect(json.Unmarshal(w.state.private, &keys) == nil && bytes.Contains(keys["tfsmith"], []byte(`"format":1`)), "format 1")
		w.state.private = must(json.Marshal(map[string][]byte{"tfsmith": []byte(`{"format":2}`)}))
		w.planFails(named, "a later release")
	})
}

func TestCallThatMayDoItsWorkTwice(t *testing.T) {
	for name, declare := range map[string]func(*world){
		"a POST that starts a task": func(w *world) {
			w.Update = call("POST", "/things/{id}")
			w.Update.Task = &engine.Task{ID: engine.Path{"job"}}
		},
		"a PUT whose body the mapping spells out": func(w *world) {
			w.Update = call("PUT", "/things/{id}")
			w.Update.Changed = []string{"name"}
			w.Update.Body = []decl.BodyPart{{At: engine.Path{"name"}, Attribute: "name"}}
		},
		"a PUT for a trigger": func(w *world) {
			w.usePut()
			w.Attribute("name").Trigger = true
		},
	} {
		rule(t, name+" is sent once", func(w *world) {
			declare(w)
			w.apply(named)
			w.script(script{to: w.Update.Method + " /things/t1", times: 1, status: 504})
			w.applyFails(renamed, "504")
			w.called(w.Update.Method, 1)
		})
	}
}
