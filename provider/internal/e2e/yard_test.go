package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/tfsmith/tfsmith/provider/fake"
	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// newYard serves testdata/yard.
func newYard(t *testing.T, objects map[string]properties) *fake.Server {
	s := fake.Start(t)
	s.IDPrefix = "o"
	for at, object := range objects {
		s.Put(at, object)
	}
	s.On("POST /(domains|hosts)", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		if r.Body["name"] != "www.example.com" {
			return fake.Failure(http.StatusBadRequest, "it is not delegated to you")
		}
		return s.Save(r.Path+"/www", fake.Patched(r.Body, properties{"id": "www"})) // a namesake is overwritten
	})
	s.On("POST /(imports|tapes)", func(r fake.Request, _ func() fake.Answer) fake.Answer {
		s.Save(r.Path+"/1", fake.Patched(r.Body, properties{"id": "1"}))
		return fake.Failure(http.StatusUnprocessableEntity, "it broke off")
	})
	s.On("DELETE /tapes", func(fake.Request, func() fake.Answer) fake.Answer {
		return fake.Failure(http.StatusForbidden, "it is in use")
	})
	s.On("(POST|PATCH) /meters", func(r fake.Request, next func() fake.Answer) fake.Answer {
		r.Body["edits"], r.Body["level"] = len(s.Requests("PATCH "+r.Path+"$"))+1, 50
		return next()
	})
	s.Stores = func(object, _ properties) {
		if object["slug"] != nil {
			object["id"] = fmt.Sprint("p-", object["slug"])
		}
	}
	return s
}

func TestFixJumpsToNoConclusion(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/yard/openapi.yaml", "--mapping", must(filepath.Abs("testdata/yard/mapping.yaml")), "--skip-docs")
	r.env = []string{"YARD_TERRAFORM_TIMEOUT=3s"} // for the wait at an id that has gone
	verify := func(kind string, objects map[string]properties) (*fake.Server, report) {
		api := newYard(t, objects)
		return api, r.verify("--endpoint", api.URL, "--yes", "--only", kind)
	}
	t.Run("the example of a name overwrites no stranger", func(t *testing.T) {
		api, got := verify("domain", map[string]properties{"/domains/www": {"id": "www", "name": "www.example.com", "title": "theirs"}})
		acctest.Contains(t, fake.Encode(api.All()), `"title":"theirs"`)
		acctest.Contains(t, got.Resources[0].firstFault(), "not delegated")
	})
	t.Run("nor does one that is sent as it stands", func(t *testing.T) {
		api, got := verify("host", map[string]properties{"/hosts/www": {"id": "www", "name": "www.example.com", "title": "theirs"}})
		acctest.Contains(t, fake.Encode(api.All()), `"title":"theirs"`)
		acctest.Contains(t, got.Resources[0].firstFault(), "a host with the same name exists")
	})
	t.Run("a listed id deletes no stranger", func(t *testing.T) {
		api, _ := verify("disk", map[string]properties{"/disks/1": {"id": "1", "name": "theirs"}})
		acctest.Contains(t, fake.Encode(api.All()), "/disks/1")
	})
	t.Run("what a refused create leaves is listed", func(t *testing.T) {
		_, got := verify("tape", map[string]properties{})
		acctest.Contains(t, fmt.Sprint(got.Left), "yard_tape 1")
	})
	t.Run("the form that fix writes holds within a pattern", func(t *testing.T) {
		api, got := verify("zone", map[string]properties{})
		acctest.Equal(t, "the fault", got.Resources[0].firstFault(), "")
		acctest.Lacks(t, fmt.Sprint(api.Requests("POST")), "my-name")
	})
	t.Run("only what makes the id replaces", func(t *testing.T) {
		api, got := verify("page", map[string]properties{})
		acctest.Contains(t, fmt.Sprint(got.Resources[0].Advice), "slug: replace: true")
		acctest.Equal(t, "the pieces of advice", len(got.Resources[0].Advice), 1)
		acctest.Equal(t, "what the server holds", fake.Encode(api.All()), "{}")
	})
	t.Run("a counter is no argument's place", func(t *testing.T) {
		_, got := verify("meter", map[string]properties{})
		acctest.Lacks(t, fmt.Sprint(got.Resources[0].Advice), "read_at")
	})
}
