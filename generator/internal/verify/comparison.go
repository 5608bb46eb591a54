package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The judge shares no comparison with the engine, so that a fault in that one cannot hide itself.

// isZero is true for what an API may leave out.
func isZero(document any) bool {
	zero := true
	eachScalar(document, "", func(_ string, scalar any) {
		zero = zero && slices.Contains([]string{"", "0", "false"}, fmt.Sprint(scalar))
	})
	return zero
}

// same ignores the order of arrays, and the ways to say nothing.
func same(a, b any) bool {
	contents := func(document any) (all []string) {
		eachScalar(document, "", func(name string, scalar any) {
			if !isZero(scalar) {
				all = append(all, name+"="+fmt.Sprint(scalar))
			}
		})
		slices.Sort(all)
		return all
	}
	return slices.Equal(contents(a), contents(b))
}

// has reports whether every scalar that was wanted is in what the server holds, in some spelling.
func has(held, wanted any) bool {
	if isZero(wanted) {
		return isZero(held) || jsonv.IsContainer(wanted) && jsonv.IsContainer(held)
	}
	spellings, all := map[string]bool{}, true
	eachScalar(held, "", func(_ string, scalar any) { spellings[spelling(scalar)] = true })
	eachScalar(wanted, "", func(_ string, scalar any) { all = all && (isZero(scalar) || spellings[spelling(scalar)]) })
	return all
}

func spelling(scalar any) string {
	text := fmt.Sprint(scalar)
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.UTC().Format(time.RFC3339)
	}
	if duration, err := time.ParseDuration(text); err == nil {
		return strconv.FormatFloat(duration.Seconds(), 'g', -1, 64)
	}
	return cmp.Or(shape.Fold(text), text)
}
