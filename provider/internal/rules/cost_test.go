package rules

import (
	"fmt"
	"slices"
	"testing"
)

func TestCost(t *testing.T) {
	t.Run("reordered-list-quadratic", reorderingCostsLittle)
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
