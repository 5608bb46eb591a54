package rules

import (
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func (w *world) logged(text string) {
	w.t.Helper()
	w.expect(strings.Contains(strings.ReplaceAll(w.log.text, `\"`, `"`), text), "a log with "+text+" in "+w.log.text)
}

func TestLogs(t *testing.T) {
	rule(t, "a request is logged with its declared keys alone", func(w *world) {
		w.apply(`{"name":"Hunter2","size":31337,"labels":{"Hunter2":"x"},"doc":{"Hunter2":1},"rules":[{"host":"Hunter2"}]}`)
		w.logged(`{"doc":{"***":"***"},"labels":{"***":"***"},"name":"***","rules":[{"host":"***"}],"size":"***"}`)
		w.logged("/things/{id}")
		w.conceals("Hunter2")
	})
	rule(t, "a redirect is logged without its path", func(w *world) {
		w.script(script{to: "GET", times: 1, status: 307, header: "Location: /things/t1?for=Hunter2"})
		w.apply(named)
		w.logged(ownHost + "/***")
		w.conceals("Hunter2")
	})
	rule(t, "values on request have not even short secrets, and no answers", func(w *world) {
		w.t.Setenv("FAKE_LOG_VALUES", "true")
		w.Shows = sets(`{"status":"only-in-answers"}`)
		w.apply(`{"name":"in-requests","password":"x#y","doc":{"api_token":"Hunter2"}}`)
		w.logged(`"name":"in-requests"`)
		w.logged("/things/t1")
		w.conceals("x#y")
		w.conceals("Hunter2")
		w.conceals("only-in-answers")
	})
}

func TestSecretIdentity(t *testing.T) {
	hide := func(w *world) {
		w.useChosenID()
		w.Attribute("id").Sensitive = true
	}
	rule(t, "the import command has its name", func(w *world) {
		hide(w)
		w.put("Hunter2", `{}`)
		w.applyFails(`{"id":"Hunter2"}`, "terraform import fake_thing.NAME 'ID'")
		w.conceals("Hunter2")
	})
	rule(t, "a malformed import id is not quoted", func(w *world) {
		hide(w)
		w.Identity = []string{"zone", "id"}
		w.expect(failed(w.command().importObject("Hunter2")), "the import to fail")
		w.said("ZONE/ID")
		w.conceals("Hunter2")
	})
	rule(t, "an id from a header is concealed before any read has it", func(w *world) {
		w.Attribute("id").Sensitive = true
		w.script(script{to: "POST", status: 201, header: "Location: /things/Hunter2"})
		w.script(script{to: "GET", status: 400, body: "refused"})
		w.applyFails(named, "GET /things/***")
		w.conceals("Hunter2")
	})
	rule(t, "the identity that an earlier release stored gives way to a mask", func(w *world) {
		w.apply(named)
		w.expect(strings.Contains(show(w.state.identity), "t1"), "the id in the identity")
		w.Attribute("id").Sensitive = true
		w.plansNothing(named)
		w.expect(!strings.Contains(show(w.state.identity), "t1"), "no id in the identity")
	})
}

// The thing's own API keeps its default, and each case decides whether the provider's endpoint has left its own.
func TestDefaultHosts(t *testing.T) {
	const own = "http://" + ownHost
	for _, c := range []struct {
		name, usual, block string
		refused            bool
	}{
		{"unset", "https://api.lab.invalid", `{"endpoint":null}`, false},
		{"the default in another spelling", "https://api.lab.invalid/v1", `{"endpoint":"API.lab.invalid:443/v2"}`, false},
		{"another host", "https://api.lab.invalid", `{"endpoint":"https://test.lab.invalid"}`, true},
		{"another port", "https://api.lab.invalid", `{"endpoint":"https://api.lab.invalid:8443"}`, true},
		{"another scheme", "https://api.lab.invalid", `{"endpoint":"http://api.lab.invalid"}`, true},
		{"an endpoint without a default", "", `{"endpoint":"https://test.lab.invalid"}`, true},
		{"another zone", "https://api-{zone}.lab.invalid", `{"endpoint":null,"zone":"south"}`, false},
		{"another zone, written out", "https://api-{zone}.lab.invalid", `{"endpoint":"https://api-south.lab.invalid"}`, false},
		{"a host outside the zones", "https://api-{zone}.lab.invalid", `{"endpoint":"https://api-south.test.invalid"}`, true},
		{"a tenant, which has no default", "https://{tenant}.lab.invalid", `{"endpoint":null,"tenant":"acme"}`, false},
		{"an environment, which has no default", "https://{environment}.lab.invalid", `{"endpoint":null,"environment":"sandbox"}`, true},
		{"the usual stage", "https://{stage}.lab.invalid", `{"endpoint":null}`, false},
		{"another stage", "https://{stage}.lab.invalid", `{"endpoint":null,"stage":"test"}`, true},
		{"a placeholder for the whole host", "https://{tenant}", `{"endpoint":null,"tenant":"test.invalid"}`, true},
	} {
		rule(t, c.name, func(w *world) {
			w.useFurtherAPI(c.usual, own)
			w.block = c.block
			if !c.refused {
				w.apply(named)
				return
			}
			w.applyFails(named, "set store_endpoint (or FAKE_STORE_ENDPOINT)")
			w.expect(len(w.Requests("")) == 0, "no request")
			w.t.Setenv("FAKE_STORE_ENDPOINT", own)
			w.apply(named)
		})
	}
	rule(t, "a zone that is written into one endpoint does not reach the other", func(w *world) {
		w.useFurtherAPI("https://api-{zone}.lab.invalid", "https://store-{zone}.lab.invalid")
		w.block = `{"endpoint":"https://api-south.lab.invalid"}`
		w.applyFails(named, "set store_endpoint")
	})
}

func (w *world) useFurtherAPI(usual, further string) {
	w.provider.Endpoint.Default = usual
	w.provider.Endpoints = []decl.Endpoint{{Name: "store", Argument: "store_endpoint", Default: further}}
	w.provider.Arguments = []engine.Attribute{
		{Name: "zone", Mode: engine.Optional, Default: `"north"`}, {Name: "stage", Mode: engine.Optional, Default: `"api"`}, {Name: "tenant", Mode: engine.Optional},
		{Name: "environment", Mode: engine.Optional},
	}
	for _, operation := range []*engine.Operation{w.Create, w.Read, w.Update, w.Delete} {
		operation.Endpoint = "store"
	}
}

func TestWriteOnlyInsideAnOptionalObject(t *testing.T) {
	const first = `{"login":{"user":"a","pin_wo":"Hunter2","pin_wo_version":1}}`
	useLogin := func(w *world) {
		pin := secret("pin")
		pin.WriteOnly = true
		w.Attributes = append(w.Attributes, input("login", engine.Object, input("user", engine.String), pin))
	}
	rule(t, "a patch of its neighbour carries it, and state never has it", func(w *world) {
		useLogin(w)
		w.apply(first)
		w.apply(strings.Replace(first, `"a"`, `"b"`, 1))
		w.sent(`PATCH {"login":{"pin":"Hunter2","user":"b"}}`)
		w.expect(!strings.Contains(show(w.state.value)+string(w.state.private), "Hunter2"), "no secret in state")
	})
	rule(t, "the loss of the object is drift", func(w *world) {
		useLogin(w)
		w.apply(first)
		w.put("t1", `{"login":null}`)
		w.apply(first)
		w.holds(`{"login":{"pin":"Hunter2","user":"a"}}`)
	})
}
