package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// readBack is a configuration, and a patch that the API applies to each write of it.
type readBack struct {
	name, config, patch string
	declare             func(*world)
}

func (c readBack) arrange(w *world) {
	if w.onWrite = sets(c.patch); c.declare != nil {
		c.declare(w)
	}
}

func TestNoDifference(t *testing.T) {
	for _, c := range []readBack{
		{"omitted zero values", `{"name":"a","size":0,"note":"","tags":[]}`, `{"size":null,"note":null,"tags":null}`, nil},
		{"case", `{"name":"Ab"}`, `{"name":"ab"}`, nil},
		{"spacing", `{"name":" a  b "}`, `{"name":"a b"}`, nil},
		{"a final dot or slash", `{"name":"a","note":"b"}`, `{"name":"a.","note":"b/"}`, nil},
		{"a leading slash or hash", `{"name":"a","note":"#b"}`, `{"name":"/a","note":"b"}`, nil},
		{"a time", `{"name":"2030-01-01T03:00:00+03:00"}`, `{"name":"2030-01-01T00:00:00Z"}`, nil},
		{"a duration", `{"name":"90m","note":"PT1M"}`, `{"name":"1h30m0s","note":"60s"}`, nil},
		{"the layout of JSON", `{"name":"{\"b\":1, \"a\":2}"}`, `{"name":"{\"a\":2,\"b\":1}"}`, nil},
		{"a number in text that the spec calls one", `{"name":"1.10"}`, `{"name":"1.1"}`, func(w *world) { w.Attribute("name").Format = "decimal" }},
		{"a fraction in 32 bits", `{"ratio":0.1}`, `{"ratio":0.10000000149011612}`, nil},
		{"another order", `{"tags":["b","a"]}`, `{"tags":["a","b"]}`, nil},
		{"dropped repeats", `{"tags":["a","a"]}`, `{"tags":["a"]}`, nil},
		{"an added element", `{"tags":["a"]}`, `{"tags":["a","api"]}`, nil},
		{"an added entry", `{"labels":{"k":"1"}}`, `{"labels":{"by":"api"}}`, nil},
		{"an added member of a JSON value", `{"doc":{"k":1}}`, `{"doc":{"by":"api"}}`, nil},
		{"a default", `{"limits":{"cpu":1}}`, `{"size":3,"limits":{"disk":3}}`, nil},
		{"a respelled map key", `{"labels":{"Team":"1"}}`, `{"labels":{"Team":null,"team":"1"}}`, nil},
		{"equivalent has an effect", named, renamed, func(w *world) { w.Attribute("name").Equivalent = [][]string{{"a", "b"}} }},
		{"normalized has an effect", named, renamed, func(w *world) { w.Attribute("name").Normalized = true }},
		{"normalized has an effect on a list", `{"tags":["a"]}`, `{"tags":["b"]}`, func(w *world) { w.Attribute("tags").Normalized = true }},
		{"normalized has an effect on JSON", `{"doc":{"k":1}}`, `{"doc":{"k":2}}`, func(w *world) { w.Attribute("doc").Normalized = true }},
		{"normalized has an effect on children", `{"limits":{"cpu":1}}`, `{"limits":{"cpu":2}}`, func(w *world) { w.Attribute("limits").Normalized = true }},
		{"a value that is never returned", `{"name":"a","note":"x"}`, `{"note":null}`, nil},
		{"a mask", `{"note":"x"}`, `{"note":"*****"}`, nil},
		{"a masked list", `{"tags":["a"]}`, `{"tags":["*****"]}`, nil},
		{"a hashed secret", `{"password":"hunter2"}`, `{"password":"5f4dcc3b"}`, nil},
		{"a masked member of a JSON value", `{"doc":{"token":"x","k":1}}`, `{"doc":{"token":"***"}}`, nil},
	} {
		rule(t, c.name, func(w *world) {
			c.arrange(w)
			w.converges(c.config)
		})
	}
	rule(t, "a mask is not sent again", func(w *world) {
		w.Shows = sets(`{"note":"*****"}`)
		w.apply(`{"note":"x"}`)
		w.sent(`POST {"note":"x"}`)
	})
	rule(t, "normalized has an effect on a value that vanishes", func(w *world) {
		w.Attribute("note").Normalized = true
		w.apply(`{"name":"a","note":"x"}`)
		w.onWrite = sets(`{"note":null}`)
		w.converges(`{"name":"a","note":"default"}`)
	})
	rule(t, "normalized has an effect on a list as a whole", func(w *world) {
		w.Attribute("tags").Normalized = true
		w.onWrite = sets(`{"tags":["a-and-b"]}`)
		w.converges(`{"tags":["a","b"]}`)
		w.onWrite = sets(`{"tags":["only-b"]}`)
		w.converges(`{"tags":["b"]}`)
	})
	rule(t, "never returned holds for the next value too", func(w *world) {
		w.Shows = sets(`{"note":null}`)
		w.converges(`{"name":"a","note":"x"}`)
		w.converges(`{"name":"a","note":"y"}`)
	})
	rule(t, "never returned is learned after an import too", func(w *world) {
		w.Shows = sets(`{"note":null}`)
		w.imports(named)
		w.converges(`{"name":"a","note":"x"}`)
	})
	rule(t, "a list that reads begin to mask", func(w *world) {
		w.apply(`{"tags":["a"]}`)
		w.Shows = sets(`{"tags":["*****"]}`)
		w.plansNothing(`{"tags":["a"]}`)
	})
}

