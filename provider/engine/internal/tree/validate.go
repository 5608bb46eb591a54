package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Problem is a fault in a configuration. Its text never holds a value, which may be a secret.
type Problem struct {
	At   Place
	Text string
}

// Validate checks all that is known of a configuration.
func Validate(root *Node, rules []decl.Rule, config Value) []Problem {
	var problems []Problem
	config = WithoutZeros(root, config)
	visit(root, config, func(n *Node, v Value, at Place) {
		if !v.Known() {
			return
		}
		for _, text := range []string{checkType(n, v), checkRange(n, v), checkLength(n, v), checkVariants(n, v), checkWriteOnly(n, v), checkBlocks(n, v)} {
			if text != "" {
				problems = append(problems, Problem{at, cmp.Or(string(at), "This block") + " " + text + "."})
			}
		}
	})
	for _, rule := range rules {
		if text := checkRule(root, rule, config); text != "" {
			problems = append(problems, Problem{Place(rule.Attributes[0]), text})
		}
	}
	return problems
}

func checkType(n *Node, v Value) string {
	switch {
	case n.Type == decl.JSON:
		if _, err := jsonv.Parse([]byte(v.Text)); err != nil {
			return "must be JSON text; jsonencode() makes it"
		}
	case n.Type == decl.Integer && strings.Contains(v.Text, "."):
		return "must be a whole number"
	case n.Format == DurationFormat:
		if _, err := ParseTimeout(v.Text); err != nil {
			return err.Error()
		}
	case n.Reference != nil:
		return "" // the limits describe ids, and this may be a name
	case n.Type == decl.String && !n.fitsPattern(v.Text):
		return "must match the pattern " + n.Limits.Pattern
	case n.IsScalar():
		return checkOneOf(n, v.Text)
	case n.Limits.Unique && hasRepeats(n, v):
		return "must not have the same member twice"
	}
	return ""
}

// fitsPattern leaves the patterns of other dialects unchecked.
func (n *Node) fitsPattern(text string) bool {
	if n.pattern == nil {
		return true
	}
	pattern, err := n.pattern()
	return err != nil || pattern.MatchString(text)
}

func hasRepeats(n *Node, v Value) bool {
	seen := map[string]bool{}
	for _, item := range v.Items {
		seen[canonical(n.Elem, item)] = true
	}
	return len(seen) < len(v.Items) && !v.HasUnknown()
}

func checkOneOf(n *Node, text string) string {
	numeric := n.Type == decl.Integer || n.Type == decl.Number
	if len(n.Limits.OneOf) == 0 || slices.ContainsFunc(n.Limits.OneOf, func(allowed string) bool {
		return allowed == text || numeric && jsonv.CompareNumbers(allowed, text) == 0
	}) {
		return ""
	}
	return `must be one of "` + strings.Join(n.Limits.OneOf, `", "`) + `"`
}

func checkRange(n *Node, v Value) string {
	switch limits := n.Limits; {
	case n.Type != decl.Integer && n.Type != decl.Number:
	case strings.HasSuffix(v.Text, "Inf"):
		return "must be a finite number"
	case limits.Min != "" && jsonv.CompareNumbers(v.Text, limits.Min) < 0:
		return "must be at least " + limits.Min
	case limits.Max != "" && jsonv.CompareNumbers(v.Text, limits.Max) > 0:
		return "must be at most " + limits.Max
	case limits.Above != "" && jsonv.CompareNumbers(v.Text, limits.Above) <= 0:
		return "must be above " + limits.Above
	case limits.Below != "" && jsonv.CompareNumbers(v.Text, limits.Below) >= 0:
		return "must be below " + limits.Below
	}
	return ""
}

func checkLength(n *Node, v Value) string {
	length, unit := len(v.Items)+len(v.Fields), "members"
	if n.Type == decl.String {
		length, unit = utf8.RuneCountInString(v.Text), "characters"
	}
	switch limits := n.Limits; {
	case n.Type != decl.String && n.Elem == nil || n.Reference != nil:
	case limits.MinLength != "" && jsonv.CompareNumbers(strconv.Itoa(length), limits.MinLength) < 0:
		return fmt.Sprintf("must have at least %s %s", limits.MinLength, unit)
	case limits.MaxLength != "" && jsonv.CompareNumbers(strconv.Itoa(length), limits.MaxLength) > 0:
		return fmt.Sprintf("must have at most %s %s", limits.MaxLength, unit)
	}
	return ""
}

