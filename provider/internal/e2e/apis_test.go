package e2e

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestSeveralAPIs has two specs with the same paths and schema names.
func TestSeveralAPIs(t *testing.T) {
	t.Parallel()
	outer, inputs := repo{t: t, dir: t.TempDir()}, must(filepath.Abs("testdata/apis"))
	outer.tfsmith("init", "out", "--spec", filepath.Join(inputs, "main.yaml"), "--mapping", filepath.Join(inputs, "mapping.yaml"))
	r := repo{t: t, dir: outer.path("out")}
	acctest.Contains(t, r.read(mappingFile), "file: compute/openapi.yaml")
	acctest.Contains(t, r.read("docs/index.md"), "| `endpoints.compute_endpoint` | `https://compute-{zone}.lab.invalid` |")
	acctest.Contains(t, r.read("docs/resources/disk.md"), "Defaults to the provider's `zone`", "ZONE/ID")

	acctest.Contains(t, r.read("examples/provider/provider.tf"), "project = var.project")

	report := r.verify()
	acctest.Equal(t, "the resources", len(report.Resources), 2)
	for _, v := range report.Resources {
		acctest.Equal(t, "the first fault", v.firstFault(), "")
	}

	var logins atomic.Int32
	main := serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		acctest.Equal(t, "the request to the first API", request.URL.Path, "/login")
		logins.Add(1)
		_, _ = io.WriteString(w, `{"access_token": "shared"}`)
	}))
	compute := serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = fmt.Fprintf(w, `{"name": %q}`, request.URL.Path+" "+request.Header.Get("Authorization"))
	}))
	w := acctest.WithBinary(t, r.build("lab", "."), fmt.Sprintf("provider \"lab\" {\nendpoint = %q\nsecret = \"made-up\"\nendpoints = { compute_endpoint = \"%s/{zone}\" }\n}\n", main, compute))
	w.Configure(`data "lab_disk" "a" { id = "1" }`, "data \"lab_disk\" \"b\" {\nid = \"2\"\nzone = \"south\"\n}\n").Apply()
	w.Expect("data.lab_disk.a", "name", "/north/v2/items/1 Bearer shared")
	w.Expect("data.lab_disk.b", "name", "/south/v2/items/2 Bearer shared")
	acctest.Equal(t, "the logins", logins.Load(), 1)
	w.Configure(`resource "lab_note" "a" { name = "a" }`).Fails("plan", "project is not set", "LAB_PROJECT")

	r.edit("spec/compute/openapi.yaml", "default: north", "default: south")
	r.edit(mappingFile, "  auth:\n", "  env: {secret: [OTHER]}\n  auth:\n")
	acctest.Contains(t, r.try("tfsmith", "diff").out, `now calls "https://compute-south.lab.invalid"`, "no longer falls back to LAB_SECRET")
}
