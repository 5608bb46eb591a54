package rules

import (
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
)

const named, renamed = `{"name":"a"}`, `{"name":"b"}`

func TestPlannedValues(t *testing.T) {
	rule(t, "an apply takes its values from the plan", func(w *world) {
		w.apply(`{"name":"a","size":1}`)
		w.typed = `{"name":"b","size":2}`
		w.apply(`{"name":"b","size":1}`)
		w.holds(`{"name":"b","size":1}`)
	})
	rule(t, "an ignored value does not become configured", func(w *world) {
		w.apply(named)
		w.put("t1", `{"size":5}`)
		w.typed = renamed
		w.apply(`{"name":"b","size":5}`)
		w.plansNothing(renamed)
	})
	rule(t, "a planned default is not taken for a configured value", func(w *world) {
		w.Attribute("size").APIDefault = "3"
		w.apply(`{"size":1}`)
		w.apply(`{}`)
		w.put("t1", `{"size":5}`)
		w.plansNothing(`{}`)
	})
	rule(t, "a value that was never configured is left alone after an import", func(w *world) {
		w.imports(`{"name":"a","note":"theirs"}`)
		w.apply(renamed)
		w.holds(`{"name":"b","note":"theirs"}`)
	})
	rule(t, "an unknown create-only value plans a replacement", func(w *world) {
		w.apply(`{"zone":"x"}`)
		w.plan(`{"zone":"?"}`)
		w.expect(w.planned.replaces, "a replacement")
	})
	rule(t, "a zero that the update after a create could not send stays in the plan", func(w *world) {
		w.Attribute("size").Send = engine.OnUpdate
		w.Refuses = rejects("size", "not now")
		w.apply(`{"name":"a","size":0}`)
		w.plansChange(`{"name":"a","size":0}`)
	})
	rule(t, "an unknown element does not lack its required attributes", func(w *world) {
		w.Attribute("rules").Element.Attributes[0].Mode = engine.Required
		w.plan(`{"name":"a","rules":["?"]}`)
		w.planFails(`{"name":"a","rules":[{"port":1}]}`, "required")
	})
	rule(t, "an element with an unknown key promises no computed child", func(w *world) {
		w.apply(`{"rules":[{"name":"a","port":1}]}`)
		w.plan(`{"rules":[{"name":"?","port":1}]}`)
		w.shows("rules", `[{"host":"?","name":"?","pin":"?","port":1,"uid":"?"}]`)
	})
	rule(t, "a change of timeouts alone sends nothing", func(w *world) {
		w.apply(named)
		w.apply(`{"name":"a","timeouts":{"update":"5m"}}`)
		w.sent()
	})
	rule(t, "an unknown key plans the replacement that a new element needs", func(w *world) {
		createOnly(&w.Attribute("rules").Element.Attributes[1])
		w.apply(`{"rules":[{"name":"a","host":"x"}]}`)
		w.plan(`{"rules":[{"name":"?","host":"x"}]}`)
		w.expect(w.planned.replaces, "a replacement")
	})
}