func TestDifference(t *testing.T) {
	for _, c := range []readBack{
		{"another text", named, renamed, nil},
		{"another enum member", named, `{"name":"A"}`, func(w *world) { w.Attribute("name").Limits.OneOf = []string{"a", "A"} }},
		{"another number", `{"size":9007199254740993}`, `{"size":9007199254740992}`, nil},
		{"a whole number in 32 bits", `{"ratio":16777217}`, `{"ratio":16777216}`, nil},
		{"a number in plain text", `{"name":"1.10"}`, `{"name":"1.1"}`, nil},
		{"a value of another type", `{"size":1}`, `{"size":"auto"}`, nil},
		{"another element", `{"tags":["a"]}`, `{"tags":["b"]}`, nil},
		{"another order where it is mapped to count", `{"tags":["b","a"]}`, `{"tags":["a","b"]}`, func(w *world) { w.Attribute("tags").Ordered = true }},
		{"a dropped entry", `{"labels":{"a":"1","b":"2"}}`, `{"labels":{"b":null}}`, nil},
		{"another member of a JSON value", `{"doc":{"k":1}}`, `{"doc":{"k":2}}`, nil},
		{"another value in an object that only answers have", `{"site":{"code":"a"}}`, `{"code":"b"}`, func(w *world) {
			code := input("code", engine.String)
			code.Moved = true
			w.Attributes = append(w.Attributes, engine.Attribute{Name: "site", Wire: "site", Type: engine.Object, Mode: engine.Optional, Loose: true,
				Attributes: []engine.Attribute{code}})
		}},
	} {
		rule(t, c.name, func(w *world) {
			c.arrange(w)
			w.diverges(c.config)
		})
	}
	for name, c := range map[string]struct{ before, after string }{
		"an element that was not removed": {`{"tags":["a","b"]}`, `{"tags":["a"]}`},
		"an entry that was not removed":   {`{"labels":{"a":"1","b":"2"}}`, `{"labels":{"a":"1"}}`},
		"a JSON key that was not removed": {`{"doc":{"a":1,"b":2}}`, `{"doc":{"a":1}}`},
	} {
		rule(t, name, func(w *world) {
			w.onWrite = sets(c.before)
			w.apply(c.before)
			w.applyFails(c.after, "did not remove")
			w.plansChange(c.after)
		})
	}
	rule(t, "a secret that was not changed", func(w *world) {
		w.onWrite = sets(`{"password":"old-one"}`)
		w.apply(`{"password":"old-one"}`)
		w.diverges(`{"password":"new-one"}`)
	})
	for _, name := range []string{"labels", "doc"} {
		rule(t, "a member that came into "+name+" before the write", func(w *world) {
			w.apply(`{"` + name + `":{"k":"1"}}`)
			w.meanwhile = func() { w.put("t1", `{"`+name+`":{"by":"hand"}}`) }
			w.apply(`{"` + name + `":{"k":"2"}}`)
			w.plansChange(`{"` + name + `":{"k":"2"}}`)
		})
	}
	rule(t, "a value that reads had before the write and lack after it", func(w *world) {
		w.imports(`{"name":"a","note":"x"}`)
		w.onWrite = sets(`{"note":null}`)
		w.diverges(`{"name":"a","note":"y"}`)
	})
	rule(t, "the element in place of ours shows in state", func(w *world) {
		w.onWrite = sets(`{"tags":["b"]}`)
		w.diverges(`{"tags":["a"]}`)
		w.stores("tags", `["b"]`)
	})
	rule(t, "another create-only value that reads show late", func(w *world) {
		w.onWrite = sets(`{"zone":"y"}`)
		w.script(script{to: "GET", times: 2, status: 200, body: chosen})
		w.diverges(`{"name":"a","zone":"x"}`)
	})
}

