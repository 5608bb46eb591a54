package drive

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

func TestProposal(t *testing.T) {
	for _, n := range nestings {
		t.Run(n.name, func(t *testing.T) {
			s := newStub(t, n)
			proposes := func(prior, config, want string) {
				t.Helper()
				_, ds := s.plan(prior, config, Options{})
				s.passes(ds)
				s.sent(s.plans[len(s.plans)-1].ProposedNewState, want)
			}
			prior := n.holding(`{in = "a", out = "1"}`)
			proposes(prior, n.holding(`{in = "a"}`), prior)
			if n.name != "group block" {
				proposes(prior, `{}`, `{}`)
			}
			if n.block == 0 {
				proposes(n.holding(`{out = "1"}`), `{}`, n.holding(`{out = "1"}`))
			}
			switch inserted := n.holding(`{in = "b"}`, `{in = "a"}`); {
			case strings.HasPrefix(n.name, "set"):
				proposes(prior, inserted, n.holding(`{in = "b"}`, `{in = "a", out = "1"}`))
			case n.two != "":
				proposes(prior, inserted, n.holding(`{in = "b", out = "1"}`, `{in = "a"}`))
			}
		})
	}
}

func TestActions(t *testing.T) {
	in, labels := cty.GetAttrPath("in"), cty.GetAttrPath("labels")
	ignoring := func(path cty.Path) Options { return Options{IgnoreChanges: []cty.Path{path}} }
	const prior = `{in = "a", out = "1", labels = {k = "v"}}`
	for name, c := range map[string]struct {
		prior, config string
		options       Options
		action        Action
		planned       string
	}{
		"create":                {"null", `{in = "a"}`, Options{}, Create, `{in = "a"}`},
		"nothing":               {prior, `{in = "a", labels = {k = "v"}}`, Options{}, NoOp, prior},
		"update":                {prior, `{in = "a"}`, Options{}, Update, `{in = "a", out = "1"}`},
		"delete":                {prior, "null", Options{}, Delete, "null"},
		"replace":               {prior, `{in = "b"}`, Options{}, Replace, `{in = "b"}`},
		"unknown replaces":      {prior, `{in = unknown}`, Options{}, Replace, `{in = unknown}`},
		"-replace":              {prior, `{in = "a"}`, Options{Replace: true}, Replace, `{in = "a"}`},
		"ignored":               {prior, `{in = "b", labels = {k = "v"}}`, ignoring(in), NoOp, prior},
		"all ignored":           {prior, `{in = "b"}`, ignoring(nil), NoOp, prior},
		"a removed key ignored": {prior, `{in = "a"}`, ignoring(labels.IndexString("k")), NoOp, prior},
		"an added key ignored":  {prior, `{in = "a", labels = {k = "v", l = "w"}}`, ignoring(labels.GetAttr("l")), NoOp, prior},
		"a fresh successor":     {prior, `{in = "b"}`, ignoring(labels), Replace, `{in = "b"}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStub(t, nestings[0])
			s.replaces = []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("in")}
			change, ds := s.plan(c.prior, c.config, c.options)
			s.passes(ds)
			s.is(change.Planned.Value, c.planned)
			if change.Action != c.action {
				t.Errorf("got %s, want %s", change.Action, c.action)
			}
		})
	}
}

func TestInvalidConfiguration(t *testing.T) {
	for config, want := range map[string]string{
		`{x = [{other = 1}]}`: "x[0].other: there is no such argument",
		`{x = [{out = "1"}]}`: "x[0].out: the attribute is read-only",
		`{x = {in = "a"}}`:    "x: a list of object is required",
		`{in = []}`:           "in: string required",
	} {
		s := newStub(t, nestings[1])
		if _, ds := s.plan("null", config, Options{}); !ds.Failed() || !strings.Contains(ds.Err().Error(), want) || len(s.plans) > 0 {
			t.Errorf("%s: got %v, want %s", config, ds, want)
		}
	}
}
