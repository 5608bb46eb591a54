package registry_test

import (
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/registry"
)

func TestExamplesShowWhatAUserWouldWrite(t *testing.T) {
	in, err := generate.Load("testdata/mapping.yaml", "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	described, err := in.Describe()
	if err != nil {
		t.Fatal(err)
	}
	files := registry.Examples(described, in.Model)
	for name, c := range map[string]struct{ file, want string }{
		"a read by name has its object": {"data-sources/demo_team_by_name/data-source.tf", `{ name = demo_team.example.name } resource "demo_team"`},
		"an object in a wrapper":        {"resources/demo_member/resource.tf", `"example" { member = { name = "example" } }`},
		"a wrapper with another name":   {"resources/demo_provider/resource.tf", `"example" { provider_value = { name = "example" } }`},
		"the first alternatives":        {"resources/demo_store/resource.tf", `"example" { local = {} name = "example" width = 1 medium = { tape = {} } reach = { port = 443 } }`},
		"the same ones in full":         {"resources/demo_store/full/resource.tf", `local = {} name = "example" width = 1 medium = { tape = { port = 443 ttl = 3600 } }`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := string(files["examples/"+c.file]); !strings.Contains(strings.Join(strings.Fields(got), " "), c.want) {
				t.Errorf("no %s in\n%s", c.want, got)
			}
		})
	}
}
