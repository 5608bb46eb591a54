package tree

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Decode reads JSON in the shape of n. What does not fit reads as null, since
// one field that departs from the spec must not make an object unreadable.
func Decode(n *Node, raw any) Value {
	if raw == nil {
		return Value{}
	}
	v, isAmong := decodeAmong(n, raw)
	if isAmong {
		return v
	}
	switch n.Type {
	case decl.Object:
		v = decodeObject(n, raw, bestVariant(n, raw))
		if n.Whole && n.readsFromTop && v.Known() {
			v = withReadsFromTop(n, v, raw)
		}
	case decl.Map:
		if members, ok := raw.(jsonv.Document); ok {
			v = ObjectOf(make(map[string]Value, len(members)))
			for key, member := range members {
				if member != nil {
					v.Fields[key] = Decode(n.Elem, n.Elem.locate(member))
				}
			}
		}
	case decl.List, decl.Set:
		v = decodeItems(n, raw)
	default:
		v = decodeScalar(n, raw)
	}
	v.Raw = raw
	return v
}

func decodeObject(n *Node, raw any, variant *Node) Value {
	if _, isObject := raw.(jsonv.Document); !isObject && variant == nil && !slices.ContainsFunc(n.Children, func(c *Node) bool { return c.Whole }) {
		return Value{}
	}
	wire := n.onWire()
	fields := make(map[string]Value, len(wire.Children))
	for _, child := range wire.Children {
		if child.Variant == nil || variant != nil && child.Name == variant.Name {
			fields[child.Name] = Decode(child, child.locate(raw))
		}
	}
	return n.fromWire(wire, Value{kind: knownKind, Fields: fields, Raw: raw})
}

// asVariant reads an object again as another alternative. What lies beside the alternatives stays.
func asVariant(n *Node, actual Value, variant *Node) Value {
	aligned := decodeObject(n, actual.Raw, variant)
	for _, child := range n.Children {
		if child.Variant == nil {
			aligned.Fields[child.Name] = actual.Fields[child.Name]
		}
	}
	return aligned
}

// locate finds the node's JSON in that of the enclosing object.
func (n *Node) locate(enclosing any) any {
	path := n.ReadAt
	switch {
	case n.ReadFromTop:
		return jsonv.Member(enclosing, n.Wire) // as a default has it; withReadsFromTop reads answers
	case path != nil:
	case n.Whole || n.Variant != nil:
		return enclosing
	case n.Wire == "":
		return nil
	default:
		path = decl.Path{n.Wire}
	}
	find := jsonv.Find
	if n.exactName {
		find = jsonv.FindExact
	}
	if len(path) > 0 && n.ReadAt != nil && n.IsScalar() && (n.Whole || path[0] == n.Wire) {
		// A reference that answers expand into an object may also come back as it was sent.
		if holder := find(enclosing, path[:len(path)-1]); holder != nil && !jsonv.IsContainer(holder) {
			return holder
		}
	}
	return find(enclosing, path)
}

func decodeItems(n *Node, raw any) Value {
	members, ok := raw.([]any)
	switch {
	case !ok:
		return Value{}
	case n.Streamed:
		return ListOf(nil)
	}
	return ListOf(slices.AppendSeq(make([]Value, 0, len(members)), decodeEach(n, members)))
}

// decodeEach leaves out the repeats in a set.
func decodeEach(n *Node, members []any) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		seen := map[string]bool{}
		for _, member := range members {
			item := Decode(n.Elem, n.Elem.locate(member))
			if n.Type == decl.Set {
				text := canonical(n.Elem, item)
				if seen[text] {
					continue
				}
				seen[text] = true
			}
			if !yield(item) {
				return
			}
		}
	}
}

func decodeScalar(n *Node, raw any) Value {
	if n.Type == decl.JSON {
		return ScalarOf(jsonv.Text(raw))
	}
	if object, _ := raw.(jsonv.Document); object["id"] != nil && n.Mode != decl.Computed {
		raw = object["id"] // the answer has expanded a reference, though the spec does not say so
	}
	text := jsonv.PlainText(raw)
	switch n.Type {
	case decl.Integer, decl.Number:
		if seconds, isDuration := jsonv.SecondsIn(text); isDuration && n.Converted {
			return ScalarOf(seconds)
		}
		if number, ok := jsonv.CanonicalNumber(strings.TrimSpace(text)); ok {
			return ScalarOf(number)
		}
		return Value{}
	case decl.Bool:
		if flag, err := strconv.ParseBool(text); err == nil {
			return ScalarOf(strconv.FormatBool(flag))
		}
		return Value{}
	}
	if (n.Secret || n.Mode != decl.Computed) && jsonv.IsMask(text, n.Secret) {
		return Value{masked: true}
	}
	return ScalarOf(n.withoutName(text))
}

