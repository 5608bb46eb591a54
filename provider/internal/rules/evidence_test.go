package rules

import (
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// notTheObject has successful answers that say nothing of the object.
var notTheObject = map[string]script{
	"a flag":              {status: 200, body: `{"success":false,"errors":[{"message":"busy"}]}`},
	"an error":            {status: 200, body: `{"error":"busy"}`},
	"a declared status":   {status: 200, body: `{"status":"error","message":"busy"}`},
	"a problem":           {status: 200, body: `{"title":"Busy","status":503}`},
	"an error and zeros":  {status: 200, body: `{"id":"","name":"","error":"busy"}`},
	"an error and the id": {status: 200, body: `{"success":false,"id":"t1","error":"busy"}`},
	"a named error":       {status: 200, body: `{"id":"t1","name":"TimeoutError","error":"busy"}`},
	"zeros":               {status: 200, body: `{"id":"","name":"","size":0}`},
	"a message":           {status: 200, body: `{"message":"busy"}`},
	"a promise":           {status: 202, body: `{"status":"pending"}`},
	"nothing":             {status: 200, body: `{}`},
	"null":                {status: 200, body: `null`},
	"no content":          {status: 204},
}

func TestAnswerThatIsNotTheObject(t *testing.T) {
	for name, answer := range notTheObject {
		answer.to = "GET"
		rule(t, name+" is no drift", func(w *world) {
			w.apply(named)
			w.script(answer)
			w.planFails(named, "GET /things/t1 answered")
			w.stores("name", `"a"`)
		})
		rule(t, name+" is no base for a write", func(w *world) {
			w.usePut()
			w.apply(`{"name":"a","size":1}`)
			w.meanwhile = func() { w.script(answer) }
			w.applyFails(`{"name":"a","size":2}`, "GET /things/t1 answered")
			w.sent()
		})
		rule(t, name+" is read again", func(w *world) {
			w.apply(named)
			answer.times = 1
			w.script(answer)
			w.plansNothing(named)
		})
	}
	rule(t, "an object that has failed is the object", func(w *world) {
		w.apply(named)
		w.put("t1", `{"status":"error","error":"no room"}`)
		w.plansNothing(named)
		w.stores("status", `"error"`)
	})
	rule(t, "an envelope is named at once", func(w *world) {
		w.script(script{to: "GET", status: 200, body: `{"data":{"name":"a"}}`})
		w.applyFails(named, `under "data"`)
		w.took(0, time.Second)
	})
	rule(t, "an error is no empty answer", func(w *world) {
		w.Absence.Empty, w.Read.ResponseEnvelope = true, engine.Path{"data"}
		w.script(script{to: "GET", status: 200, body: `{"success":false,"data":null}`})
		w.expect(failed(w.command().importObject("t1")), "an error, and not an absence")
	})
	rule(t, "an error code beside nothing is no absence, unless it says so", func(w *world) {
		w.Absence.Empty, w.Read.ResponseEnvelope = true, engine.Path{"data"}
		w.script(script{to: "GET", times: 1, status: 200, body: `{"code":0,"data":{"id":"t1","name":"a"}}`})
		w.state = w.ok(w.command().importObject("t1"))
		w.script(script{to: "GET", times: 3, status: 200, body: `{"code":50001,"msg":"busy","data":null}`})
		w.planFails(named, "busy")
		w.script(script{to: "GET", status: 200, body: `{"code":404,"msg":"thing not found","data":null}`})
		w.plan(named)
		w.storesNothing()
	})
	for _, zero := range []string{"0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "0000-00-00 00:00:00"} {
		rule(t, zero+" marks no deletion", func(w *world) {
			w.Absence.Marker, w.Shows = engine.Path{"deleted_at"}, sets(`{"deleted_at":"`+zero+`"}`)
			w.converges(named)
		})
	}
	rule(t, "a read that lacks a required value is no base for a write", func(w *world) {
		w.usePut()
		w.Attribute("name").Mode = engine.Required
		w.apply(`{"name":"a","size":1}`)
		w.meanwhile = func() { w.Shows = sets(`{"name":null}`) }
		w.applyFails(`{"name":"a","size":2}`, "lacks name")
		w.sent()
	})
}

func TestDeleteNeedsARead(t *testing.T) {
	rule(t, "an element that the list has in another spelling is not gone", func(w *world) {
		w.useChosenID()
		w.useList()
		w.List.Match = []decl.Match{{At: engine.Path{"id"}, Attribute: "id"}}
		w.Read = w.List
		w.apply(chosen)
		w.meanwhile = func() { w.Put("/things/t1", nil); w.put("T1", `{"name": "a"}`) }
		w.applyFails("", "in another spelling")
		w.stores("id", `"t1"`)
	})
	rule(t, "a delete that does nothing", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", status: 204})
		w.applyFails("", "still exists")
		w.stores("id", `"t1"`)
	})
	rule(t, "a delete that says so fails at once", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", status: 200, body: `{"ok":false,"message":"in use"}`})
		w.applyFails("", "in use")
		w.took(0, 2*time.Second)
	})
	rule(t, "reads may lag", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", after: "DELETE", lasts: 10 * time.Second, status: 200, body: `{"id":"t1","name":"a"}`})
		w.apply("")
		w.storesNothing()
	})
	rule(t, "a refused read names the line", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", after: "DELETE", status: 403, body: `{}`})
		w.applyFails("", "`absence: {gone: [403]}`")
	})
	rule(t, "a condition that leaves the delete out", func(w *world) {
		w.Delete.When = []decl.Condition{{Attribute: "note"}}
		w.apply(named)
		w.applyFails("", "`when`")
		w.stores("id", `"t1"`)
	})
	rule(t, "a reset that the API denies", func(w *world) {
		w.Singleton = true
		w.apply(named)
		w.script(script{to: "DELETE", status: 200, body: `{"success":false}`})
		w.applyFails("", "with an error")
	})
	for name, config := range map[string]string{"the next destroy": "", "a replacement": named} {
		rule(t, "a call that fails after the object is hidden is made by "+name, func(w *world) {
			w.Delete.Then = []engine.Operation{*call("DELETE", "/archive/{id}")}
			w.apply(named)
			w.script(script{to: "DELETE /archive/t1", times: 1, status: 500})
			w.script(script{to: "DELETE /archive/t1", status: 204})
			w.applyFails("", "500")
			w.apply(config)
			w.called("DELETE /archive/t1", 1)
			w.called("DELETE /things/t1", 0)
		})
	}
}

func TestAPartIsNoEvidenceOfItsObject(t *testing.T) {
	for name, body := range map[string]string{"an error": `{"error":"try again"}`, "nothing": `{}`} {
		rule(t, "a first answer with "+name+" fails the refresh", func(w *world) {
			part := call("GET", "/things/{id}/limits")
			part.Part = engine.Path{"limits"}
			w.Read.Then = []engine.Operation{*part}
			w.script(script{to: "GET /things/t1/limits", status: 200, body: `{"cpu":1}`})
			w.converges(`{"name":"a"}`)
			w.script(script{to: "GET /things/t1", status: 200, body: body})
			w.planFails(`{"name":"a"}`, "answered 200")
			w.stores("name", `"a"`)
		})
	}
}