func TestDrift(t *testing.T) {
	for _, c := range []struct {
		readBack
		outside string
	}{
		{readBack{"a changed value", named, `{}`, nil}, renamed},
		{readBack{"a lost value", `{"name":"a","note":"x"}`, `{}`, nil}, `{"note":null}`},
		{readBack{"a lost zero that reads had", `{"name":"a","size":0}`, `{}`, nil}, `{"size":null}`},
		{readBack{"a normalized value", named, renamed, func(w *world) { w.Attribute("name").Normalized = true }}, `{"name":"c"}`},
		{readBack{"the entry of a respelled key", `{"labels":{"Team":"1"}}`, `{"labels":{"Team":null,"team":"1"}}`, nil}, `{"labels":{"team":"2"}}`},
		{readBack{"the entry of a normalized key", `{"labels":{"k":"1"}}`, `{"labels":{"k":null,"x-k":"1"}}`,
			func(w *world) { w.Attribute("labels").Normalized = true }}, `{"labels":{"x-k":"2"}}`},
		{readBack{"beside a masked member", `{"doc":{"token":"x","k":1}}`, `{"doc":{"token":"***"}}`, nil}, `{"doc":{"k":2}}`},
		{readBack{"a respelled secret", `{"password":"Hunter2"}`, `{"password":"hunter2"}`, nil}, `{"password":"other"}`},
		{readBack{"a respelled secret JSON value", `{"doc":{"k":"A"}}`, `{"doc":{"k":"a"}}`,
			func(w *world) { w.Attribute("doc").Sensitive = true }}, `{"doc":{"k":"other"}}`},
		{readBack{"the plain form of a write-only secret", `{"password":"hunter2"}`, `{}`, func(w *world) { w.Attribute("password").WriteOnly = true }}, `{"password":"other"}`},
	} {
		rule(t, c.name, func(w *world) {
			c.arrange(w)
			w.apply(c.config)
			before := show(w.Held("/things/t1"))
			w.put("t1", c.outside)
			w.apply(c.config)
			w.holds(before)
		})
	}
	rule(t, "never returned is forgotten once a read has the value", func(w *world) {
		const config = `{"name":"a","note":"x"}`
		w.Shows = sets(`{"note":null}`)
		w.converges(config)
		w.Shows = nil
		w.plansNothing(config)
		w.put("t1", `{"note":null}`)
		w.plansChange(config)
	})
	rule(t, "a respelled key is removed in the API's spelling", func(w *world) {
		w.onWrite = sets(`{"labels":{"Team":null,"team":"1"}}`)
		w.apply(`{"labels":{"Team":"1","k":"2"}}`)
		w.onWrite = nil
		w.apply(`{"labels":{"k":"2"}}`)
		w.holds(`{"labels":{"k":"2"}}`)
	})
}

func TestUnsentValues(t *testing.T) {
	const writeOnly = `{"name":"a","password_wo":"hunter2","password_wo_version":1}`
	rule(t, "a value that the create ignored is sent again", func(w *world) {
		w.script(script{to: "POST", status: 201, body: chosen, then: func() { w.put("t1", named) }})
		w.apply(`{"name":"a","size":1}`)
		w.holds(`{"name":"a","size":1}`)
	})
	rule(t, "a secret that only updates take is sent", func(w *world) {
		w.Attribute("password").Send = engine.OnUpdate
		w.apply(`{"password":"hunter2"}`)
		w.holds(`{"password":"hunter2"}`)
	})
	rule(t, "a secret that was refused shows as a change", func(w *world) {
		w.Attribute("password").Send, w.Attribute("password").Unread = engine.OnUpdate, true
		w.Refuses = rejects("password", "no")
		w.apply(`{"password":"hunter2"}`)
		w.plansChange(`{"password":"hunter2"}`)
	})
	rule(t, "a write-only secret that was refused gets version -1", func(w *world) {
		w.Attribute("password").Send, w.Attribute("password").WriteOnly = engine.OnUpdate, true
		w.Refuses = rejects("password", "no")
		w.apply(writeOnly)
		w.plan(writeOnly)
		w.stores("password_wo_version", "-1")
	})
	rule(t, "a write-only secret is sent once for each version", func(w *world) {
		w.Attribute("password").WriteOnly = true
		w.apply(writeOnly)
		w.apply(`{"name":"b","password_wo":"other","password_wo_version":1}`)
		w.holds(`{"name":"b","password":"hunter2"}`)
		w.apply(`{"name":"b","password_wo":"other","password_wo_version":2}`)
		w.holds(`{"name":"b","password":"other"}`)
		w.stores("password", "null")
	})
	rule(t, "a write-only secret that the API did not change is sent again", func(w *world) {
		const rotated = `{"name":"a","password_wo":"other","password_wo_version":2}`
		w.Attribute("password").WriteOnly = true
		w.onWrite = sets(`{"password":"hunter2"}`)
		w.apply(writeOnly)
		w.diverges(rotated)
		w.onWrite = nil
		w.converges(rotated)
		w.holds(`{"name":"a","password":"other"}`)
	})
	rule(t, "a write-only secret that was added later is sent", func(w *world) {
		w.Attribute("password").WriteOnly = true
		w.apply(named)
		w.apply(`{"name":"b","password_wo":"hunter2"}`)
		w.holds(`{"name":"b","password":"hunter2"}`)
	})
	rule(t, "a write-only secret that no change would carry warns", func(w *world) {
		w.Attribute("password").WriteOnly, w.Attribute("status").Stable = true, true
		w.apply(named)
		w.plansNothing(`{"name":"a","password_wo":"hunter2"}`)
		w.said("never been sent password_wo")
	})
}

