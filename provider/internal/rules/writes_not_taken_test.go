package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// ignoresUpdates has the API answer each update with a success, and do nothing.
func (w *world) ignoresUpdates() { w.script(script{to: "PATCH", status: 204}) }

func TestUpdateThatTheAPIDrops(t *testing.T) {
	rule(t, "fails if a member stays in place of another", func(w *world) {
		w.apply(`{"tags":["a"]}`)
		w.ignoresUpdates()
		w.applyFails(`{"tags":["b"]}`, "did not remove")
		w.plansChange(`{"tags":["b"]}`)
	})
	rule(t, "leaves a first alternative in the plan", func(w *world) {
		git := input("git", engine.Object, input("url", engine.String))
		git.Wire, git.Variant = "", &decl.Variant{Property: "kind", Value: "git"}
		w.Attributes = append(w.Attributes, input("source", engine.Object, git))
		w.apply(named)
		w.ignoresUpdates()
		w.diverges(`{"name":"a","source":{"git":{"url":"u"}}}`)
	})
	rule(t, "does not hide a value that the import has read", func(w *world) {
		w.imports(`{"name":"a","tags":["a","b"]}`)
		w.meanwhile = func() { delete(w.Held("/things/t1"), "tags") }
		w.ignoresUpdates()
		w.diverges(`{"name":"a","tags":["a"]}`)
	})
}

func TestWriteOfAPart(t *testing.T) {
	rule(t, "is not made from a read that has suddenly nothing of it", func(w *world) {
		read, write := call("GET", "/things/{id}/limits"), call("PUT", "/things/{id}/limits")
		read.Part, write.Part = engine.Path{"limits"}, engine.Path{"limits"}
		write.Changed, write.Carries, write.Style = []string{"limits"}, []string{"limits"}, engine.FullUpdate
		w.Update.Changed, w.Update.Carries = []string{"name"}, []string{"name"}
		w.Read.Then, w.Update.Then = []engine.Operation{*read}, []engine.Operation{*write}
		w.script(script{to: "GET /things/t1/limits", status: 200, body: `{"cpu":1,"disk":5}`})
		w.apply(`{"limits":{"cpu":1}}`)
		w.meanwhile = func() { w.scripts[0].body = `{}` }
		w.applyFails(`{"limits":{"cpu":2}}`, "lacks limits")
		w.sent()
	})
	for contentType, refuses := range map[string]bool{"application/json": true, "application/merge-patch+json": false} {
		rule(t, "that has a masked secret, as "+contentType, func(w *world) {
			w.Update.ContentType = contentType
			w.Attribute("limits").Attributes = append(w.Attribute("limits").Attributes, secret("token"))
			w.imports(`{"limits":{"cpu":1,"token":"********"}}`)
			if refuses {
				w.applyFails(`{"limits":{"cpu":2}}`, "would drop limits.token")
				w.sent()
			} else {
				w.apply(`{"limits":{"cpu":2}}`)
				w.sent(`PATCH {"limits":{"cpu":2}}`)
			}
		})
	}
}