func TestFullUpdate(t *testing.T) {
	rule(t, "sends the whole of an alternative that the API has left since the plan", func(w *world) {
		fast := variant("fast", "cpu")
		fast.Attributes = append(fast.Attributes, input("cores", engine.Integer))
		w.usePut()
		w.Attribute("limits").Attributes = []engine.Attribute{fast, variant("big", "disk")}
		w.apply(`{"limits":{"fast":{"cpu":1,"cores":4}}}`)
		w.meanwhile = func() { w.put("t1", `{"limits":{"kind":"big","disk":1,"cpu":null,"cores":null}}`) }
		w.apply(`{"limits":{"fast":{"cpu":2,"cores":4}}}`)
		w.holds(`{"limits":{"kind":"fast","cpu":2,"cores":4}}`)
	})
	// The API gains the outside values between the plan and the apply.
	for _, c := range []struct {
		name, outside, body string
		declare             func(*world)
	}{
		{name: "repeats unmanaged values", outside: `{"size":5}`, body: `{"name":"b","size":5}`},
		{name: "repeats a value of another type", outside: `{"size":"auto"}`, body: `{"name":"b","size":"auto"}`},
		{name: "repeats undeclared properties", outside: `{"extra":1}`, body: `{"extra":1,"name":"b"}`},
		{name: "leaves out read-only properties", outside: `{"status":"up","limits":{"cpu":1,"used":"9"}}`, body: `{"limits":{"cpu":1},"name":"b"}`},
		{"leaves out what the spec forbids", `{"extra":1}`, renamed, func(w *world) { w.Closed = true }},
		{"leaves out what the mapping drops", `{"extra":1}`, renamed, func(w *world) { w.Unsent = []engine.Path{{"extra"}} }},
		{"repeats ignored properties", `{"extra":1}`, `{"extra":1,"name":"b"}`, func(w *world) { w.Closed, w.Carried = true, []string{"extra"} }},
		{"converts to the type of requests", `{"size":"5"}`, `{"name":"b","size":5}`, func(w *world) { w.Attribute("size").Converted = true }},
		{"repeats an unknown alternative", `{"limits":{"kind":"new","x":1}}`, `{"limits":{"kind":"new","x":1},"name":"b"}`, func(w *world) {
			w.Attribute("limits").Attributes, w.Attribute("limits").Closed = []engine.Attribute{variant("old", "cpu")}, true
		}},
		{"leaves out undeclared properties that an overlay may have made", `{"extra":1}`, renamed, func(w *world) {
			w.OnResponse(func(engine.Document) error { return nil })
		}},
	} {
		rule(t, c.name, func(w *world) {
			if w.usePut(); c.declare != nil {
				c.declare(w)
			}
			w.apply(named)
			w.meanwhile = func() { w.put("t1", c.outside) }
			w.apply(renamed)
			w.sent("PUT " + c.body)
		})
	}
	rule(t, "keeps a change since the plan to a value that the plan left", func(w *world) {
		w.usePut()
		w.apply(`{"name":"a","size":1}`)
		w.meanwhile = func() { w.put("t1", `{"size":5}`) }
		w.apply(`{"name":"b","size":1}`)
		w.holds(`{"name":"b","size":5}`)
	})
	rule(t, "repeats members that the API added", func(w *world) {
		w.usePut()
		w.onWrite = sets(`{"labels":{"by":"api"},"tags":["x","api"],"doc":{"by":"api"}}`)
		w.apply(`{"labels":{"k":"1"},"tags":["x"],"doc":{"k":1}}`)
		w.onWrite = nil
		w.apply(`{"labels":{"k":"2"},"tags":["y"],"doc":{"k":2}}`)
		w.holds(`{"labels":{"k":"2","by":"api"},"tags":["y","api"],"doc":{"k":2,"by":"api"}}`)
	})
	rule(t, "drops undeclared properties once they are refused", func(w *world) {
		w.usePut()
		w.imports(`{"name":"a","extra":1}`)
		w.Refuses = rejects("extra", "unknown field")
		w.apply(renamed)
		w.sent(`PUT {"extra":1,"name":"b"}`, `PUT {"extra":1,"name":"b"}`, `PUT {"name":"b"}`)
	})
	rule(t, "drops of several undeclared properties only what the server owns", func(w *world) {
		w.usePut()
		w.imports(`{"name":"a","extra":1,"other":2,"created_at":"then"}`)
		w.Refuses = rejects("other", "unknown field")
		w.applyFails(renamed, "repeats extra, other")
		w.holds(`{"name":"a","extra":1,"other":2,"created_at":"then"}`)
	})
	rule(t, "keeps undeclared properties after a conflict", func(w *world) {
		w.usePut()
		w.imports(`{"name":"a","extra":1}`)
		w.script(script{to: "PUT", times: 1, status: 409, body: `{}`})
		w.applyFails(renamed, "409")
		w.holds(`{"name":"a","extra":1}`)
	})
	rule(t, "sends a secret that was shown once in place of its mask", func(w *world) {
		w.usePut()
		w.Shows, w.onAnswer = sets(`{"password":"*****"}`), sets(`{"password":"once"}`)
		w.apply(named)
		w.apply(renamed)
		w.sent(`PUT {"name":"b","password":"once"}`)
	})
	rule(t, "repeats a null that would otherwise become the default", func(w *world) {
		w.usePut()
		w.Attribute("size").APIDefault = "3"
		w.Shows = func(o object) { o["size"] = nil }
		w.apply(named)
		w.apply(renamed)
		w.sent(`PUT {"name":"b","size":null}`)
	})
	rule(t, "does not repeat the API's form of a removed element", func(w *world) {
		w.usePut()
		w.Attribute("tags").Normalized = true
		w.onWrite = sets(`{"tags":["form-of-a"]}`)
		w.apply(`{"tags":["a"]}`)
		w.apply(`{"tags":["b"]}`)
		w.sent(`PUT {"tags":["b"]}`)
	})
	rule(t, "does not double an added element that is now configured", func(w *world) {
		w.usePut()
		w.onWrite = sets(`{"tags":["a","api"]}`)
		w.apply(`{"tags":["a"]}`)
		w.apply(`{"tags":["a","api"]}`)
		w.sent(`PUT {"tags":["a","api"]}`)
	})
}

