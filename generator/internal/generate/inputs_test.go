package generate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

const (
	goldenSpec = "testdata/golden/spec/openapi.yaml"
	ship       = `provider: {name: fleet}
resources:
  ship:
    create: {path: "/zones/{zone}/ships", method: post}
    read: {path: "/zones/{zone}/ships/{shipId}", method: GET}
`
)

func loadMapping(t testing.TB, spec, text string) (*Inputs, *diag.List) {
	name, found := filepath.Join(t.TempDir(), "m.yaml"), &diag.List{}
	must(0, os.WriteFile(name, []byte(text), 0o600))
	in, _ := Load(name, spec, found)
	return in, found
}

func TestMappingFaultsHaveAPlaceAndARemedy(t *testing.T) {
	for lines, want := range map[string]string{
		`update: {path: "/zones/{zone}/ships/{shipId}", method: PUT}`: "6:60: error: use one of GET, PATCH, DELETE",
		`update: {path: /charts, method: POST}`:                       "6:20: error: only JSON, forms and files",
		`schema: {ignores: [craw]}`:                                   "6:24: error: did you mean crew?",
		`schema: {attributes: {overrides: {crew: {name: name}}}}`:     "",
		`schema: {attributes: {overrides: {crew: {name: count}}}}`:    "6:52: error: choose another name",
		`schema: {attributes: {overrides: {crew: {default: many}}}}`:  "6:55: error: does not suit crew",
		`schema: {attributes: {overrides: {crew: {type: list(}}}}`:    "6:52: error: is not a type",
		`schema: {attributes: {overrides: {name: {pattern: "("}}}}`:   "6:55: error: Go's syntax",
		`schema: {attributes: {aliases: {shipID: id}}}`:               "6:37: error: did you mean shipId?",
		`status: {attribute: drive, ready: [x]}`:                      "6:25: error: is not a string",
		`parent: {resource: ship}`:                                    "6:24: error: its own ancestor",
		`lifecycle: {adopt: true}`:                                    "6:24: error: add lookup",
		"custom: false\n  ../escape: {custom: true}":                  "7:3: error: not a name that Terraform takes",
	} {
		_, found := loadMapping(t, goldenSpec, ship+"    "+lines+"\nversion: 1\n")
		place, remedy, _ := strings.Cut(want, " error: ")
		if got := fmt.Sprint(found.Err()); (want == "") != (found.Err() == nil) || !strings.Contains(got, place) || !strings.Contains(got, remedy) {
			t.Errorf("%s\ngives %s\nwant  %s", lines, got, want)
		}
	}
}

func TestHashiCorpsMappingOnlyWarns(t *testing.T) {
	in, found := loadMapping(t, goldenSpec, ship+`    update: {path: "/zones/{zone}/ships/{shipId}", method: PUT}
    schema: {ignores: [nothing], attributes: {add: {}, overrides: {name: {computed_optional_required: required}}}}
options: {names: hashicorp}
`)
	if warnings := fmt.Sprint(found.Warnings()); found.Err() != nil || in.Model.Resources[0].Update != nil || strings.Count(warnings, "m.yaml") != 3 {
		t.Fatalf("error %v, warnings %s", found.Err(), warnings)
	}
}

func specWithSchemas(t *testing.T, schemas string) (*model.Provider, error) {
	spec := filepath.Join(t.TempDir(), "openapi.yaml")
	body := `{content: {application/json: {schema: {$ref: "#/components/schemas/S0"}}}}`
	must(0, os.WriteFile(spec, fmt.Appendf(nil, "openapi: 3.0.0\npaths:\n  /a: {post: {requestBody: %s}, get: {responses: {200: %[1]s}}}\ncomponents:\n  schemas:\n%s", body, schemas), 0o600))
	in, found := loadMapping(t, spec, "provider: {name: a}\noptions: {names: hashicorp}\nresources: {a: {create: {path: /a, method: POST}, read: {path: /a, method: GET}}}")
	return in.Model, found.Err()
}

func TestHashiCorpsSpelling(t *testing.T) {
	p := must(specWithSchemas(t, "    S0: {properties: {max-load: {}, HTTPProxy: {}, 3dModel: {}, ownerID: {}, '404': {}}}"))
	var names []string
	for _, a := range p.Resources[0].Attributes {
		names = append(names, a.Name)
	}
	if want := []string{"maxload", "httpproxy", "d_model", "owner_id", "_404"}; !slices.Equal(names, want) {
		t.Fatalf("the names are %v, want %v", names, want)
	}
}

