package tree

import (
	"cmp"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// pairing gives, for each of our elements, the index of the same one among theirs, or -1.
type pairing []int

// pair finds our elements in a list that the API gave: by key, then by equal
// content, then by mostly equal content.
func pair(list *Node, ours, theirs []Value) pairing {
	m := newMatcher(list, ours, theirs, false)
	if m.element.IsScalar() {
		m.match(m.equal, m.mayBeEqual)
		return m.partners
	}
	m.match(m.sameKey, m.withKey())
	m.match(m.equal, m.mayBeEqual)
	m.matchBest(m.mostlyEqual, m.similar)
	return m.partners
}

// pairEdited finds the elements of a configuration among those of the state. One
// that is not plainly an edit of an old one is new, and so inherits nothing.
func pairEdited(list *Node, ours, theirs []Value) pairing {
	m := newMatcher(list, ours, theirs, list.Type == decl.Set)
	if m.element.IsScalar() {
		return m.partners
	}
	m.match(m.sameKey, m.withKey())
	if list.Type == decl.List {
		sharingRequired := m.indexedBy(func(n *Node) bool { return n.Mode == decl.Required })
		m.matchBest(m.editedInPlace, func(ours Value) []int {
			if candidates := sharingRequired(ours); len(candidates) <= mostCandidates {
				return candidates
			}
			return m.similar(ours)
		})
	}
	return m.partners
}

type matcher struct {
	element, key *Node
	ours, theirs []Value
	partners     pairing
	taken        []bool
	// free, byLeaf and shared are made when a long list first needs them.
	free, shared []int
	byLeaf       map[leaf][]int
}

// newMatcher pairs the elements that are equal. With exact, an object that sets less than another is not.
func newMatcher(list *Node, ours, theirs []Value, exact bool) *matcher {
	m := &matcher{element: list.Elem, key: keyOf(list, ours, theirs), ours: ours, theirs: theirs,
		partners: slices.Repeat(pairing{-1}, len(ours)), taken: make([]bool, len(theirs))}
	candidates := m.narrowed(m.indexedBy(func(n *Node) bool { return n.Mode != decl.Computed || n == m.element }))
	if m.element.IsScalar() {
		m.match(func(a, b Value) bool { return a.kind == b.kind && a.Text == b.Text }, candidates)
	} else {
		m.match(func(a, b Value) bool { return m.sameKey(a, b) && m.equal(a, b) }, candidates)
		m.match(func(a, b Value) bool { return m.element.Mode != decl.Computed && m.equal(a, b) && m.sameShape(a, b) }, candidates)
	}
	if !exact || m.element.IsScalar() {
		m.match(m.equal, candidates)
	}
	return m
}

// match pairs what fits: at the same index if possible, and otherwise with the first of the candidates.
func (m *matcher) match(fits func(ours, theirs Value) bool, candidates func(ours Value) []int) {
	try := func(i, j int) bool {
		if m.partners[i] < 0 && !m.taken[j] && fits(m.ours[i], m.theirs[j]) {
			m.partners[i], m.taken[j] = j, true
		}
		return m.partners[i] >= 0
	}
	for i := range min(len(m.ours), len(m.theirs)) {
		try(i, i)
	}
	for i, item := range m.ours {
		if m.partners[i] >= 0 {
			continue
		}
		for _, j := range candidates(item) {
			if j != i && try(i, j) {
				break
			}
		}
	}
}

// matchBest is match for elements that are only similar. The most similar go first, so that none takes another's partner.
func (m *matcher) matchBest(fits func(ours, theirs Value) bool, candidates func(ours Value) []int) {
	type option struct{ i, j, score int }
	var options []option
	for i, item := range m.ours {
		if m.partners[i] >= 0 {
			continue
		}
		for _, j := range append([]int{i}, candidates(item)...) {
			if j < len(m.theirs) && !m.taken[j] && fits(item, m.theirs[j]) {
				same, different := Likeness(m.element, item, m.theirs[j])
				options = append(options, option{i, j, same - different})
			}
		}
	}
	moves := func(o option) int { return min(max(o.i-o.j, o.j-o.i), 1) }
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Or(b.score-a.score, moves(a)-moves(b)) })
	for _, o := range options {
		if m.partners[o.i] < 0 && !m.taken[o.j] {
			m.partners[o.i], m.taken[o.j] = o.j, true
		}
	}
	if len(options) > 0 && len(m.theirs) > mostCandidates {
		m.match(fits, candidates) // others have taken all that was offered
	}
}

func (m *matcher) sameKey(ours, theirs Value) bool {
	return m.key != nil && respelled(m.key, ours.Fields[m.key.Name], theirs.Fields[m.key.Name])
}

func (m *matcher) otherKey(ours, theirs Value) bool {
	if m.key == nil || m.key.Mode == decl.Computed {
		return false
	}
	a, b := ours.Fields[m.key.Name], theirs.Fields[m.key.Name]
	return a.Known() && b.Known() && !m.sameKey(ours, theirs) && !readsBackAs(m.key, a, b)
}

func (m *matcher) equal(ours, theirs Value) bool {
	if m.element.IsScalar() {
		return ours.kind == theirs.kind && (!ours.Known() || alike(m.element, ours, theirs) || readsBackAs(m.element, ours, theirs))
	}
	_, different := Likeness(m.element, ours, theirs)
	return different == 0 && ours.kind == theirs.kind
}

func (m *matcher) mostlyEqual(ours, theirs Value) bool {
	same, different := Likeness(m.element, ours, theirs)
	return same > 0 && same >= different && !m.otherKey(ours, theirs)
}

// editedInPlace takes an element without a key for the old one whose required values it shares.
// Without required values, most of its others have to be the same.
func (m *matcher) editedInPlace(ours, theirs Value) bool {
	shared := 0
	for _, child := range m.element.Children {
		if child.Mode == decl.Required {
			same, different := Likeness(child, ours.Fields[child.Name], theirs.Fields[child.Name])
			if different > 0 {
				return false
			}
			shared += same
		}
	}
	same, different := Likeness(m.element, ours, theirs)
	return (shared > 0 || same > different) && !m.otherKey(ours, theirs)
}

// sameShape keeps an element that sets little from taking the partner of one that sets more.
func (m *matcher) sameShape(ours, theirs Value) bool {
	return !slices.ContainsFunc(m.element.Children, func(child *Node) bool {
		other := theirs.Fields[child.Name]
		return child.Mode != decl.Computed && !ours.Fields[child.Name].Known() && !IsZero(child, other) && (other.Configured || other.Raw != nil)
	})
}

// keyOf is the child that tells the elements apart. One that the mapping does not name has to be unique in each list.
func keyOf(list *Node, lists ...[]Value) *Node {
	if key := list.Elem.Child(list.Key); key != nil {
		return key
	}
	for _, name := range []string{"name", "key", "id"} {
		key := list.Elem.Child(name)
		if key != nil && key.IsScalar() && !slices.ContainsFunc(lists, func(items []Value) bool { return repeatsKey(key, items) }) {
			return key
		}
	}
	return nil
}

func repeatsKey(key *Node, items []Value) bool {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		if v := item.Fields[key.Name]; v.Known() && v.Text != "" {
			if seen[v.Text] {
				return true
			}
			seen[v.Text] = true
		}
	}
	return false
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
