package engine

import (
	"slices"
	"strconv"
	"strings"
)

// likeness counts the inputs of ours that theirs shares, and those it does not.
// What ours leaves open counts as neither.
func likeness(n *node, ours, theirs value) (same, different int) {
	add := func(n *node, a, b value) {
		s, d := likeness(n, a, b)
		same, different = same+s, different+d
	}
	switch {
	case saysNothing(n, ours, theirs):
	case n.Type == Object:
		theirs = alignVariant(n, ours, theirs)
		for _, child := range n.children {
			add(child, ours.fields[child.Name], theirs.fields[child.Name])
		}
	case n.Type == Map:
		for key, field := range ours.fields {
			add(n.element, field, theirs.fields[apiKeyOf(key, field)])
		}
	case readsBackAs(n, ours, theirs) || n.isScalar() && alike(n, ours, theirs):
		same++
	case n.isScalar():
		different++
	default:
		for i, partner := range pair(n, ours.items, theirs.items) {
			add(n.element, ours.items[i], theirs.item(partner))
		}
		different += max(0, len(theirs.items)-len(ours.items)-len(ours.added))
	}
	return same, different
}

func saysNothing(n *node, ours, theirs value) bool {
	if !ours.known() || theirs.unknown() || theirs.masked || n.Mode == Computed || n.local || ours.cleared || ours.readBack == readOpaque {
		return true
	}
	return theirs.null() && (n.Unread || n.secret || ours.readBack == readAbsent || isZero(n, ours))
}

func alike(n *node, ours, theirs value) bool {
	if n.Type == JSON && theirs.raw != nil {
		theirs = comparableJSON(n, ours, theirs)
	}
	return respelled(n, ours, theirs)
}

// pairing gives, for each of our elements, the index of the same one among theirs, or -1.
type pairing []int

// pair finds our elements in a list that the API gave: by key, then by equal
// content, then by mostly equal content.
func pair(list *node, ours, theirs []value) pairing {
	m := newMatcher(list, ours, theirs)
	if m.element.isScalar() {
		m.match(m.equal, m.everyone)
		return m.partners
	}
	m.match(m.sameKey, m.indexedBy(m.isKey))
	m.match(m.equal, m.everyone)
	m.match(m.mostlyEqual, m.everyone)
	return m.partners
}

// pairEdited finds the elements of a configuration among those of the state. One
// that is not plainly an edit of an old one is new, and so inherits nothing.
func pairEdited(list *node, ours, theirs []value) pairing {
	m := newMatcher(list, ours, theirs)
	if m.element.isScalar() {
		return m.partners
	}
	m.match(m.sameKey, m.indexedBy(m.isKey))
	if list.Type == List {
		m.match(m.editedInPlace, m.indexedBy(func(n *node) bool { return n.Mode == Required }))
	}
	return m.partners
}

type matcher struct {
	element, key *node
	ours, theirs []value
	partners     pairing
	taken        []bool
}

// newMatcher pairs the elements that are equal.
func newMatcher(list *node, ours, theirs []value) *matcher {
	m := &matcher{element: list.element, key: keyOf(list), ours: ours, theirs: theirs,
		partners: slices.Repeat(pairing{-1}, len(ours)), taken: make([]bool, len(theirs))}
	candidates := m.indexedBy(func(n *node) bool { return n.Mode != Computed || n == m.element })
	if m.element.isScalar() {
		m.match(func(a, b value) bool { return a.kind == b.kind && a.text == b.text }, candidates)
	} else {
		m.match(func(a, b value) bool { return m.sameKey(a, b) && m.equal(a, b) }, candidates)
		m.match(func(a, b value) bool { return m.element.Mode != Computed && m.equal(a, b) && m.sameShape(a, b) }, candidates)
	}
	m.match(m.equal, candidates)
	return m
}

// match pairs what fits: at the same index if possible, and otherwise with the first of the candidates.
func (m *matcher) match(fits func(ours, theirs value) bool, candidates func(ours value) []int) {
	try := func(i, j int) {
		if m.partners[i] < 0 && !m.taken[j] && fits(m.ours[i], m.theirs[j]) {
			m.partners[i], m.taken[j] = j, true
		}
	}
	for i := range min(len(m.ours), len(m.theirs)) {
		try(i, i)
	}
	for i, item := range m.ours {
		if m.partners[i] >= 0 {
			continue
		}
		for _, j := range candidates(item) {
			if j != i {
				try(i, j)
			}
		}
	}
}

func (m *matcher) everyone(value) []int { return m.partners.unpaired(len(m.theirs)) }

// indexedBy gives the elements of theirs that spell the chosen scalars as ours does. It keeps long lists from
// being compared each with each.
func (m *matcher) indexedBy(chosen func(*node) bool) func(ours value) []int {
	indexes := map[string]map[string][]int{}
	return func(ours value) []int {
		probes := probesOf(m.element, ours, "", chosen)
		var shape strings.Builder
		for _, p := range probes {
			shape.WriteString(p.path + " ")
		}
		index := indexes[shape.String()]
		if index == nil {
			index = map[string][]int{}
			for j, item := range m.theirs {
				signature := signatureOf(probes, item)
				index[signature] = append(index[signature], j)
			}
			indexes[shape.String()] = index
		}
		return index[signatureOf(probes, ours)]
	}
}

