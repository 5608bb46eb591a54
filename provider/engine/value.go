package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

type valueKind uint8

const (
	nullKind valueKind = iota
	unknownKind
	knownKind
)

// value is a configuration, a plan, a state or an API's answer, in the shape of
// a node. Its zero value is null. Values are never changed in place.
type value struct {
	kind   valueKind
	text   string           // a scalar; numbers and booleans are literals
	fields map[string]value // an object or a map
	items  []value          // a list or a set
	marks

	// changed and cleared say what a plan does to the value.
	changed, cleared bool
	// was is the value in state, on an unknown that stands in its place.
	was *value
	// writeOnly marks a value that came from NAME_wo, and must not reach state.
	writeOnly bool
	// raw is the JSON that an answer's value was decoded from.
	raw any
	// masked is set on the null that stands for an answer such as "****".
	masked bool
}

// marks are what private state remembers about one value. They travel with it,
// so that they stay attached when a list is reordered.
type marks struct {
	configured bool
	// readBack says what the API made of the value: a fingerprint, or a constant below.
	readBack string
	// added has fingerprints of the members that the API added to a collection or a JSON value.
	added []string
	// referent is the id that a name stands for: in a reference, or where the API respelled the object's own.
	referent string
	// apiKey is the API's spelling of the key of a map's entry.
	apiKey string
	// varies marks a value that is not configured, and that an update has been seen to change.
	varies bool
}

const (
	readAbsent    = "absent"    // the API did not return the value
	readPresent   = "present"   // the API returned this zero or secret, so its absence is drift
	readOpaque    = "opaque"    // the API returned something else for this secret
	readAssumed   = "assumed"   // an import found nothing, and took the zero value
	readRespelled = "respelled" // the API returned this secret in another spelling
	readUnsent    = "unsent"    // the value has not reached the API, and no read would show that
	readSent      = "sent"      // the write-only value has reached the API
)

var unknown = value{kind: unknownKind}

func scalar(text string) value               { return value{kind: knownKind, text: text} }
func object(fields map[string]value) value   { return value{kind: knownKind, fields: fields} }
func sequence(items []value) value           { return value{kind: knownKind, items: items} }
func (v value) null() bool                   { return v.kind == nullKind }
func (v value) unknown() bool                { return v.kind == unknownKind }
func (v value) known() bool                  { return v.kind == knownKind }
func (v value) isTrue() bool                 { return v.known() && v.text == "true" }
func (v value) withMarks(source marks) value { v.marks = source; return v }
func (v value) sortedKeys() []string         { return slices.Sorted(maps.Keys(v.fields)) }

// sent is the text by which the API knows the value.
func (v value) sent() string { return cmp.Or(v.referent, v.text) }

// previous is the value that an unknown replaces, and any other value itself.
func (v value) previous() value {
	switch {
	case v.was != nil:
		return *v.was
	case v.unknown():
		return value{}
	}
	return v
}

// unfit reports an answer that has a value, but not of the type that the spec gives.
func (v value) unfit() bool { return v.null() && !v.masked && !isEmptyJSON(v.raw) }

// variantOf is the alternative that an object has, or nil.
func variantOf(n *node, v value) *node {
	for _, child := range n.children {
		if child.Variant != nil && v.fields[child.Name].known() {
			return child
		}
	}
	return nil
}

// item is null for the index -1, which stands for no partner.
func (v value) item(index int) value {
	if index < 0 || index >= len(v.items) {
		return value{}
	}
	return v.items[index]
}

// at follows an attribute path. Everything inside an unknown is unknown.
func (v value) at(path string) value {
	for name := range strings.SplitSeq(path, ".") {
		if v.unknown() {
			return unknown
		}
		v = v.fields[name]
	}
	return v
}

// with returns a copy that has child at an attribute path.
func (v value) with(path string, child value) value {
	name, rest, deeper := strings.Cut(path, ".")
	if deeper {
		child = v.fields[name].with(rest, child)
	}
	fields := make(map[string]value, len(v.fields)+1)
	maps.Copy(fields, v.fields)
	fields[name] = child
	v.kind, v.fields = knownKind, fields
	return v
}

// any reports whether test holds for the value or for one inside it.
func (v value) any(test func(value) bool) bool {
	if test(v) {
		return true
	}
	for _, field := range v.fields {
		if field.any(test) {
			return true
		}
	}
	return slices.ContainsFunc(v.items, func(item value) bool { return item.any(test) })
}

func (v value) hasUnknown() bool { return v.any(value.unknown) }
func (v value) hasChange() bool  { return v.any(func(part value) bool { return part.changed }) }

// rewrite rebuilds a value from the top down. The members of what change
// returns are rewritten in turn.
func rewrite(n *node, v value, at place, change func(*node, value, place) value) value {
	v = change(n, v, at)
	if !v.known() {
		return v
	}
	switch n.Type {
	case Object:
		fields := make(map[string]value, len(n.children))
		for _, child := range n.children {
			fields[child.Name] = rewrite(child, v.fields[child.Name], at.child(child.Name), change)
		}
		v.fields = fields
	case Map:
		fields := make(map[string]value, len(v.fields))
		for _, key := range v.sortedKeys() {
			fields[key] = rewrite(n.element, v.fields[key], at.key(key), change)
		}
		v.fields = fields
	case List, Set:
		items := make([]value, len(v.items))
		for i, item := range v.items {
			items[i] = rewrite(n.element, item, at.index(i), change)
		}
		v.items = items
	}
	return v
}

// visit calls see for a value and for every value inside it.
func visit(n *node, v value, see func(*node, value, place)) {
	rewrite(n, v, "", func(n *node, v value, at place) value {
		see(n, v, at)
		return v
	})
}

// withoutUnknowns makes a value fit for state.
func withoutUnknowns(n *node, v value) value {
	return rewrite(n, v, "", func(_ *node, v value, _ place) value {
		if v.unknown() {
			return value{}
		}
		return v
	})
}

// place locates a value, as in rules[0].labels["team"].
type place string

func (p place) child(name string) place {
	if p == "" {
		return place(name)
	}
	return p + "." + place(name)
}

func (p place) index(i int) place    { return p + "[" + place(strconv.Itoa(i)) + "]" }
func (p place) key(key string) place { return p + "[" + place(strconv.Quote(key)) + "]" }

func listPlaces(places []place) string {
	names := make([]string, len(places))
	for i, at := range places {
		names[i] = string(at)
	}
	return strings.Join(names, ", ")
}

// attribute is the place without its indexes and keys, as a mapping names it.
func (p place) attribute() string {
	return slices.DeleteFunc(splitStoredPath(string(p)), isMemberPart).String()
}
