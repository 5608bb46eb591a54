package mock_test

import (
	"cmp"
	"fmt"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// exchange is a request, as "METHOD PATH [IF-MATCH] [as MEDIA-TYPE]", and a text that the answer's headers or body have.
type exchange struct {
	request, body string
	status        int
	want          string
}

const barn = "/barns/mock-1"

var newBarn = exchange{"POST /barns", `{"name": "a", "size": 1}`, 201, `"id":"mock-1"`}

var conversations = map[string][]exchange{
	"calls that share a route, with a task at a URL": {
		newBarn,
		{"POST " + barn + "/actions", `{"type": "burn"}`, 400, "body.type: value is not one of"},
		{"POST " + barn + "/actions", `{"type": "resize", "to": 7}`, 202, "Location:[http://example.com/_tasks/mock-2]"},
		{"GET /_tasks/mock-2", "", 202, ""},
		{"GET /_tasks/mock-2", "", 200, "Location:[" + barn + "]"},
		{"POST " + barn + "/actions", `{"type": "close"}`, 202, ""},
		{"GET " + barn, "", 200, `{"doors":"closed","id":"mock-1","locked":false,"name":"a","size":7,`},
		{"POST " + barn + "/actions", `{"type": "open"}`, 202, ""},
		{"GET " + barn, "", 200, `"doors":"open"`},
	},
	"a flag and a set": {
		newBarn,
		{"PUT " + barn + "/lock", "", 204, ""},
		{"PUT " + barn + "/tags/x", "", 204, ""},
		{"PUT " + barn + "/tags/y", "", 204, ""},
		{"GET " + barn, "", 200, `"locked":true`},
		{"DELETE " + barn + "/lock", "", 204, ""},
		{"DELETE " + barn + "/tags/x", "", 204, ""},
		{"GET " + barn, "", 200, `"locked":false,"name":"a","size":1,"stalls":[],"tags":["y"]}`},
		{"PUT /barns/other/tags/x", "", 404, "no such barn"},
	},
	"a part with calls of its own": {
		newBarn,
		{"GET " + barn + "/feeding", "", 404, "has no feeding"},
		{"PUT " + barn + "/feeding", `{"hour": 6}`, 204, ""},
		{"PATCH " + barn, `{"name": "b"}`, 204, ""},
		{"GET " + barn + "/feeding", "", 200, `{"hour":6}`},
	},
	"an element of its parent's array": {
		{"POST " + barn + "/stalls", `{"animal": "cow"}`, 404, "no such barn"},
		{"POST /barns", `{"name": "a", "size": 1}`, 201, `"id":"mock-2"`},
		{"POST /barns/mock-2/stalls", `{"animal": "cow"}`, 204, ""},
		{"POST /barns/mock-2/stalls", `{"animal": "ox"}`, 204, ""},
		{"DELETE /barns/mock-2/stalls/mock-3", "", 204, ""},
		{"GET /barns/mock-2", "", 200, `"stalls":[{"animal":"ox","id":"mock-4"}]`},
		{"DELETE /barns/mock-2", "", 204, ""},
		{"GET /barns/mock-2", "", 404, ""},
	},
	"writes of a whole array": {
		{"GET /fence", "", 200, `"gates":[]`},
		{"PUT /fence", `{"gates": []}`, 400, `"height\" is missing`},
		{"PUT /fence", `{"height": 1, "gates": [{"name": "a"}, {"name": "b"}]}`, 204, ""},
		{"PUT /fence", `{"height": 1, "gates": [{"name": "b", "width": 2}]}`, 204, ""},
		{"GET /fence", "", 200, `"gates":[{"name":"b","width":2}]`},
	},
	"a destroy that resets": {
		{"PUT /alarm", `{"mode": "loud"}`, 204, ""},
		{"GET /alarm", "", 200, `{"mode":"loud"}`},
		{"PUT /alarm", `{"mode": "none"}`, 204, ""},
		{"GET /alarm", "", 200, `{"mode":"none"}`},
	},
	"an id in a header, entity tags, JSON Patch and a marker": {
		{"POST /notes", `{"text": "a"}`, 201, "X-Note:[mock-1]"},
		{"GET /notes/mock-1", "", 200, `Etag:["1"]] {"id":"mock-1","text":"a"}`},
		{`PATCH /notes/mock-1 "1"`, `[{"op": "replace", "path": "/text", "value": "b"}]`, 204, ""},
		{`PATCH /notes/mock-1 "1"`, `[{"op": "replace", "path": "/text", "value": "c"}]`, 412, ""},
		{`PATCH /notes/mock-1 "2"`, `[{"op": "remove", "path": "/text"}, {"op": "replace", "path": "/other", "value": 1}]`, 422, "/other"},
		{"DELETE /notes/mock-1", "", 204, ""},
		{"GET /notes/mock-1", "", 200, `{"deleted":true,"id":"mock-1","text":"b"}`},
	},
	"an address in the body, and absence by a message": {
		{"POST /keys/add", `{"name": "a"}`, 204, ""},
		{"POST /keys/add", `{"name": "b"}`, 204, ""},
		{"POST /keys/drop", `{"name": "a"}`, 204, ""},
		{"POST /keys/get", `{"name": "a"}`, 400, "unknown key"},
		{"POST /keys/get", `{"name": "b"}`, 200, `{"name":"b"}`},
	},
}

func load(t testing.TB, mappingPath string) *generate.Inputs {
	t.Helper()
	var found diag.List
	in, err := generate.Load(mappingPath, "", &found)
	if err != nil {
		t.Fatal(err, found)
	}
	return in
}

func converse(t *testing.T, mappingPath string, exchanges []exchange) (*mock.Server, *generate.Inputs) {
	t.Helper()
	in := load(t, mappingPath)
	server := mock.New(in.Spec, in.Mapping, in.Model)
	for _, step := range exchanges {
		line, mediaType, _ := strings.Cut(step.request, " as ")
		words := strings.Fields(line)
		request, answer := httptest.NewRequest(words[0], words[1], strings.NewReader(step.body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", cmp.Or(mediaType, "application/json"))
		if len(words) > 2 {
			request.Header.Set("If-Match", words[2])
			request.Header.Set("Content-Type", "application/json-patch+json")
		}
		server.ServeHTTP(answer, request)
		if got := fmt.Sprint(answer.Header(), " ", answer.Body); answer.Code != step.status || !strings.Contains(got, step.want) {
			t.Fatalf("%s %s answers %d %s, want %d %s", step.request, step.body, answer.Code, got, step.status, step.want)
		}
	}
	return server, in
}

// expectUnchecked takes a pattern for each entry, in order.
func expectUnchecked(t *testing.T, server *mock.Server, want ...string) {
	t.Helper()
	has := func(u mock.Unchecked, part string) bool {
		return regexp.MustCompile(part).MatchString(u.Route + ", " + u.Reason)
	}
	if got := server.Unchecked(); !slices.EqualFunc(got, want, has) {
		t.Errorf("unchecked are %q, want %q", got, want)
	}
}

const farm = "testdata/calls/mapping.yaml"

func TestCalls(t *testing.T) {
	for name, exchanges := range conversations {
		t.Run(name, func(t *testing.T) {
			server, _ := converse(t, farm, exchanges)
			expectUnchecked(t, server)
		})
	}
}

func TestWritesCountOnlyWhatWasCarriedOut(t *testing.T) {
	server, in := converse(t, farm, []exchange{
		newBarn,
		{"POST " + barn + "/actions", `{"type": "open"}`, 202, ""},
		{"PUT " + barn + "/feeding", `{}`, 400, ""},
		{"PUT /barns/other/lock", "", 404, ""},
	})
	made, unmade := server.Writes(in.Model.Resource("barn"))
	if want := []string{"POST /barns", "POST /barns/{id}/actions"}; !slices.Equal(made, want) || len(unmade) != 10 {
		t.Errorf("made %q and not %q, want %q and not the 10 others", made, unmade, want)
	}
}
