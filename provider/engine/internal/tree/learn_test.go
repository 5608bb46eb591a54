package tree

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestMembersThatTheAPIAdds(t *testing.T) {
	for _, c := range []struct {
		decl.Attribute
		written, added, stranger string
	}{
		{argument("v", decl.List), `["a"]`, `["a","api"]`, `["a","api","b"]`},
		{argument("v", decl.Map), `{"a":"1"}`, `{"a":"1","by":"api"}`, `{"a":"1","b":"2","by":"api"}`},
		{argument("v", decl.JSON), `{"a":1}`, `{"a":1,"by":"api"}`, `{"a":1,"b":2,"by":"api"}`},
	} {
		root, config := rootOf(c.Attribute), `{"v":`+c.written+`}`
		state, outcome := applied(root, Value{}, config, `{"v":`+c.added+`}`)
		if got := textOf(root, Refreshed(root, state, valueOf(root, `{"v":`+c.added+`}`))); got != config || outcome.Untaken != nil {
			t.Errorf("%s: the API's own member gives %s, and %v untaken", c.Type, got, outcome.Untaken)
		}
		if got := textOf(root, Refreshed(root, state, valueOf(root, `{"v":`+c.stranger+`}`))); got == config {
			t.Errorf("%s: a later member is hidden", c.Type)
		}
	}
}

func TestValueThatDidNotTake(t *testing.T) {
	root := rootOf(argument("limits", decl.Object, argument("cpu", decl.Integer), argument("disk", decl.Integer)))
	if _, outcome := applied(root, Value{}, `{"limits":{"cpu":1,"disk":2}}`, `{"limits":{"cpu":1,"disk":3}}`); ListPlaces(outcome.Untaken) != "limits.disk" {
		t.Errorf("untaken: %v", outcome.Untaken)
	}
}
