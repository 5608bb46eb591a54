package rules

import (
	"fmt"
	"slices"
	"testing"
)

func TestCost(t *testing.T) {
	t.Run("reordered-list-quadratic", reorderingCostsLittle)
	t.Run("replaced-list-quadratic", replacingCostsLittle)
}

// reorderingCostsLittle counts allocations, of which each comparison of two elements makes some.
func reorderingCostsLittle(t *testing.T) {
	cost := func(size int, reversed bool) (allocations float64) {
		rule(t, fmt.Sprint(size, " reversed ", reversed), func(w *world) {
			rules := make([]any, size)
			for i := range rules {
				rules[i] = object{"port": i, "host": fmt.Sprint("s", i)}
			}
			if reversed {
				w.Shows = func(o object) { slices.Reverse(elements(o["rules"])) }
			}
			config := show(object{"rules": rules})
			allocations = testing.AllocsPerRun(1, func() {
				w.state = entry{}
				w.converges(config)
			})
		})
		return allocations
	}
	inOrder, reversed, twice := cost(100, false), cost(100, true), cost(200, true)
	t.Logf("allocations: %.0f in order, %.0f reversed, %.0f for twice as many", inOrder, reversed, twice)
	if reversed > 1.3*inOrder || twice > 2.1*reversed {
		t.Error("a list that the API reorders costs more than its length explains")
	}
}

func replacingCostsLittle(t *testing.T) {
	for attribute, member := range map[string]func(i int) any{
		"rules": func(i int) any { return object{"port": i, "host": "h"} },
		"tags":  func(i int) any { return fmt.Sprint("t", i) },
		"doc":   func(i int) any { return object{"port": i, "host": "h"} },
	} {
		cost := func(size int) (allocations float64) {
			config := func(from int) string {
				members := make([]any, size)
				for i := range members {
					members[i] = member(from + i)
				}
				if attribute == "doc" {
					return show(object{attribute: show(members)})
				}
				return show(object{attribute: members})
			}
			rule(t, fmt.Sprint(attribute, size), func(w *world) {
				allocations = testing.AllocsPerRun(1, func() {
					w.state = entry{}
					w.apply(config(1))
					w.converges(config(1000))
				})
			})
			return allocations
		}
		if few, twice := cost(100), cost(200); twice > 2.2*few {
			t.Errorf("replacing twice as many %s takes %.0f allocations against %.0f", attribute, twice, few)
		}
	}
}

// The elements of a long list keep what the API gave them, although each is edited and they are shuffled.
func TestLongListKeepsItsPartners(t *testing.T) {
	rule(t, "reversed, with one value of two changed outside", func(w *world) {
		const size = 200
		rules := make([]any, size)
		for i := range rules {
			rules[i] = object{"port": i + 1, "host": fmt.Sprint("s", i)}
		}
		w.apply(show(object{"rules": rules}))
		w.Shows = func(o object) {
			slices.Reverse(elements(o["rules"]))
			for _, r := range elements(o["rules"]) {
				r.(object)["host"] = "drifted"
			}
		}
		refreshed := elements(w.ok(w.command().read(w.state)).value.(object)["rules"])
		for i, r := range refreshed {
			w.expect(show(r.(object)["port"]) == fmt.Sprint(i+1) && r.(object)["host"] == "drifted", "each element in its own place")
		}
		w.expect(len(refreshed) == size, "every element")
	})
}