func (n *Node) withoutName(text string) string {
	if n.ReadAt == nil {
		return text
	}
	return jsonv.IDInName(text, n.Collection)
}

// bestVariant picks the alternative that fits raw best, the first among equals.
func bestVariant(n *Node, raw any) *Node {
	var best *Node
	bestScore := 0
	for _, variant := range n.variants() {
		if score := variantScore(variant, raw); score > bestScore {
			best, bestScore = variant, score
		}
	}
	return best
}

// variantScore is zero for an alternative that raw cannot be.
func variantScore(variant *Node, raw any) int {
	const certain, sameKind = 1 << 20, 1 << 10
	members, isObject := raw.(jsonv.Document)
	if tag := jsonv.Member(raw, variant.Variant.Property); variant.Variant.Property != "" && tag != nil {
		if strings.EqualFold(jsonv.PlainText(tag), variant.Variant.Value) {
			return certain
		}
		return 0
	}
	switch {
	case variant.Type == decl.Object && isObject:
		score := sameKind
		for _, child := range variant.onWire().Children {
			switch found := child.locate(members); {
			case found != nil && allows(child, found):
				score++
			case found != nil || child.Mode == decl.Required && child.Returned() && !child.Secret:
				score -= 2
			}
		}
		return max(score, 1)
	case variant.Type == decl.JSON:
		return 1
	case !allows(variant, raw):
		return 0
	}
	return sameKind
}

// allows reports whether raw is of the node's JSON type, and among its values.
func allows(n *Node, raw any) bool {
	if n.Type == decl.JSON || n.variants() != nil && !jsonv.IsContainer(raw) {
		return true
	}
	switch typed := raw.(type) {
	case jsonv.Document:
		return n.Type == decl.Object || n.Type == decl.Map
	case []any:
		return (n.Type == decl.List || n.Type == decl.Set) && (len(typed) == 0 || allows(n.Elem, typed[0]))
	case bool:
		return n.Type == decl.Bool
	case json.Number:
		return allowsNumber(n, typed)
	}
	return n.Type == decl.String && checkOneOf(n, jsonv.PlainText(raw)) == ""
}

func allowsNumber(n *Node, number json.Number) bool {
	return n.Type == decl.Number || n.Type == decl.Integer && !strings.Contains(jsonv.PlainText(number), ".")
}

// alignVariant reads actual as the alternative that ours has, unless the answer
// shows that it is another. Alternatives often overlap.
func alignVariant(n *Node, ours, actual Value) Value {
	variant := variantOf(n, ours)
	if variant == nil || actual.Fields[variant.Name].Known() || actual.Raw == nil || hasOtherTag(variant, actual.Raw) {
		return actual
	}
	aligned, best, score := asVariant(n, actual, variant), bestVariant(n, actual.Raw), variantScore(variant, actual.Raw)
	if best == nil || score >= variantScore(best, actual.Raw) {
		return aligned
	}
	same, different := Likeness(variant, ours.Fields[variant.Name], aligned.Fields[variant.Name])
	if (score > 0 || variant.IsScalar()) && same > 0 && different == 0 && (n.Normalized || !hasInputBeyond(best, variant, actual.Raw)) {
		return aligned
	}
	return actual
}

// hasOtherTag reports a discriminator that names another alternative, or one that the spec lacks.
func hasOtherTag(variant *Node, raw any) bool {
	tag := jsonv.PlainText(jsonv.Member(raw, variant.Variant.Property))
	return variant.Variant.Property != "" && tag != "" && !strings.EqualFold(tag, variant.Variant.Value)
}

// hasInputBeyond reports a value that users can give to one alternative and not to ours, and that is no default.
func hasInputBeyond(other, ours *Node, raw any) bool {
	return slices.ContainsFunc(other.onWire().Children, func(child *Node) bool {
		v := Decode(child, child.locate(raw))
		isShared := slices.ContainsFunc(ours.onWire().Children, func(own *Node) bool { return own.Wire == child.Wire })
		return !isShared && child.Mode != decl.Computed && !IsZero(child, v) && !sameValue(child, v, child.clearedTo())
	})
}

// isOtherVariant reports an aligned answer that is not the given alternative.
func isOtherVariant(n, variant *Node, actual Value) bool {
	current := variantOf(n, actual)
	return current != nil && current != variant || hasOtherTag(variant, actual.Raw)
}
