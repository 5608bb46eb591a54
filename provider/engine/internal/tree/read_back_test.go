package tree

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestWhatAWriteTeaches(t *testing.T) {
	secret, fixed := argument("v", decl.String), argument("v", decl.String)
	secret.Sensitive, fixed.Send = true, decl.OnCreate
	for name, c := range map[string]struct {
		decl.Attribute
		written, read string
		want          ReadBack
	}{
		"the same text":            {argument("v", decl.String), `"a"`, `"a"`, readAsWritten},
		"another spelling":         {argument("v", decl.String), `"A"`, `"a"`, readReformed},
		"a zero that is returned":  {argument("v", decl.Integer), `0`, `0`, readPresent},
		"a zero that is omitted":   {argument("v", decl.Integer), `0`, `null`, readAsWritten},
		"nothing for a fixed text": {fixed, `"a"`, `null`, readAbsent},
		"nothing for a secret":     {secret, `"a"`, `null`, readAbsent},
		"a secret respelled":       {secret, `"A"`, `"a"`, readRespelled},
		"a secret's digest":        {secret, `"a"`, `"0cc175b9"`, readOpaque},
	} {
		state, _ := applied(rootOf(c.Attribute), Value{}, `{"v":`+c.written+`}`, `{"v":`+c.read+`}`)
		if got := state.Fields["v"]; got.ReadBack != c.want || c.Sensitive && got.form != "" {
			t.Errorf("%s: the mark is %q, want %q", name, got.StoredReadBack(), readBacks[c.want].stored)
		}
	}
}

func TestReadBackBetweenWrites(t *testing.T) {
	root := rootOf(argument("v", decl.String))
	n := root.Child("v")
	for stored, want := range map[string]struct {
		// withNone, withSpelling and withOther are what state has after a read without the value, with "A" and with "b".
		withNone, withSpelling, withOther string
		afterExactRead, afterEdit         string
	}{
		"":           {"", "A", "b", "", ""},
		"absent":     {"a", "A", "b", "", "absent"},
		"present":    {"", "A", "b", "present", ""},
		"opaque":     {"", "a", "a", "", ""},
		"assumed":    {"", "A", "b", "assumed", ""},
		"respelled":  {"", "a", "b", "", ""},
		"unsent":     {"", "A", "b", "", ""},
		"uncompared": {"a", "a", "a", "", ""},
		"sent":       {"a", "a", "a", "", ""},
		"removing":   {"a", "A", "b", "", "absent"},
		// This one is in users' state, so the way in which it is made must not change.
		"53a0a506789f93f1334f6439": {"", "a", "b", "", ""},
	} {
		prior := ScalarOf("a").WithMarks(Marks{Configured: true})
		if prior.LoadReadBack(stored); prior.StoredReadBack() != stored {
			t.Errorf("%q is stored again as %q", stored, prior.StoredReadBack())
		}
		got := want
		got.withNone, got.withSpelling, got.withOther = Refreshed(n, prior, Value{}).Text, Refreshed(n, prior, ScalarOf("A")).Text, Refreshed(n, prior, ScalarOf("b")).Text
		got.afterExactRead = Refreshed(n, prior, ScalarOf("a")).StoredReadBack()
		got.afterEdit = Planner{}.Plan(root, valueOf(root, `{"v":"c"}`), ObjectOf(nil).With("v", prior)).Planned.At("v").StoredReadBack()
		if got != want {
			t.Errorf("from %q: got %+v, want %+v", stored, got, want)
		}
	}
}