func TestDenselyLinkedSchemasAreCutAndReported(t *testing.T) {
	const count = 40
	var schemas strings.Builder
	for i := range count {
		fmt.Fprintf(&schemas, "    S%d:\n      properties:\n", i)
		for j := range count {
			fmt.Fprintf(&schemas, "        p%d: {$ref: \"#/components/schemas/S%[1]d\"}\n", j)
		}
	}
	p := must(specWithSchemas(t, schemas.String()))
	reasons := map[model.Reason]bool{}
	for _, e := range p.Exceptions {
		reasons[e.Reason] = true
	}
	if len(p.Resources[0].Attributes) != count || !reasons[model.Recursive] || !reasons[model.TooDeep] {
		t.Fatalf("%d attributes, exceptions %v", len(p.Resources[0].Attributes), reasons)
	}
}

func TestDefectInsideAMappedOperationIsLocated(t *testing.T) {
	if _, err := specWithSchemas(t, `    S0: {properties: {a: {$ref: "#/components/schemas/Lost"}}}`); !strings.Contains(fmt.Sprint(err), "openapi.yaml:6:") {
		t.Fatalf("got %v", err)
	}
}

// FuzzMapping expects any mapping either to be refused or to give Go as gofmt leaves it.
func FuzzMapping(f *testing.F) {
	f.Add(strings.ReplaceAll(string(must(os.ReadFile("testdata/golden/spec/mapping.yaml"))), "spec", ""))
	f.Add(ship + `    identity: [zone, name]
    rules: [{selects: name, cases: {a: drive.flag}}]
    schema: {attributes: {add: {x: {type: map(list(bool)), wire: y}}, overrides: {crew: {split: c, read_at: a.b}, accessToken: {write_only: true}}}}
actions: {a: {resource: ship, call: {path: "/zones/{zone}/ships/{shipId}", method: DELETE, params: {zone: {value: z}}}}}
data_sources: {d: {read: {path: "/zones/{zone}/ships/{shipId}", method: GET}, list: {path: "/zones/{zone}/ships", method: GET}, lookup: {attribute: name}}}
`)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "spec") {
			t.Skip("it might name other files")
		}
		if in, found := loadMapping(t, goldenSpec, text); found.Err() == nil {
			g := &Generator{Inputs: in}
			g.Layout.Module, g.Layout.Code, g.Layout.Engine = "m", "generated", "engine"
			expectFormatted(t, must(g.CurrentCode(t.Context())))
		}
	})
}

func TestReferenceThatAnUpdateTakesAsAnObject(t *testing.T) {
	spec := filepath.Join(t.TempDir(), "openapi.yaml")
	body := func(owner string) string {
		return "{content: {application/json: {schema: {properties: {owner: " + owner + "}}}}}"
	}
	expanded := body("{properties: {id: {type: string}}}")
	must(0, os.WriteFile(spec, fmt.Appendf(nil, "openapi: 3.0.0\npaths: {/a: {post: {requestBody: %s}, put: {requestBody: %s}, get: {responses: {200: %[2]s}}}}",
		body("{type: string}"), expanded), 0o600))
	in, found := loadMapping(t, spec, `provider: {name: a}
resources: {a: {create: {path: /a, method: POST}, update: {path: /a, method: PUT, request_envelope: .}, read: {path: /a, method: GET, response_envelope: .}}}`)
	if found.Err() != nil {
		t.Fatal(found.Err())
	}
	if r := in.Model.Resources[0]; r.Attributes[0].Send != decl.OnCreate || !r.Attributes[0].Replace || !slices.Equal(r.Carried, []string{"owner"}) {
		t.Fatalf("the attribute is %+v, and the update carries %v", r.Attributes[0], r.Carried)
	}
}

func TestEnvelopes(t *testing.T) {
	const read = "GET /zones/{zone}/ships/{shipId}"
	plain, _ := loadMapping(t, goldenSpec, "version: 1\n"+ship)
	in, found := loadMapping(t, goldenSpec, "version: 1\nspec: {envelopes: {\""+read+"\": result}}\n"+ship)
	if found.Err() != nil {
		t.Fatal(found.Err())
	}
	before, after := plain.Model.Resources[0], in.Model.Resources[0]
	if want := append(decl.Path{"result"}, before.Read.ResponseEnvelope...); !slices.Equal(after.Read.ResponseEnvelope, want) || len(after.Attributes) != len(before.Attributes) {
		t.Errorf("the read has %d attributes at %v, want %d at %v", len(after.Attributes), after.Read.ResponseEnvelope, len(before.Attributes), want)
	}
	for line, want := range map[string]string{`"GET /nothing": data`: "2:20: error: the spec has no operation GET /nothing", `"` + read + `": "."`: "an envelope is the body path"} {
		if _, found := loadMapping(t, goldenSpec, "version: 1\nspec: {envelopes: {"+line+"}}\n"+ship); !strings.Contains(fmt.Sprint(found.Err()), want) {
			t.Errorf("%s: got %v, want %s", line, found.Err(), want)
		}
	}
}
