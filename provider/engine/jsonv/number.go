package jsonv

import (
	"math/big"
	"strconv"
)

// numberPrecision is the one that Terraform uses.
const numberPrecision = 512

func ParseNumber(text string) (*big.Float, bool) {
	number, _, err := big.ParseFloat(text, 10, numberPrecision, big.ToNearestEven)
	// A huge exponent would take gigabytes to print.
	return number, err == nil && !number.IsInf() && max(number.MantExp(nil), -number.MantExp(nil)) < 4096
}

// FormatNumber never uses an exponent, since the text may go into a URL.
func FormatNumber(number *big.Float) string {
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('f', -1)
}

// CanonicalNumber gives every spelling of a number the same text.
func CanonicalNumber(text string) (string, bool) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	number, ok := ParseNumber(text)
	if !ok {
		return text, false
	}
	return FormatNumber(number), true
}

// CompareNumbers treats text that is no number as equal to everything.
func CompareNumbers(a, b string) int {
	x, okX := ParseNumber(a)
	y, okY := ParseNumber(b)
	if !okX || !okY {
		return 0
	}
	return x.Cmp(y)
}
