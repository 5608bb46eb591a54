package engine

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// respelled reports whether theirs is ours in a form that servers are known to give it.
func respelled(n *node, ours, theirs value) bool {
	switch {
	case !ours.known() || !theirs.known():
		return false
	case equivalent(n, ours, theirs):
		return true
	case n.Type == JSON:
		comparison := jsonComparison{ordered: n.Ordered}
		return comparison.holds(documentOf(theirs), documentOf(ours)) && comparison.holds(documentOf(ours), documentOf(theirs))
	case slices.Contains(n.Limits.OneOf, ours.text) && slices.Contains(n.Limits.OneOf, theirs.text):
		return false
	case n.Type == Number:
		return roundedToSingle(ours.text, theirs.text)
	}
	return spellingOf(n, ours.text) == spellingOf(n, theirs.text)
}

// roundedToSingle allows for a server that holds fractions in 32 bits.
func roundedToSingle(ours, theirs string) bool {
	x, _ := strconv.ParseFloat(ours, 64)
	y, _ := strconv.ParseFloat(theirs, 64)
	shortest, _ := strconv.ParseFloat(singleText(ours), 64)
	return strings.Contains(ours, ".") && (y == float64(float32(x)) || y == shortest)
}

func singleText(number string) string {
	parsed, _ := strconv.ParseFloat(number, 64)
	return strconv.FormatFloat(float64(float32(parsed)), 'g', -1, 32)
}

var numberFormats = []string{"decimal", "number", "double", "float", "int32", "int64", "uint32", "uint64"}

// spellingOf is the same text for all values that respelled may take for one another.
func spellingOf(n *node, text string) string {
	switch {
	case n.Type == Number:
		return singleText(text)
	case n.Type != String:
		return text
	case n.Converted || slices.Contains(numberFormats, n.Format):
		text, _ = canonicalNumber(strings.TrimSpace(text))
	}
	return spelling(text)
}

// spelling drops what servers commonly tidy: case, spacing, a final dot or
// slash, a time's zone and fraction, a duration's units, and the layout of JSON.
func spelling(text string) string {
	text = strings.TrimSpace(layoutFree(text))
	if moment, err := time.Parse(time.RFC3339Nano, text); err == nil {
		return moment.UTC().Format(time.RFC3339)
	}
	if seconds, isDuration := secondsIn(text); isDuration {
		return seconds
	}
	text = strings.TrimRightFunc(strings.TrimLeft(text, "/#"), func(r rune) bool { return unicode.IsSpace(r) || r == '.' || r == '/' })
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}

func layoutFree(text string) string {
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[") {
		return canonicalJSON(text)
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

// secondsIn reads a duration such as 1h30m, 7d or PT90S.
func secondsIn(text string) (seconds string, isDuration bool) {
	const longest = 40
	if len(text) < 2 || len(text) > longest || !durationForm.MatchString(text) {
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
	return canonicalNumber(total.FloatString(9))
}
