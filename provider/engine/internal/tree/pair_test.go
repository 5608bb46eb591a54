package tree

import (
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestPairing(t *testing.T) {
	root := rootOf(argument("tags", decl.List), argument("rules", decl.List, argument("name", decl.String), argument("host", decl.String), argument("port", decl.Integer)))
	for name, c := range map[string]struct {
		list, ours, theirs string
		want               pairing
	}{
		"texts in another order":      {"tags", `["a","b"]`, `["b","a"]`, pairing{1, 0}},
		"the exact spelling first":    {"tags", `["A","a"]`, `["a","A"]`, pairing{1, 0}},
		"a repeat that was dropped":   {"tags", `["a","a"]`, `["a"]`, pairing{0, -1}},
		"by key, whatever else":       {"rules", `[{"name":"a","port":1},{"name":"b","port":2}]`, `[{"name":"b","port":1},{"name":"a","port":2}]`, pairing{1, 0}},
		"by most values, without one": {"rules", `[{"host":"h","port":1}]`, `[{"host":"i","port":9},{"host":"h","port":2}]`, pairing{1}},
		"never across keys":           {"rules", `[{"name":"a","host":"h","port":1}]`, `[{"name":"b","host":"h","port":1}]`, pairing{-1}},
	} {
		n := root.Child(c.list)
		if got := pair(n, valueOf(n, c.ours).Items, valueOf(n, c.theirs).Items); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
