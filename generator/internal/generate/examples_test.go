package generate

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/registry"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// TestExamples expects the findings for a mapping and, if none is an error, the examples of its resources.
func TestExamples(t *testing.T) {
	casetest.Run(t, "testdata/examples", func(t *testing.T) string {
		var found diag.List
		spec := "openapi.yaml"
		if _, err := os.Stat(spec); err != nil {
			spec = "../shapes/openapi.yaml"
		}
		in, err := Load("mapping.yaml", spec, &found)
		text := casetest.Findings(t, &found)
		if err != nil {
			return text
		}
		p := &description.Provider{Block: description.Block{Name: in.Model.Name}, Endpoints: []description.Endpoint{{Default: "https://example.com"}}}
		for _, r := range in.Model.Resources {
			p.Resources = append(p.Resources, &description.Resource{Block: description.Block{Name: r.Name, Attributes: outlined(r.Attributes)}})
		}
		annotate(p, in.Model)
		files := registry.Examples(p, in.Model)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if strings.HasSuffix(name, "/resource.tf") {
				text += "# " + name + "\n" + string(files[name])
			}
		}
		return text
	})
}

// outlined is as much of a compiled provider's description as examples need.
func outlined(attributes []*model.Attribute) (all description.Attributes) {
	for _, a := range attributes {
		d := &description.Attribute{Name: a.Name, Type: description.Type(strings.ToLower(a.Type.String())), Mode: description.Mode(strings.ToLower(a.Mode.String())),
			Description: a.Description, Wire: a.Wire, Variant: a.Variant != nil, Sensitive: a.Sensitive, Deprecated: a.Deprecated, Limits: description.Limits(a.Limits), Attributes: outlined(a.Attributes)}
		if a.Element != nil {
			d.Element = outlined([]*model.Attribute{a.Element})[0]
		}
		all = append(all, d)
	}
	slices.SortFunc(all, description.ByName)
	return all
}
