package build_test

import (
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
)

func TestPagesOpenWithWhatTheSpecSaysOfTheObject(t *testing.T) {
	in, err := generate.Load("testdata/tags/mapping.yaml", "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"box": "Manages a box. A box holds parts until they ship.", "crate": "Manages a crate.", "key": "Manages an access key. A key is a secret that opens boxes.",
	} {
		if got := in.Model.Resource(name).Description; got != want {
			t.Errorf("%s is described as %q, want %q", name, got, want)
		}
	}
	if got := in.Model.Actions[0].Description; got != "Reset the depot's password. One is generated." {
		t.Errorf("the action is described as %q", got)
	}
}
