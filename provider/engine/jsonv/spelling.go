package jsonv

import (
	"math/big"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// Spelling drops what servers commonly tidy: case, spacing, a final dot or
// slash, a time's zone and fraction, a duration's units, and the layout of JSON.
func Spelling(text string) string {
	text = strings.TrimSpace(LayoutFree(text))
	if strings.Count(text, ":") >= 2 { // a failed parse is slow
		if moment, err := time.Parse(time.RFC3339Nano, text); err == nil {
			return moment.UTC().Format(time.RFC3339)
		}
	}
	if seconds, isDuration := SecondsIn(text); isDuration {
		return seconds
	}
	text = strings.TrimRightFunc(strings.TrimLeft(text, "/#"), func(r rune) bool { return unicode.IsSpace(r) || r == '.' || r == '/' })
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}

func LayoutFree(text string) string {
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		return Canonical(text)
	}
	return text
}

var (
	// ISO 8601's years and months have no fixed length, and are left out.
	durationForm = regexp.MustCompile(`^(?i:(?:[\d.]+(?:ns|us|µs|ms|[smhdw]))+|p(?:[\d.]+[wd])*(?:t(?:[\d.]+[hms])+)?)$`)
	durationPart = regexp.MustCompile(`([\d.]+)(ns|us|µs|ms|[smhdw])`)
	unitLengths  = map[string]time.Duration{"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "ms": time.Millisecond,
		"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}
)

// SecondsIn reads a duration such as 1h30m, 7d or PT90S.
func SecondsIn(text string) (seconds string, isDuration bool) {
	const longest = 40
	if len(text) < 2 || len(text) > longest || !strings.Contains("0123456789.pP", text[:1]) || !durationForm.MatchString(text) {
		return "", false
	}
	total := new(big.Rat)
	for _, part := range durationPart.FindAllStringSubmatch(strings.ToLower(text), -1) {
		count, isNumber := new(big.Rat).SetString(part[1])
		if !isNumber {
			return "", false
		}
		total.Add(total, count.Mul(count, big.NewRat(int64(unitLengths[part[2]]), int64(time.Second))))
	}
	return CanonicalNumber(total.FloatString(9))
}

// IsFormOf reports whether a name may have been made from another: as a slug, or with a prefix or a suffix such as a zone or a mask's length.
func IsFormOf(theirs, ours string) bool {
	words := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
	}
	made, given := words(theirs), words(ours)
	return Spelling(theirs) == Spelling(ours) ||
		given != "" && (strings.Contains(" "+made+" ", " "+given+" ") || strings.ReplaceAll(made, " ", "") == strings.ReplaceAll(given, " ", ""))
}
