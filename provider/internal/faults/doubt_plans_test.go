package faults

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/fake"
)

func jsonPatchRemovalNotSent(l *lab) {
	signed := resource("lab_hook.a", `name = "deploy"`, `signing_secret = "example-secret"`)
	unsigned := resource("lab_hook.a", `name = "deploy"`)
	applySigned := func(l *lab) {
		l.api.On("PATCH", func(r request, _ func() answer) answer {
			var steps []struct {
				Path  string
				Value any
			}
			if json.Unmarshal([]byte(r.Text), &steps) != nil {
				return failure(http.StatusBadRequest, "a JSON Patch is an array")
			}
			held := l.api.Get(r.Path)
			for _, step := range steps {
				held = patched(held, object{strings.TrimPrefix(step.Path, "/"): step.Value})
			}
			return l.api.Save(r.Path, held)
		})
		l.api.On("/hooks", shows(func(shown object) { delete(shown, "signingSecret") }))
		l.configure(signed).Apply()
	}

	l.part("removed", func(l *lab) {
		applySigned(l)
		l.applies(unsigned, `PATCH /hooks/1[{"op":"remove","path":"/signingSecret"}]`)
		l.expectHeld("/hooks/1", `{"id": "1", "name": "deploy"}`)
		l.expectPlanned()
	})
	l.part("refused", func(l *lab) {
		applySigned(l)
		l.api.On("PATCH", func(r request, next func() answer) answer {
			if strings.Contains(r.Text, "signingSecret") {
				return failure(http.StatusUnprocessableEntity, "a hook that is signed stays so")
			}
			return next()
		})
		l.expectRemovalStays("lab_hook.a", "signing_secret", unsigned)
		l.expectHeld("/hooks/1", `{"id": "1", "name": "deploy", "signingSecret": "example-secret"}`)
		l.configure(signed).expectPlanned()
	})
}

// expectRemovalStays applies a configuration without an argument that the API does not clear.
func (l *lab) expectRemovalStays(address, argument, config string) {
	l.t.Helper()
	l.expectError(l.configure(config).attemptApply(), argument)
	l.expectState(address)
	l.expectPlanned(address)
}

func removedArgumentStays(l *lab) {
	red, plain := resource("lab_note.a", `name = "n"`, `colour = "red"`), resource("lab_note.a", `name = "n"`)
	failToRemove := func(l *lab) (relent func()) {
		l.configure(red).Apply()
		relent = l.api.On("PATCH", takes(func(body object) { delete(body, "colour") }))
		l.expectRemovalStays("lab_note.a", "colour", plain)
		return relent
	}
	l.part("until it is configured again", func(l *lab) {
		failToRemove(l)
		l.configure(red).expectPlanned()
		l.expectHeld("/notes/1", `{"id": "1", "name": "n", "colour": "red"}`)
	})
	l.part("until it works", func(l *lab) {
		relent := failToRemove(l)
		relent()
		l.expectSettles(plain)
		l.expectHeld("/notes/1", `{"id": "1", "name": "n"}`)
	})
	l.part("call with a body", func(l *lab) {
		l.api.On("POST /pools/1/limits", func(r request, _ func() answer) answer {
			l.api.Change("/pools/1", encode(object{"cpu": r.Body["cpu"], "memory": r.Body["memory"]}))
			return done
		})
		l.configure(resource("lab_pool.a", `name = "n"`, "cpu = 2", "memory = 8")).Apply()
		l.applies(resource("lab_pool.a", `name = "n"`, "cpu = 2"), `POST /pools/1/limits {"cpu":2}`)
		l.expectHeld("/pools/1", `{"id": "1", "name": "n", "cpu": 2}`)
		l.expectPlanned()
	})
}

func referenceGoesStale(l *lab) {
	const moved = `{"id": "1", "netId": "2"}`
	l.part("net is replaced", func(l *lab) {
		l.api.servePages("/nets", 3)
		for _, cidr := range []string{`"10.0.0.0/16"`, `"10.1.0.0/16"`} {
			l.configure(resource("lab_net.x", `name = "web"`, "cidr = "+cidr), resource("lab_nic.a", "net_id = lab_net.x.name")).Apply()
		}
		l.expectObjects("/nets/2", "/nics/1")
		// The plan that replaced the net could not know that the name would stand for another id.
		if l.api.Get("/nics/1")["netId"] != "2" {
			l.expectPlanned("lab_nic.a")
			l.Apply()
		}
		l.expectHeld("/nics/1", moved)
		l.expectPlanned()
	})
	l.part("name passes to another net", func(l *lab) {
		l.api.plant("/nets", "web", "spare")
		l.api.servePages("/nets", 3)
		l.configure(resource("lab_nic.a", `net_id = "web"`)).Apply()
		l.expectHeld("/nics/1", `{"id": "1", "netId": "1"}`)

		l.api.Change("/nets/1", `{"name": "retired"}`)
		l.api.Change("/nets/2", `{"name": "web"}`)
		l.expectPlanned("lab_nic.a")
		l.Converge()
		l.expectHeld("/nics/1", moved)
	})
}

func wrongAlternative(l *lab) {
	feed := func(line string) string { return resource("lab_feed.a", `name = "n"`, line) }
	expectSwitch := func(l *lab, url string) {
		l.configure(feed(`source = { archive = { url = "u", sha = "s" } }`)).Apply()
		l.expectSettles(feed(`source = { git = { url = "` + url + `" } }`))
		l.expectHeld("/feeds/1", `{"id": "1", "name": "n", "source": {"url": "`+url+`"}}`)
	}
	l.part("switch by PUT", func(l *lab) { expectSwitch(l, "u") })
	l.part("switch by PATCH", func(l *lab) {
		l.use("patch")
		l.api.On("PATCH", func(r request, _ func() answer) answer {
			return l.api.Save(r.Path, fake.Merged(l.api.Get(r.Path), r.Body))
		})
		expectSwitch(l, "u")
	})
	l.part("switch with another url", func(l *lab) { expectSwitch(l, "other") })
	l.part("discriminator that the spec lacks", func(l *lab) {
		l.configure(feed(`target = { http = { url = "u" } }`)).Apply()
		l.api.Change("/feeds/1", `{"target": {"kind": "sms", "url": "u"}}`)
		l.expectPlanned("lab_feed.a")
		l.Converge()
		l.expectHeld("/feeds/1", `{"id": "1", "name": "n", "target": {"kind": "http", "url": "u"}}`)
	})
}
