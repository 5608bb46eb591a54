package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// scalar takes the first candidate that fits. Without one it gives a stand-in.
func scalar(a *description.Attribute, name string, example json.RawMessage, seed int) (cty.Value, bool) {
	if holdsJSON(a, example) {
		return document(a, example, seed), true
	}
	stated := statedValues(a, example)
	if seed == 0 && len(stated) > 0 {
		return Fitting(a, stated[0])
	}
	var candidates []string
	standIn := cty.NumberIntVal(1)
	switch {
	case len(a.Limits.OneOf) > 0:
		candidates = rotated(meaningful(a.Limits.OneOf), stated, seed)
	case a.Type == description.Bool:
		candidates = rotated([]string{"true", "false"}, stated, seed)
	case a.Type == description.String:
		candidates = texts(a, name, stated, seed)
	default:
		candidates = append(expiries(a, name, stated, seed), numbers(a, stated, seed)...)
	}
	for _, text := range candidates {
		if value, ok := Fitting(a, text); ok {
			return value, true
		}
	}
	if a.Type == description.String {
		standIn = cty.StringVal("example")
	}
	return standIn, false
}

// statedValues are the example and the defaults, as far as they fit.
func statedValues(a *description.Attribute, example json.RawMessage) []string {
	var stated []string
	for _, literal := range []json.RawMessage{example, []byte(a.Default), []byte(a.APIDefault)} {
		if text, ok := literalText(literal); ok {
			stated = append(stated, text)
		}
	}
	return slices.DeleteFunc(stated, func(text string) bool {
		_, ok := Fitting(a, text)
		return !ok
	})
}

// holdsJSON includes the string that fills a parameter which is an object.
func holdsJSON(a *description.Attribute, example json.RawMessage) bool {
	fillsParameter := a.Type == description.String && a.Wire == "" && a.Name != ""
	return a.Type == description.JSON || fillsParameter && bytes.HasPrefix(example, []byte("{"))
}

// document lets an example or a default serve every seed, since nothing says which other documents would be valid.
func document(a *description.Attribute, example json.RawMessage, seed int) cty.Value {
	for i, literal := range []json.RawMessage{example, []byte(a.Default), []byte(a.APIDefault)} {
		var text bytes.Buffer
		if json.Compact(&text, literal) != nil || text.String() == "null" {
			continue
		}
		// An empty object as the default fits the invented one, which gives an update something to change.
		if emptyDefault := i > 0 && text.String() == "{}"; seed == 0 || !emptyDefault {
			return cty.StringVal(text.String())
		}
	}
	return cty.StringVal(fmt.Sprintf(`{"key":%q}`, numbered("value", "-", seed)))
}

// literalText gives a JSON scalar as text, a string without its quotes.
func literalText(literal json.RawMessage) (string, bool) {
	literal = bytes.TrimSpace(literal)
	if !json.Valid(literal) || strings.ContainsRune("{[n", rune(literal[0])) {
		return "", false
	}
	if literal[0] != '"' {
		return string(literal), true
	}
	text := decode[string](literal)
	return text, text != ""
}

// placeholder matches the member that many enums have for "not set".
var placeholder = regexp.MustCompile(`(?i)(^|_)(unspecified|unknown|undefined|invalid)(_|$)|^$`)

func meaningful(values []string) []string {
	if kept := slices.DeleteFunc(slices.Clone(values), placeholder.MatchString); len(kept) > 0 {
		return kept
	}
	return values
}

// rotated starts the choices seed places after the stated one.
func rotated(choices, stated []string, seed int) []string {
	if len(stated) > 0 {
		seed += max(slices.Index(choices, stated[0]), 0)
	}
	start := seed % len(choices)
	return slices.Concat(choices[start:], choices[:start])
}

// numbers steps away from the stated or a plain number, upwards if there is room.
func numbers(a *description.Attribute, stated []string, seed int) []string {
	limits := a.Limits
	starts := append(slices.Clone(stated), "1")
	for _, bound := range []string{limits.Min, limits.Above, limits.Max, limits.Below} {
		if number, ok := rational(bound); ok {
			floor := new(big.Int).Div(number.Num(), number.Denom())
			starts = append(starts, bound, floor.String(), shifted(floor.String(), 1), shifted(floor.String(), -1))
		}
	}
	least, bounded := rational(limits.Min + limits.Above)
	if most, ok := rational(limits.Max + limits.Below); ok && bounded {
		span := new(big.Rat).Sub(most, least)
		for _, part := range []int64{2, 2 << (seed % 8)} {
			starts = append(starts, decimal(new(big.Rat).Add(least, new(big.Rat).Quo(span, big.NewRat(part, 1)))))
		}
	}
	starts = slices.DeleteFunc(starts, func(text string) bool {
		_, ok := Fitting(a, text)
		return !ok
	})
	if len(starts) == 0 {
		return nil
	}
	candidates := []string{shifted(starts[0], seed), shifted(starts[0], -seed)}
	others := slices.DeleteFunc(slices.Clone(starts), func(text string) bool { return text == starts[0] })
	return append(append(candidates, others...), starts[0])
}

func rational(text string) (*big.Rat, bool) { return new(big.Rat).SetString(text) }

func shifted(text string, by int) string {
	number, _ := rational(text)
	return decimal(number.Add(number, big.NewRat(int64(by), 1)))
}

func decimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

// Fitting reads text as a value of the attribute's type, if its limits allow it.
func Fitting(a *description.Attribute, text string) (cty.Value, bool) {
	limits := a.Limits
	if len(limits.OneOf) > 0 && !slices.Contains(limits.OneOf, text) {
		return cty.NilVal, false
	}
	switch a.Type {
	case description.Bool:
		return cty.BoolVal(text == "true"), text == "true" || text == "false"
	case description.Integer, description.Number:
		value, err := cty.ParseNumberVal(text)
		number, ok := rational(text)
		return value, ok && err == nil && (a.Type == description.Number || number.IsInt()) && inRange(number, limits)
	}
	value := cty.StringVal(text)
	text = value.AsString() // normalised, as Terraform will have it
	length := utf8.RuneCountInString(text)
	pattern, err := regexp.Compile(limits.Pattern)
	return value, size(limits, length) == length && (err != nil || pattern.MatchString(text)) && fitsFormat(a.Format, text)
}

func inRange(number *big.Rat, limits description.Limits) bool {
	beyond := func(bound string, signs ...int) bool {
		limit, ok := rational(bound)
		return ok && slices.Contains(signs, number.Cmp(limit))
	}
	return !beyond(limits.Min, -1) && !beyond(limits.Above, -1, 0) && !beyond(limits.Max, 1) && !beyond(limits.Below, 1, 0)
}

func numbered(text, separator string, n int) string {
	if n == 0 {
		return text
	}
	return text + separator + strconv.Itoa(n+1)
}
