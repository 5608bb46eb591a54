package upgrade

import (
	"fmt"
	"testing"

	d "github.com/tfsmith/tfsmith/provider/engine/description"
)

func TestConversions(t *testing.T) {
	for _, test := range []struct {
		do       d.Conversion
		from, to string // an empty to is an error
	}{
		{d.ToString, `9007199254740993`, `"9007199254740993"`}, {d.ToString, `true`, `"true"`}, {d.ToString, `null`, `null`},
		{d.ToNumber, `"1.5"`, `1.5`}, {d.ToNumber, `"many"`, ``}, {d.ToInteger, `"1.5"`, ``}, {d.ToBool, `"true"`, `true`}, {d.ToBool, `"maybe"`, ``},
		{d.ToJSON, `["a"]`, `"[\"a\"]"`}, {d.FromJSON, `"\"a\""`, `"a"`}, {d.FromJSON, `"{"`, ``},
		{d.Wrap, `"a"`, `["a"]`}, {d.Unwrap, `[{"x":1}]`, `{"x":1}`}, {d.Unwrap, `[]`, `null`}, {d.Unwrap, `[1,2]`, ``},
		{d.ToSet, `["b","a"]`, `["b","a"]`}, {d.ToSet, `["a","a"]`, ``},
	} {
		upgrades := []Upgrade{{Steps: []d.StateChange{{At: "items.*.value", Do: test.do}}}}
		const state = `{"items":[{"value":%s}]}`
		got, err := State(upgrades, fmt.Appendf(nil, state, test.from))
		if (err != nil) != (test.to == "") || err == nil && string(got) != fmt.Sprintf(state, test.to) {
			t.Errorf("%s of %s gives %s, %v; want %s", test.do, test.from, got, err, test.to)
		}
	}
}

func TestMoves(t *testing.T) {
	upgrades := []Upgrade{{Steps: []d.StateChange{{At: "zone", Do: d.Move, To: "zone.id"}, {At: "rules.*.to.port", Do: d.Move, To: "port"}}}}
	got, err := State(upgrades, []byte(`{"rules":[{"to":{"port":1}},{"to":null}],"zone":"z"}`))
	if want := `{"rules":[{"port":1,"to":{}},{"to":null}],"zone":{"id":"z"}}`; err != nil || string(got) != want {
		t.Errorf("the state is %s, %v; want %s", got, err, want)
	}
	for path, want := range map[string]string{"zone": "zone.id", "rules[1].to.port": "rules[1].port", "rules[1].to": "rules[1].to"} {
		if got := Path(upgrades, path); got != want {
			t.Errorf("%s becomes %s, want %s", path, got, want)
		}
	}
}
