package mock_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

const dialects = "testdata/dialects/mapping.yaml"

// Most of these rules are ones that tfsmith's own check does not know.
func TestRequestsAreHeldToTheSpecAsWritten(t *testing.T) {
	const old, form = "POST /_api/old_endpoint", " as application/x-www-form-urlencoded"
	for name, exchanges := range map[string][]exchange{
		"several files": {
			{"POST /files", `{"next": {"step": 10}}`, 204, ""},
			{"POST /files", `{"next": {"step": 7}}`, 400, "body.next.step: number must be a multiple of 5"},
		},
		"a spec patch": {{"POST /patched", `{"added": 1}`, 204, ""}, {"POST /patched", `{}`, 400, "body.added"}},
		"3.1": {
			{"POST /modern", `{"kind": "tall", "note": null, "from": 1, "to": 2}`, 204, ""},
			{"POST /modern", `{"from": 1}`, 400, "'to' required"},
			{"POST /modern", `{"kind": "short"}`, 400, "kind"},
		},
		"a list in the query":        {{"POST /query?ids=1,2", "", 204, ""}, {"POST /query?ids=1,x", "", 400, "ids"}},
		"a parameter without a type": {{"POST /query?any=a", "", 204, ""}},
		"the media type":             {{"POST /files as text/plain", `{}`, 400, "Content-Type"}},
		"a discriminator": {
			{"POST /pets", `{"kind": "cat", "tricks": "none"}`, 204, ""},
			{"POST /pets", `{"kind": "dog", "tricks": "none"}`, 400, "body.tricks: value must be an integer"},
		},
		"Swagger 2.0 in a further API": {
			{old + "/bells", `{"at": null}`, 201, "application/vnd.old+json"},
			{old + "/bells", `{"at": "noon"}`, 400, "body.at"},
			{old + "/tunes" + form, "beats=8", 204, ""},
			{old + "/tunes" + form, "beats=7", 400, "multiple of 4"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			server, _ := converse(t, dialects, exchanges)
			expectUnchecked(t, server)
		})
	}
}

func TestUncheckedNamesEachOperationOnce(t *testing.T) {
	server, _ := converse(t, dialects, []exchange{
		{"POST /defect", `{"size": 1}`, 204, ""},
		{"POST /defect", `{"size": "big"}`, 400, "body.size must be of type integer"},
		{"POST /heirs", `{"kind": "owl", "age": "old"}`, 400, "body.age"},
		{"POST /dangling", "", 200, ""},
		{"POST /overlap", `{"lives": 9}`, 204, ""},
		{"POST /lookahead", `{"name": "a", "size": 2}`, 204, ""},
		{"POST /lookahead", `{"name": "a", "size": 3}`, 400, "multiple of 2"},
		{"GET /impossible", "", 200, "{}"},
		{"POST /files", `{}`, 204, ""},
	})
	expectUnchecked(t, server,
		"GET /impossible, answers: the mock's answer breaks the spec",
		"POST /dangling, answers: .*openapi.yaml:.*Nowhere",
		"POST /defect, requests: kin-openapi cannot load it",
		"POST /heirs, requests: .*discriminator",
		"POST /lookahead, requests: Go cannot compile the pattern",
		"POST /overlap, requests: .*more than one")
}

func TestOnUncheckedHearsOfAnOperationOnce(t *testing.T) {
	in := load(t, dialects)
	server, heard := mock.New(in.Spec, in.Mapping, in.Model), 0
	server.OnUnchecked = func(mock.Unchecked) { heard++ }
	for range 2 {
		server.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/dangling", strings.NewReader("")))
	}
	if heard != 1 {
		t.Errorf("heard of it %d times", heard)
	}
}
