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
	rule(t, "does not hide a default member that it was to remove", func(w *world) {
		w.Stores = func(stored, _ object) { stored["tags"] = []any{"system"} }
		w.apply(named)
		w.ignoresUpdates()
		w.applyFails(`{"name":"a","tags":["b"]}`, "did not remove")
		w.state = w.ok(w.command().read(w.state))
		w.stores("tags", `["system"]`)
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

func TestWhatReadsOnceShowed(t *testing.T) {
	rule(t, "an empty entry that an import has read is missed", func(w *world) {
		w.imports(`{"labels":{"a":""}}`)
		w.put("t1", `{"labels":{"b":"x"}}`)
		delete(members(w.Held("/things/t1")["labels"]), "a")
		w.plansChange(`{"labels":{"a":"","b":"x"}}`)
	})
	rule(t, "a create-only value that an import has read is not taken on trust", func(w *world) {
		w.imports(`{"zone":"a"}`)
		delete(w.Held("/things/t1"), "zone")
		w.plan(`{"zone":"a"}`)
		w.expect(w.planned.replaces, "a replacement")
	})
}

func TestRemovalsInDoubt(t *testing.T) {
	rule(t, "an element that stays beside an edit that is ignored fails the apply", func(w *world) {
		w.converges(`{"rules":[{"name":"a","port":1},{"name":"b","port":2}]}`)
		w.script(script{to: "PATCH", status: 204})
		w.applyFails(`{"rules":[{"name":"a","port":3}]}`, "did not remove")
	})
	for name, hide := range map[string]func(*world){
		"masked": func(w *world) {
			w.Shows = func(o object) {
				if o["password"] != nil {
					o["password"] = "********"
				}
			}
		},
		"unread": func(w *world) {
			w.Attribute("password").Unread, w.Shows = true, func(o object) { delete(o, "password") }
		},
	} {
		rule(t, "that of a "+name+" secret stays in the plan after a failure", func(w *world) {
			hide(w)
			w.converges(`{"name":"a","password":"hunter22"}`)
			w.script(script{to: "PATCH", times: 1, status: 500})
			w.applyFails(`{"name":"a"}`, "500")
			w.apply(`{"name":"a"}`)
			w.holds(`{"name":"a"}`)
		})
	}
	rule(t, "a secret that may be gone is sent again with the next update", func(w *world) {
		w.Attribute("password").Unread, w.Shows = true, func(o object) { delete(o, "password") }
		w.converges(`{"name":"a","password":"hunter22"}`)
		w.script(script{to: "PATCH", times: 1, status: 500, then: func() { delete(w.Held("/things/t1"), "password") }})
		w.applyFails(`{"name":"a"}`, "500")
		w.apply(`{"name":"a","password":"hunter22"}`)
		w.holds(`{"name":"a","password":"hunter22"}`)
	})
}
