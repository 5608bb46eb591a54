package drive

import (
	"strings"
	"testing"
)

func TestLiesInEachNesting(t *testing.T) {
	const config, planned, result = `{in = "a"}`, `{in = "a", out = unknown}`, `{in = "a", out = "1"}`
	for name, lie := range map[string]struct {
		// answers are the plan, the final plan and the result, as far as the provider gets.
		answers []string
		broken  Rule
	}{
		"none":                         {[]string{planned, planned, result}, ""},
		"a plan with another value":    {[]string{`{in = "b"}`}, ValidPlan},
		"a plan that forgets a value":  {[]string{`{in = unknown}`}, ValidPlan},
		"a plan with an unset value":   {[]string{`{in = "a", labels = {}}`}, ValidPlan},
		"a plan with a secret":         {[]string{`{in = "a", secret = "s"}`}, NoWriteOnly},
		"a final plan that differs":    {[]string{result, `{in = "a", out = "2"}`}, SameFinalPlan},
		"a final plan that knows less": {[]string{result, planned}, SameFinalPlan},
		"a result with another value":  {[]string{planned, planned, `{in = "b", out = "1"}`}, SameResult},
		"a result that fills a null":   {[]string{config, config, result}, SameResult},
		"a result that is unknown":     {[]string{planned, planned, planned}, KnownResult},
		"a result with a secret":       {[]string{planned, planned, `{in = "a", secret = "s"}`}, NoWriteOnly},
	} {
		for _, n := range nestings {
			t.Run(name+"/"+n.name, func(t *testing.T) {
				s := newStub(t, n)
				for _, answer := range lie.answers {
					s.answers = append(s.answers, n.holding(answer))
				}
				c, ds := s.plan("null", n.holding(config), Options{})
				if len(lie.answers) > 1 {
					s.passes(ds)
					_, ds = s.resource.Apply(t.Context(), c, s.loose(n.holding(config)))
				}
				if lie.broken == "" {
					s.passes(ds)
				} else {
					s.breaks(ds, lie.broken, "x")
				}
			})
		}
	}
}

func TestElementsThatComeAndGo(t *testing.T) {
	for _, n := range nestings {
		one := n.holding(`{in = "a"}`)
		others := map[string]string{"lost": `{x = null}`}
		if n.two != "" {
			others["gained"] = n.holding(`{in = "a"}`, `{in = "b"}`)
		}
		if strings.Contains(n.around, "k =") {
			others["renamed"] = strings.Replace(one, "k =", "l =", 1)
		}
		for name, other := range others {
			t.Run(n.name+"/"+name, func(t *testing.T) {
				s := newStub(t, n, other)
				_, ds := s.plan("null", one, Options{})
				s.breaks(ds, ValidPlan, "x")

				s.answers = []string{one, one, other}
				_, ds = s.change("null", one)
				s.breaks(ds, SameResult, "x")
			})
		}
	}
}

func TestPlanMayKeepThePriorSpelling(t *testing.T) {
	for _, n := range nestings {
		t.Run(n.name, func(t *testing.T) {
			prior := n.holding(`{in = "A", out = "1"}`)
			s := newStub(t, n, n.holding(`{in = "A", out = unknown}`))
			_, ds := s.plan(prior, n.holding(`{in = "a"}`), Options{})
			s.passes(ds)
		})
	}
}

func TestSetMayShrinkButNotGrow(t *testing.T) {
	n := nestings[2]
	s := newStub(t, n)
	two, one := n.holding(`{out = unknown}`, `{out = unknown}`), n.holding(`{out = "1"}`)
	s.answers = []string{two, two, one}
	_, ds := s.change("null", "{}")
	s.passes(ds)

	one, two = n.holding(`{out = unknown}`), n.holding(`{out = "1"}`, `{out = "2"}`)
	s.answers = []string{one, one, two}
	_, ds = s.change("null", "{}")
	s.breaks(ds, SameResult, "x")
}
