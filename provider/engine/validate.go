package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// problem is a fault in a configuration. Its text never holds a value, which may be a secret.
type problem struct {
	at   place
	text string
}

// validate checks all that is known of a configuration.
func validate(root *node, rules []Rule, config value) []problem {
	var problems []problem
	visit(root, config, func(n *node, v value, at place) {
		if !v.known() {
			return
		}
		for _, text := range []string{checkType(n, v), checkRange(n, v), checkLength(n, v), checkVariants(n, v), checkWriteOnly(n, v)} {
			if text != "" {
				problems = append(problems, problem{at, strings.TrimSpace(string(at) + " " + text + ".")})
			}
		}
	})
	for _, rule := range rules {
		if text := checkRule(rule, config); text != "" {
			problems = append(problems, problem{place(rule.Attributes[0]), text})
		}
	}
	return problems
}

func checkType(n *node, v value) string {
	switch {
	case n.Type == JSON:
		if _, err := parseJSON([]byte(v.text)); err != nil {
			return "must be JSON text; jsonencode() makes it"
		}
	case n.Type == Integer && strings.Contains(v.text, "."):
		return "must be a whole number"
	case n.Format == durationFormat:
		if _, err := parseTimeout(v.text); err != nil {
			return err.Error()
		}
	case n.Reference != nil:
		return "" // the limits describe ids, and this may be a name
	case n.pattern != nil && n.Type == String && !n.pattern.MatchString(v.text):
		return "must match the pattern " + n.Limits.Pattern
	case n.isScalar():
		return checkOneOf(n, v.text)
	case n.Limits.Unique && !v.hasUnknown():
		seen := map[string]bool{}
		for _, item := range v.items {
			seen[canonical(n.element, item)] = true
		}
		if len(seen) < len(v.items) {
			return "must not have the same member twice"
		}
	}
	return ""
}

func checkOneOf(n *node, text string) string {
	numeric := n.Type == Integer || n.Type == Number
	if len(n.Limits.OneOf) == 0 || slices.ContainsFunc(n.Limits.OneOf, func(allowed string) bool {
		return allowed == text || numeric && compareNumbers(allowed, text) == 0
	}) {
		return ""
	}
	return `must be one of "` + strings.Join(n.Limits.OneOf, `", "`) + `"`
}

func checkRange(n *node, v value) string {
	switch limits := n.Limits; {
	case n.Type != Integer && n.Type != Number:
	case limits.Min != "" && compareNumbers(v.text, limits.Min) < 0:
		return "must be at least " + limits.Min
	case limits.Max != "" && compareNumbers(v.text, limits.Max) > 0:
		return "must be at most " + limits.Max
	case limits.Above != "" && compareNumbers(v.text, limits.Above) <= 0:
		return "must be above " + limits.Above
	case limits.Below != "" && compareNumbers(v.text, limits.Below) >= 0:
		return "must be below " + limits.Below
	}
	return ""
}

func checkLength(n *node, v value) string {
	length, unit := len(v.items)+len(v.fields), "members"
	if n.Type == String {
		length, unit = utf8.RuneCountInString(v.text), "characters"
	}
	switch limits := n.Limits; {
	case n.Type != String && n.element == nil || n.Reference != nil:
	case limits.MinLength != "" && compareNumbers(strconv.Itoa(length), limits.MinLength) < 0:
		return fmt.Sprintf("must have at least %s %s", limits.MinLength, unit)
	case limits.MaxLength != "" && compareNumbers(strconv.Itoa(length), limits.MaxLength) > 0:
		return fmt.Sprintf("must have at most %s %s", limits.MaxLength, unit)
	}
	return ""
}

func checkVariants(n *node, v value) string {
	var names []string
	for _, variant := range n.variants() {
		if variant.Mode != Computed {
			names = append(names, variant.Name)
		}
	}
	if set, open := countSet(v, names); names != nil && (set > 1 || set+open == 0) {
		return "needs exactly one of " + strings.Join(names, ", ")
	}
	return ""
}

func checkWriteOnly(n *node, v value) string {
	for _, child := range n.children {
		if !child.writeOnly {
			continue
		}
		stored, version := strings.TrimSuffix(child.Name, writeOnlySuffix), child.Name+versionSuffix
		set, open := countSet(v, []string{stored, child.Name})
		switch {
		case set > 1:
			return fmt.Sprintf("takes only one of %s and %s", stored, child.Name)
		case set+open == 0 && child.needed:
			return fmt.Sprintf("needs one of %s and %s", stored, child.Name)
		case v.fields[version].known() && v.fields[child.Name].null():
			return fmt.Sprintf("takes %s only together with %s", version, child.Name)
		}
	}
	return ""
}

func countSet(config value, paths []string) (set, open int) {
	for _, path := range paths {
		if v := config.at(path); v.known() {
			set++
		} else if v.unknown() {
			open++
		}
	}
	return set, open
}

func checkRule(rule Rule, config value) string {
	names := strings.Join(rule.Attributes, ", ")
	set, open := countSet(config, rule.Attributes)
	switch rule.Kind {
	case ExactlyOneOf:
		if set > 1 || set+open == 0 {
			return "Set exactly one of " + names + "."
		}
	case AtMostOneOf:
		if set > 1 {
			return "Set at most one of " + names + "."
		}
	case Ascending:
		for i, upper := range rule.Attributes[1:] {
			lower := rule.Attributes[i]
			if a, b := config.at(lower), config.at(upper); a.known() && b.known() && compareNumbers(a.text, b.text) > 0 {
				return fmt.Sprintf("%s must not be above %s.", lower, upper)
			}
		}
	case Selects:
		selector := config.at(rule.Attributes[0])
		if needed, ok := rule.Cases[selector.text]; ok && selector.known() && config.at(needed).null() {
			return fmt.Sprintf("%s must be set when %s is %s.", needed, names, selector.text)
		}
	}
	return ""
}
