package infer_test

import (
	"fmt"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/casetest"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/infer"
	"github.com/tfsmith/tfsmith/generator/internal/load"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// TestCases expects the mapping for a spec, and that it builds as a whole.
func TestCases(t *testing.T) {
	casetest.Run(t, "testdata", func(t *testing.T) string {
		spec, err := load.Spec("openapi.yaml", load.Options{})
		if err != nil {
			t.Fatal(err)
		}
		result := infer.Mapping(spec, infer.Options{Name: infer.Name(spec)})
		var found diag.List
		// Under this name, a finding points into the expected output.
		built := build.Provider(model.Inputs{Spec: spec}, mapping.Parse("want.txt", result.Text, &found), &found)
		if found.Err() != nil || len(built.Resources) != result.Resources || len(built.DataSources) != result.DataSources {
			t.Errorf("the mapping gives %d resources, %d data sources and the error %v", len(built.Resources), len(built.DataSources), found.Err())
		}
		return fmt.Sprintf("%s\n# %d resources, %d data sources, %d operations left out\n%s",
			result.Text, result.Resources, result.DataSources, result.LeftOut, casetest.Findings(t, &found))
	})
}
