package build_test

import (
	"slices"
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

func TestPagesOpenWithASentenceWhereTheSpecHasNone(t *testing.T) {
	in, err := generate.Load("testdata/terse/mapping.yaml", "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	p := in.Model
	got := []string{p.Description, p.Resource("rule").Description, p.Resource("item").Description, p.EphemeralResources[0].Description}
	for _, a := range p.Actions {
		got = append(got, a.Description)
	}
	for _, d := range p.DataSources {
		got = append(got, d.Description)
	}
	for _, want := range []string{
		"Manages the objects of the depot API.", "A rule says which items may ship.", "Manages an item.", "Gives an API key for the length of one run.",
		"Rotate API key.", "Calls `/ring`.", "Reads a rule type by `id`.", "Lists the items.", "Reads an item by `id`.",
		"Reads a named item by `id` or `name`.", "Lists the spare parts for a given `id`.", "Reads the version.",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q among %q", want, got)
		}
	}
}