func TestPatch(t *testing.T) {
	for _, c := range []struct{ name, before, after, body string }{
		{"sends changed properties whole", `{"name":"a","limits":{"cpu":1,"disk":1}}`, `{"name":"a","limits":{"cpu":2,"disk":1}}`, `{"limits":{"cpu":2,"disk":1}}`},
		{"has null for a removed entry", `{"labels":{"a":"1","b":"2"}}`, `{"labels":{"a":"1"}}`, `{"labels":{"a":"1","b":null}}`},
		{"has null for a removed key of a JSON value", `{"doc":{"a":1,"b":2}}`, `{"doc":{"a":1}}`, `{"doc":{"a":1,"b":null}}`},
		{"has null for a removed argument", `{"name":"a","size":1}`, named, `{"size":null}`},
	} {
		rule(t, c.name, func(w *world) {
			w.apply(c.before)
			w.apply(c.after)
			w.sent("PATCH " + c.body)
		})
	}
	rule(t, "has null for the properties of a former alternative", func(w *world) {
		w.Attribute("limits").Attributes = []engine.Attribute{variant("fast", "cpu"), variant("big", "disk")}
		w.apply(`{"limits":{"fast":{"cpu":1}}}`)
		w.apply(`{"limits":{"big":{"disk":1}}}`)
		w.holds(`{"limits":{"kind":"big","disk":1}}`)
	})
	for _, name := range []string{"labels", "doc"} {
		rule(t, "leaves out a null that the API stored in "+name, func(w *world) {
			w.apply(`{"` + name + `":{"a":"1","b":"2"}}`)
			w.script(script{to: "PATCH", times: 1, status: 204, then: func() { members(w.Held("/things/t1")[name])["b"] = nil }})
			w.script(script{to: "PATCH", status: 204, then: func() { delete(members(w.Held("/things/t1")[name]), "b") }})
			w.apply(`{"` + name + `":{"a":"1"}}`)
			w.sent(`PATCH {"`+name+`":{"a":"1","b":null}}`, `PATCH {"`+name+`":{"a":"1"}}`)
		})
	}
}

func TestElements(t *testing.T) {
	// The API has given each old element a port, which only an edit of it keeps.
	for _, c := range []struct {
		name, held, after, want string
		declare                 func(rules *engine.Attribute)
	}{
		{"the same name is an edit", `{"name":"a","host":"x","port":1}`, `{"name":"a","host":"y"}`, `{"name":"a","host":"y","port":1}`, func(*engine.Attribute) {}},
		{"a new element inherits nothing", `{"name":"a","host":"x","port":1}`, `{"name":"b","host":"x"}`, `{"name":"b","host":"x"}`, func(*engine.Attribute) {}},
		{"key has an effect", `{"name":"a","host":"x","port":1}`, `{"name":"b","host":"x"}`, `{"name":"b","host":"x","port":1}`,
			func(rules *engine.Attribute) { rules.Key = "host" }},
		{"another key is new despite the same required values", `{"name":"a","host":"x","port":1}`, `{"name":"b","host":"x"}`, `{"name":"b","host":"x"}`,
			func(rules *engine.Attribute) { rules.Element.Attributes[1].Mode = engine.Required }},
		{"the same required values are an edit", `{"host":"x","port":1}`, `{"name":"b","host":"x"}`, `{"name":"b","host":"x","port":1}`,
			func(rules *engine.Attribute) { rules.Element.Attributes[1].Mode = engine.Required }},
		{"in a set only the key counts", `{"host":"x","port":1,"extra":1}`, `{"name":"b","host":"x"}`, `{"name":"b","host":"x"}`,
			func(rules *engine.Attribute) {
				rules.Type, rules.Element.Attributes[1].Mode = engine.Set, engine.Required
			}},
	} {
		rule(t, c.name, func(w *world) {
			c.declare(w.Attribute("rules"))
			w.imports(`{"rules":[` + c.held + `]}`)
			w.apply(`{"rules":[` + c.after + `]}`)
			w.holds(`{"rules":[` + c.want + `]}`)
		})
	}
}

