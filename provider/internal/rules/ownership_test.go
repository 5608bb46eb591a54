package rules

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const chosen, adopting = `{"id":"t1","name":"a"}`, `{"name":"a","adopt_existing_on_create":true}`

func TestOthersObjects(t *testing.T) {
	for method, path := range map[string]string{"POST": "/things", "PUT": "/things/{id}"} {
		rule(t, "a "+method+" at a taken address is refused", func(w *world) {
			w.useChosenID()
			w.Create = call(method, path)
			w.put("t1", renamed)
			w.applyFails(chosen, "terraform import fake_thing.NAME 't1'")
			w.sent()
			w.storesNothing()
		})
	}
	rule(t, "a failed look at the address stops the create", func(w *world) {
		w.useChosenID()
		w.script(script{to: "GET", status: 500})
		w.applyFails(chosen, "500")
		w.sent()
	})
	rule(t, "a namesake is refused", func(w *world) {
		w.useUniqueNames()
		w.put("old", named)
		w.applyFails(named, "terraform import fake_thing.NAME 'old'")
		w.sent()
		w.storesNothing()
	})
	rule(t, "a failed search for namesakes stops the create", func(w *world) {
		w.useUniqueNames()
		w.script(script{to: "GET /things", status: 500})
		w.applyFails(named, "500")
		w.sent()
	})
	rule(t, "a namesake in another scope is none", func(w *world) {
		w.useUniqueNames()
		w.Attribute("zone").NameScope = true
		w.put("old", `{"name":"a","zone":"x"}`)
		w.converges(`{"name":"a","zone":"y"}`)
	})
	rule(t, "a namesake is found in a list of plain names", func(w *world) {
		w.useUniqueNames()
		w.script(script{to: "GET /things", status: 200, body: `["a"]`})
		w.applyFails(named, "already exists")
	})
	rule(t, "a namesake is found by a read of its name", func(w *world) {
		w.Lookup = &engine.Lookup{Attribute: "name", Unique: true, Read: call("GET", "/things/{id}")}
		w.Lookup.Read.Params[0].Attribute = "name"
		w.put("a", named)
		w.applyFails(named, "already exists")
	})
	rule(t, "the id of an older object stays out of state", func(w *world) {
		w.useLookup()
		w.put("t1", named)
		w.onWrite = sets(`{"id":"t1"}`)
		w.applyFails(named, "existed already")
		w.storesNothing()
	})
	rule(t, "a Location that fits the read gives the id", func(w *world) {
		w.script(script{to: "POST", acts: true, status: 201, header: "Location: /things/t1"})
		w.converges(named)
	})
	for name, body := range map[string]string{"a task's Location gives no id": "", "a task's body gives no id": `{"id":"7"}`} {
		rule(t, name, func(w *world) {
			w.put("7", renamed)
			w.script(script{to: "POST", status: 202, header: "Location: /tasks/7", body: body})
			w.applyFails(named, "/tasks/7")
			w.storesNothing()
		})
	}
	rule(t, "an adoption needs the same create-only values", func(w *world) {
		w.useAdoption()
		w.put("t1", `{"name":"a","zone":"x"}`)
		w.applyFails(`{"name":"a","zone":"y","adopt_existing_on_create":true}`, "differs in zone")
		w.storesNothing()
	})
	rule(t, "a failed adoption stays out of state", func(w *world) {
		w.useAdoption()
		w.put("t1", named)
		w.script(script{to: "PATCH", acts: true, status: 200, body: `{}`})
		w.script(script{to: "GET", after: "PATCH", status: 500})
		w.applyFails(`{"name":"a","size":1,"adopt_existing_on_create":true}`, "adopting t1")
		w.storesNothing()
	})
	for _, refusal := range []script{{status: 400, body: `{}`}, {status: 403, body: `{}`}, {status: 404, body: "no route"}} {
		refusal.to = "GET /things/t1"
		rule(t, fmt.Sprint("an address that answers ", refusal.status, " is not free"), func(w *world) {
			w.useChosenID()
			w.script(refusal)
			w.applyFails(chosen, fmt.Sprintf("`absence: {gone: [%d]}`", refusal.status))
			w.sent()
		})
		rule(t, fmt.Sprint("a list frees an address that answers ", refusal.status), func(w *world) {
			w.useChosenID()
			w.useList()
			w.script(script{to: "GET /things/t1", after: "POST", status: 200, body: chosen})
			w.script(refusal)
			w.apply(chosen)
			w.called("POST", 1)
		})
	}
	rule(t, "a gateway's passing 404 does not free an address", func(w *world) {
		w.useChosenID()
		w.put("t1", renamed)
		w.script(script{to: "GET", times: 1, status: 404, body: "no route"})
		w.applyFails(chosen, "exists already")
	})
	rule(t, "a gateway's 404 does not free an address that the list shows", func(w *world) {
		w.useChosenID()
		w.useList()
		w.put("t1", renamed)
		w.script(script{to: "GET /things/t1", times: 2, status: 404, body: "no route"})
		w.tryApply(chosen)
		w.holds(renamed)
		w.storesNothing()
	})
	rule(t, "a 202's Location under another prefix gives no id", func(w *world) {
		w.put("7", renamed)
		w.script(script{to: "POST", status: 202, header: "Location: /tasks/things/7"})
		w.applyFails(named, "/tasks/things/7")
		w.storesNothing()
	})
	rule(t, "an empty answer for what does not exist lets a POST go on", func(w *world) {
		w.useChosenID()
		w.script(script{to: "GET", times: 1, status: 200, body: `{}`})
		w.converges(chosen)
	})
	rule(t, "a 303 to another address of the object gives the id", func(w *world) {
		w.script(script{to: "POST", acts: true, status: 303, header: "Location: /alias/t1"})
		w.script(script{to: "GET /alias/t1", status: 200, body: chosen})
		w.converges(named)
	})
	rule(t, "one of several namesakes is not adopted", func(w *world) {
		w.useAdoption()
		w.put("t1", named)
		w.put("t2", named)
		w.applyFails(adopting, "t1, t2")
	})
	rule(t, "a busy namesake is not adopted", func(w *world) {
		w.useAdoption()
		w.useStatus()
		w.put("t1", `{"name":"a","status":"deleting"}`)
		w.applyFails(adopting, "Retry later")
	})
}

