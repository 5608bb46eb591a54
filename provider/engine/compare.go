package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
)

// numberPrecision is the one that Terraform uses.
const numberPrecision = 512

func parseNumber(text string) (*big.Float, bool) {
	number, _, err := big.ParseFloat(text, 10, numberPrecision, big.ToNearestEven)
	// A huge exponent would take gigabytes to print.
	return number, err == nil && !number.IsInf() && max(number.MantExp(nil), -number.MantExp(nil)) < 4096
}

// formatNumber never uses an exponent, since the text may go into a URL.
func formatNumber(number *big.Float) string {
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('f', -1)
}

// canonicalNumber gives every spelling of a number the same text.
func canonicalNumber(text string) (string, bool) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	number, ok := parseNumber(text)
	if !ok {
		return text, false
	}
	return formatNumber(number), true
}

// compareNumbers treats text that is no number as equal to everything.
func compareNumbers(a, b string) int {
	x, okX := parseNumber(a)
	y, okY := parseNumber(b)
	if !okX || !okY {
		return 0
	}
	return x.Cmp(y)
}

// canonicalJSON returns text that is not JSON as it is.
func canonicalJSON(text string) string {
	document, err := parseJSON([]byte(text))
	if err != nil {
		return text
	}
	return jsonText(withScalars(document, asCanonicalNumber))
}

// withScalars replaces each scalar of a document, in place.
func withScalars(document any, replace func(scalar any) any) any {
	switch typed := document.(type) {
	case Document:
		for key, member := range typed {
			typed[key] = withScalars(member, replace)
		}
	case []any:
		for i, member := range typed {
			typed[i] = withScalars(member, replace)
		}
	default:
		return replace(document)
	}
	return document
}

func asCanonicalNumber(scalar any) any {
	if _, isNumber := scalar.(json.Number); isNumber {
		return json.Number(plainText(scalar))
	}
	return scalar
}

// meaning is the same text for all spellings that a scalar's type allows.
func meaning(n *node, text string) string {
	switch {
	case n.Type == JSON:
		return canonicalJSON(text)
	case n.Format == "date-time":
		return canonicalTime(text)
	case n.Format == "uuid" || n.Reference != nil && uuidPattern.MatchString(text):
		return strings.ToLower(text)
	}
	return text
}

func canonicalTime(text string) string {
	if moment, err := time.Parse(time.RFC3339Nano, text); err == nil {
		return moment.UTC().Format(time.RFC3339Nano)
	}
	return text
}

func sameScalar(n *node, a, b value) bool {
	return a.known() && b.known() && (a.text == b.text || meaning(n, a.text) == meaning(n, b.text))
}

// equivalent is sameScalar, widened by what the mapping says of the API.
func equivalent(n *node, a, b value) bool {
	if a.referent != "" && strings.EqualFold(a.referent, b.text) {
		return true
	}
	return sameScalar(n, a, b) || a.known() && b.known() && slices.ContainsFunc(n.Equivalent, func(group []string) bool {
		return slices.Contains(group, a.text) && slices.Contains(group, b.text)
	})
}

// isZero reports whether an API that omits empty values would omit this one.
func isZero(n *node, v value) bool {
	if !v.known() {
		return v.null()
	}
	switch n.Type {
	case Object:
		return !slices.ContainsFunc(n.children, func(child *node) bool { return !isZero(child, v.fields[child.Name]) })
	case List, Set, Map:
		return len(v.items)+len(v.fields) == 0
	case JSON:
		return slices.Contains([]string{"null", "{}", "[]", `""`, "0", "false"}, canonicalJSON(v.text))
	}
	return v.text == zeroOf(n).text
}

func zeroOf(n *node) value {
	switch n.Type {
	case Integer, Number:
		return scalar("0")
	case Bool:
		return scalar("false")
	case JSON:
		return scalar("{}")
	}
	return value{kind: knownKind}
}

// canonical prints a value so that equal ones print alike.
func canonical(n *node, v value) string { return printWith(n, v, meaning) }

// printWith ignores the order of a list, unless that matters.
func printWith(n *node, v value, scalarText func(*node, string) string) string {
	if !v.known() {
		return "~"
	}
	var parts []string
	switch n.Type {
	case Object:
		for _, child := range n.children {
			parts = append(parts, printWith(child, v.fields[child.Name], scalarText))
		}
	case Map:
		for _, key := range v.sortedKeys() {
			parts = append(parts, strconv.Quote(key)+printWith(n.element, v.fields[key], scalarText))
		}
	case List, Set:
		for _, item := range v.items {
			parts = append(parts, printWith(n.element, item, scalarText))
		}
		if !n.Ordered {
			slices.Sort(parts)
		}
	default:
		return strconv.Quote(scalarText(n, v.text))
	}
	return "(" + strings.Join(parts, ",") + ")"
}

func sameValue(n *node, a, b value) bool { return canonical(n, a) == canonical(n, b) }

// identical is true only for values that Terraform takes for equal.
func identical(n *node, a, b value) bool {
	if a.kind != b.kind || a.text != b.text || len(a.items) != len(b.items) || n.Type == Map && len(a.fields) != len(b.fields) {
		return false
	}
	a, b = inStoredOrder(n, a), inStoredOrder(n, b)
	for name, field := range a.fields {
		if !identical(n.member(name), field, b.fields[name]) {
			return false
		}
	}
	return slices.EqualFunc(a.items, b.items, func(x, y value) bool { return identical(n.element, x, y) })
}

const fingerprintLength = 24

// fingerprint hashes the inputs among values, and never a secret.
func fingerprint(n *node, prefix string, values ...value) string {
	hash := sha256.New()
	hash.Write([]byte(strconv.Quote(prefix)))
	for _, v := range values {
		inputs := rewrite(n, v, "", func(n *node, v value, _ place) value {
			if n.secret || n.Mode == Computed {
				return value{}
			}
			return v
		})
		hash.Write([]byte(printWith(n, inputs, func(n *node, text string) string { return layoutFree(meaning(n, text)) })))
	}
	return hex.EncodeToString(hash.Sum(nil))[:fingerprintLength]
}
