package mapping

import (
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// Suggest returns the remedy for a name that is not among those known: the one
// that was probably meant, or else the choices.
func Suggest(name string, known []string) string {
	const listed = 12
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if near := Nearest(name, known); near != "" {
		return "did you mean " + near + "?"
	}
	switch {
	case len(known) == 0:
		return "remove it"
	case len(known) > listed:
		return "use one of " + strings.Join(known[:listed], ", ") + " and so on, or remove it"
	}
	return "use one of " + strings.Join(known, ", ")
}

// Nearest returns the known name that name is a likely misspelling of, or "".
func Nearest(name string, known []string) string {
	const longest = 256 // the distance takes quadratic time
	if len(name) > longest {
		return ""
	}
	plain := strings.NewReplacer("_", "", "-", "")
	folded := plain.Replace(strings.ToLower(name))
	best, least := "", max(2, len(folded)/3)+1
	for _, candidate := range known {
		distance := levenshtein.Distance(folded, plain.Replace(strings.ToLower(candidate)), nil)
		if distance < least && distance < len(folded) {
			best, least = candidate, distance
		}
	}
	return best
}
