package rules

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var basic = decl.Auth{Kind: decl.Basic, Credentials: []decl.Credential{{Argument: "user"}, {Argument: "pass"}}}

// quotes has the API refuse a create in words that hold the text.
func (w *world) quotes(text string) {
	w.script(script{to: "POST /things", status: 400, body: "bad value " + text + "!"})
}

func TestConcealment(t *testing.T) {
	for _, c := range []struct{ name, secret, form string }{
		{"as it is", "Hunter2", "Hunter2"},
		{"trimmed", " Hunter2\n", "Hunter2"},
		{"in lower case", "Hunter2", "hunter2"},
		{"escaped for JSON", "Hü\"nter", `Hü\"nter`},
		{"escaped to ASCII", "Hünter", `H\u00fcnter`},
		{"escaped for a query", "Hun ter&", "Hun+ter%26"},
		{"escaped for a query without plus signs", "Hun ter&", "Hun%20ter%26"},
		{"unescaped from HTML", "Hun&lt;ter", "Hun<ter"},
		{"escaped for a path", "Hun ter&", "Hun%20ter&"},
		{"escaped for HTML", "Hun<ter", "Hun&lt;ter"},
		{"in Base64", "Hunter2", "SHVudGVyMg=="},
		{"one line of it", "First-line-of-a-key\nSecond-line-of-a-key", "Second-line-of-a-key"},
	} {
		rule(t, "a secret "+c.name, func(w *world) {
			w.quotes(c.form)
			w.applyFails(show(object{"password": c.secret}), "bad value ***!")
			w.conceals(c.form)
		})
	}
	rule(t, "a member of a secret JSON value", func(w *world) {
		w.Attribute("doc").Sensitive = true
		w.Validate(func(engine.Values) error { panic("bad value Hunter2!") })
		w.planFails(`{"doc":{"k":"Hunter2"}}`, "bad value ***!")
	})
	rule(t, "the form that an overlay sends", func(w *world) {
		w.OnRequest(func(_ engine.Send, body engine.Document) error { body["password"] = "2retnuH"; return nil })
		w.quotes("2retnuH")
		w.applyFails(`{"password":"Hunter2"}`, "bad value ***!")
	})
	rule(t, "a credential", func(w *world) {
		w.useToken("Hunter2\n")
		w.quotes("Hunter2")
		w.applyFails(named, "bad value ***!")
	})
	rule(t, "a key without its prefix", func(w *world) {
		w.provider.Auth = []decl.Auth{{Kind: decl.APIKey, Header: "Key", Prefix: "token ", Credentials: []decl.Credential{{Argument: "key"}}}}
		w.block = `{"key":"token Hunter2"}`
		w.quotes("Hunter2")
		w.applyFails(named, "bad value ***!")
	})
	rule(t, "a token from a login", func(w *world) {
		w.useLogin()
		w.quotes("short-lived")
		w.applyFails(named, "bad value ***!")
	})
	rule(t, "an overlay's signature", func(w *world) {
		w.provider.Authenticate(func(_ context.Context, _ engine.Values, r *http.Request) error {
			r.Header.Set("Authorization", "Signed Hunter2")
			r.URL.RawQuery = "token=Hunter3"
			return nil
		})
		w.quotes("Hunter2 Hunter3")
		w.applyFails(named, "bad value *** ***!")
	})
	rule(t, "basic authentication as it is sent", func(w *world) {
		w.provider.Auth = []decl.Auth{basic}
		w.block = `{"user":"u","pass":"p"}`
		w.quotes("dTpw")
		w.applyFails(named, "bad value ***!")
	})
	rule(t, "an undeclared property that is named like a secret", func(w *world) {
		w.apply(`{"doc":{"api_token":"Hunter2"}}`)
		w.conceals("Hunter2")
	})
	rule(t, "a secret in a warning", func(w *world) {
		w.Steps.Check = func(_ context.Context, s *engine.Step) error { s.Warn("Weak", "bad value Hunter2!"); return nil }
		w.plan(`{"password":"Hunter2"}`)
		w.said("bad value ***!")
	})
	rule(t, "a short secret where it stands by itself", func(w *world) {
		w.quotes("'42', not 142 or 4.42")
		w.applyFails(`{"password":"42"}`, "bad value '***', not 142 or 4.42!")
	})
	rule(t, "a short secret that is a word of a known refusal", func(w *world) {
		w.Absence.Refusals = []decl.Refusal{{Status: 400, Message: "no such"}}
		w.apply(`{"password":"no"}`)
		w.script(script{to: "GET", status: 400, body: `{"message":"no such thing"}`})
		w.plan("")
		w.storesNothing()
	})
	// Private state that depended on a secret would let its reader test guesses.
	for name, c := range map[string]struct{ config, patch string }{
		"an element that the API added": {`{"rules":[{"name":"a"}]}`, `{"rules":[{"name":"a"},{"name":"api","pin":"SECRET"}]}`},
		"a secret JSON value":           {`{"doc":{"k":"SECRET "}}`, `{"doc":{"k":"SECRET"}}`},
		"a respelled secret":            {`{"password":"SECRET "}`, `{"password":"SECRET"}`},
	} {
		rule(t, "fingerprints leave out secrets in "+name, func(w *world) {
			w.Attribute("doc").Sensitive = true
			w.onWrite = sets(strings.ReplaceAll(c.patch, "SECRET", "first"))
			first := w.ok(w.command().create(strings.ReplaceAll(c.config, "SECRET", "first")))
			w.onWrite = sets(strings.ReplaceAll(c.patch, "SECRET", "second"))
			w.state = w.ok(w.command().create(strings.ReplaceAll(c.config, "SECRET", "second")))
			w.expect(slices.Equal(first.private, w.state.private), "the same private state for another secret")
		})
	}
}

