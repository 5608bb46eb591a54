package tree

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Meaning is the same text for all spellings that a scalar's type allows.
func Meaning(n *Node, text string) string {
	switch {
	case n.Implied != "":
		return jsonv.Canonical(jsonv.Text(significant(n, documentOf(ScalarOf(text)))))
	case n.Type == decl.JSON:
		return jsonv.Canonical(text)
	case n.Collection != "":
		return jsonv.IDInName(text, n.Collection)
	case n.Format == "date-time":
		return CanonicalTime(text)
	case n.Format == "uuid" || n.Reference != nil && UUIDPattern.MatchString(text):
		return strings.ToLower(text)
	}
	return text
}

func CanonicalTime(text string) string {
	if moment, err := time.Parse(time.RFC3339Nano, text); err == nil {
		return moment.UTC().Format(time.RFC3339Nano)
	}
	return text
}

func sameScalar(n *Node, a, b Value) bool {
	return a.Known() && b.Known() && (a.Text == b.Text || Meaning(n, a.Text) == Meaning(n, b.Text))
}

// equivalent is sameScalar, widened by what the mapping says of the API.
func equivalent(n *Node, a, b Value) bool {
	if a.Referent != "" && strings.EqualFold(a.Referent, b.Text) {
		return true
	}
	return sameScalar(n, a, b) || a.Known() && b.Known() && slices.ContainsFunc(n.Equivalent, func(group []string) bool {
		return slices.Contains(group, a.Text) && slices.Contains(group, b.Text)
	})
}

// IsZero reports whether an API that omits empty values would omit this one.
func IsZero(n *Node, v Value) bool {
	if !v.Known() {
		return v.Null()
	}
	switch n.Type {
	case decl.Object:
		return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !IsZero(child, v.Fields[child.Name]) })
	case decl.List, decl.Set, decl.Map:
		return len(v.Items)+len(v.Fields) == 0
	case decl.JSON:
		return slices.Contains([]string{"null", "{}", "[]", `""`, "0", "false"}, jsonv.Canonical(v.Text))
	}
	return v.Text == zeroOf(n).Text
}

func zeroOf(n *Node) Value {
	switch n.Type {
	case decl.Integer, decl.Number:
		return ScalarOf("0")
	case decl.Bool:
		return ScalarOf("false")
	case decl.JSON:
		return ScalarOf("{}")
	}
	return Value{kind: knownKind}
}

// canonical prints a value so that equal ones print alike.
func canonical(n *Node, v Value) string { return printWith(n, v, Meaning) }

// printWith ignores the order of a list, unless that matters.
func printWith(n *Node, v Value, scalarText func(*Node, string) string) string {
	if !v.Known() {
		return "~"
	}
	var parts []string
	switch n.Type {
	case decl.Object:
		for _, child := range n.Children {
			parts = append(parts, printWith(child, v.Fields[child.Name], scalarText))
		}
	case decl.Map:
		for _, key := range v.sortedKeys() {
			parts = append(parts, strconv.Quote(key)+printWith(n.Elem, v.Fields[key], scalarText))
		}
	case decl.List, decl.Set:
		for _, item := range v.Items {
			parts = append(parts, printWith(n.Elem, item, scalarText))
		}
		if !n.Ordered {
			slices.Sort(parts)
		}
	default:
		return strconv.Quote(scalarText(n, v.Text))
	}
	return "(" + strings.Join(parts, ",") + ")"
}

func sameValue(n *Node, a, b Value) bool { return canonical(n, a) == canonical(n, b) }

// Identical is true only for values that Terraform takes for equal.
func Identical(n *Node, a, b Value) bool {
	if a.kind != b.kind || a.Text != b.Text || len(a.Items) != len(b.Items) || n.Type == decl.Map && len(a.Fields) != len(b.Fields) {
		return false
	}
	a, b = InStoredOrder(n, a), InStoredOrder(n, b)
	for name, field := range a.Fields {
		if !Identical(n.Member(name), field, b.Fields[name]) {
			return false
		}
	}
	return slices.EqualFunc(a.Items, b.Items, func(x, y Value) bool { return Identical(n.Elem, x, y) })
}

const fingerprintLength = 24

// fingerprint hashes the inputs among values, and never a secret.
func fingerprint(n *Node, prefix string, values ...Value) string {
	hash := sha256.New()
	hash.Write([]byte(strconv.Quote(prefix)))
	for _, v := range values {
		inputs := Rewrite(n, v, "", func(n *Node, v Value, _ Place) Value {
			if n.Secret || n.Mode == decl.Computed {
				return Value{}
			}
			return v
		})
		hash.Write([]byte(printWith(n, inputs, func(n *Node, text string) string { return jsonv.LayoutFree(Meaning(n, text)) })))
	}
	return hex.EncodeToString(hash.Sum(nil))[:fingerprintLength]
}

var UUIDPattern = regexp.MustCompile(`^(?i:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)

// InStoredOrder gives the members of a set indexes that survive Terraform's sorting.
func InStoredOrder(n *Node, v Value) Value {
	if n.Type != decl.Set {
		return v
	}
	type printed struct {
		text string
		item Value
	}
	sorted := make([]printed, len(v.Items))
	for i, item := range v.Items {
		sorted[i] = printed{canonical(n.Elem, item), item}
	}
	slices.SortStableFunc(sorted, func(a, b printed) int { return strings.Compare(a.text, b.text) })
	v.Items = make([]Value, len(sorted))
	for i, member := range sorted {
		v.Items[i] = member.item
	}
	return v
}

// SameInputs reports whether two reads agree in all that users can set, apart from secrets.
func SameInputs(root *Node, a, b Value) bool {
	return fingerprint(root, "", a) == fingerprint(root, "", b)
}
