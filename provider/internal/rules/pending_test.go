package rules

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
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
		delete(w.objects, "t1")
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
