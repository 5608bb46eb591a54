package simulation

import "pgregory.net/rapid"

// pick prefers the first choices, and shrinks toward them.
func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

// pickEvenly is for long lists, whose end pick would seldom reach.
func pickEvenly[T any](t *rapid.T, choices []T) T {
	n := 0
	for range 7 {
		if n *= 2; rapid.Bool().Draw(t, "") {
			n++
		}
	}
	return choices[n%len(choices)]
}

// oneIn shrinks toward false.
func oneIn(t *rapid.T, n int) bool {
	choices := make([]bool, n)
	choices[n-1] = true
	return pick(t, choices...)
}