func TestEntriesOfOneObject(t *testing.T) {
	rule(t, "create_before_destroy spares the adopted object", func(w *world) {
		w.useAdoption()
		w.apply(adopting)
		p := w.command()
		w.ok(p.create(adopting))
		w.ok(p.destroy(w.state))
		w.holds(named)
	})
	rule(t, "a destroy waits for an adoption beside it", func(w *world) {
		w.useAdoption()
		w.apply(adopting)
		p := w.command()
		var both sync.WaitGroup
		both.Go(func() { p.destroy(w.state) })
		time.Sleep(time.Second)
		p.create(adopting)
		both.Wait()
		w.holds(named)
	})
	rule(t, "a deposed entry in a later run spares the object", func(w *world) {
		w.useAdoption()
		w.apply(adopting)
		current := w.ok(w.command().create(adopting))
		p := w.command()
		var both sync.WaitGroup
		both.Go(func() { w.state, _ = p.read(w.state) })
		time.Sleep(time.Second / 2)
		current, _ = p.read(current)
		both.Wait()
		w.ok(p.plan(current, parse(adopting)))
		w.ok(p.plan(w.state, nil))
		w.ok(w.start().destroy(w.state))
		w.holds(named)
	})
	rule(t, "refreshes share one wait for twins", func(w *world) {
		w.useAdoption()
		w.apply(adopting)
		p := w.command()
		w.ok(p.read(w.ok(p.read(w.state))))
		w.took(time.Second, time.Second)
	})
	rule(t, "a plan that keeps and destroys one object fails", func(w *world) {
		w.apply(named)
		p := w.command()
		w.ok(p.plan(w.state, parse(named)))
		w.expect(failed(p.plan(w.state, nil)), "the plan to fail")
		w.said("two entries of the state")
	})
	rule(t, "two resources cannot adopt one object", func(w *world) {
		w.useAdoption()
		p := w.command()
		w.ok(p.create(adopting))
		w.expect(failed(p.create(adopting)), "the second to fail")
	})
	rule(t, "two resources cannot get one id from the API", func(w *world) {
		w.onWrite = sets(`{"id":"t1"}`)
		p := w.command()
		w.ok(p.create(named))
		w.expect(failed(p.create(named)), "the second to fail")
	})
	rule(t, "two resources cannot choose one id while reads lag", func(w *world) {
		w.useChosenID()
		p := w.command()
		w.ok(p.create(chosen))
		w.script(script{to: "GET", times: 1, status: 404, body: `{}`})
		w.expect(failed(p.create(`{"id":"t1","name":"b"}`)), "the second to fail")
		w.holds(named)
	})
	rule(t, "a replacement takes back what its own destroy suspended", func(w *world) {
		w.useSuspension()
		w.apply(named)
		p := w.command()
		w.ok(p.destroy(w.state))
		w.state = w.ok(p.create(named))
		w.stores("id", `"t1"`)
		w.holds(`{"name":"a","status":"up"}`)
	})
	rule(t, "a replacement takes back what its own destroy kept", func(w *world) {
		w.useUniqueNames()
		w.Lifecycle.Keep = true
		w.apply(`{"name":"a","keep_on_destroy":true}`)
		p := w.command()
		w.ok(p.destroy(w.state))
		w.ok(p.create(named))
		w.sent()
	})
	rule(t, "an object that cannot be taken back runs again and stays in state", func(w *world) {
		w.useSuspension()
		w.apply(`{"name":"a","zone":"x"}`)
		p := w.command()
		w.ok(p.destroy(w.state))
		w.state, _ = p.create(`{"name":"a","zone":"y"}`)
		w.stores("id", `"t1"`)
		w.holds(`{"name":"a","zone":"x","status":"up"}`)
	})
	rule(t, "a replacement that would meet its own object fails the plan", func(w *world) {
		w.useSuspension()
		w.apply(`{"name":"a","zone":"x"}`)
		w.planFails(`{"name":"a","zone":"y"}`, "differs in zone")
	})
	rule(t, "a tainted entry that would meet its own object fails the plan", func(w *world) {
		w.useSuspension()
		w.apply(`{"name":"a","zone":"x"}`)
		p := w.command()
		w.ok(p.read(w.state))
		w.expect(failed(p.plan(entry{}, parse(`{"name":"a","zone":"y"}`))), "the plan to fail")
	})
	rule(t, "creates at one address take turns", func(w *world) {
		w.useChosenID()
		w.expect(w.createBoth(chosen, `{"id":"t1","name":"b"}`, 1) == 1, "one to succeed")
		w.holds(named)
		w.called("POST", 2)
	})
	rule(t, "creates of one unique name take turns", func(w *world) {
		w.useUniqueNames()
		w.expect(w.createBoth(named, named, 1) == 1 && len(w.Paths()) == 1, "one object")
	})
}

