package takeover

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

type pair[O, N any] struct {
	old O
	own N
}

// pairUp takes from both lists the members that match each other, and nothing else.
func pairUp[O, N comparable](old *[]O, own *[]N, matches func(O, N) bool) (pairs []pair[O, N]) {
	partners, suitors := map[O][]N{}, map[N]int{}
	for _, o := range *old {
		for _, n := range *own {
			if matches(o, n) {
				partners[o] = append(partners[o], n)
				suitors[n]++
			}
		}
	}
	for _, o := range slices.Clone(*old) {
		if found := partners[o]; len(found) == 1 && suitors[found[0]] == 1 {
			pairs = append(pairs, pair[O, N]{o, found[0]})
			*old = slices.DeleteFunc(*old, func(other O) bool { return other == o })
			*own = slices.DeleteFunc(*own, func(other N) bool { return other == found[0] })
		}
	}
	return pairs
}

// addedWords are what hand-written providers add to a property's name, or drop from it.
var addedWords = strings.Fields("id ids is seconds minutes hours days ms bytes kb mb gb")

// gist is what is left of a name without such words, those of its owner's name, and the plural.
func gist(name, owner string) string {
	words := slices.DeleteFunc(strings.Split(shape.Snake(name), "_"), func(word string) bool {
		return slices.Contains(addedWords, word) || slices.Contains(strings.Split(owner, "_"), word)
	})
	if len(words) == 0 {
		return shape.Fold(name)
	}
	return strings.TrimSuffix(strings.Join(words, ""), "s")
}
