package mock_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

func TestConversation(t *testing.T) {
	in, err := generate.Load("../generate/testdata/golden/spec/mapping.yaml", "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	server := mock.New(in.Spec, in.Mapping, in.Model)
	const id = "00000000-0000-4000-8000-000000000001"
	const ship = "/zones/a/ships/" + id
	for _, step := range []struct {
		request, body string
		status        int
		want          string
	}{
		{"POST /zones/a/ships", `{"ship": {}}`, 400, "body.ship.name is required"},
		{"POST /zones/a/ships", `{"ship": {"name": "a", "crew": 0}}`, 400, "body.ship.crew must be at least 1"},
		{"POST /zones/a/ships", `{"ship": {"name": "a", "id": "mine"}}`, 400, "body.ship.id is read-only"},
		{"POST /zones/a/ships", `{"ship": {"name": "a", "drive": true}}`, 400, "fits none of its alternatives"},
		{"PUT " + ship + "/flags/x", `{}`, 404, "no such ship"},
		{"POST /v1/zones/a/ships", `{"ship": {"name": "a", "accessToken": "hidden"}}`, 202, `"id":"mock-2","resourceId":"` + id + `","state":"pending"`},
		{"GET /tasks/mock-2", "", 200, `"state":"pending"`},
		{"GET /tasks/mock-2", "", 200, `"state":"succeeded"`},
		{"GET " + ship, "", 200, `{"data":{"crew":2,"id":"` + id + `","name":"a","status":"creating"}}`},
		{"GET " + ship, "", 200, `"status":"ready"`},
		{"PUT " + ship + "/flags/x", `{"colour": "red"}`, 204, ""},
		{"GET " + ship + "/flags/x", "", 200, `{"colour":"red"}`},
		{"POST /zones/a/ships", `{"ship": {"name": "b"}}`, 202, ""},
		{"POST /zones/a/ships", `{"ship": {"name": "c"}}`, 202, ""},
		{"GET /zones/a/ships", "", 200, `"nextCursor":"2"`},
		{"GET /zones/a/ships?cursor=2", "", 200, `"name":"c"`},
		{"GET /zones/b/ships", "", 200, `{"ships":[]}`},
		{"DELETE " + ship, "", 204, ""},
		{"GET " + ship + "/flags/x", "", 404, ""},
		{"POST /docks/create", `{}`, 201, `{"dockId":7}`},
		{"GET /docks/7", "", 200, `{"id":7}`},
		{"GET http://elsewhere.invalid/settings", "", 403, "not the mock"},
	} {
		method, target, _ := strings.Cut(step.request, " ")
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, httptest.NewRequest(method, target, strings.NewReader(step.body)))
		if answer.Code != step.status || !strings.Contains(answer.Body.String(), step.want) {
			t.Fatalf("%s %s answers %d %s, want %d %s", step.request, step.body, answer.Code, answer.Body, step.status, step.want)
		}
	}
}
