package tree

import (
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file keeps the elements of long lists from being compared each with each.

// indexedBy gives the elements of theirs that spell the chosen scalars as ours does.
func (m *matcher) indexedBy(chosen func(*Node) bool) func(ours Value) []int {
	indexes := map[string]map[string][]int{}
	return func(ours Value) []int {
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
	node *Node
	path string
}

// probesOf lists the chosen scalars that v sets, and whose spelling decides whether another value is alike.
func probesOf(n *Node, v Value, at Place, chosen func(*Node) bool) (probes []probe) {
	if !v.Known() || v.cleared || n.Unread || n.Secret || n.Variant != nil {
		return nil
	}
	for _, child := range n.Children {
		probes = append(probes, probesOf(child, v.Fields[child.Name], at.Child(child.Name), chosen)...)
	}
	if spellingDecides(n, v) && chosen(n) {
		probes = append(probes, probe{n, string(at)})
	}
	return probes
}

func spellingDecides(n *Node, v Value) bool {
	return n.IsScalar() && n.Type != decl.JSON && !n.Normalized && n.Equivalent == nil && n.Reference == nil && n.Collection == "" && v.ReadBack != readAbsent
}

func signatureOf(probes []probe, item Value) string {
	var signature strings.Builder
	for _, p := range probes {
		v := item
		if p.path != "" {
			v = item.At(p.path)
		}
		if !v.Known() {
			v = zeroOf(p.node)
		}
		signature.WriteString(strconv.Quote(spellingOf(p.node, v.Text)))
	}
	return signature.String()
}

func (m *matcher) withKey() func(ours Value) []int {
	indexed := m.indexedBy(func(n *Node) bool { return n == m.key })
	return func(ours Value) []int {
		if m.key == nil || !ours.Fields[m.key.Name].Known() {
			return nil
		}
		return indexed(ours)
	}
}

// mayBeEqual cannot narrow the search for a value that the API rewrites, since only a hash of its form is kept.
func (m *matcher) mayBeEqual(ours Value) []int {
	if ours.any(func(v Value) bool { return v.ReadBack == readReformed }) {
		return m.partners.unpaired(len(m.theirs))
	}
	return m.similar(ours)
}

const (
	// mostCandidates is the number of elements up to which all are tried, and fewCandidates the number that is chosen from more.
	mostCandidates, fewCandidates = 64, 4
	// mostSharing is the number of elements from which a value that they all have says too little to be counted.
	mostSharing = 2000
)

// leaf is a scalar at any depth of an element, in any spelling.
type leaf struct {
	node     *Node
	spelling string
}

func leafOf(n *Node, v Value) leaf { return leaf{n, spellingOf(n, Meaning(n, v.Text))} }

func eachLeaf(element *Node, v Value, see func(leaf)) {
	visit(element, v, func(n *Node, v Value, _ Place) {
		if v.Known() && n.IsScalar() && n.Mode != decl.Computed {
			see(leafOf(n, v))
		}
	})
}

// having gives the elements of theirs that have the leaf.
func (m *matcher) having(wanted leaf) []int {
	if m.byLeaf == nil {
		m.byLeaf = map[leaf][]int{}
		for j, item := range m.theirs {
			eachLeaf(m.element, item, func(l leaf) {
				if holders := m.byLeaf[l]; len(holders) == 0 || holders[len(holders)-1] != j {
					m.byLeaf[l] = append(holders, j)
				}
			})
		}
	}
	return m.byLeaf[wanted]
}

// narrowed is for elements that differ only inside their collections. An equal one has the rarest value of ours.
func (m *matcher) narrowed(indexed func(ours Value) []int) func(ours Value) []int {
	return func(ours Value) []int {
		candidates := indexed(ours)
		if len(candidates) <= mostCandidates {
			return candidates
		}
		Rewrite(m.element, ours, "", func(n *Node, v Value, _ Place) Value {
			if v.cleared || n.Unread || n.Secret || n.Local || n.Variant != nil || n.Mode == decl.Computed || v.ReadBack != readAsWritten && v.ReadBack != readPresent {
				return Value{}
			}
			if v.Known() && spellingDecides(n, v) && !IsZero(n, v) && len(m.having(leafOf(n, v))) < len(candidates) {
				candidates = m.having(leafOf(n, v))
			}
			return v
		})
		return candidates
	}
}

// similar gives the unpaired elements of theirs. Of very many, it gives the first few of those that share the most values with ours, and of all.
func (m *matcher) similar(ours Value) (candidates []int) {
	if m.shared == nil {
		m.free, m.shared = m.partners.unpaired(len(m.theirs)), make([]int, len(m.theirs))
	}
	if len(m.free) <= mostCandidates {
		return m.free
	}
	var sharing []int
	most := 0
	eachLeaf(m.element, ours, func(l leaf) {
		holders := m.having(l)
		if len(holders) > mostSharing || len(holders) == len(m.theirs) {
			return
		}
		for _, j := range holders {
			if !m.taken[j] {
				m.shared[j]++
				sharing, most = append(sharing, j), max(most, m.shared[j])
			}
		}
	})
	for _, j := range sharing {
		if m.shared[j] == most && len(candidates) < fewCandidates {
			candidates = append(candidates, j)
		}
		m.shared[j] = 0
	}
	return append(candidates, m.firstFree()...)
}

// firstFree drops the elements before them, which have been taken since.
func (m *matcher) firstFree() (first []int) {
	seen := 0
	for ; seen < len(m.free) && len(first) < fewCandidates; seen++ {
		if !m.taken[m.free[seen]] {
			first = append(first, m.free[seen])
		}
	}
	m.free = m.free[seen-len(first):]
	copy(m.free, first)
	return first
}
