package faults

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// followsAIPs serves the standard methods below /v1. The writes that match slow answer with an operation below operations.
func followsAIPs(l *lab, slow, operations string) {
	l.api.On("", func(r request, next func() answer) answer {
		held, query := l.api.Get(r.Path), queryOf(r)
		switch {
		case strings.Contains(strings.ToUpper(strings.Split(r.Target, "?")[0]), "%2F"):
			return failure(http.StatusNotFound, "no such name")
		case r.Method == http.MethodPost:
			at := r.Path + "/" + cmp.Or(query.Get(strings.TrimSuffix(path.Base(r.Path), "s")+"Id"), "r"+l.api.NextID(r.Path))
			return l.api.Save(at, patched(r.Body, object{"name": strings.TrimPrefix(at, "/v1/")}))
		case r.Method == http.MethodPatch && held != nil:
			for field := range strings.SplitSeq(query.Get("updateMask"), ",") {
				held = patched(held, object{field: r.Body[field]})
			}
			return l.api.Save(r.Path, held)
		case r.Method == http.MethodGet && strings.HasSuffix(r.Path, "/books"):
			return success(object{"books": l.api.List(r.Path)})
		}
		return next()
	})
	results := map[string]any{}
	l.api.On(slow, func(_ request, next func() answer) answer {
		name := fmt.Sprint(operations, "/op", len(results))
		results[name] = next().Body
		return success(object{"name": name})
	})
	l.api.On("GET /v1/"+operations, func(r request, _ func() answer) answer {
		name := strings.TrimPrefix(r.Target, "/v1/")
		if result, found := results[name]; found {
			return success(object{"name": name, "done": true, "response": result})
		}
		return failure(http.StatusNotFound, "no such operation")
	})
}

func aipResourceName(l *lab) {
	followsAIPs(l, "^$", "operations")
	l.configure(resource("lab_rack.a", `theme = "blue"`)).Converge()
	l.expectObjects("/v1/racks/r1")
	l.Expect("lab_rack.a", "name", "racks/r1")
	for _, id := range []string{"r1", "racks/r1"} {
		l.Reimport("lab_rack.a", id)
		l.Expect("lab_rack.a", "id", "r1")
	}
	l.Destroy()
	l.expectObjects()
}

func aipOperationName(kind, operations string) func(*lab) {
	return func(l *lab) {
		followsAIPs(l, "POST|DELETE", operations)
		l.configure(resource(kind+".a", `project = "p"`, `feed_id = "one"`)).Converge()
		l.expectObjects("/v1/projects/p/feeds/one")
		l.expectRequests("GET /v1/"+operations+"/op0", 1)
		l.Reimport(kind+".a", "projects/p/feeds/one")
		l.ExpectEmptyPlan()
		l.Destroy()
		l.expectObjects()
	}
}

func aipNamePatterns(l *lab) {
	followsAIPs(l, "POST /v1/shelves$|DELETE /v1/shelves/[^/]+$", "operations/shelves")
	config := func(title string) []string {
		return []string{resource("lab_shelf.a", `theme = "blue"`), resource("lab_shelf_book.chosen", "shelf = lab_shelf.a.id", `book_id = "first"`, title),
			resource("lab_shelf_book.assigned", "shelf = lab_shelf.a.name", `title = "other"`, "depends_on = [lab_shelf_book.chosen]")}
	}
	l.configure(config(`title = "one"`)...).Converge()
	l.expectObjects("/v1/shelves/r1", "/v1/shelves/r1/books/first", "/v1/shelves/r1/books/r2")
	l.Expect("lab_shelf_book.assigned", "book_id", "r2")

	l.api.Change("/v1/shelves/r1/books/first", `{"etag": "e1"}`)
	l.configure(config(`title = "two"`)...).Converge()
	l.expectHeld("/v1/shelves/r1/books/first", `{"name": "shelves/r1/books/first", "title": "two", "etag": "e1"}`)
	acctest.Equal(l.t, "the update", encode(l.api.Requests("PATCH")[0].Body), `{"etag":"e1","title":"two"}`)

	l.Reimport("lab_shelf_book.chosen", "shelves/r1/books/first")
	l.ExpectEmptyPlan()
	if acctest.HasTerraform("1.14") {
		l.WriteFile("books.tfquery.hcl", "list \"lab_shelf_book\" \"all\" {\nprovider = lab\nconfig {\nshelf = \"r1\"\n}\n}\n")
		acctest.Contains(l.t, l.Run("query"), "book_id=first", "book_id=r2")
	}
	l.Destroy()
	l.expectObjects()
}
