package jsonv

import "testing"

func TestStaleRead(t *testing.T) {
	const empty, added = `{"status":"active","hooks":[]}`, `{"status":"updating","hooks":[{"id":"a","state":"pending"}]}`
	for name, c := range map[string]struct {
		before, sent, after, read string
		stale                     bool
	}{
		"lacks the new element":        {empty, `{"hooks":[{"id":"a"}]}`, added, empty, true},
		"has the earlier status again": {empty, `{"hooks":[{"id":"a"}]}`, added, `{"status":"active","hooks":[{"id":"a","state":"live"}]}`, false},
		"lacks a state that was sent":  {`{"state":"off"}`, `{"state":"on"}`, `{"state":"on"}`, `{"state":"off"}`, true},
	} {
		parse := func(text string) any {
			document, err := Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return document
		}
		if got := (Change{Before: parse(c.before), After: parse(c.after), Sent: parse(c.sent)}).MissingFrom(parse(c.read)); got != c.stale {
			t.Errorf("a read that %s: stale is %t", name, got)
		}
	}
}
