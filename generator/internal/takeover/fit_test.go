package takeover_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/takeover"
)

const start = `version: 1
provider: {name: acme}
resources:
  crate: # the first
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    schema: {attributes: {overrides: {note: {sensitive: false}}}}
  spare:
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    parent: {resource: crate}
`

func schemaOf(resources string) []byte {
	return []byte(`{"format_version": "1.0", "provider_schemas": {"example.com/acme/acme": {"resource_schemas": {` + resources + `}}}}`)
}

func fit(t *testing.T, typeName, attributes string) takeover.Fitted {
	return fitTo(t, start, fmt.Sprintf(`%q: {"block": {"attributes": {%s}}}`, typeName, attributes))
}

func fitTo(t *testing.T, text, resources string) takeover.Fitted {
	spec, err := load.Spec("testdata/openapi.yaml", load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := takeover.Baseline(schemaOf(resources), "acme", "")
	if err != nil {
		t.Fatal(err)
	}
	fitted, err := takeover.Fit("mapping.yaml", []byte(text), baseline.Provider, func(file *mapping.File, found *diag.List) *model.Provider {
		return build.Provider(model.Inputs{Spec: spec}, file, found)
	})
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

func TestLinesThatAreWritten(t *testing.T) {
	const sdk, text = `"id": {"type": "string", "optional": true, "computed": true}, `, `{"type": "string", "optional": true}`
	const lid = `"lid": {"type": ["list", ["object", {"colour": "string"}]], "optional": true, "computed": true}`
	for attributes, want := range map[string]string{
		`"note": {"type": "string", "optional": true, "sensitive": true}`: "", // the mapping's own setting stays
		`"crate_note": ` + text:                                   "note.name: crate_note",
		`"crate_note": ` + text + `, "notes": ` + text:            "", // either may be meant
		`"labels": {"type": ["map", "string"], "optional": true}`: "labels.type: map(string)",
		`"note_policy": ` + text:                                  "",
		`"notes": {"type": "bool", "optional": true}`:             "",
		`"lid_colour": ` + text:                                   "lid.colour.name: .lid_colour",
		sdk + `"note": ` + text:                                   "note.zero_is_unset: true",
		sdk + `"copies": {"type": "number", "optional": true}`:    "", // zero is not the API's default
		lid: "refused lid.block: attribute: Terraform takes block syntax for the attribute lid only if every object beside it is a block too; " +
			"give size a block, or use block: list here",
		lid + `, "size": {"type": ["list", ["object", {"width": "number"}]], "computed": true}`: "lid.block: attribute, size.block: attribute",
	} {
		fitted := fit(t, "acme_crate", attributes)
		for _, line := range fitted.Refused {
			fitted.Done = append(fitted.Done, "refused "+line)
		}
		got := strings.NewReplacer("resources.crate.schema.attributes.overrides.", "", `"`, "").Replace(strings.Join(fitted.Done, ", "))
		if got != want {
			t.Errorf("for %s\n got %q\nwant %q", attributes, got, want)
		}
	}
}

func TestARenamedResourceKeepsItsChildren(t *testing.T) {
	got := string(fit(t, "acme_yard_crate", `"note": {"type": "string", "optional": true}`).Text)
	if want := strings.NewReplacer("  crate:", "  yard_crate:", "resource: crate", "resource: yard_crate").Replace(start); got != want {
		t.Errorf("the mapping is now:\n%s", got)
	}
	if got := string(fit(t, "acme_yard_crate", `"height": {"type": "number", "optional": true}`).Text); got != start {
		t.Errorf("a resource with other attributes was taken for ours:\n%s", got)
	}
}

func TestTheClosestNameWins(t *testing.T) {
	const alike, unlike = `{"block": {"attributes": {"note": {"type": "string", "optional": true}}}}`, `{"block": {"attributes": {"x": {"type": "string", "optional": true}}}}`
	text := strings.ReplaceAll(strings.Replace(start, "  crate:", "  big_yard_crate:", 1), "resource: crate", "resource: big_yard_crate")
	for closer, want := range map[string]string{alike: "resources.big_yard_crate is now called yard_crate", unlike: ""} {
		if got := strings.Join(fitTo(t, text, `"acme_crate": `+alike+`, "acme_yard_crate": `+closer).Done, ", "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSchemasThatAreRefused(t *testing.T) {
	for want, schema := range map[string][]byte{
		"not what terraform providers schema -json prints": []byte(`{}`),
		"run terraform init":   []byte(`{"format_version": "1.0"}`),
		"--provider: a/b, a/c": []byte(`{"format_version": "1.0", "provider_schemas": {"a/b": null, "a/c": null}}`),
		"set provider.name":    schemaOf(`"other_crate": null`),
		"takes at most":        schemaOf(`"acme_crate": {"version": 99999999999}`),
	} {
		if _, err := takeover.Baseline(schema, "acme", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
