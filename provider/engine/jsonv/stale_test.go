package jsonv

import "testing"

func TestStaleRead(t *testing.T) {
	parse := func(text string) any {
		document, err := Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return document
	}
	for _, c := range []struct {
		name, before, after, read string
		stale                     bool
	}{
		{"lacks an added item", `{"r":[1]}`, `{"r":[1,2]}`, `{"r":[1]}`, true},
		{"lacks two", `{"r":[1]}`, `{"r":[1,2]}`, `{}`, true},
		{"has a removed item", `{"r":[1,2]}`, `{"r":[1]}`, `{"r":[1,2]}`, true},
		{"has an old value beside a new time", `{"a":1,"at":1}`, `{"a":2,"at":2}`, `{"a":1,"at":3}`, true},
		{"has the new value", `{"a":1,"status":"up"}`, `{"a":2,"status":"busy"}`, `{"a":2,"status":"up"}`, false},
		{"has the added item in a later state", `{"r":[]}`, `{"r":[{"s":"new"}]}`, `{"r":[{"s":"up"}]}`, false},
		{"has another's item in place of a removed one", `{"r":[1,2]}`, `{"r":[1]}`, `{"r":[1,3]}`, false},
		{"follows no write", `null`, `null`, `{"a":1}`, false},
	} {
		if got := (Change{parse(c.before), parse(c.after)}).MissingFrom(parse(c.read)); got != c.stale {
			t.Errorf("a read that %s is stale: %v, want %v", c.name, got, c.stale)
		}
	}
}
