package build_test

import (
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

func TestATagDescribesTheResourceThatItIsNamedAfter(t *testing.T) {
	in, err := generate.Load("testdata/tags/mapping.yaml", "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"box": "Manages one box. A box holds parts until they ship.", "crate": "Box"} {
		if got := in.Model.Resource(name).Description; got != want {
			t.Errorf("%s is described as %q, want %q", name, got, want)
		}
	}
}
