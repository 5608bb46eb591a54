package rules

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
)

func TestRateLimits(t *testing.T) {
	const thing = `{"name":"a"}`
	for name, header := range map[string]func() string{
		"Retry-After":         func() string { return "Retry-After: 40" },
		"seconds until reset": func() string { return "RateLimit-Remaining: 0\r\nRateLimit-Reset: 40" },
		"the time of the reset": func() string {
			return fmt.Sprint("X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset: ", time.Now().Unix()+40)
		},
	} {
		rule(t, name, func(w *world) {
			w.script(script{to: "POST", lasts: 40 * time.Second, status: 403, header: header()})
			w.apply(thing)
			w.called("POST", 2)
			w.holds(thing)
		})
	}
	rule(t, "only its words", func(w *world) {
		w.script(script{to: "POST", times: 2, status: 403, body: `{"error":{"errors":[{"reason":"userRateLimitExceeded"}]}}`})
		w.apply(thing)
		w.holds(thing)
	})
	rule(t, "any other 403 is final", func(w *world) {
		w.script(script{to: "POST", status: 403, header: "X-RateLimit-Remaining: 9\r\nX-RateLimit-Reset: 40", body: `{"message":"you may not set a rate limit"}`})
		w.applyFails(thing, "403")
		w.called("POST", 1)
	})
	rule(t, "it is no absence", func(w *world) {
		w.Absence.Gone = []int{403}
		w.apply(thing)
		w.script(script{to: "GET", status: 403, header: "Retry-After: 86400"})
		w.planFails(thing, "403")
	})
}

func TestRetryAfterPacesStatus(t *testing.T) {
	rule(t, "a read that is not ready", func(w *world) {
		w.useStatus()
		w.script(script{to: "GET", lasts: time.Minute, status: 200, header: "Retry-After: 30", body: `{"id":"t1","name":"a","status":"starting"}`})
		w.apply(`{"name":"a"}`)
		w.called("GET", 3)
		w.took(time.Minute, 61*time.Second)
	})
}

func TestReasonInChallenge(t *testing.T) {
	rule(t, "a missing scope", func(w *world) {
		w.useToken("the-token")
		w.script(script{to: "POST", status: 403, header: `WWW-Authenticate: Basic realm="error=x", Bearer error=insufficient_scope, error_description="the-token is \"weak\"", scope="things:write"`})
		w.applyFails(`{"name":"a"}`, `insufficient_scope: *** is "weak": it needs the scope things:write`)
	})
}

func TestCompressedAnswer(t *testing.T) {
	rule(t, "the spec asks for it", func(w *world) {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write([]byte(`{"id":"t1","name":"a"}`)) // a buffer takes every write
		_ = packer.Close()
		w.Read.Params = append(w.Read.Params, engine.Param{Name: "Accept-Encoding", In: engine.InHeader, Value: "gzip"})
		w.Delete.Params = append(w.Delete.Params, engine.Param{Name: "If-Match", In: engine.InHeader, ETag: true})
		w.script(script{to: "GET", times: 4, status: 200, header: "Content-Encoding: gzip\r\nETag: \"1-gzip\"", body: packed.String()})
		w.converges(`{"name":"a"}`)
		w.apply("")
		w.expect(w.calls("DELETE")[0].Header.Get("If-Match") == `"1"`, "the tag of the object")
	})
}

func TestDemandedTag(t *testing.T) {
	rule(t, "no read gives one", func(w *world) {
		w.apply(`{"name":"a"}`)
		w.script(script{to: "PATCH", status: 428})
		w.applyFails(`{"name":"b"}`, "params: {If-Match: PROPERTY}")
		w.holds(`{"name":"a"}`)
	})
}

func TestListIsNeverCutInSilence(t *testing.T) {
	const first, last = `"items":[{"name":"a"}]`, `{"items":[{"name":"b"}]}`
	for _, link := range []string{`"_links":{"next":{"href":"/more"}}`, `"links":{"next":"/more"}`, `"links":[{"rel":"next","href":"/more"}]`, `"@odata.nextLink":"more"`} {
		rule(t, link, func(w *world) {
			w.useListDataSource(engine.Path{"items"})
			w.script(script{to: "GET /things", status: 200, body: "{" + first + "," + link + "}"})
			w.script(script{to: "GET /more", status: 200, body: last})
			w.reads(`{}`, `{"items":[{"name":"a"},{"name":"b"}]}`)
		})
	}
	for sign, message := range map[string]string{`"has_more":true`: "`paging`", `"nextPageToken":"t"`: "`paging`", `"unreachable":["zones/b"]`: "zones/b"} {
		rule(t, sign, func(w *world) {
			w.useListDataSource(engine.Path{"items"})
			w.script(script{to: "GET /things", status: 200, body: "{" + first + "," + sign + "}"})
			w.readData(`{}`)
			w.said(message)
		})
	}
	rule(t, "an empty page of HAL", func(w *world) {
		w.useListDataSource(engine.Path{"_embedded", "items"})
		w.script(script{to: "GET /things", status: 200, body: `{"_links":{"self":{"href":"/things"}}}`})
		w.readData(`{}`)
		w.expect(w.messages.text == "", "no error")
	})
}

func TestSiblingThatIsStillAtWork(t *testing.T) {
	rule(t, "a conflict with another operation is sent again", func(w *world) {
		w.script(script{to: "POST", lasts: 10 * time.Second, status: 409, body: `{"message":"another operation is in progress"}`})
		w.converges(`{"name":"a"}`)
		w.holds(`{"name":"a"}`)
	})
	rule(t, "any other conflict is final", func(w *world) {
		w.script(script{to: "POST", status: 409, body: `{"message":"the quota is used up"}`})
		w.applyFails(`{"name":"a"}`, "quota")
		w.called("POST", 1)
	})
	rule(t, "a name that the replacement has just freed is asked for again", func(w *world) {
		w.converges(`{"name":"a","zone":"a"}`)
		w.script(script{to: "POST", lasts: 20 * time.Second, status: 400, body: `{"message":"the name is taken"}`})
		w.converges(`{"name":"a","zone":"b"}`)
	})
}