func checkVariants(n *Node, v Value) string {
	var names []string
	for _, variant := range n.variants() {
		if variant.Mode != decl.Computed {
			names = append(names, variant.Name)
		}
	}
	if set, open := countSet(v, names); names != nil && (set > 1 || set+open == 0) {
		return "needs exactly one of " + strings.Join(names, ", ")
	}
	return ""
}

func checkWriteOnly(n *Node, v Value) string {
	for _, child := range n.Children {
		if !child.WriteOnlyTwin {
			continue
		}
		stored, version := strings.TrimSuffix(child.Name, writeOnlySuffix), child.Name+versionSuffix
		set, open := countSet(v, []string{stored, child.Name})
		switch {
		case set > 1:
			return fmt.Sprintf("takes only one of %s and %s", stored, child.Name)
		case set+open == 0 && child.Needed:
			return fmt.Sprintf("needs one of %s and %s", stored, child.Name)
		case v.Fields[version].Known() && v.Fields[child.Name].Null():
			return fmt.Sprintf("takes %s only together with %s", version, child.Name)
		}
	}
	return ""
}

func countSet(config Value, paths []string) (set, open int) {
	for _, path := range paths {
		if v := config.At(path); v.Known() {
			set++
		} else if v.Unknown() {
			open++
		}
	}
	return set, open
}

func checkRule(root *Node, rule decl.Rule, config Value) string {
	names := strings.Join(rule.Attributes, ", ")
	set, open := countSet(config, rule.Attributes)
	switch rule.Kind {
	case decl.ExactlyOneOf:
		if set > 1 || set+open == 0 {
			return "Set exactly one of " + names + "."
		}
	case decl.AtMostOneOf:
		if set > 1 {
			return "Set at most one of " + names + "."
		}
	case decl.AtLeastOneOf:
		if set+open == 0 {
			return "Set at least one of " + names + "."
		}
	case decl.Needs:
		return checkNeeds(root, rule, config)
	case decl.Ascending:
		return checkAscending(rule.Attributes, config)
	case decl.Selects:
		selector := config.At(rule.Attributes[0])
		if needed, ok := rule.Cases[selector.Text]; ok && selector.Known() && config.At(needed).Null() {
			return fmt.Sprintf("%s must be set when %s is %s.", needed, names, selector.Text)
		}
	}
	return ""
}

// checkNeeds passes a value that is not known yet, and one that is left to the API.
func checkNeeds(root *Node, rule decl.Rule, config Value) string {
	for _, c := range rule.Needs {
		n, v := root.Find(c.Attribute), config.At(c.Attribute)
		if v.Null() {
			v = n.DefaultValue
		}
		isBroken := c.Values == nil && v.Null() && n.Fallback == "" || c.Values != nil && v.Known() && !Meets(root, config.With(c.Attribute, v), []decl.Condition{c})
		if isBroken && Meets(root, config, rule.When) {
			return fmt.Sprintf("Where %s, %s.", spellConditions("is", rule.When...), spellConditions("must be", c))
		}
	}
	return ""
}

func spellConditions(verb string, all ...decl.Condition) string {
	var parts []string
	for _, c := range all {
		parts = append(parts, c.Attribute+" "+verb+" "+cmp.Or(strings.Join(c.Values, " or "), "set"))
	}
	return strings.Join(parts, " and ")
}

func checkAscending(paths []string, config Value) string {
	for i, upper := range paths[1:] {
		lower := paths[i]
		if a, b := config.At(lower), config.At(upper); a.Known() && b.Known() && jsonv.CompareNumbers(a.Text, b.Text) > 0 {
			return fmt.Sprintf("%s must not be above %s.", lower, upper)
		}
	}
	return ""
}

const DurationFormat = "go-duration"

func ParseTimeout(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New(`must be a duration that is not negative, such as "90s", "30m" or "2h", or "0s" for no limit`)
	}
	return limit, nil
}
