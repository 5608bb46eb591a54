package rest

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// pair is a name and a value, both escaped for their place.
type pair struct{ name, value string }

func joinPairs(pairs []pair, separator string) string {
	texts := make([]string, len(pairs))
	for i, p := range pairs {
		texts[i] = p.name + "=" + p.value
	}
	return strings.Join(texts, separator)
}

// escapeAll spells a space %20, which servers that refuse a plus sign accept.
func escapeAll(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func escapeNothing(text string) string { return text }

var (
	// These leave out the characters that would end the value, or change its meaning.
	reservedInQuery = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[:/?@!$'()*,]`)
	reservedInPath  = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[:@!$&'()*+,;=]`)
	// validInTemplate matches a placeholder, and what a path can hold as it is.
	validInTemplate = regexp.MustCompile(`\{[^{}]*\}|%[0-9A-Fa-f]{2}|[/?#:@!$&'()*+,;=]`)
)

// escapeExcept lets what a pattern matches pass as it is.
func escapeExcept(kept *regexp.Regexp) func(string) string {
	return func(text string) string {
		var escaped strings.Builder
		end := 0
		for _, match := range kept.FindAllStringIndex(text, -1) {
			escaped.WriteString(escapeAll(text[end:match[0]]) + text[match[0]:match[1]])
			end = match[1]
		}
		return escaped.String() + escapeAll(text[end:])
	}
}

// styler writes values in one style. The members are escaped one by one, so that none can pass for a delimiter.
type styler struct {
	style     decl.Style
	separator string
	// escapeName is for the parameter's name and for the separator, and escape for its value.
	escapeName, escape func(string) string
}

func formStyler(style decl.Style, separator string, reserved bool) styler {
	s := styler{style, separator, escapeAll, escapeAll}
	if reserved {
		s.escape = escapeExcept(reservedInQuery)
	}
	return s
}

// members have names only if the value is an object.
func (s styler) members(value any) (members []pair) {
	if s.style == decl.AsJSON {
		return []pair{{value: s.escape(jsonv.Text(value))}}
	}
	switch typed := value.(type) {
	case jsonv.Document:
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			if typed[key] != nil {
				members = append(members, pair{s.escape(key), s.escape(jsonv.PlainText(typed[key]))})
			}
		}
	case []any:
		for _, item := range typed {
			members = append(members, pair{value: s.escape(jsonv.PlainText(item))})
		}
	default:
		members = []pair{{value: s.escape(jsonv.PlainText(value))}}
	}
	return members
}

// joined writes a value without its name. exploded stands between the members if there is no separator.
func (s styler) joined(value any, exploded string) string {
	var texts []string
	for _, member := range s.members(value) {
		switch {
		case member.name == "":
			texts = append(texts, member.value)
		case s.separator == "":
			texts = append(texts, member.name+"="+member.value)
		default:
			texts = append(texts, member.name, member.value)
		}
	}
	if s.separator == "," {
		return strings.Join(texts, ",")
	}
	return strings.Join(texts, cmp.Or(s.escapeName(s.separator), exploded))
}

// pairs writes a value under its name, as a query, a form and cookies have it.
func (s styler) pairs(name string, value any) (pairs []pair) {
	switch {
	case s.style == decl.DeepObject:
		jsonv.Flatten(name, value, func(name, text string) { pairs = append(pairs, pair{s.escapeName(name), s.escape(text)}) })
	case s.separator != "":
		pairs = []pair{{s.escapeName(name), s.joined(value, "")}}
	default:
		for _, member := range s.members(value) {
			pairs = append(pairs, pair{cmp.Or(member.name, s.escapeName(name)), member.value})
		}
	}
	return pairs
}

// inPath writes what takes the place of a placeholder.
func (s styler) inPath(name string, value any) string {
	switch s.style {
	case decl.Label:
		return "." + s.joined(value, ".")
	case decl.Matrix:
		return ";" + joinPairs(s.pairs(name, value), ";")
	}
	return s.joined(value, ",")
}