func TestSlowUpdates(t *testing.T) {
	const old = `{"id":"t1","name":"a"}`
	rule(t, "a 202 is awaited until reads show it", func(w *world) {
		w.apply(named)
		w.script(script{to: "PATCH", acts: true, status: 202})
		w.script(script{to: "GET", lasts: 5 * time.Minute, status: 200, body: old})
		w.converges(renamed)
	})
	rule(t, "a 202 is awaited for ten minutes at most", func(w *world) {
		w.apply(named)
		w.script(script{to: "PATCH", status: 202})
		w.apply(renamed)
		w.took(10*time.Minute, 11*time.Minute)
		w.said("another value for name")
	})
	rule(t, "a 202 that outlasts the time limit fails", func(w *world) {
		w.apply(named)
		w.script(script{to: "PATCH", status: 202})
		w.applyFails(`{"name":"b","timeouts":{"update":"1m"}}`, "does not show name yet")
	})
	rule(t, "reads may lag behind the answer to the write", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", lasts: 3 * time.Second, status: 200, body: old})
		w.converges(renamed)
	})
	rule(t, "a second try waits for reads to settle", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", lasts: 300 * time.Millisecond, status: 200, body: old})
		w.apply(`{}`)
		w.sent(`PATCH {"name":null}`)
	})
	rule(t, "reads may show a part of the update first", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", after: "PATCH", lasts: 300 * time.Millisecond, status: 200, body: `{"id":"t1","name":"a","status":"new"}`})
		w.converges(renamed)
	})
	rule(t, "computed values wait for reads to change", func(w *world) {
		w.Attribute("note").Unread = true
		w.apply(named)
		w.onWrite = sets(`{"status":"new"}`)
		w.script(script{to: "GET", lasts: 300 * time.Millisecond, status: 200, body: old})
		w.apply(`{"name":"a","note":"x"}`)
		w.stores("status", `"new"`)
	})
	rule(t, "a 202 is awaited for as long as it asks", func(w *world) {
		w.apply(named)
		w.script(script{to: "PATCH", acts: true, status: 202, header: "Retry-After: 1200"})
		w.script(script{to: "GET", lasts: 15 * time.Minute, status: 200, body: old})
		w.converges(renamed)
	})
}

