package rules

import (
	"context"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const page = "<html>Not Found</html>"

func TestRetries(t *testing.T) {
	rule(t, "a 429 is retried after its Retry-After", func(w *world) {
		w.script(script{to: "POST", times: 1, status: 429, header: "Retry-After: 40"})
		w.apply(named)
		w.took(40*time.Second, 41*time.Second)
	})
	rule(t, "a refused connection is retried", func(w *world) {
		w.refusedDials.Store(2)
		w.converges(named)
	})
	rule(t, "an unreachable host fails within seconds", func(w *world) {
		w.refusedDials.Store(1000)
		w.applyFails(named, "refuses the connection")
		w.took(0, 10*time.Second)
	})
	for name, status := range map[string]int{"a 502": 502, "a 503": 503, "a 504": 504, "a broken connection": 0} {
		rule(t, name+" gets eight attempts", func(w *world) {
			w.apply(named)
			w.script(script{to: "GET", status: status})
			w.planFails(named, "GET /things/t1")
			w.called("GET", 8)
		})
		rule(t, name+" never repeats a create blindly", func(w *world) {
			w.script(script{to: "POST", acts: true, status: status})
			w.applyFails(named, "terraform import")
			w.called("POST", 1)
		})
	}
	rule(t, "a create with an idempotency header is repeated with the same key", func(w *world) {
		w.IdempotencyHeader = "Key"
		w.script(script{to: "POST", times: 1, status: 502})
		w.apply(named)
		first, second := w.calls("POST")[0].Header.Get("Key"), w.calls("POST")[1].Header.Get("Key")
		w.expect(first != "" && first == second, "one key")
	})
	rule(t, "a write that is refused while the object changes is sent again", func(w *world) {
		w.useStatus()
		w.apply(named)
		w.script(script{to: "GET", lasts: time.Minute, status: 200, body: `{"id":"t1","name":"a","status":"busy"}`})
		w.script(script{to: "PATCH", lasts: time.Minute, status: 409, body: `{}`})
		w.apply(renamed)
		w.called("PATCH", 2)
	})
	for status, limit := range map[int]time.Duration{404: 30 * time.Second, 403: 30 * time.Second, 500: 2 * time.Minute} {
		rule(t, "polls go on for "+limit.String()+" after a "+show(status), func(w *world) {
			w.script(script{to: "GET", status: status, body: `{}`})
			w.applyFails(named, "tainted")
			w.took(limit, limit*11/10)
			w.stores("id", `"t1"`)
		})
	}
	rule(t, "polls start at 50 ms and stay under a second or a tenth of the wait", func(w *world) {
		w.useStatus()
		w.script(script{to: "GET", lasts: 5 * time.Minute, status: 200, body: `{"id":"t1","status":"busy"}`})
		w.apply(named)
		polls := w.calls("GET")
		w.expect(polls[1].At.Sub(polls[0].At) == 50*time.Millisecond && len(polls) < 100, "a quick start, and few polls")
		for i, poll := range polls[1:] {
			w.expect(poll.At.Sub(polls[i].At) < max(time.Second, polls[i].At.Sub(w.began)/10), "a shorter interval")
		}
	})
	rule(t, "the backoff is jittered", func(w *world) {
		waits := map[time.Duration]bool{}
		for range 3 {
			w.script(script{to: "POST", times: 1, status: 429})
			w.ok(w.command().create(named))
			waits[time.Since(w.began)] = true
		}
		w.expect(len(waits) > 1, "waits that differ")
	})
}

func TestLostCreate(t *testing.T) {
	const sized = `{"name":"a","size":1}`
	for name, status := range map[string]int{"a broken connection": 0, "a 302": 302, "a 503": 503} {
		rule(t, "the sole new namesake is claimed after "+name, func(w *world) {
			w.useLookup()
			w.put("old", named)
			w.script(script{to: "POST", acts: true, status: status, header: "Location: /login"})
			w.apply(named)
			w.stores("id", `"t1"`)
			w.called("POST", 1)
		})
	}
	for name, arrange := range map[string]func(*world){
		"an older namesake is not claimed": func(w *world) {
			w.put("old", sized)
			w.script(script{to: "POST"})
		},
		"one of two new namesakes is not claimed": func(w *world) {
			w.script(script{to: "POST", acts: true, then: func() { w.put("other", sized) }})
		},
		"a namesake with other values is not claimed": func(w *world) {
			w.script(script{to: "POST", then: func() { w.put("other", `{"name":"a","size":2}`) }})
		},
		"nothing is claimed if the look before failed": func(w *world) {
			w.put("old", sized)
			w.script(script{to: "GET /things", times: 1, status: 500})
			w.script(script{to: "POST"})
		},
	} {
		rule(t, name, func(w *world) {
			w.useLookup()
			arrange(w)
			w.applyFails(sized, "terraform import")
			w.storesNothing()
		})
	}
	rule(t, "a chosen id is found again", func(w *world) {
		w.useChosenID()
		w.script(script{to: "POST", acts: true})
		w.apply(chosen)
		w.called("POST", 1)
	})
	rule(t, "a 503 is sent again when nothing was made", func(w *world) {
		w.useLookup()
		w.script(script{to: "POST", times: 1, status: 503})
		w.converges(named)
	})
	rule(t, "with no way to look a 503 is sent again after Retry-After", func(w *world) {
		w.script(script{to: "POST", times: 1, status: 503, header: "Retry-After: 1"})
		w.converges(named)
	})
	rule(t, "another resource's new namesake does not count", func(w *world) {
		w.useLookup()
		w.script(script{to: "POST", times: 1, acts: true, status: 201, body: chosen})
		w.script(script{to: "POST", acts: true})
		w.expect(w.createBoth(named, named, 1) == 2, "both to succeed")
	})
	rule(t, "two lost creates cannot claim one object", func(w *world) {
		w.useLookup()
		w.script(script{to: "POST", then: func() { w.put("t1", named) }})
		w.script(script{to: "GET /things/t1", times: 2, status: 429, header: "Retry-After: 1"})
		w.expect(w.createBoth(named, named, 2) == 1, "one to succeed")
	})
}

func TestWrites(t *testing.T) {
	rule(t, "a 303 is a success", func(w *world) {
		for _, method := range []string{"POST", "PATCH", "DELETE"} {
			w.script(script{to: method, acts: true, status: 303, header: "Location: /things/t1"})
		}
		w.converges(named)
		w.converges(renamed)
		w.apply("")
	})
	rule(t, "a redirected delete does not become a read", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", status: 301, header: "Location: /things"})
		w.applyFails("", "not followed")
	})
	rule(t, "the API's spelling of an id addresses the object", func(w *world) {
		w.useChosenID()
		w.onWrite = sets(`{"id":"t1"}`)
		w.converges(`{"id":"T 1","name":"a"}`)
		w.apply(`{"id":"T 1","name":"b"}`)
		w.stores("id", `"T 1"`)
		w.holds(renamed)
	})
	rule(t, "a create that fails keeps its id", func(w *world) {
		w.useStatus()
		w.onWrite = sets(`{"status":"broken"}`)
		w.applyFails(named, "broken")
		w.stores("id", `"t1"`)
	})
	rule(t, "a create that times out keeps its id", func(w *world) {
		w.useStatus()
		w.onWrite = nil
		w.applyFails(`{"timeouts":{"create":"1m"}}`, "timed out after 1m")
		w.stores("id", `"t1"`)
	})
	rule(t, "a create that is interrupted keeps its id", func(w *world) {
		w.useLookup()
		ctx, interrupt := context.WithCancel(w.ctx)
		w.ctx = ctx
		w.script(script{to: "POST", acts: true, then: interrupt})
		w.applyFails(named, "interrupted")
		w.stores("id", `"t1"`)
	})
	rule(t, "a chosen id is not saved after a failed task", func(w *world) {
		w.useChosenID()
		w.Create.Task = &engine.Task{ID: engine.Path{"task"}, Poll: call("GET", "/task"), State: engine.Path{"state"}, Failed: []string{"failed"}}
		w.script(script{to: "POST", status: 202, body: `{"task":"7"}`, then: func() { w.put("t1", renamed) }})
		w.script(script{to: "GET /task", status: 200, body: `{"state":"failed"}`})
		w.applyFails(chosen, "was left alone")
		w.storesNothing()
	})
	rule(t, "a failed update stores what the API has", func(w *world) {
		w.apply(`{"name":"a","size":1}`)
		w.script(script{to: "PATCH", status: 500, then: func() { w.put("t1", renamed) }})
		w.applyFails(`{"name":"b","size":2}`, "500")
		w.stores("name", `"b"`)
		w.stores("size", "1")
	})
	rule(t, "a failed delete keeps the object", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", status: 500})
		w.applyFails("", "500")
		w.stores("id", `"t1"`)
	})
	rule(t, "a delete that has failed before the first poll ends the wait", func(w *world) {
		w.useStatus()
		w.apply(named)
		w.script(script{to: "DELETE", status: 204, then: func() { w.put("t1", `{"status":"broken"}`) }})
		w.applyFails("", `status is "broken"`)
		w.took(0, time.Minute)
		w.stores("id", `"t1"`)
	})
	rule(t, "a failure from before the delete does not", func(w *world) {
		w.useStatus()
		w.apply(named)
		w.put("t1", `{"status":"broken"}`)
		w.script(script{to: "GET", after: "DELETE", lasts: 5 * time.Minute, status: 200, body: `{"id":"t1","status":"broken"}`})
		w.apply("")
		w.took(5*time.Minute, 6*time.Minute)
	})
	rule(t, "a 404 from DELETE is no proof", func(w *world) {
		w.Delete = call("DELETE", "/wrong/{id}")
		w.apply(named)
		w.applyFails("", "404")
		w.stores("id", `"t1"`)
	})
	rule(t, "a 404 from DELETE counts once a read agrees", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", acts: true, status: 404, body: `{}`})
		w.apply("")
	})
	rule(t, "a form of the id that reads do not take is passed over", func(w *world) {
		w.useChosenID()
		w.onAnswer = sets(`{"id":"things/t1"}`)
		w.converges(chosen)
	})
	rule(t, "the API's spelling of a new id addresses the object", func(w *world) {
		w.Attribute("id").Mode, w.Attribute("id").Send = engine.Required, engine.OnWrite
		w.apply(`{"id":"old"}`)
		w.onWrite = func(o object) { o["id"] = "t1"; w.Put("/things/old", nil) }
		w.converges(`{"id":"T 1"}`)
	})
	rule(t, "an accepted rename is stored although reads fail", func(w *world) {
		w.Attribute("id").Mode, w.Attribute("id").Send = engine.Required, engine.OnWrite
		w.apply(`{"id":"old"}`)
		w.script(script{to: "GET", after: "PATCH", status: 500})
		w.applyFails(`{"id":"new"}`, "500")
		w.stores("id", `"new"`)
	})
	rule(t, "a plain 404 ends the wait for an accepted delete", func(w *world) {
		w.apply(named)
		w.script(script{to: "DELETE", acts: true, status: 202})
		w.script(script{to: "GET", after: "DELETE", status: 404, body: "not here"})
		w.apply("")
	})
}

