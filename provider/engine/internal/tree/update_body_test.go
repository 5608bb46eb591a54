package tree

import (
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

func TestBodyOfAnUpdate(t *testing.T) {
	root := rootOf(argument("labels", decl.Map), argument("name", decl.String), argument("note", decl.String))
	const first, edited = `{"labels":{"a":"1","b":"2"},"name":"x"}`, `{"labels":{"a":"1"},"name":"x"}`
	state, _ := applied(root, Value{}, first, first)
	planned := Planner{}.Plan(root, valueOf(root, edited), state).Planned
	for name, c := range map[string]struct {
		Drafter
		current, body string
		dropped       []string
	}{
		"a merge patch has null for a removed entry": {Drafter{Partial: true, Merges: true}, first, `{"labels":{"a":"1","b":null}}`, nil},
		"a full one repeats what others have set": {Drafter{}, `{"labels":{"a":"1","b":"2","c":"3"},"name":"y","note":"n","extra":1}`,
			`{"extra":1,"labels":{"a":"1","c":"3"},"name":"y","note":"n"}`, nil},
		"and never a mask": {Drafter{}, `{"labels":{"a":"1","b":"2"},"name":"x","note":"*****"}`, edited, []string{"note"}},
	} {
		d := c.Build(root, Versions{Prior: state, Written: planned, Before: valueOf(root, c.current)})
		if jsonv.Text(d.Body) != c.body || !slices.Equal(d.Dropped, c.dropped) {
			t.Errorf("%s: got %s, dropping %v", name, jsonv.Text(d.Body), d.Dropped)
		}
	}
}