func TestNeedlessReplacement(t *testing.T) {
	rule(t, "a failed search for a name fails the plan", func(w *world) {
		w.useReference()
		w.apply(`{"zone":"z1"}`)
		w.script(script{to: "GET /things", status: 500})
		w.planFails(`{"zone":"north"}`, "looking up the name")
	})
	rule(t, "a name in place of its id needs no second search at apply", func(w *world) {
		w.useReference()
		w.apply(`{"zone":"z1"}`)
		w.apply(`{"zone":"north"}`)
		w.sent()
		w.called("GET /things", 2) // Terraform plans twice
		w.plansNothing(`{"zone":"north"}`)
	})
	rule(t, "a new default keeps the object", func(w *world) {
		w.apply(named)
		w.Attribute("zone").Default = `"x"`
		w.plansNothing(named)
	})
	rule(t, "an import without a create-only value keeps the object", func(w *world) {
		w.imports(named)
		w.apply(`{"name":"a","zone":"x"}`)
		w.sent()
		w.said("taken on trust")
	})
	rule(t, "an import with further members keeps the object", func(w *world) {
		createOnly(w.Attribute("labels"))
		w.imports(`{"labels":{"k":"1","by":"api"}}`)
		w.plansNothing(`{"labels":{"k":"1"}}`)
		w.said("further members in labels")
		w.apply(`{"name":"a","labels":{"k":"1"}}`)
		w.sent(`PATCH {"name":"a"}`)
		w.plansNothing(`{"name":"a","labels":{"k":"1"}}`)
	})
	rule(t, "an import in another spelling keeps the object", func(w *world) {
		w.imports(`{"zone":"north"}`)
		w.apply(`{"zone":"North"}`)
		w.sent()
	})
	rule(t, "a zero that reads omit keeps the object", func(w *world) {
		createOnly(w.Attribute("size"))
		w.apply(named)
		w.apply(`{"name":"a","size":0}`)
		w.sent()
	})
	rule(t, "a replacement for a name that nothing has warns", func(w *world) {
		w.useReference()
		w.apply(`{"zone":"z1"}`)
		w.plan(`{"zone":"south"}`)
		w.said("does not exist yet")
	})
}