func TestClearing(t *testing.T) {
	for name, c := range map[string]struct{ config, stays string }{
		"a member of an object": {`{"limits":{"cpu":1,"disk":2}}`, `{"limits":{"disk":2}}`},
		"an element":            {`{"tags":["dev","admin"]}`, `{"tags":["admin"]}`},
		"an entry":              {`{"labels":{"a":"1","b":"2"}}`, `{"labels":{"b":"2","rev":"2"}}`},
		"a zero":                {`{"size":0}`, `{"size":0}`},
	} {
		rule(t, name+" that stays fails the removal", func(w *world) {
			w.Attribute("size").APIDefault = "100"
			w.apply(c.config)
			w.onWrite = sets(c.stays)
			w.applyFails(named, "did not clear")
			w.plansChange(named)
		})
	}
	rule(t, "a removal is awaited while reads lag", func(w *world) {
		w.apply(`{"name":"a","note":"x"}`)
		w.script(script{to: "GET", after: "PATCH", lasts: 3 * time.Second, status: 200, body: `{"id":"t1","name":"a","note":"x"}`})
		w.converges(named)
	})
	rule(t, "a key of a sensitive map is not named", func(w *world) {
		w.Attribute("labels").Sensitive = true
		w.onWrite = sets(`{"labels":{"made-up-key":"first"}}`)
		w.apply(`{"labels":{"other":"second","made-up-key":"first"}}`)
		w.applyFails(`{"labels":{"other":"second"}}`, "did not remove")
		w.conceals("made-up-key")
	})
	rule(t, "normalized accepts an alternative that stays", func(w *world) {
		w.Attribute("limits").Attributes = []engine.Attribute{variant("fast", "cpu"), variant("big", "disk")}
		w.Attribute("limits.fast").Normalized = true
		w.onWrite = sets(`{"limits":{"kind":"fast","cpu":1,"disk":null}}`)
		w.apply(`{"limits":{"fast":{"cpu":1}}}`)
		w.diverges(`{"limits":{"big":{"disk":1}}}`)
	})
	rule(t, "members that the API adds itself are no failed removal", func(w *world) {
		w.onWrite = sets(`{"labels":{"by":"api"}}`)
		w.apply(`{"name":"a","labels":{}}`)
		w.converges(named)
	})
	const full = `{"name":"a","note":"x"}`
	rule(t, "the mapping's way is the only one", func(w *world) {
		w.Attribute("note").Clear = `{"drop_note":true}`
		w.apply(full)
		w.applyFails(named, "did not clear note")
		w.sent(`PATCH {"drop_note":true}`)
	})
	rule(t, "the spec's default is shown and sent", func(w *world) {
		w.Attribute("note").APIDefault = `"none"`
		w.apply(full)
		w.apply(named)
		w.shows("note", `"none"`)
		w.sent(`PATCH {"note":"none"}`)
	})
	rule(t, "a default that was not taken stays in the plan", func(w *world) {
		w.Attribute("note").APIDefault = `"none"`
		w.onWrite = sets(full)
		w.apply(full)
		w.applyFails(named, "did not clear note")
		w.sent(`PATCH {"note":"none"}`)
		w.plansChange(named)
	})
	rule(t, "an accepted full update is never followed by another", func(w *world) {
		w.usePut()
		w.onWrite = sets(full)
		w.apply(full)
		w.applyFails(named, "did not clear note")
		w.sent(`PUT {"name":"a"}`)
		w.plansChange(named)
		w.plansNothing(full)
	})
	rule(t, "a refused clearing is tried with null and then empty", func(w *world) {
		w.usePut()
		w.apply(full)
		w.script(script{to: "PUT", times: 2, status: 400, body: `{}`})
		w.apply(named)
		w.sent(`PUT {"name":"a"}`, `PUT {"name":"a","note":null}`, `PUT {"name":"a","note":""}`)
	})
	rule(t, "a number is never cleared with zero", func(w *world) {
		w.apply(`{"size":1}`)
		w.Refuses = rejects("null", "no")
		w.applyFails(`{}`, "did not clear size")
		w.sent(`PATCH {"size":null}`)
	})
	rule(t, "a value that stays is tried in a request of its own", func(w *world) {
		w.onWrite = sets(`{"note":"x"}`)
		w.apply(`{"name":"a","note":"x","size":1}`)
		w.applyFails(renamed, "did not clear note")
		w.sent(`PATCH {"name":"b","note":null,"size":null}`, `PATCH {"note":""}`)
	})
	rule(t, "a second try concerns only the value that the refusal names", func(w *world) {
		w.apply(full)
		w.Refuses = rejects(`"note":null`, "note must be a text")
		w.apply(`{}`)
		w.sent(`PATCH {"name":null,"note":null}`, `PATCH {"name":null,"note":""}`)
	})
	rule(t, "a refusal that names nothing splits the removals", func(w *world) {
		w.apply(full)
		w.Refuses = rejects(`"note":null`, "no")
		w.apply(`{}`)
		w.holds(`{"note":""}`)
	})
	rule(t, "a conflict is no reason to give up a removal", func(w *world) {
		w.apply(`{"size":1}`)
		w.script(script{to: "PATCH", status: 409, body: `{}`})
		w.applyFails(`{}`, "clear: {PROPERTY: VALUE}")
	})
	rule(t, "removing a create-only argument warns and never replaces", func(w *world) {
		w.apply(`{"zone":"x"}`)
		w.plansNothing(`{}`)
		w.said("zone can be set only at creation")
	})
}
