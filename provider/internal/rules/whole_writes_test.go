package rules

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestWholeWriteKeepsSecrets(t *testing.T) {
	for name, outside := range map[string]string{
		"a mask":                 `{"note":"*****"}`,
		"a masked secret":        `{"password":"ab***"}`,
		"a hash":                 `{"password":"$2a$10$abcdefghijkl"}`,
		"an undeclared mask":     `{"api_token":"ab***"}`,
		"a mask in a URL":        `{"note":"https://u:*****@host/x"}`,
		"a mask in a query":      `{"extra":"https://host/x?key=***&a=b"}`,
		"a mask in an element":   `{"rules":[{"name":"r","pin":"****"}]}`,
		"a mask in a map":        `{"labels":{"k":"[REDACTED]"}}`,
		"a mask in a JSON value": `{"doc":{"login":{"token":"ab***"}}}`,
	} {
		start := func(w *world) {
			w.usePut()
			w.apply(named)
			w.put("t1", outside)
		}
		rule(t, name+" stops it", func(w *world) {
			start(w)
			w.applyFails(renamed, "`keeps_secrets: true`")
			w.sent()
		})
		rule(t, name+" is left out where the API keeps it", func(w *world) {
			w.KeepsSecrets = true
			start(w)
			w.apply(renamed)
			w.expect(len(w.writes()) == 1 && !strings.ContainsAny(w.writes()[0], "*$") && !strings.Contains(w.writes()[0], "REDACTED"), "one write without a mask")
		})
	}
	rule(t, "a configured text may look like a mask", func(w *world) {
		w.usePut()
		w.apply(`{"name":"a","note":"rating: *****"}`)
		w.apply(`{"name":"b","note":"rating: *****"}`)
		w.holds(`{"name":"b","note":"rating: *****"}`)
	})
	rule(t, "a mask that an import has put into the configuration stops it", func(w *world) {
		w.usePut()
		w.imports(`{"name":"a","note":"https://u:*****@host"}`)
		w.applyFails(`{"name":"b","note":"https://u:*****@host"}`, "drop note")
	})
	rule(t, "a secret that no read shows, of an element that is not ours, stops it", func(w *world) {
		w.usePut()
		w.Attribute("rules").Element.Attributes[3].Unread = true
		w.apply(named)
		w.put("t1", `{"rules":[{"name":"r"}]}`)
		w.applyFails(renamed, "drop rules.pin")
	})
	rule(t, "a merge patch leaves a masked member alone", func(w *world) {
		w.Update.ContentType = "application/merge-patch+json"
		w.apply(`{"labels":{"a":"1"}}`)
		w.meanwhile = func() { w.put("t1", `{"labels":{"b":"*****"}}`) }
		w.apply(`{"labels":{"a":"2"}}`)
		w.sent(`PATCH {"labels":{"a":"2"}}`)
	})
	rule(t, "where the API keeps secrets, null removes one", func(w *world) {
		w.usePut()
		w.KeepsSecrets = true
		w.apply(`{"name":"a","password":"first-one"}`)
		w.apply(named)
		w.sent(`PUT {"name":"a","password":null}`)
	})
}

func TestWriteThatHasWaitedReadsAgain(t *testing.T) {
	for _, status := range []int{429, 503, 504, 0} {
		rule(t, fmt.Sprint("after ", status), func(w *world) {
			w.usePut()
			w.apply(named)
			w.script(script{to: "PUT", times: 1, status: status, then: func() { w.put("t1", `{"size":5}`) }})
			w.apply(renamed)
			w.holds(`{"name":"b","size":5}`)
		})
	}
	rule(t, "and stops if its value has been changed", func(w *world) {
		w.apply(named)
		w.script(script{to: "PATCH", times: 1, status: 429, then: func() { w.put("t1", `{"name":"c"}`) }})
		w.applyFails(renamed, "someone else has just changed name")
		w.holds(`{"name":"c"}`)
	})
	rule(t, "a second try at a removal keeps what the first request added", func(w *world) {
		const before, after = `{"labels":{"a":"1"}}`, `{"labels":{"b":"2"}}`
		w.apply(before)
		w.script(script{to: "GET", after: "PATCH", lasts: time.Second, status: 200, body: `{"id":"t1","labels":{"a":null}}`})
		w.apply(after)
		w.sent(`PATCH {"labels":{"a":null,"b":"2"}}`, `PATCH {"labels":{"b":"2"}}`)
	})
	rule(t, "the create of a singleton keeps what it does not set", func(w *world) {
		w.useChosenID()
		w.usePut()
		w.Singleton, w.Create = true, w.Update
		w.put("t1", `{"name":"theirs","size":5}`)
		w.apply(chosen)
		w.holds(`{"name":"a","size":5}`)
	})
	rule(t, "an empty answer is no base for the create of a singleton", func(w *world) {
		w.useChosenID()
		w.usePut()
		w.Singleton, w.Create = true, w.Update
		w.put("t1", `{"name":"theirs","size":5}`)
		w.script(script{to: "GET", lasts: time.Minute, status: 200, body: `{}`})
		w.applyFails(chosen, "`absence: {empty: true}`")
		w.called("PUT /things/t1", 0)
	})
}
