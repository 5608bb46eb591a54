package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// yard serves testdata/yard.
type yard struct {
	workshop
	// names has the name in each create.
	names []string
}

func (s *yard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	var sent properties
	_ = json.NewDecoder(r.Body).Decode(&sent) // reads have no body
	kind, _, _ := strings.Cut(r.URL.Path[1:], "/")
	var status int
	var answer any
	switch object := s.objects[r.URL.Path]; {
	case r.Method == http.MethodPost:
		status, answer = s.add(kind, sent)
	case r.Method == http.MethodPatch && object != nil:
		delete(s.objects, r.URL.Path)
		maps.Copy(object, sent)
		status, answer = http.StatusOK, s.keep(kind, object)
	case r.Method == http.MethodDelete && kind == "tapes":
		status, answer = refusal(http.StatusForbidden, "it is in use")
	default:
		status, answer = s.answer(r.Method, r.URL.Path, sent)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *yard) add(kind string, sent properties) (status int, answer any) {
	s.made++
	s.names = append(s.names, fmt.Sprint(sent["name"]))
	sent["id"] = fmt.Sprint("o", s.made)
	switch kind {
	case "domains", "hosts":
		if sent["name"] != "www.example.com" {
			return refusal(http.StatusBadRequest, "it is not delegated to you")
		}
		sent["id"] = "www" // a namesake is overwritten
	case "imports", "tapes":
		sent["id"] = "1"
		s.keep(kind, sent)
		return refusal(http.StatusUnprocessableEntity, "it broke off")
	}
	return http.StatusOK, s.keep(kind, sent)
}

func (s *yard) keep(kind string, object properties) properties {
	if kind == "pages" && object["slug"] != nil {
		object["id"] = fmt.Sprint("p-", object["slug"])
	}
	if kind == "meters" {
		edits, _ := object["edits"].(int)
		object["edits"], object["level"] = edits+1, 50
	}
	s.objects[fmt.Sprint("/", kind, "/", object["id"])] = object
	return object
}

func TestFixJumpsToNoConclusion(t *testing.T) {
	t.Parallel()
	r := newRepo(t, "testdata/yard/openapi.yaml", "--mapping", must(filepath.Abs("testdata/yard/mapping.yaml")), "--skip-docs")
	r.env = []string{"YARD_TERRAFORM_TIMEOUT=3s"} // for the wait at an id that has gone
	verify := func(kind string, objects map[string]properties) (*yard, report) {
		api := &yard{workshop: workshop{objects: objects}}
		return api, r.verify("--endpoint", serve(t, api), "--yes", "--only", kind)
	}
	t.Run("the example of a name overwrites no stranger", func(t *testing.T) {
		api, got := verify("domain", map[string]properties{"/domains/www": {"id": "www", "name": "www.example.com", "title": "theirs"}})
		acctest.Contains(t, api.held(), `"title":"theirs"`)
		acctest.Contains(t, got.Resources[0].firstFault(), "not delegated")
	})
	t.Run("nor does one that is sent as it stands", func(t *testing.T) {
		api, got := verify("host", map[string]properties{"/hosts/www": {"id": "www", "name": "www.example.com", "title": "theirs"}})
		acctest.Contains(t, api.held(), `"title":"theirs"`)
		acctest.Contains(t, got.Resources[0].firstFault(), "a host with the same name exists")
	})
	t.Run("a listed id deletes no stranger", func(t *testing.T) {
		api, _ := verify("disk", map[string]properties{"/disks/1": {"id": "1", "name": "theirs"}})
		acctest.Contains(t, api.held(), "/disks/1")
	})
	t.Run("what a refused create leaves is listed", func(t *testing.T) {
		_, got := verify("tape", map[string]properties{})
		acctest.Contains(t, fmt.Sprint(got.Left), "yard_tape 1")
	})
	t.Run("the form that fix writes holds within a pattern", func(t *testing.T) {
		api, got := verify("zone", map[string]properties{})
		acctest.Equal(t, "the fault", got.Resources[0].firstFault(), "")
		acctest.Lacks(t, fmt.Sprint(api.names), "my-name")
	})
	t.Run("only what makes the id replaces", func(t *testing.T) {
		api, got := verify("page", map[string]properties{})
		acctest.Contains(t, fmt.Sprint(got.Resources[0].Advice), "slug: replace: true")
		acctest.Equal(t, "the pieces of advice", len(got.Resources[0].Advice), 1)
		acctest.Equal(t, "what the server holds", api.held(), "{}")
	})
	t.Run("a counter is no argument's place", func(t *testing.T) {
		_, got := verify("meter", map[string]properties{})
		acctest.Lacks(t, fmt.Sprint(got.Resources[0].Advice), "read_at")
	})
}