func TestAbsence(t *testing.T) {
	plain := func(*world) {}
	gone := func(w *world) { w.Absence.Gone = []int{404} }
	unlisted := func(w *world) { w.useList(); w.Put("/things/t1", nil) }
	for _, c := range []struct {
		name    string
		status  int
		body    string
		arrange func(*world)
		proves  bool
	}{
		{"the API's own 404 is proof", 404, `{"message":"no such thing"}`, plain, true},
		{"an HTML 404 is no proof", 404, page, plain, false},
		{"an HTML 404 is no proof whatever the mapping says", 404, page, gone, false},
		{"an HTML 200 is no object", 200, page, plain, false},
		{"a 404 in plain text is no proof", 404, "not here", plain, false},
		{"a 404 in a gateway's words is no proof", 404, `{"message":"no Route matched"}`, plain, false},
		{"the mapping can vouch for a plain 404", 404, "not here", gone, true},
		{"the list confirms a plain 404", 404, "not here", unlisted, true},
		{"an empty 404 is proof without a list", 404, "", plain, true},
		{"an empty 404 is checked against the list", 404, "", (*world).useList, false},
		{"an empty 404 from the list too is no proof", 404, "", func(w *world) { w.useList(); w.script(script{to: "GET", status: 404}) }, false},
		{"a list without ids confirms nothing", 404, "not here", func(w *world) { w.useList(); w.Shows = sets(`{"id":null}`) }, false},
		{"the parent confirms a plain 404", 404, "not here", func(w *world) {
			parent := thing()
			parent.Name, w.Parent = "parent", &decl.Parent{Resource: "parent", Attributes: []string{"name"}}
			w.provider.Resources = append(w.provider.Resources, parent)
		}, true},
		{"a 403 is no proof", 403, `{}`, unlisted, false},
		{"a 500 is no proof", 500, `{}`, unlisted, false},
		{"the list confirms a mapped 403", 403, `{}`, func(w *world) { unlisted(w); w.Absence.Confirm = []int{403} }, true},
		{"the list refutes a mapped 403", 403, `{}`, func(w *world) { w.useList(); w.Absence.Confirm = []int{403} }, false},
	} {
		rule(t, c.name, func(w *world) {
			w.apply(named)
			c.arrange(w)
			w.script(script{to: "GET /things/t1", status: c.status, body: c.body})
			if c.proves {
				w.plan(named)
				w.storesNothing()
			} else {
				w.planFails(named, "GET /things/t1 answered "+show(c.status))
			}
		})
	}
}

