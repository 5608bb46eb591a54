package rules

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
)

func TestLookForNamesakes(t *testing.T) {
	const two, one = `[{"id":"x1","name":"p"},{"id":"x2","name":"q"}]`, `[{"id":"x3","name":"r"}]`
	page := func(body, header string) script { return script{times: 1, status: 200, body: body, header: header} }
	refused := script{times: 1, status: 400, body: `{"message":"no such page"}`}
	numbered := engine.Listing{Style: engine.PageNumber, Param: "page", First: 1}
	for name, c := range map[string]struct {
		listing engine.Listing
		answers []script
		refusal string
	}{
		"null":                          {answers: []script{page(`null`, "")}},
		"null in place of its envelope": {engine.Listing{Items: engine.Path{"data"}}, []script{page(`null`, "")}, "GET /things"},
		"a 404 that says so":            {answers: []script{{status: 404, body: `{"message":"no things found"}`}}},
		"a refusal after a short page":  {numbered, []script{page(two, ""), page(one, ""), refused}, ""},
		"a refusal after the total":     {numbered, []script{page(two, "X-Total-Count: 2"), refused}, ""},
		"a last page that repeats":      {numbered, []script{page(two, ""), page(one, ""), page(one, "")}, ""},
		"a refusal after a full page":   {numbered, []script{page(two, ""), refused}, "page 2 of the list"},
		"a 404 of another kind":         {answers: []script{{status: 404, body: `{"message":"unknown route"}`}}, refusal: "unknown route"},
		"less than a header's total":    {answers: []script{page(two, "X-Total-Count: 3")}, refusal: "a total of 3"},
		"more, by its metadata": {engine.Listing{Items: engine.Path{"data"}},
			[]script{page(`{"data":`+two+`,"meta":{"has_more":true}}`, "")}, "a part of the list"},
		"a namesake after the last id": {engine.Listing{Items: engine.Path{"data"}, Style: engine.PageToken, Param: "starting_after"},
			[]script{page(`{"data":`+two+`,"has_more":true}`, ""), page(`{"data":[{"id":"x3","name":"a"}],"has_more":false}`, "")}, "already exists"},
		"a name in another case": {answers: []script{page(`[{"id":"x1","name":"A"}]`, "")}, refusal: "already exists"},
	} {
		rule(t, "a list that answers with "+name, func(w *world) {
			w.useUniqueNames()
			w.List.Listing = &c.listing
			for range 8 {
				for _, answer := range c.answers {
					answer.to = "GET /things"
					w.script(answer)
				}
			}
			if c.refusal == "" {
				w.apply(named)
				return
			}
			w.applyFails(named, c.refusal)
			w.sent()
		})
	}
	rule(t, "a create that answers with any listed id keeps that object out of state", func(w *world) {
		w.useUniqueNames()
		w.put("x1", `{"name":"theirs"}`)
		w.script(script{to: "POST", status: 200, body: `{"id":"x1","name":"a"}`})
		w.applyFails(named, "existed already")
		w.storesNothing()
	})
}
