package verify

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// held is an object whose configuration sets the attributes of state, and of which the server says answer.
func held(state, answer string) snapshot {
	if state == "" {
		return snapshot{}
	}
	values := parse(state).(map[string]any)
	return snapshot{Config{set: slices.Collect(maps.Keys(values))}, values, observation{known: true, object: parse(answer)}}
}

func testJudge() judge {
	j := judge{real: true}
	for _, a := range []*description.Attribute{
		{Name: "ttl", Type: description.String}, {Name: "open", Type: description.Bool}, {Name: "size", Type: description.Integer},
		{Name: "tags", Type: description.List, Element: &description.Attribute{Type: description.String}},
		{Name: "secret", Type: description.String, Sensitive: true}, {Name: "alias", Type: description.String, Unread: true},
	} {
		a.Property = a.Name
		j.arguments = append(j.arguments, &argument{Attribute: a, path: a.Name, top: a, place: []string{a.Name}, returned: !a.Unread, loose: a.Sensitive})
	}
	return j
}

func TestJudgeOfWrites(t *testing.T) {
	for name, c := range map[string]struct{ wasSet, wasHeld, set, held, want string }{
		"respelt":            {"", "", `{"ttl": "1h", "tags": ["a", "B"]}`, `{"ttl": 3600, "tags": ["b", "a", "c"]}`, ""},
		"zero left out":      {"", "", `{"open": false, "size": 0}`, `{}`, ""},
		"absent":             {"", "", `{"ttl": "1h"}`, `{}`, `ttl was set to "1h", and the server holds null`},
		"another number":     {"", "", `{"size": 2}`, `{"size": 3}`, "size was set to 2, and the server holds 3"},
		"false is ignored":   {`{"open": true}`, `{"open": true}`, `{"open": false}`, `{"open": true}`, "open was set to false, and the server holds true"},
		"update is ignored":  {`{"ttl": "a"}`, `{"ttl": "a"}`, `{"ttl": "b"}`, `{"ttl": "a"}`, `ttl was set to "b", and the server holds "a"`},
		"neighbour is reset": {`{"ttl": "a", "size": 1}`, `{"ttl": "a", "size": 1}`, `{"ttl": "a", "size": 2}`, `{"size": 2}`, `ttl was left at "a", and the server now holds null`},
		"masked secret":      {`{"secret": "one"}`, `{"secret": "***"}`, `{"secret": "two"}`, `{"secret": "***"}`, ""},
		"lost secret":        {`{"secret": "one"}`, `{"secret": "one"}`, `{"secret": "one"}`, `{}`, "secret was left at a value, and the server now holds another"},
		"never returned":     {"", "", `{"alias": "photos"}`, `{"id": "1"}`, ""},
		"returned elsewhere": {"", "", `{"alias": "photos"}`, `{"more": {"names": ["photos"]}}`, "the provider never reads alias, though the server returns it at more.names"},
		"another's value":    {"", "", `{"alias": "photos", "ttl": "photos"}`, `{"ttl": "photos", "copy": "photos"}`, ""},
	} {
		if got := listed(testJudge().write(held(c.wasSet, c.wasHeld), held(c.set, c.held))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoFaultsAreNoError(t *testing.T) {
	if err := asError([]fault{}); err != nil {
		t.Errorf("the error is %q", err)
	}
}

func TestJudgeOfRemovals(t *testing.T) {
	for name, c := range map[string]struct{ fresh, set, after, want string }{
		"cleared":        {`{}`, `{"ttl": "a"}`, `{"ttl": ""}`, ""},
		"stays":          {`{}`, `{"ttl": "a"}`, `{"ttl": "a"}`, `ttl was removed, and the server still holds "a"`},
		"false stays":    {`{"open": true}`, `{"open": false}`, `{"open": false}`, "open was removed, and the server still holds false"},
		"is the default": {`{"open": true}`, `{"open": true}`, `{"open": true}`, ""},
		"secret stays":   {`{}`, `{"secret": "one"}`, `{"secret": "one"}`, "secret was removed, and the server still holds it"},
	} {
		if got := listed(testJudge().removal(held(`{}`, c.fresh), held(c.set, c.set), held(`{}`, c.after))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSmallest(t *testing.T) {
	all := strings.Split("abcdefghi", "")
	for _, want := range []string{"ai", "de", "beh", "abi"} {
		got := smallest(nil, all[:4], all[4:], func(some []string) bool {
			return !strings.ContainsFunc(want, func(r rune) bool { return !slices.Contains(some, string(r)) })
		})
		if strings.Join(got, "") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestSuggestions(t *testing.T) {
	for text, want := range map[string]string{
		`{"errors": ["kind must be one of: steam, wind or tide. Sorry"]}`: "steam wind tide",
		"The kind of token (short or long)":                               "short long",
		"The engine. Example: \"steam\"":                                  "steam",
		"it isn't valid, and that's all":                                  "",
	} {
		if got := strings.Join(suggestions(text), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
