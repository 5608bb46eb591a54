package tree

import (
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestDocs(t *testing.T) {
	for want, a := range map[string]decl.Attribute{
		"The size.":          {Description: "the size"},
		"Must not be empty.": {Limits: decl.Limits{MinLength: "1"}},
		"Must be between 3 and 63 characters long and match the pattern `^a`.":                   {Limits: decl.Limits{MinLength: "3", MaxLength: "63", Pattern: "^a"}},
		"Must match a pattern that is too long to show here, which `terraform validate` checks.": {Limits: decl.Limits{Pattern: strings.Repeat("a", 9000)}},
		"Must be at least 0.":                       {Type: decl.Integer, Limits: decl.Limits{Min: "0", Max: "2147483647"}},
		"Must be `a`, `b` or `c`. Defaults to `a`.": {Default: `"a"`, Limits: decl.Limits{OneOf: []string{"a", "b", "c"}}},
		"Must have at most 1 element. Each element must be `a`.": {
			Type: decl.List, Limits: decl.Limits{MinLength: "0", MaxLength: "1"}, Element: &decl.Attribute{Limits: decl.Limits{OneOf: []string{"a"}}},
		},
		"Each element is a JSON document. Write it with `jsonencode`; spacing and the order of keys make no difference.": {Type: decl.List, Element: &decl.Attribute{Type: decl.JSON}},
		"Modes:\n- a\n- b\n\nMust not be empty.": {Description: "Modes:\n- a\n- b", Limits: decl.Limits{MinLength: "1"}},
	} {
		a.Name, a.Mode = "a", decl.Optional
		if got := newNode(a, nil, false).Docs(); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestDocsNameTheAlternatives(t *testing.T) {
	object := newNode(decl.Attribute{Type: decl.Object, Mode: decl.Optional, Attributes: []decl.Attribute{
		{Name: "git", Mode: decl.Optional, Variant: &decl.Variant{}}, {Name: "image", Mode: decl.Optional, Variant: &decl.Variant{}}, {Name: "ref", Mode: decl.Optional},
	}}, nil, false)
	if got := object.Docs(); got != "Set exactly one of `git` and `image` in it." {
		t.Error(got)
	}
}
