package plugin

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
)

// team is never applied.
type team struct{ resource.Resource }

func (team) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "lab_team"
}

func (team) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"users": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}, "password": schema.StringAttribute{Optional: true, Sensitive: true}},
	}}}
}

func TestHandwrittenDiagnosticsHideElements(t *testing.T) {
	p := &overlay.Provider{Name: "lab"}
	overlay.Include(p, overlay.Handwritten{Resources: []func() resource.Resource{func() resource.Resource { return team{} }}})
	server := New(lifecycle.Prepare(p), "")
	schemas, _ := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	kind := schemas.ResourceSchemas["lab_team"].ValueType()
	value, _ := tfprotov6.RawState{JSON: []byte(`{"users": [{"password": "hunter2"}]}`)}.Unmarshal(kind)
	config, _ := tfprotov6.NewDynamicValue(kind, value)
	resp, _ := server.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: "lab_team", Config: &config})
	if len(resp.Diagnostics) != 1 {
		t.Fatalf("got %v", resp.Diagnostics)
	}
	if said := fmt.Sprint(resp.Diagnostics[0].Detail, resp.Diagnostics[0].Attribute); strings.Contains(said, "hunter2") || !strings.Contains(said, "users[***].name") {
		t.Errorf("got %s", said)
	}
}
