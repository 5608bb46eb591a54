package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// respelled reports whether theirs is ours in a form that servers are known to give it.
func respelled(n *Node, ours, theirs Value) bool {
	switch {
	case !ours.Known() || !theirs.Known():
		return false
	case equivalent(n, ours, theirs):
		return true
	case n.Type == decl.JSON:
		comparison := jsonv.Comparison{Ordered: n.Ordered}
		wanted, has := significant(n, documentOf(ours)), significant(n, documentOf(theirs))
		return comparison.Holds(has, wanted) && comparison.Holds(wanted, has)
	case slices.Contains(n.Limits.OneOf, ours.Text) && slices.Contains(n.Limits.OneOf, theirs.Text):
		return false
	case n.Type == decl.Number:
		return roundedToSingle(ours.Text, theirs.Text)
	}
	return spellingOf(n, ours.Text) == spellingOf(n, theirs.Text)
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
func spellingOf(n *Node, text string) string {
	switch {
	case n.Type == decl.Number:
		return singleText(text)
	case n.Type != decl.String:
		return text
	case n.Converted || slices.Contains(numberFormats, n.Format):
		text, _ = jsonv.CanonicalNumber(strings.TrimSpace(text))
	}
	return jsonv.Spelling(text)
}
