package mock_test

import "testing"

func TestConversation(t *testing.T) {
	const id = "00000000-0000-4000-8000-000000000001"
	const ship = "/zones/a/ships/" + id
	converse(t, "../generate/testdata/golden/spec/mapping.yaml", []exchange{
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {}}`, 400, "body.ship.name: property"},
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "a", "crew": 0}}`, 400, "body.ship.crew: number must be at least 1"},
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "a", "id": "mine"}}`, 400, `readOnly property \"id\"`},
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "a", "drive": true}}`, 400, "fits none of its alternatives"},
		{"PUT " + ship + "/flags/x", `{}`, 404, "no such ship"},
		{"POST /v1/zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "a", "accessToken": "hidden"}}`, 202, `"id":"mock-2","resourceId":"` + id + `","state":"running"`},
		{"GET /tasks/mock-2", "", 200, `"state":"running"`},
		{"GET /tasks/mock-2", "", 200, `"state":"succeeded"`},
		{"GET " + ship, "", 200, `{"data":{"crew":2,"id":"` + id + `","name":"a","status":"creating"}}`},
		{"GET " + ship, "", 200, `"status":"ready"`},
		{"PUT " + ship + "/flags/x", `{"colour": "red"}`, 204, ""},
		{"GET " + ship + "/flags/x", "", 200, `{"colour":"red"}`},
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "b"}}`, 202, ""},
		{"POST /zones/a/ships as application/vnd.fleet+json", `{"ship": {"name": "c"}}`, 202, ""},
		{"GET /zones/a/ships", "", 200, `"nextCursor":"2"`},
		{"GET /zones/a/ships?cursor=2", "", 200, `"name":"c"`},
		{"GET /zones/b/ships", "", 200, `{"ships":[]}`},
		{"DELETE " + ship, "", 204, ""},
		{"GET " + ship + "/flags/x", "", 404, ""},
		{"POST /docks/create", `{}`, 201, `{"dockId":7}`},
		{"GET /docks/7", "", 200, `{"id":7}`},
		{"GET http://elsewhere.invalid/settings", "", 403, "not the mock"},
	})
}
