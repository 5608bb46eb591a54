package plugin

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
)

func providerOf(attributes ...decl.Attribute) *lifecycle.Provider {
	return lifecycle.Prepare(&overlay.Provider{Name: "lab", Resources: []*overlay.Resource{{Name: "box", Attributes: attributes,
		Create: &decl.Operation{Method: "POST", Path: "/box"}, Read: &decl.Operation{Method: "GET", Path: "/box"}}}})
}

func TestSchemaFlagsAreEnforced(t *testing.T) {
	rule := decl.Attribute{Type: decl.Object, Attributes: []decl.Attribute{{Name: "id"}, {Name: "port", Mode: decl.Required}}}
	compiled := providerOf(
		decl.Attribute{Name: "rules", Type: decl.List, Mode: decl.Optional, Element: &rule},
		decl.Attribute{Name: "old", Mode: decl.Optional, Deprecated: "Use rules."},
		decl.Attribute{Name: "key", Mode: decl.Optional, Sensitive: true, WriteOnly: true},
	)
	kind := SchemaOf(compiled.Resources.Find("lab_box").Block).ValueType()
	for text, want := range map[string]string{
		`{"rules": [{"port": "1"}, null]}`:        "",
		`{"rules": [{"port": "1"}, {}]}`:          `ERROR Must set a configuration value for rules[1].port, which is required. AttributeName("rules").ElementKeyInt(1).AttributeName("port")`,
		`{"rules": [{"port": "1", "id": "own"}]}`: `ERROR rules[0].id is read-only`,
		`{"old": "x"}`:    `WARNING Use rules. AttributeName("old")`,
		`{"key_wo": "x"}`: `ERROR key_wo is write-only`,
	} {
		value, _ := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(kind)
		config, _ := tfprotov6.NewDynamicValue(kind, value)
		resp, _ := New(compiled, "").ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: "lab_box", Config: &config})
		var got string
		for _, d := range resp.Diagnostics {
			got += fmt.Sprint(d.Severity, " ", d.Detail, " ", d.Attribute)
		}
		if !strings.HasPrefix(got, want) || len(resp.Diagnostics) != min(len(want), 1) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestFaultyDeclarationsStopTheCLI(t *testing.T) {
	resp, _ := New(providerOf(decl.Attribute{Name: "Bad Name"}), "").GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if len(resp.Diagnostics) != 1 || !strings.Contains(resp.Diagnostics[0].Detail, "Bad Name") {
		t.Errorf("got %v", resp.Diagnostics)
	}
	if err := Check(providerOf(decl.Attribute{Name: "count"})); err == nil || !strings.Contains(err.Error(), "count is a name that Terraform reserves") {
		t.Errorf("got %v", err)
	}
}

func TestInfinityIsRefused(t *testing.T) {
	b := providerOf(decl.Attribute{Name: "ratio", Type: decl.Number, Mode: decl.Optional}).Resources.Find("lab_box").Block
	kind := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"ratio": tftypes.Number}}
	config, _ := tfprotov6.NewDynamicValue(kind, tftypes.NewValue(kind, map[string]tftypes.Value{"ratio": tftypes.NewValue(tftypes.Number, math.Inf(1))}))
	if got := Validate(t.Context(), b, &config); len(got) != 1 || got[0].Detail != "ratio must be a finite number." {
		t.Errorf("got %v", got)
	}
}
