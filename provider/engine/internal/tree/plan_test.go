package tree

import (
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestPlan(t *testing.T) {
	zone, size := argument("zone", decl.String), argument("size", decl.Integer)
	zone.Send, zone.Replace, size.APIDefault = decl.OnCreate, true, "3"
	root := rootOf(argument("doc", decl.JSON), argument("note", decl.String), size, zone)
	const first = `{"doc":{"a":1},"note":"n","size":5,"zone":"eu"}`
	state, _ := applied(root, Value{}, first, first)
	for name, c := range map[string]struct {
		config, planned  string
		writes, replaces bool
	}{
		"the same":                   {first, first, false, false},
		"another text":               {`{"doc":{"a":1},"note":"m","size":5,"zone":"eu"}`, `{"doc":{"a":1},"note":"m","size":5,"zone":"eu"}`, true, false},
		"another fixed value":        {`{"doc":{"a":1},"note":"n","size":5,"zone":"us"}`, `{"doc":{"a":1},"note":"n","size":5,"zone":"us"}`, true, true},
		"a number in another form":   {`{"doc":{"a":1.0},"note":"n","size":5,"zone":"eu"}`, first, false, false},
		"a removal":                  {`{"doc":{"a":1},"size":5,"zone":"eu"}`, `{"doc":{"a":1},"size":5,"zone":"eu"}`, true, false},
		"a removal with a default":   {`{"doc":{"a":1},"note":"n","zone":"eu"}`, `{"doc":{"a":1},"note":"n","size":3,"zone":"eu"}`, true, false},
		"the removal of a fixed one": {`{"doc":{"a":1},"note":"n","size":5}`, first, false, false},
	} {
		plan := Planner{}.Plan(root, valueOf(root, c.config), state)
		if got := textOf(root, plan.Planned); got != c.planned || plan.Writes != c.writes || slices.Contains(plan.Replace, "zone") != c.replaces {
			t.Errorf("%s: plans %s, writes: %t, replaces %v", name, got, plan.Writes, plan.Replace)
		}
	}
}