func TestTokens(t *testing.T) {
	rule(t, "an expired token is replaced once", func(w *world) {
		w.useLogin()
		w.script(script{to: "POST /things", times: 3, status: 401})
		w.applyFails(named, "401")
		w.called("POST /login", 2)
	})
	rule(t, "a token is shared and renewed before it expires", func(w *world) {
		w.useLogin()
		p := w.command()
		w.state = w.ok(p.create(named))
		w.called("POST /login", 1)
		time.Sleep(590 * time.Second)
		w.ok(p.read(w.state))
		w.called("POST /login", 2)
	})
}

func TestEntryPoints(t *testing.T) {
	for name, c := range map[string]struct {
		fault   func(ended <-chan struct{})
		message string
	}{
		"has a deadline":        {func(ended <-chan struct{}) { waitADay(ended) }, "timed out after 1h"},
		"recovers from a panic": {func(<-chan struct{}) { panic("a bug") }, "panicked"},
	} {
		step := func(ctx context.Context, _ *engine.Step) error { c.fault(ctx.Done()); return ctx.Err() }
		rule(t, "validate "+name, func(w *world) {
			w.Validate(func(engine.Values) error { c.fault(w.ctx.Done()); return nil })
			w.planFails(named, c.message)
		})
		rule(t, "upgrade "+name, func(w *world) {
			w.Version = 1
			w.UpgradeState(0, func(map[string]any) error { c.fault(w.ctx.Done()); return nil })
			w.expect(!w.command().upgrade(0, chosen), "the upgrade to fail")
			w.said(c.message)
		})
		rule(t, "plan "+name, func(w *world) {
			w.Steps.Check = step
			w.planFails(named, c.message)
		})
		rule(t, "create "+name, func(w *world) {
			w.Steps.Create = func(ctx context.Context, s *engine.Step) error { s.Created("t1"); return step(ctx, s) }
			w.applyFails(named, c.message)
			w.stores("id", `"t1"`)
		})
		rule(t, "read "+name, func(w *world) {
			w.apply(named)
			w.Steps.Read = func(ctx context.Context, s *engine.Step) (engine.Document, error) { return nil, step(ctx, s) }
			w.planFails(named, c.message)
		})
		rule(t, "update "+name, func(w *world) {
			w.Steps.Update = step
			w.apply(named)
			w.applyFails(renamed, c.message)
		})
		rule(t, "delete "+name, func(w *world) {
			w.Steps.Delete = step
			w.apply(named)
			w.applyFails("", c.message)
		})
	}
	rule(t, "a panic outside an overlay is an error too", func(w *world) {
		w.Rules = []engine.Rule{{Kind: engine.ExactlyOneOf}}
		w.planFails(named, "panicked")
	})
}

func waitADay(ended <-chan struct{}) {
	select {
	case <-ended:
	case <-time.After(24 * time.Hour):
	}
}
