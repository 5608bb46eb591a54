package load

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// loadFiles takes names and contents in turn. The first file is the spec.
func loadFiles(t *testing.T, options Options, files ...string) (*api.Spec, error) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		_ = os.MkdirAll(filepath.Dir(files[i]), 0o700)
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Spec(files[0], options)
}

func withBody(schema string) string {
	return "openapi: 3.0.0\npaths:\n  /a:\n    post:\n      requestBody: {content: {application/json: {schema: " + schema + "}}}\n      responses: {201: {description: ok}}\n"
}

func TestDialectsAndEncodingsReadAlike(t *testing.T) {
	three := withBody("{type: object, properties: {n: {type: integer, nullable: true, default: 2}}}")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(three)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, files := range map[string][]string{
		"3.0":          {three},
		"BOM and CRLF": {"\uFEFF" + strings.ReplaceAll(three, "\n", "\r\n")},
		"UTF-16":       {string(wide)},
		"3.1 in 3.0":   {withBody(`{properties: {n: {type: [integer, "null"], default: "2"}}}`)},
		"anyOf null":   {withBody(`{allOf: [{properties: {n: {anyOf: [{type: integer}, {type: "null"}], default: 2}}}, {type: object}]}`)},
		"anchors":      {"x-n: &n {type: integer, nullable: true}\nx-day: 2020-01-01\n" + withBody("{properties: {n: {<<: *n, default: 2}}}")},
		"Swagger 2.0": {`{"swagger": "2.0", "paths": {"/a": {"post": {"parameters": [{"in": "body", "name": "b", "schema": {"$ref": "#/definitions/A"}}],
			"responses": {"201": {}}}}}, "definitions": {"A": {"properties": {"n": {"type": "integer", "x-nullable": true, "default": 2}}}}}`},
		"$ref to an operation": {"openapi: 3.0.0\npaths:\n  /a:\n    post: {$ref: 'ops/a.yaml#/paths/~1a/post'}\n", "ops/a.yaml", three},
	} {
		t.Run(name, func(t *testing.T) {
			spec, err := loadFiles(t, Options{}, append([]string{"openapi.yaml"}, files...)...)
			if err != nil {
				t.Fatal(err)
			}
			op := spec.Operation("post", "/a")
			if n := op.Body.Schema.Property("n").Schema; op.Status != 201 || n.Kind != api.Integer || !n.Nullable || string(n.Default) != "2" {
				t.Fatalf("status %d, property %+v", op.Status, n)
			}
		})
	}
}

func TestReferencesOutsideTheFolderNeedConsent(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = fmt.Fprint(w, "type: boolean")
	}))
	defer server.Close()
	for ref, allowed := range map[string]string{server.URL + "/b.yaml": server.URL, "../outside/b.yaml": "outside"} {
		files := []string{"api/openapi.yaml", withBody(`{$ref: "` + ref + `"}`), "outside/b.yaml", "type: boolean"}
		requests.Store(0)
		spec, err := loadFiles(t, Options{}, files...)
		if err != nil {
			t.Fatal(err)
		}
		if defects := fmt.Sprint(spec.Operations[0].Body.Schema.Defects, spec.Operations[0].Defects); !strings.Contains(defects, "allow_refs") || requests.Load() > 0 {
			t.Errorf("%s: %d requests, defects %s", ref, requests.Load(), defects)
		}
		if spec, err = loadFiles(t, Options{AllowRefs: []string{allowed}}, files...); err != nil || spec.Operations[0].Body.Schema.Kind != api.Boolean {
			t.Errorf("%s is not read once allowed: %v", ref, err)
		}
	}
}

func TestThousandsOfFiles(t *testing.T) {
	const count = 10_001
	files := []string{"openapi.yaml", ""}
	var properties []string
	for i := range count {
		properties = append(properties, fmt.Sprintf("p%d: {$ref: s/%[1]d.yaml}", i))
		files = append(files, fmt.Sprintf("s/%d.yaml", i), "type: string")
	}
	files[1] = withBody("{properties: {" + strings.Join(properties, ", ") + "}}")
	if spec, err := loadFiles(t, Options{}, files...); err != nil || len(spec.Files) != count+1 || spec.Operations[0].Body.Schema.Properties[count-1].Schema.Kind != api.String {
		t.Fatal(err)
	}
}

func TestHostileInputIsRefused(t *testing.T) {
	bomb := "openapi: 3.0.0\na0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for want, text := range map[string]string{"alias": bomb, "deep": `{"openapi": ` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}", "not an OpenAPI": "a: b"} {
		if _, err := loadFiles(t, Options{}, "openapi.yaml", text); !strings.Contains(fmt.Sprint(err), want) || !strings.HasPrefix(err.Error(), "openapi.yaml:") {
			t.Errorf("want a located error about %q, got %v", want, err)
		}
	}
}

func TestSpecPatches(t *testing.T) {
	spec, err := loadFiles(t, Options{Patches: []string{"patch.yaml"}}, "openapi.yaml", withBody("{properties: {a: {type: string}, b: {type: string}}}"), "patch.yaml", `
overlay: 1.0.0
actions:
  - {target: "$..properties.a", update: {type: integer}}
  - {target: "$..properties.b", remove: true}
  - {target: "$.nothing", remove: true}
`)
	if err != nil {
		t.Fatal(err)
	}
	if properties := spec.Operations[0].Body.Schema.Properties; len(properties) != 1 || properties[0].Schema.Kind != api.Integer {
		t.Errorf("the properties are %+v", properties)
	}
	if !strings.Contains(fmt.Sprint(spec.Warnings), "patch.yaml:6:") {
		t.Errorf("an action that matches nothing gives %v", spec.Warnings)
	}
}

func TestAlternativesThatAreTheSameMapAreOne(t *testing.T) {
	for second, variants := range map[string]int{"string": 0, "integer": 2} {
		spec, err := loadFiles(t, Options{}, "openapi.yaml", withBody("{anyOf: [{type: object, title: Labels, additionalProperties: {type: string}}, "+
			"{type: object, additionalProperties: {type: "+second+"}}]}"))
		if err != nil {
			t.Fatal(err)
		}
		if got := spec.Operation("post", "/a").Body.Schema; len(got.Variants) != variants || variants == 0 && got.Values == nil {
			t.Errorf("beside a map of %s: %+v", second, got)
		}
	}
}

func TestATagIsGroupedUnderItsOutermostParent(t *testing.T) {
	spec, err := loadFiles(t, Options{}, "openapi.yaml", `{openapi: 3.0.3, tags: [{name: disk, parent: storage}, {name: storage, parent: compute},
		{name: compute, x-displayName: Compute Cloud}, {name: loop, parent: loop}], paths: {/a: {get: {tags: [disk, loop, unlisted]}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"compute: Compute Cloud", "loop: ", "unlisted: "} {
		if tag := spec.Operations[0].Tags[i]; tag.Group+": "+tag.Heading != want {
			t.Errorf("got %+v, want %q", tag, want)
		}
	}
}