func TestLoginChoice(t *testing.T) {
	for _, c := range []struct{ name, block, password, want string }{
		{"the block beats the environment", `{"user":"u","pass":"p"}`, "other", "Basic dTpw"},
		{"the environment completes the block", `{"user":"u"}`, "p", "Basic dTpw"},
		{"the environment serves an empty block", `{}`, "p", "Bearer ambient"},
		{"the environment never replaces half a login", `{"user":"u"}`, "", ""},
	} {
		rule(t, c.name, func(w *world) {
			w.useToken("")
			w.provider.Auth = append(w.provider.Auth, basic)
			w.block = c.block
			w.t.Setenv("FAKE_TOKEN", "ambient")
			w.t.Setenv("FAKE_PASS", c.password)
			if c.want == "" {
				w.applyFails(named, "also set pass")
				return
			}
			w.apply(named)
			w.expect(w.Requests("")[0].Header.Get("Authorization") == c.want, c.want)
		})
	}
	rule(t, "a whole login in the block beats one that the environment completes", func(w *world) {
		w.provider.Auth = []decl.Auth{basic}
		w.useToken("")
		w.block = `{"user":"u","token":"own"}`
		w.t.Setenv("FAKE_PASS", "p")
		w.apply(named)
		w.expect(w.Requests("")[0].Header.Get("Authorization") == "Bearer own", "the block's token")
	})
}

func TestHosts(t *testing.T) {
	const elsewhere = "http://" + otherHost + "/elsewhere"
	for name, lead := range map[string]script{
		"a redirect":       {to: "GET /things", status: 307, header: "Location: " + elsewhere},
		"a next-page link": {to: "GET /things", status: 200, body: `[]`, header: "Link: <" + elsewhere + ">; rel=next"},
	} {
		for what, header := range map[string]string{"header parameters": "X-Tenant", "credentials": "Authorization"} {
			rule(t, what+" stay with the host on "+name, func(w *world) {
				w.useUniqueNames()
				w.useHeaderParameter()
				w.useToken("Hunter2")
				w.List.Listing.Style = engine.LinkHeader
				w.script(lead)
				w.script(script{to: "GET /elsewhere", status: 200, body: `[]`})
				w.apply(named)
				w.called("GET /elsewhere", 1)
				w.expect(w.calls("GET /things")[0].Header.Get(header) != "", header+" at the API")
				w.expect(w.calls("GET /elsewhere")[0].Header.Get(header) == "", "no "+header+" elsewhere")
			})
		}
	}
	rule(t, "a write is not redirected to another host", func(w *world) {
		w.script(script{to: "POST /things", status: 307, header: "Location: " + elsewhere})
		w.applyFails(named, "not followed")
		w.called("POST", 1)
	})
	rule(t, "a 303 is not followed to another host", func(w *world) {
		w.useChosenID()
		w.script(script{to: "POST", acts: true, status: 303, header: "Location: " + elsewhere})
		w.apply(chosen)
		w.called("GET /elsewhere", 0)
	})
	rule(t, "a redirect carries no Referer", func(w *world) {
		w.script(script{to: "GET", times: 1, status: 307, header: "Location: /things/t1"})
		w.apply(named)
		w.expect(w.calls("GET")[1].Header.Get("Referer") == "", "no Referer")
	})
	// The pipes serve neither address, so the signing is watched.
	for name, origin := range map[string]string{"scheme": "https://" + ownHost, "port": "http://127.0.0.1:1"} {
		rule(t, "a request to another "+name+" is not signed", func(w *world) {
			var signed []string
			w.provider.Authenticate(func(_ context.Context, _ engine.Values, r *http.Request) error {
				signed = append(signed, r.URL.Path)
				return nil
			})
			w.apply(named)
			w.script(script{to: "GET", status: 307, header: "Location: " + origin + "/elsewhere"})
			w.planFails(named, "GET /things/t1")
			w.expect(slices.Contains(signed, "/things/t1") && !slices.Contains(signed, "/elsewhere"), "only the API's requests to be signed")
		})
	}
}

func TestLimits(t *testing.T) {
	for _, id := range []string{`""`, `"."`, `".."`} {
		rule(t, "the path value "+id+" is refused", func(w *world) {
			w.useChosenID()
			w.Create = call("PUT", "/things/{id}")
			w.applyFails(`{"id":`+id+`}`, "must not be empty")
			w.sent()
		})
	}
	rule(t, "an answer is capped at 64 MB", func(w *world) {
		w.apply(named)
		w.script(script{to: "GET", status: 200, body: strings.Repeat(" ", 64<<20+1)})
		w.planFails(named, "larger than 64 MB")
	})
	rule(t, "an error gives the call, the message and the request id", func(w *world) {
		w.script(script{to: "POST", status: 400, body: `{"message":"too big"}`, header: "X-Request-Id: r-1"})
		w.applyFails(named, "POST /things answered 400 Bad Request: too big (request id r-1)")
	})
}

func TestMaskedMemberOfADocument(t *testing.T) {
	rule(t, "a mask that stays in a removed document fails the apply", func(w *world) {
		w.onWrite = sets(`{"doc":{"password":"********"}}`)
		w.apply(`{"name":"a","doc":"{\"b\":1,\"password\":\"hunter22\"}"}`)
		w.applyFails(`{"name":"a"}`, "doc")
	})
}