func TestComputedValues(t *testing.T) {
	rule(t, "are fresh after an update", func(w *world) {
		w.apply(named)
		w.onWrite = sets(`{"status":"new"}`)
		w.apply(renamed)
		w.stores("status", `"new"`)
	})
	rule(t, "stay with their element", func(w *world) {
		w.onWrite = sets(`{"rules":[{"name":"a","uid":"1"},{"name":"b","uid":"2"}]}`)
		w.apply(`{"rules":[{"name":"b"},{"name":"a"}]}`)
		w.stores("rules", `[{"name":"b","uid":"2"},{"name":"a","uid":"1"}]`)
	})
	rule(t, "are kept when they are shown once", func(w *world) {
		w.Attribute("status").Sensitive = true
		w.onAnswer = sets(`{"status":"once"}`)
		w.converges(named)
		w.onAnswer = nil
		w.apply(renamed)
		w.shows("status", `"once"`)
		w.stores("status", `"once"`)
	})
	rule(t, "that no read returns stay known in the plan", func(w *world) {
		w.Attribute("status").Unread = true
		w.onAnswer = sets(`{"status":"first"}`)
		w.apply(named)
		w.plan(renamed)
		w.shows("status", `"first"`)
	})
	rule(t, "are reissued in the answer to an update", func(w *world) {
		w.Attribute("status").Unread, w.Attribute("status").Reissued = true, true
		w.onAnswer = sets(`{"status":"first"}`)
		w.apply(named)
		w.onAnswer = sets(`{"status":"second"}`)
		w.apply(renamed)
		w.stores("status", `"second"`)
		w.onAnswer = nil
		w.apply(named)
		w.stores("status", `"second"`)
	})
	rule(t, "that vary against the plan are left open by later plans", func(w *world) {
		w.onWrite = sets(`{"size":1}`)
		w.apply(named)
		w.onWrite = sets(`{"size":2}`)
		w.apply(renamed)
		w.shows("size", "1")
		w.plan(named)
		w.stores("size", "2")
		w.shows("size", `"?"`)
	})
	rule(t, "lose a secret entry that a map no longer has", func(w *world) {
		w.Attribute("labels").Mode, w.Attribute("labels").Sensitive = engine.Computed, true
		w.imports(`{"labels":{"a":"1","b":"2"}}`)
		w.put("t1", `{"labels":{"b":null}}`)
		w.plan(`{}`)
		w.stores("labels", `{"a":"1"}`)
	})
}

func TestImpliedItems(t *testing.T) {
	web := show(object{"doc": `[{"port":80}]`})
	implying := func(name string, test func(*world)) {
		rule(t, name, func(w *world) {
			w.Attribute("doc").Implied = `[{"port":22},{}]`
			test(w)
		})
	}
	implying("the API may add them, and fill in the others", func(w *world) {
		w.onWrite = sets(`{"doc":[{"port":22},{"port":80,"type":"tcp"}]}`)
		w.converges(web)
	})
	implying("they may be configured or not after an import", func(w *world) {
		w.imports(`{"doc":[{"port":80},{"port":22},{}]}`)
		w.plansNothing(web)
		w.plansNothing(show(object{"doc": `[{"port":22},{"port":80}]`}))
	})
	implying("an item with more in it is a difference", func(w *world) {
		w.onWrite = sets(`{"doc":[{"port":22,"type":"udp"},{"port":80}]}`)
		w.diverges(web)
	})
}