func TestDeleteWarning(t *testing.T) {
	const warning, kept = "Its contents go with it", `{"name":"a","keep_on_destroy":true}`
	rule(t, "it is shown only while destroy would delete", func(w *world) {
		w.Lifecycle = decl.Lifecycle{Keep: true, DeleteWarning: warning}
		w.apply(named)
		w.said(warning)
		w.plansNothing(named)
		w.expect(w.messages.text == "", "no warning in an empty plan")
		w.plan("")
		w.said(warning)
		w.converges(kept)
		w.plan("")
		w.expect(w.messages.text == "", "no warning")
	})
}

func TestIDThatAnUpdateChanges(t *testing.T) {
	const first, second = `{"name":"a"}`, `{"name":"b"}`
	// moves has the next update take the object t1 to t2.
	moves := func(w *world, values, answer string) {
		w.script(script{to: "PATCH", times: 1, status: 200, body: answer, then: func() { w.Put("/things/t1", nil); w.put("t2", values) }})
	}
	for name, answer := range map[string]string{"a task": `{"id":"7","status":"done"}`, "a part": `{"id":"7","name":"revision"}`} {
		rule(t, "the id of "+name+" leads to no other object", func(w *world) {
			w.converges(first)
			w.put("7", `{"name":"theirs"}`)
			moves(w, second, answer)
			w.applyFails(second, "404")
			w.stores("id", `"t1"`)
			w.said("The update answered with the id 7")
		})
	}
	for name, c := range map[string]struct{ values, answer string }{
		"an answer with only the id":   {second, `{"id":"t2"}`},
		"an object with another value": {`{"name":"team-b"}`, `{"id":"t2","name":"team-b"}`},
	} {
		rule(t, name+" is followed", func(w *world) {
			w.converges(first)
			moves(w, c.values, c.answer)
			w.applyFails(second, "gave it the id t2")
			w.stores("id", `"t2"`)
		})
	}
	rule(t, "a failed read at the new id loses nothing", func(w *world) {
		w.converges(first)
		moves(w, second, `{"id":"t2","name":"b"}`)
		w.script(script{to: "GET /things/t2", times: 1, status: 403})
		w.applyFails(second, "404")
		w.stores("id", `"t2"`)
		w.plansNothing(second)
	})
	rule(t, "the update after a create is followed too", func(w *world) {
		w.onWrite = func(o object) { o["name"] = "untitled" }
		moves(w, second, `{"id":"t2","name":"b"}`)
		w.apply(second)
		w.stores("id", `"t2"`)
		w.plansNothing(second)
	})
}
