package engine

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// decode reads JSON in the shape of n. What does not fit reads as null, since
// one field that departs from the spec must not make an object unreadable.
func decode(n *node, raw any) value {
	if raw == nil {
		return value{}
	}
	var v value
	switch n.Type {
	case Object:
		v = decodeObject(n, raw, bestVariant(n, raw))
	case Map:
		if members, ok := raw.(Document); ok {
			v = object(make(map[string]value, len(members)))
			for key, member := range members {
				if member != nil {
					v.fields[key] = decode(n.element, n.element.locate(member))
				}
			}
		}
	case List, Set:
		v = decodeItems(n, raw)
	default:
		v = decodeScalar(n, raw)
	}
	v.raw = raw
	return v
}

func decodeObject(n *node, raw any, variant *node) value {
	if _, isObject := raw.(Document); !isObject && variant == nil && !slices.ContainsFunc(n.children, func(c *node) bool { return c.Whole }) {
		return value{}
	}
	fields := make(map[string]value, len(n.children))
	for _, child := range n.children {
		if child.Variant == nil || child == variant {
			fields[child.Name] = decode(child, child.locate(raw))
		}
	}
	return value{kind: knownKind, fields: fields, raw: raw}
}

// locate finds the node's JSON in that of the enclosing object.
func (n *node) locate(enclosing any) any {
	path := n.ReadAt
	switch {
	case path != nil:
	case n.Whole || n.Variant != nil:
		return enclosing
	case n.Wire == "":
		return nil
	default:
		path = Path{n.Wire}
	}
	find := Path.find
	if n.exactName {
		find = Path.findExact
	}
	if len(path) > 0 && n.ReadAt != nil && n.isScalar() && (n.Whole || path[0] == n.Wire) {
		// A reference that answers expand into an object may also come back as it was sent.
		if holder := find(path[:len(path)-1], enclosing); holder != nil && !isContainer(holder) {
			return holder
		}
	}
	return find(path, enclosing)
}

func decodeItems(n *node, raw any) value {
	members, ok := raw.([]any)
	if !ok {
		return value{}
	}
	items := make([]value, 0, len(members))
	seen := map[string]bool{}
	for _, member := range members {
		item := decode(n.element, n.element.locate(member))
		if n.Type == Set {
			text := canonical(n.element, item)
			if seen[text] {
				continue
			}
			seen[text] = true
		}
		items = append(items, item)
	}
	return sequence(items)
}

func decodeScalar(n *node, raw any) value {
	text := plainText(raw)
	switch n.Type {
	case JSON:
		return scalar(jsonText(raw))
	case Integer, Number:
		if seconds, isDuration := secondsIn(text); isDuration && n.Converted {
			return scalar(seconds)
		}
		if number, ok := canonicalNumber(strings.TrimSpace(text)); ok {
			return scalar(number)
		}
		return value{}
	case Bool:
		if flag, err := strconv.ParseBool(text); err == nil {
			return scalar(strconv.FormatBool(flag))
		}
		return value{}
	}
	if (n.secret || n.Mode != Computed) && isMask(text, n.secret) {
		return value{masked: true}
	}
	return scalar(text)
}

// bestVariant picks the alternative that fits raw best, the first among equals.
func bestVariant(n *node, raw any) *node {
	var best *node
	bestScore := 0
	for _, variant := range n.variants() {
		if score := variantScore(variant, raw); score > bestScore {
			best, bestScore = variant, score
		}
	}
	return best
}

// variantScore is zero for an alternative that raw cannot be.
func variantScore(variant *node, raw any) int {
	const certain, sameKind = 1 << 20, 1 << 10
	members, isObject := raw.(Document)
	if tag := (Path{variant.Variant.Property}).find(raw); variant.Variant.Property != "" && tag != nil {
		if strings.EqualFold(plainText(tag), variant.Variant.Value) {
			return certain
		}
		return 0
	}
	switch {
	case variant.Type == Object && isObject:
		score := sameKind
		for _, child := range variant.children {
			switch found := child.locate(members); {
			case found != nil && allows(child, found):
				score++
			case found != nil || child.Mode == Required && child.returned() && !child.secret:
				score -= 2
			}
		}
		return max(score, 1)
	case variant.Type == JSON:
		return 1
	case !allows(variant, raw):
		return 0
	}
	return sameKind
}

// allows reports whether raw is of the node's JSON type, and among its values.
func allows(n *node, raw any) bool {
	switch typed := raw.(type) {
	case Document:
		return n.Type == Object || n.Type == Map || n.Type == JSON
	case []any:
		return n.Type == JSON || (n.Type == List || n.Type == Set) && (len(typed) == 0 || allows(n.element, typed[0]))
	case bool:
		return n.Type == Bool || n.Type == JSON || n.variants() != nil
	case json.Number:
		return n.Type == Number || n.Type == JSON || n.variants() != nil || n.Type == Integer && !strings.Contains(plainText(raw), ".")
	}
	return n.Type == JSON || n.variants() != nil || n.Type == String && checkOneOf(n, plainText(raw)) == ""
}

// alignVariant reads actual as the alternative that ours has, unless the answer
// shows that it is another. Alternatives often overlap.
func alignVariant(n *node, ours, actual value) value {
	for _, variant := range n.children {
		if variant.Variant == nil || !ours.fields[variant.Name].known() || actual.fields[variant.Name].known() || actual.raw == nil {
			continue
		}
		best := bestVariant(n, actual.raw)
		if best == nil && variant.Variant.Property == "" {
			return decodeObject(n, actual.raw, variant)
		}
		if score := variantScore(variant, actual.raw); best == nil || score >= variantScore(best, actual.raw) {
			return decodeObject(n, actual.raw, variant)
		} else if score > 0 || variant.isScalar() {
			aligned := decodeObject(n, actual.raw, variant)
			if same, different := likeness(variant, ours.fields[variant.Name], aligned.fields[variant.Name]); same > 0 && different == 0 {
				return aligned
			}
		}
	}
	return actual
}
