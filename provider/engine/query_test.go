package engine

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestQueryLeavesOutAnObjectThatVanishes(t *testing.T) {
	acctest.NeedTerraform(t, "1.14")
	f := newFixture(t, input("name", String))
	f.useLookup()
	pages := map[string]string{"": `[{"id": "first"}, {"id": "vanished"}]`, "2": `[{"id": "third"}, {"id": "forbidden"}]`}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		id, page := strings.TrimPrefix(r.URL.Path, "/things/"), r.URL.Query().Get("page")
		status, body := http.StatusOK, `{"id": "`+id+`", "name": "the `+id+`"}`
		switch id {
		case "/things":
			if body = pages[page]; page == "" {
				w.Header().Set("Link", `</things?page=2>; rel="next"`)
			}
		case "vanished":
			status, body = http.StatusNotFound, `{"message": "no such thing"}`
		case "forbidden":
			status, body = http.StatusForbidden, `{"message": "not yours"}`
		}
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}))
	t.Cleanup(server.Close)
	f.provider.Endpoint.Default = server.URL
	query := func(limit string) *acctest.Workspace {
		f.WriteFile("all.tfquery.hcl", "list \"fake_thing\" \"all\" {\nprovider = fake\ninclude_resource = true\nlimit = "+limit+"\n}\n")
		return f.Configure(`provider "fake" {}`)
	}

	output := query("2").Run("query")
	acctest.Contains(t, output, "the first", "the third")
	acctest.Lacks(t, output, "vanished")
	query("9").Fails("query", "not yours")
}
