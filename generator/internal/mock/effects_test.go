package mock_test

import "testing"

const (
	shelf      = "/shelves/a"
	mergeShelf = "PATCH " + shelf + " as application/merge-patch+json"
)

var newShelf = exchange{"POST /shelves", `{"name": "a", "label": "l", "note": "n", "zoneId": "z"}`, 201, "application/vnd.shop+json"}

var effects = map[string][]exchange{
	"answers as declared": {
		newShelf,
		{"DELETE " + shelf, "", 200, "[text/plain]] gone"},
		{"POST /open", "", 202, "map[X-Queue:[1]] "},
		{"PUT /stars/a", "", 204, ""},
		{"GET /stars/a", "", 204, ""},
	},
	"a refusal as declared": {
		{"GET " + shelf, "", 404, `[application/problem+json]] {"detail":"mock: there is no such shelf","status":404,"title":"Not Found"}`},
	},
	"a null clears, and a required value is then empty": {
		newShelf,
		{mergeShelf, `{"label": null}`, 204, ""},
		{"GET " + shelf, "", 200, `"label":"","name":"a","note":"n"`},
	},
	"a mapping's clear": {
		newShelf,
		{mergeShelf, `{"removeNote": false}`, 204, ""},
		{"GET " + shelf, "", 200, `"note":"n"`},
		{mergeShelf, `{"removeNote": true}`, 204, ""},
		{"GET " + shelf, "", 200, `"name":"a","zone"`},
	},
	"a value that is read elsewhere is cleared there": {
		newShelf,
		{"GET " + shelf, "", 200, `"zone":{"id":"z"}`},
		{mergeShelf, `{"zoneId": null}`, 204, ""},
		{"GET " + shelf, "", 200, `"zone":{}`},
		{mergeShelf, `{"zoneId": "y"}`, 204, ""},
		{"GET " + shelf, "", 200, `"zone":{"id":"y"}`},
	},
	"a namesake in a collection is refused": {
		newShelf,
		{"POST /shelves", `{"name": "a", "label": "other"}`, 409, "exists already"},
		{"GET " + shelf, "", 200, `"label":"l"`},
	},
	"a POST on the item overwrites": {
		{"POST /signs/a", `{"colour": "red"}`, 204, ""},
		{"POST /signs/a", `{"font": "bold"}`, 204, ""},
		{"GET /signs/a", "", 200, `{"font":"bold"}`},
	},
	"a PUT that says so creates, and overwrites": {
		{"PUT /lamps/a", `{"colour": "red"}`, 204, ""},
		{"PUT /lamps/a", `{"font": "bold"}`, 204, ""},
		{"GET /lamps/a", "", 200, `{"font":"bold"}`},
	},
	"an association in its parent's array": {
		newShelf,
		{"PUT " + shelf + "/keepers/ann", "", 204, ""},
		{"PUT " + shelf + "/keepers/bob", "", 204, ""},
		{"GET " + shelf, "", 200, `"keepers":["ann","bob"]`},
		{"DELETE " + shelf + "/keepers/ann", "", 204, ""},
		{"GET " + shelf, "", 200, `"keepers":["bob"]`},
	},
	"verb paths with the id in the query": {
		{"POST /CreateTill", `{"colour": "red"}`, 200, `"id":"mock-1"`},
		{"POST /CreateTill", `{"colour": "blue"}`, 200, `"id":"mock-2"`},
		{"POST /UpdateTill?id=mock-2", `{"font": "bold"}`, 200, `[{"font":"bold","id":"mock-2"}]`},
		{"POST /DeleteTill?id=mock-2", "", 204, ""},
		{"GET /GetTill?id=mock-2", "", 404, ""},
		{"GET /GetTill?id=mock-1", "", 200, `{"colour":"red","id":"mock-1"}`},
	},
	"an answer in an envelope that the spec leaves out": {
		{"POST /racks", `{"meta": {"name": "a"}}`, 201, ""},
		{"GET /racks/a", "", 200, `{"data":{"meta":{"name":"a"}}}`},
	},
	"a PUT replaces what lies beside a nested id": {
		{"POST /racks", `{"meta": {"name": "a", "note": "n"}}`, 201, ""},
		{"PUT /racks/a", `{"meta": {}}`, 204, ""},
		{"GET /racks/a", "", 200, `{"meta":{"name":"a"}}`},
	},
	"a read from a list": {
		{"POST /carts", `{"colour": "red"}`, 201, ""},
		{"GET /carts", "", 200, `{"carts":[{"colour":"red","id":"mock-1"}],"kind":"list"}`},
		{"DELETE /carts/mock-1", "", 204, ""},
		{"GET /carts", "", 200, `"carts":[]`},
	},
}

func TestEffects(t *testing.T) {
	for name, exchanges := range effects {
		t.Run(name, func(t *testing.T) {
			server, _ := converse(t, "testdata/shop/mapping.yaml", exchanges)
			expectUnchecked(t, server)
		})
	}
	t.Run("update-taken-for-create", func(t *testing.T) {
		converse(t, "testdata/update-taken-for-create/mapping.yaml", []exchange{
			{"PUT /copies/c1", `{"title": "a"}`, 404, "only updates"},
			{"GET /copies/c1", "", 404, ""},
		})
	})
}

func TestTaskReportsNoErrorThoughTheSpecRequiresOne(t *testing.T) {
	server, _ := converse(t, "testdata/shop/mapping.yaml", []exchange{{"POST /doors", `{}`, 202, `"error":null,"job":"mock-2","state":"queued"`}})
	expectUnchecked(t, server, "POST /doors, answers: .*body.error")
}
