package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

type properties = map[string]any

func typeName(t cty.Type) string {
	switch {
	case t.IsObjectType():
		return "object"
	case t.IsCollectionType():
		return strings.Fields(t.FriendlyName())[0] + "(" + typeName(t.ElementType()) + ")"
	}
	return t.FriendlyName()
}

func flatten(attributes map[string]*tfjson.SchemaAttribute, prefix string, into map[string]properties) map[string]properties {
	for name, a := range attributes {
		kind := "object"
		if nested := a.AttributeNestedType; nested == nil {
			kind = typeName(a.AttributeType)
		} else if flatten(nested.Attributes, prefix+name+".", into); nested.NestingMode != tfjson.SchemaNestingModeSingle {
			kind = string(nested.NestingMode) + "(object)"
		}
		into[prefix+name] = properties{"type": kind, "required": a.Required, "optional": a.Optional, "computed": a.Computed, "sensitive": a.Sensitive}
	}
	return into
}

// TestCases takes specs in shapes that break generators to a schema, and through their lifecycle.
func TestCases(t *testing.T) {
	t.Parallel()
	// One folder serves them all, so that Go compiles its copy of the engine once.
	folder := filepath.Join(t.TempDir(), "provider")
	for _, expectation := range must(filepath.Glob("testdata/cases/*/expect.json")) {
		source := must(filepath.Abs(filepath.Dir(expectation)))
		t.Run(filepath.Base(source), func(t *testing.T) {
			defer func() { _ = os.RemoveAll(folder) }()
			repo{t: t, dir: source}.tfsmith("init", folder, "--spec", "openapi.yaml", "--mapping", "generator_config.yml", "--skip-docs")
			r := repo{t: t, dir: folder}
			binary := r.build("demo", ".")
			got := flatten(schemaOf(t, binary).ResourceSchemas["demo_widget"].Block.Attributes, "", map[string]properties{})
			var want struct {
				Attributes map[string]properties
				Absent     []string
			}
			if err := json.Unmarshal(must(os.ReadFile(expectation)), &want); err != nil {
				t.Fatal(err)
			}
			for path, stated := range want.Attributes {
				for key, value := range stated {
					acctest.Equal(t, path+" "+key, got[path][key], value)
				}
			}
			for _, path := range want.Absent {
				acctest.Equal(t, path, got[path], properties{})
			}
			acctest.Equal(t, "the first fault", r.verify().Resources[0].firstFault(), "")
			r.tfsmith("generate")
			if r.applyExamples(binary)["resources"].all == 0 {
				t.Error("there is no example")
			}
			if filepath.Base(source) == "awkward-descriptions" {
				r.checkDocs(binary, ".")
			}
		})
	}
}
