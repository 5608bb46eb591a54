package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const (
	project = `{"title":"T","note":"N","hooks":[{"id":"theirs"}]}`
	hook    = `{"id":"ours"}`
)

// useArray makes things the elements of an array of the object t1, which is written whole.
func (w *world) useArray(parent string) {
	w.useChosenID()
	w.put("t1", parent)
	of := func(method string) *engine.Operation {
		operation := call(method, "/things/t1")
		operation.Listing = &engine.Listing{Items: engine.Path{"hooks"}, Beside: []string{"id", "title", "note", "description", "status"}}
		operation.Match = []decl.Match{{At: engine.Path{"id"}, Attribute: "id"}}
		return operation
	}
	w.Create, w.Read, w.Update, w.Delete, w.UpdateStyle = of("PUT"), of("GET"), of("PUT"), of("PUT"), engine.FullUpdate
}

func TestAnswerThatIsNotTheParent(t *testing.T) {
	for name, body := range map[string]string{
		"an error and the id":        `{"id":"t1","error":"backend timeout"}`,
		"an error and a description": `{"error":"unavailable","description":"try later"}`,
		"an error with an id":        `{"id":"server_error","message":"Unexpected error"}`,
		"an error code and zeros":    `{"code":50001,"msg":"busy","title":"","hooks":null}`,
	} {
		rule(t, name+" is no base for a write", func(w *world) {
			w.useArray(project)
			w.script(script{to: "GET", status: 200, body: body})
			w.applyFails(hook, "GET /things/t1 answered")
			w.sent()
		})
		rule(t, name+" is no proof of a delete", func(w *world) {
			w.useArray(project)
			w.apply(hook)
			w.script(script{to: "GET", status: 200, body: body})
			w.applyFails("", "GET /things/t1 answered")
		})
	}
	rule(t, "nothing but its id is read again", func(w *world) {
		w.useArray(project)
		w.script(script{to: "GET", times: 1, acts: true, status: 200, body: project})
		w.script(script{to: "GET", times: 1, status: 200, body: `{"id":"t1"}`})
		w.apply(hook)
		w.holds(`{"title":"T","note":"N","hooks":[{"id":"theirs"},{"id":"ours"}]}`)
	})
	rule(t, "a parent may have nothing but its id", func(w *world) {
		w.useArray(`{}`)
		w.converges(hook)
	})
}

func TestNeighboursInAnArray(t *testing.T) {
	for _, form := range []string{"<secret>", "●●●●●●●●", "########", "[PROTECTED]", "$encrypted$", "vault:v1:8SDd3WHDOjf7mq69", "enc:AQICAHhk2kq0"} {
		rule(t, form+" is not sent back", func(w *world) {
			w.useArray(`{"hooks":[{"id":"theirs","password":"` + form + `"}]}`)
			w.applyFails(hook, "would drop password")
			w.sent()
		})
	}
	rule(t, "what stands for a secret that is never returned is not sent back", func(w *world) {
		w.Attribute("password").Unread = true
		w.useArray(`{"hooks":[{"id":"theirs","password":"AQICAHhk2kq0"}]}`)
		w.applyFails(hook, "would drop password")
	})
	rule(t, "words between stars are no mask", func(w *world) {
		const texts = `"note":"Warning: *** production ***","hooks":[{"id":"theirs","note":"****IMPORTANT****"}`
		w.useArray(`{` + texts + `]}`)
		w.apply(hook)
		w.holds(`{` + texts + `,{"id":"ours"}]}`)
	})
}
