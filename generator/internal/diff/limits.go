package diff

import (
	"fmt"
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
		case value == "":
			c.breaking(Narrowed, at.path, message, stillTakes+", remove the limit: from the mapping, or from the spec with a patch")
		default:
			c.avoidable(Narrowed, at, message, override(named, key, value).when(stillTakes))
		}
	}
	compareChoices(was, is, report)
	compareBounds(was, is, report)
	if was.Pattern != is.Pattern {
		report(!matchesAllOf(is.Pattern, was.Pattern), patternChange(was.Pattern, is.Pattern), "pattern", strconv.Quote(was.Pattern))
	}
	if is.OnlyGrows && !was.OnlyGrows {
		report(true, "can now only grow", "only_grows", "false")
	}
	if is.Unique && !was.Unique {
		c.breaking(Narrowed, at.path, "no longer takes the same member twice", "Remove uniqueItems with a spec patch")
	}
}

// limitReport takes one change of a limit. key and value are the override that undoes one that narrows, if there is a value.
type limitReport func(narrower bool, message, key, value string)

func patternChange(was, is string) string {
	switch {
	case is == "":
		return "no longer has a pattern"
	case was == "":
		return "now has the pattern `" + is + "`"
	}
	return "now has the pattern `" + is + "`, and not `" + was + "`"
}

func compareChoices(was, is description.Limits, report limitReport) {
	// The new values stay, or putting the old ones back would refuse them.
	var values []string
	for _, value := range slices.Concat(was.OneOf, without(is.OneOf, was.OneOf)) {
		values = append(values, amend.Quote(value))
	}
	switch lost, gained := without(was.OneOf, is.OneOf), without(is.OneOf, was.OneOf); {
	case was.OneOf == nil && is.OneOf != nil:
		report(true, "now takes only "+strings.Join(is.OneOf, ", "), "one_of", "[]")
	case was.OneOf != nil && is.OneOf == nil:
		report(false, "now takes any value", "", "")
	case len(lost) > 0:
		report(true, "no longer takes "+strings.Join(lost, ", "), "one_of", "["+strings.Join(values, ", ")+"]")
	case len(gained) > 0:
		report(false, "now also takes "+strings.Join(gained, ", "), "", "")
	}
}

func compareBounds(was, is description.Limits, report limitReport) {
	for _, bound := range []struct {
		name, setting, was, is string
		// narrows is the sign of is-was that refuses more.
		narrows int
	}{
		{"minimum", "min", was.Min, is.Min, 1}, {"maximum", "max", was.Max, is.Max, -1},
		{"exclusive minimum", "min", was.Above, is.Above, 1}, {"exclusive maximum", "max", was.Below, is.Below, -1},
		{"least length", "min_length", was.MinLength, is.MinLength, 1}, {"greatest length", "max_length", was.MaxLength, is.MaxLength, -1},
	} {
		switch order := jsonv.CompareNumbers(bound.is, bound.was); {
		case bound.is == "" && bound.was != "":
			report(false, "no longer has a "+bound.name, "", "")
		case bound.is != "" && bound.was == "":
			report(true, fmt.Sprintf("now has the %s %s", bound.name, bound.is), bound.setting, "")
		case order != 0:
			report(order == bound.narrows, fmt.Sprintf("now has the %s %s, and not %s", bound.name, bound.is, bound.was), bound.setting, bound.was)
		}
	}
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return slices.Contains(some, text) })
}
