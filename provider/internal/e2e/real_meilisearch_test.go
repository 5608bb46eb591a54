//go:build real

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestRealMeilisearch(t *testing.T) {
	t.Parallel()
	mapping := string(must(os.ReadFile(examples + "meilisearch/mapping.yaml")))
	t.Run("our spec", func(t *testing.T) { manageMeilisearch(t, examples+"meilisearch/openapi.yaml", mapping) })
	t.Run("the vendor's spec", func(t *testing.T) {
		if os.Getenv("MEILISEARCH_SPEC") == "" {
			t.Skip("NOT RUN: the vendor's file is not part of this project; give its path as MEILISEARCH_SPEC")
		}
		patch := must(filepath.Abs(examples + "meilisearch/vendor-patch.yaml"))
		manageMeilisearch(t, os.Getenv("MEILISEARCH_SPEC"), mapping+fmt.Sprintf("spec: {patches: [%q]}\n", patch))
	})
}

func startMeilisearch(t *testing.T) realServer {
	address, home := fmt.Sprint("127.0.0.1:", freePort()), repo{t: t, dir: t.TempDir()}
	server := exec.Command(program(t, "MEILISEARCH"), "--no-analytics", "--http-addr", address, "--master-key", masterKey, "--env", "production",
		"--max-indexing-memory", "256MiB", "--max-indexing-threads", "1", "--log-level", "WARN")
	server.Dir, server.Env = home.dir, []string{"HOME=" + home.dir, "TMPDIR=" + home.dir}
	api := realServer{t, "http://" + address, "Bearer " + masterKey}
	api.start(server, "/health")
	return api
}

func manageMeilisearch(t *testing.T, spec, mapping string) {
	api, home := startMeilisearch(t), repo{t: t, dir: t.TempDir()}
	queued := func(request, body string) {
		var task struct{ TaskUID int }
		_ = json.Unmarshal([]byte(api.call(http.StatusAccepted, request, body)), &task)
		for status := ""; status != "succeeded"; time.Sleep(20 * time.Millisecond) {
			if status = api.get(fmt.Sprint("/tasks/", task.TaskUID), "status"); status == "failed" {
				t.Fatalf("%s failed", request)
			}
		}
	}

	home.write("mapping.yaml", mapping)
	w := acctest.WithBinary(t, newRepo(t, spec, "--mapping", home.path("mapping.yaml"), "--skip-docs").build("meilisearch", "."),
		fmt.Sprintf("provider \"meilisearch\" {\nendpoint = %q\ntoken = %q\n}", api.url, masterKey))
	const index, key = "meilisearch_index.books", "meilisearch_key.search"
	config := func(primaryKey string, keyLines ...string) string {
		return acctest.Resource(index, []string{`uid = "books"`, fmt.Sprintf("primary_key = %q", primaryKey)}, nil) +
			acctest.Resource(key, []string{`actions = ["search"]`, `indexes = [` + index + `.uid]`, `expires_at = "2040-01-02T05:04:05+02:00"`}, keyLines)
	}
	w.Configure(config("id", `name = "first"`, `description = "to be removed"`)).Converge()
	keyPath := "/keys/" + w.Value(key, "uid")
	w.Expect(key, "key", api.get(keyPath, "key"))

	settled := config("isbn", `name = "second"`)
	acctest.Contains(t, w.Configure(settled).Converge(), "0 added, 2 changed")
	acctest.Equal(t, "the description", api.get(keyPath, "description"), nil)

	api.call(http.StatusOK, "PATCH "+keyPath, `{"name": "drifted"}`)
	queued("DELETE /indexes/books", "")
	acctest.Contains(t, w.Converge(), "1 added, 1 changed, 0 destroyed")

	w.Reimport(index, "books")
	w.Reimport(key, w.Value(key, "uid"))
	acctest.Contains(t, w.Converge(), "0 added", "0 destroyed")

	// Both of these are answered with 202, and then fail.
	queued("POST /indexes/books/documents", `[{"isbn": 1}]`)
	w.Configure(config("other", `name = "second"`)).Fails("apply", "index_primary_key_already_exists")
	w.Expect(index, "primary_key", "isbn")
	w.Configure(settled, acctest.Resource("meilisearch_index.twin", []string{`uid = "books"`}, nil)).Fails("apply", "exists already", "terraform import")
	acctest.Equal(t, "the objects in state", len(w.State()), 2)

	acctest.Contains(t, w.Configure(config("isbn", `expires_at = null`)).Converge("-replace="+key), "1 added")
	w.Destroy()
	api.call(http.StatusNotFound, "GET /indexes/books", "")
	api.call(http.StatusNotFound, "GET "+keyPath, "")
}
