package diff

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// limits compares what an input accepts. named is the attribute that holds the value.
func (c *comparison) limits(old, a *description.Attribute, at location, input bool, named *description.Attribute) {
	if !input {
		return
	}
	was, is := old.Limits, a.Limits
	report := func(narrower bool, message, key, value string) {
		switch {
		case !narrower:
			c.safe(Widened, at.path, message)
		case key == "":
			c.breaking(Narrowed, at.path, message, stillTakes+", take the limit out of the spec with a patch. "+nowRefused)
		default:
			lifted := override(named, key, value).when(stillTakes)
			lifted.otherwise = nowRefused
			c.avoidable(Narrowed, at, message, lifted)
		}
	}
	compareChoices(was, is, report)
	isWhole := old.Type == description.Integer && a.Type == description.Integer
	compareBounds("minimum", "min", 1, boundOf(was.Min, was.Above, 1), boundOf(is.Min, is.Above, 1), isWhole, report)
	compareBounds("maximum", "max", -1, boundOf(was.Max, was.Below, -1), boundOf(is.Max, is.Below, -1), isWhole, report)
	compareLengths(was, is, a != named, report)
	if was.Pattern != is.Pattern {
		report(!matchesAllOf(is.Pattern, was.Pattern), patternChange(was.Pattern, is.Pattern), "pattern", strconv.Quote(was.Pattern))
	}
	if is.OnlyGrows && !was.OnlyGrows {
		report(true, "can now only grow", "only_grows", "false")
	}
	if is.Unique && !was.Unique {
		report(true, "no longer takes the same member twice", "", "")
	} else if was.Unique && !is.Unique && a.Type == description.List {
		report(false, "now takes the same member twice", "", "")
	}
}

// nowRefused is why no such remedy is sure: a plan that passes is of no use if the apply fails.
const nowRefused = "If it refuses them, as its spec says, accept the break"

// limitReport takes one change of a limit. key and value are the override that undoes one that narrows, if there is one.
type limitReport func(narrower bool, message, key, value string)

func patternChange(was, is string) string {
	switch {
	case is == "":
		return "no longer has a pattern"
	case was == "":
		return "now has the pattern " + code(is)
	}
	return "now has the pattern " + code(is) + ", and not " + code(was)
}

func compareChoices(was, is description.Limits, report limitReport) {
	// The new values stay, or putting the old ones back would refuse them.
	var values []string
	for _, value := range slices.Concat(was.OneOf, without(is.OneOf, was.OneOf)) {
		values = append(values, amend.Quote(value))
	}
	switch lost, gained := without(was.OneOf, is.OneOf), without(is.OneOf, was.OneOf); {
	case was.OneOf == nil && is.OneOf != nil:
		report(true, "now takes only "+literals(is.OneOf), "one_of", "[]")
	case was.OneOf != nil && is.OneOf == nil:
		report(false, "now takes any value", "", "")
	default:
		if len(lost) > 0 {
			report(true, "no longer takes "+literals(lost), "one_of", "["+strings.Join(values, ", ")+"]")
		}
		if len(gained) > 0 {
			report(false, "now also takes "+literals(gained), "", "")
		}
	}
}

// bound is one end of a range. Its value is empty if the range has none.
type bound struct {
	value       string
	isExclusive bool
}

// boundOf takes the one that refuses more. narrows is the sign of a step that refuses more.
func boundOf(inclusive, exclusive string, narrows int) bound {
	if exclusive == "" || inclusive != "" && jsonv.CompareNumbers(inclusive, exclusive) == narrows {
		return bound{inclusive, false}
	}
	return bound{exclusive, true}
}

func (b bound) called(name string) string {
	if b.isExclusive {
		name = "exclusive " + name
	}
	return "the " + name + " " + b.value
}

// order is 1 if b refuses more than other, and -1 if less. For whole numbers, above 0 is from 1.
func (b bound) order(other bound, narrows int, isWhole bool) int {
	place := func(of bound) (value string, beyond int) {
		whole, isInteger := new(big.Int).SetString(of.value, 10)
		switch {
		case !of.isExclusive:
			return of.value, 0
		case isWhole && isInteger:
			return whole.Add(whole, big.NewInt(int64(narrows))).String(), 0
		}
		return of.value, 1
	}
	value, beyond := place(b)
	otherValue, otherBeyond := place(other)
	return cmp.Or(narrows*jsonv.CompareNumbers(value, otherValue), beyond-otherBeyond)
}

func compareBounds(name, setting string, narrows int, was, is bound, isWhole bool, report limitReport) {
	switch {
	case was == is:
	case is.value == "":
		report(false, "no longer has a "+name, "", "")
	case was.value == "":
		report(true, "now has "+is.called(name), setting, "none")
	default:
		if order := is.order(was, narrows, isWhole); order != 0 {
			report(order > 0, "now has "+is.called(name)+", and not "+was.called(name), setting, was.value)
		}
	}
}

// compareLengths has no setting for the members of a collection, since the settings are for the collection itself.
func compareLengths(was, is description.Limits, isMember bool, report limitReport) {
	noun, least, most := "length", "min_length", "max_length"
	if isMember {
		noun, least, most = "member length", "", ""
	}
	compareBounds("minimum "+noun, least, 1, bound{value: was.MinLength}, bound{value: is.MinLength}, true, report)
	compareBounds("maximum "+noun, most, -1, bound{value: was.MaxLength}, bound{value: is.MaxLength}, true, report)
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return slices.Contains(some, text) })
}