// probe is a scalar inside an element. An empty path is the element itself.
type probe struct {
	node *node
	path string
}

// probesOf lists the chosen scalars that v sets, and whose spelling decides whether another value is alike.
func probesOf(n *node, v value, at place, chosen func(*node) bool) (probes []probe) {
	if !v.known() || v.cleared || n.Unread || n.secret || n.Variant != nil {
		return nil
	}
	for _, child := range n.children {
		probes = append(probes, probesOf(child, v.fields[child.Name], at.child(child.Name), chosen)...)
	}
	spellingDecides := n.isScalar() && n.Type != JSON && !n.Normalized && n.Equivalent == nil && n.Reference == nil && v.readBack != readAbsent
	if spellingDecides && chosen(n) {
		probes = append(probes, probe{n, string(at)})
	}
	return probes
}

func signatureOf(probes []probe, item value) string {
	var signature strings.Builder
	for _, p := range probes {
		v := item
		if p.path != "" {
			v = item.at(p.path)
		}
		if !v.known() {
			v = zeroOf(p.node)
		}
		signature.WriteString(strconv.Quote(spellingOf(p.node, v.text)))
	}
	return signature.String()
}

func (m *matcher) isKey(n *node) bool { return n == m.key }

func (m *matcher) sameKey(ours, theirs value) bool {
	return m.key != nil && respelled(m.key, ours.fields[m.key.Name], theirs.fields[m.key.Name])
}

func (m *matcher) otherKey(ours, theirs value) bool {
	if m.key == nil || m.key.Mode == Computed {
		return false
	}
	a, b := ours.fields[m.key.Name], theirs.fields[m.key.Name]
	return a.known() && b.known() && !m.sameKey(ours, theirs) && !readsBackAs(m.key, a, b)
}

func (m *matcher) equal(ours, theirs value) bool {
	if m.element.isScalar() {
		return ours.kind == theirs.kind && (!ours.known() || alike(m.element, ours, theirs) || readsBackAs(m.element, ours, theirs))
	}
	_, different := likeness(m.element, ours, theirs)
	return different == 0 && ours.kind == theirs.kind
}

func (m *matcher) mostlyEqual(ours, theirs value) bool {
	same, different := likeness(m.element, ours, theirs)
	return same > 0 && same >= different && !m.otherKey(ours, theirs)
}

// editedInPlace takes an element without a key for the old one whose required values it shares.
// Without required values, most of its others have to be the same.
func (m *matcher) editedInPlace(ours, theirs value) bool {
	shared := 0
	for _, child := range m.element.children {
		if child.Mode == Required {
			same, different := likeness(child, ours.fields[child.Name], theirs.fields[child.Name])
			if different > 0 {
				return false
			}
			shared += same
		}
	}
	same, different := likeness(m.element, ours, theirs)
	return (shared > 0 || same > different) && !m.otherKey(ours, theirs)
}

// sameShape keeps an element that sets little from taking the partner of one that sets more.
func (m *matcher) sameShape(ours, theirs value) bool {
	return !slices.ContainsFunc(m.element.children, func(child *node) bool {
		other := theirs.fields[child.Name]
		return child.Mode != Computed && !ours.fields[child.Name].known() && !isZero(child, other) && (other.configured || other.raw != nil)
	})
}

func keyOf(list *node) *node {
	for _, name := range []string{list.Key, "name", "key", "id"} {
		if key := list.element.child(name); key != nil && key.isScalar() {
			return key
		}
	}
	return nil
}

// completed pairs off what is left in order. That is sound just after a write,
// when their list is what the API made of ours.
func (p pairing) completed(theirs int) pairing {
	free := p.unpaired(theirs)
	for i := range p {
		if p[i] < 0 && len(free) > 0 {
			p[i], free = free[0], free[1:]
		}
	}
	return p
}

// at is -1 for the index -1, so that pairings can be chained.
func (p pairing) at(index int) int {
	if index < 0 {
		return -1
	}
	return p[index]
}

// inverse gives, for each of their elements, the index of ours.
func (p pairing) inverse(theirs int) pairing {
	partners := slices.Repeat(pairing{-1}, theirs)
	for i, partner := range p {
		if partner >= 0 {
			partners[partner] = i
		}
	}
	return partners
}

// unpaired lists the indexes of their elements that have no partner.
func (p pairing) unpaired(theirs int) (free []int) {
	for j, partner := range p.inverse(theirs) {
		if partner < 0 {
			free = append(free, j)
		}
	}
	return free
}

// inOrder reports whether the pairs stand in the same order on both sides.
func (p pairing) inOrder() bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(p), func(partner int) bool { return partner < 0 }))
}
